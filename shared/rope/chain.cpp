#include "rope/chain.hpp"

namespace ropelab::engine {
namespace {

constexpr double link_stiffness = 1e4;
constexpr double contact_stiffness = 1e5;
// Pushed harder than this, a link gives way.
constexpr double buckling_force = 1e-3;
constexpr double buckled_stiffness = 0.3;
// The last estimate of a tension steadies a link, but not less than this share of the present one.
constexpr double trusted_tension = 0.1;
constexpr double bending_stiffness = 0.004;
constexpr double inner_damping = 0.1;
constexpr double most_inner_damping = 0.25;  // More would overshoot.
constexpr double least_friction = 0.4;
// The weight of some metres of cord. A tail wound many times must still slide, and not stretch.
constexpr double most_friction = 0.05;
constexpr double slick_damping = 1;
constexpr double least_slip = 2e-7;
constexpr double top_speed = 40;
constexpr int most_push_outs = 4;

}  // namespace

Bounds Chain::bounds(int steps) const {
  Bounds bounds;
  for (const Particle& particle : particles) {
    bounds.include(particle.at);
    bounds.include(particle.at + (steps + 1) * step_seconds * particle.velocity);
  }
  return bounds;
}

void Chain::predict(int steps, double gravity, double kept_speed) {
  const std::size_t count = particles.size();
  courses_.resize(count);
  system_.resize(count);
  last_correction_ = HUGE_VAL;
  seconds_ = steps * step_seconds;
  mass_ = 1.0 / (steps * steps);
  for (std::size_t i = 0; i < count; ++i) {
    const Particle& particle = particles[i];
    const Vec start = pinned(i) ? particle.at - seconds_ * particle.velocity : particle.at;
    courses_[i].start = start;
    courses_[i].coasted = start + seconds_ * (kept_speed * particle.velocity + Vec{0, -gravity * seconds_});
  }
  const double bending = bending_stiffness / mass_;
  const double damping = std::min(inner_damping * steps, most_inner_damping) * seconds_;
  // A little stiffness and inner friction round off kinks. Both keep the cord's momentum.
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const double share =
        (particles[i].along - particles[i - 1].along) / (particles[i + 1].along - particles[i - 1].along);
    const Vec kink = courses_[i].start - mix(courses_[i - 1].start, courses_[i + 1].start, share);
    const Vec kinking =
        particles[i].velocity - mix(particles[i - 1].velocity, particles[i + 1].velocity, share);
    const Vec push = bending * kink + damping * kinking;
    courses_[i - 1].coasted += (1 - share) * push;
    courses_[i].coasted -= push;
    courses_[i + 1].coasted += share * push;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (!pinned(i)) particles[i].at = courses_[i].coasted;
  }
}

double Chain::slip_of(const Touch& touch) const {
  const std::size_t next = std::min(touch.link + 1, particles.size() - 1);
  const Vec at = mix(particles[touch.link].at, particles[next].at, touch.share);
  Vec moved = at - mix(courses_[touch.link].start, courses_[next].start, touch.share);
  if (touch.wheel != nullptr) moved -= seconds_ * touch.wheel->body().velocity_at(at);
  return dot(moved, left_of(touch.normal));
}

void Chain::add_spring(const Touch& touch, Vec axis, double stiffness, double stretch) {
  Tridiagonal::Row& first = system_[touch.link];
  first.own.add(stiffness * (1 - touch.share) * (1 - touch.share), axis);
  first.push -= stiffness * stretch * (1 - touch.share) * axis;
  if (touch.share == 0) return;
  Tridiagonal::Row& second = system_[touch.link + 1];
  second.own.add(stiffness * touch.share * touch.share, axis);
  second.push -= stiffness * stretch * touch.share * axis;
  first.next.add(stiffness * touch.share * (1 - touch.share), axis);
}

// A link's tension also resists its turning, which keeps a whipped cord from zigzagging.
void Chain::link_particles() {
  const double mass = mass_;
  const std::size_t last = particles.size() - 1;
  Symmetric own{mass, 0, mass};  // With the link before it.
  Vec pull_before;
  for (std::size_t i = 0; i < last; ++i) {
    Particle& particle = particles[i];
    const Vec link = particles[i + 1].at - particle.at;
    const double rest = particles[i + 1].along - particle.along;
    const double length = norm(link);
    const double stretch = length - rest;
    const bool buckled = stretch < 0 && (particle.tension < -buckling_force || stretch < -0.05 * rest);
    const double stiffness = buckled ? buckled_stiffness : link_stiffness;
    const double tension = stiffness * stretch - (buckled ? buckling_force : 0);
    const double turning =
        std::max(std::max(particle.tension, trusted_tension * tension), 0.0) / std::max(length, rest);
    const Vec direction = length > 1e-9 ? link / length : Vec{1, 0};
    Symmetric block{turning, 0, turning};
    block.add(stiffness - turning, direction);

    Tridiagonal::Row& row = system_[i];
    row.own = own + block;
    row.next = -block;
    row.push = mass * (courses_[i].coasted - particle.at) + tension * direction - pull_before;
    particle.tension = tension;
    courses_[i].pull = stiffness * direction;
    own = {block.xx + mass, block.xy, block.yy + mass};
    pull_before = tension * direction;
  }
  system_[last] = {.own = own, .push = mass * (courses_[last].coasted - particles[last].at) - pull_before};
}

