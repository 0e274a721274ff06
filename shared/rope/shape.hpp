#pragma once

#include <vector>

#include "rope/chain.hpp"
#include "rope/route.hpp"
#include "rope/stay.hpp"

namespace ropelab::engine {

// The part of a traced cord between two places.
std::vector<Particle> cut_out(const std::vector<Particle>& cord, double from, double to);

// The cord that people see and touch. Where the route is taut it lies on it; each slack section is
// a chain. It carries no load.
class Shape {
 public:
  // Slack rope moving over a wheel.
  struct Drag {
    const Wheel* wheel = nullptr;
    double speed = 0;  // The mean of the touching particles, anticlockwise.
    double force = 0;  // The most that a real cord could give.
    int touches = 0;
  };

  // Lies on the route.
  Shape(const Scenery& scenery, const Route& route);
  // Takes the places and velocities of a stretch, given in rising `along`.
  void set(const std::vector<Particle>& stretch);
  // Lets slack that was just laid out sag between its ends.
  void hang(const Route& route);

  void step(const Route& route);
  void lay(const Route& route, const Section& section);
  void still();
  void wake();
  bool asleep() const { return asleep_; }

  const std::vector<Particle>& particles() const { return particles_; }
  Vec end(bool end_a) const { return place_of(end_a ? particles_.front() : particles_.back()); }
  double spacing() const { return particles_[1].along; }
  const std::vector<Drag>& drags() const { return drags_; }
  Vec velocity_at(double along) const;
  static bool lies_on_route(const Section& section);
  // The whole cord as a line of points: its particles where it is slack, its route where it is not.
  std::vector<Particle> trace(const Route& route) const;

 private:
  Vec place_of(const Particle& particle) const {
    return particle.at + coasted_ * step_seconds * particle.velocity;
  }
  bool disturbed(const Route& route) const;
  bool stays_on_course(const Route& route) const;
  void consider_sleep(const Route& route, int steps);
  // Their velocities are those of getting there in `steps`, or zero.
  void lay(const Route& route, std::size_t first, std::size_t last, int steps);
  // The range of particles that a slack section's chain moves.
  std::pair<std::size_t, std::size_t> inside(const Route& route, const Section& section) const;
  // Returns the steps that its next stride may take.
  int step_section(const Route& route, const Section& section, int steps, bool hanging);
  void collect_drags(const Chain& chain);

  const Scenery* scenery_;
  std::vector<Particle> particles_;
  std::vector<Drag> drags_;

  // A calm cord in the open takes 2 or 4 steps in one stride. Strides end with the tick, as frames do.
  int stride_ = 1;
  int phase_ = 0;
  bool taut_ = false;
  int coasted_ = 0;  // Steps since the particles were last moved.
  std::vector<Particle> coasting_pins_;

  bool asleep_ = false;
  Stay trembling_;
  Stay fidgeting_;
  std::vector<std::pair<Vec, double>> last_grips_;  // Their places and `along`s when it last moved.
  Bounds resting_bounds_;
};

}  // namespace ropelab::engine
