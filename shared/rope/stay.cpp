#include "rope/stay.hpp"

namespace ropelab::engine {
namespace {

constexpr double trembling_speed = 0.25;

bool quiet(const Particle& particle) {
  return dot(particle.velocity, particle.velocity) < trembling_speed * trembling_speed;
}

}  // namespace

int Stay::extend(const std::vector<Particle>& particles, double reach, int steps) {
  if (steps_ == 0) {
    if (!std::ranges::all_of(particles, quiet)) return 0;
    places_.resize(particles.size());
    std::ranges::transform(particles, places_.begin(), &Particle::at);
  }
  const auto near = [&](Vec now, Vec then) { return dot(now - then, now - then) < reach * reach; };
  steps_ = std::ranges::equal(particles, places_, near, &Particle::at) ? steps_ + steps : 0;
  return steps_;
}

}  // namespace ropelab::engine