// One Newton step.
void Chain::pass() {
  const std::size_t count = particles.size();
  link_particles();

  // Friction is a damper, as strong as Coulomb's law makes it for the last slip.
  find_touches();
  for (const Touch& touch : touches_) {
    const Rubbing& last = rubbing(touch);
    const double friction = std::max(least_friction, touch.wheel != nullptr ? touch.wheel->friction : 0);
    add_spring(touch, touch.normal, contact_stiffness, -touch.depth);
    add_spring(touch, left_of(touch.normal),
               std::min(touch.slick ? slick_damping : 0.1 * link_stiffness,
                        std::min(friction * last.pressure, most_friction) / std::max(last.slip, least_slip)),
               slip_of(touch));
  }

  if (first_pinned) system_.hold(0);
  if (last_pinned) system_.hold(count - 1);
  system_.solve();

  // A free cord is wrong only by how its links turn; one that touches something, by how far it moves.
  const double share = trusted_share();
  double turned = 0;
  double moved = 0;
  for (std::size_t i = 0; i < count; ++i) {
    Particle& particle = particles[i];
    const Vec move = share * system_[i].move;
    particle.at += move;
    particle.on_wheel.pressure = particle.on_flat.pressure = 0;
    moved = std::max(moved, dot(move, move));
    if (i + 1 == count) break;
    const Vec change = share * system_[i + 1].move - move;
    particle.tension += dot(courses_[i].pull, change);
    turned = std::max(turned, dot(change, change));
  }
  last_correction_ = std::sqrt(touches_.empty() ? turned : std::max(turned, moved));
  for (const Touch& touch : touches_) {
    const Vec move =
        share * mix(system_[touch.link].move, system_[std::min(touch.link + 1, count - 1)].move, touch.share);
    Rubbing& now = rubbing(touch);
    now.pressure = std::max(now.pressure, contact_stiffness * (touch.depth - dot(touch.normal, move)));
    now.slip = std::abs(slip_of(touch));
  }
}

// The equations are linear only while no link changes by more than about its own length.
double Chain::trusted_share() {
  double share = 1;
  for (std::size_t i = 0; i + 1 < particles.size(); ++i) {
    const Vec change = system_[i + 1].move - system_[i].move;
    const double rest = particles[i + 1].along - particles[i].along;
    if (dot(change, change) < rest * rest) continue;
    share = std::min(
        share, std::max({rest, 0.01, distance(particles[i].at, particles[i + 1].at) - rest}) / norm(change));
  }
  return share;
}

bool Chain::finish() {
  double deepest = 0;
  for (int round = 0; round <= most_push_outs; ++round) {
    find_touches();
    deepest = 0;
    for (const Touch& touch : touches_) deepest = std::max(deepest, touch.depth);
    if (deepest < 1e-4 || round == most_push_outs) break;
    for (const Touch& touch : touches_) push_out(touch);
  }
  bool whole = true;
  double shear = 0;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    particles[i].velocity = at_most((particles[i].at - courses_[i].start) / seconds_, top_speed);
    if (i == 0) continue;
    const Vec link = particles[i].at - particles[i - 1].at;
    const double longest = particles[i].along - particles[i - 1].along + 0.04;
    whole = whole && dot(link, link) < longest * longest;
    const Vec past = particles[i].velocity - particles[i - 1].velocity;
    shear = std::max(shear, dot(past, past));
  }
  fastest_shear_ = std::sqrt(shear);
  return whole && deepest < 0.002 && !cuts_a_table();
}

void Chain::push_out(const Touch& touch) {
  const std::size_t next = std::min(touch.link + 1, particles.size() - 1);
  const double first = pinned(touch.link) ? 0 : 1 - touch.share;
  const double second = pinned(next) ? 0 : touch.share;
  const Vec out = std::max(touch.depth, 0.0) / std::max(0.25, first * first + second * second) * touch.normal;
  particles[touch.link].at += first * out;
  particles[next].at += second * out;
}

}  // namespace ropelab::engine
