#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "mechanics/outline.hpp"

namespace ropelab::engine {

inline constexpr double step_seconds = 1.0 / 240;

// One coordinate that the solver moves: a body's x, y or angle, or rope flowing over a wheel.
struct Freedom {
  double position = 0;
  double velocity = 0;
  bool fixed = true;
  double mass = 0;   // For an angle, the moment of inertia. Zero for an ideal part.
  double reach = 1;  // For an angle, the radius at which forces typically act.
  double fall = 0;   // The acceleration that it has whatever its mass.
  double force = 0;  // From outside its mechanism, and steady through a step.

  // Kept by the step.
  double start = 0;            // The position as the step began.
  double trend = 0;            // The mean velocity in the last sub-step,
  double trend_seconds = 0;    // and how long that was. Zero after an impact.
  double acceleration = 0;     // A first guess for the next sub-step.
  double pace = step_seconds;  // The sub-step to try next.
  double unreturned = 0;       // Its share of the joules that are still to be carried over; see Substep.
  int still_steps = 0;
  int index = 0;

  // Its speed in metres a second, or that which it is slowly gaining.
  double unrest() const {
    return reach * std::max(std::abs(velocity), mass > 0 ? 100 * std::abs(acceleration) : 0);
  }
  // A velocity for an ideal part, unless that is far beyond how it has been moving.
  double tamed(double speed) const {
    constexpr double spurt = 20;  // These two are in metres a second.
    constexpr double wild = 300;
    const double most = std::clamp(2 * std::abs(trend), spurt / reach, wild / reach);
    return std::clamp(speed, -most, most);
  }
  void launch(double speed) {
    velocity = trend = speed;
    trend_seconds = acceleration = 0;
  }
};

struct Body {
  Freedom x;
  Freedom y;
  Freedom angle;
  std::optional<Outline> outline;
  int piece = -1;       // Whose it is; negative for the floor.
  bool bouncy = false;  // One of its surfaces has restitution, is soft or sticks.
  bool swings = false;  // It is not round, so its hooks and corners go round with it.
  bool bears_rope = false;
  std::optional<double>
      ripple;  // Of a bead: the radians a second up to which its chain's waves are followed.
  // A massless wheel on a free axle is no more to its carrier than a round, frictionless corner.
  Body* carrier = nullptr;
  std::vector<std::pair<Body*, Vec>> casters;              // With their axles' places on this.
  mutable std::pair<double, Vec> last_heading{0, {1, 0}};  // A step asks for each pose many times.

  // Kept by the step.
  int id = 0;            // Rises in the order in which bodies were added.
  double excursion = 0;  // The furthest that any point of it has been from where the step began,
  double way = 0;        // and the length of its centre's path since.

  void let_slide(double mass) {
    x.fixed = y.fixed = false;
    x.mass = y.mass = mass;
  }
  void let_turn(double inertia, double reach) {
    angle.fixed = false;
    angle.mass = inertia;
    angle.reach = reach;
  }
  void let_swing(double inertia, double reach) {
    let_turn(inertia, reach);
    swings = true;
  }
  void place(Vec at) {
    x.position = at.x;
    y.position = at.y;
  }
  void launch(Vec speed) {
    x.launch(speed.x);
    y.launch(speed.y);
  }
  void spin(double omega) { angle.launch(omega); }

  std::array<Freedom*, 3> freedoms() { return {&x, &y, &angle}; }
  const Body& whole() const { return carrier != nullptr ? *carrier : *this; }
  Body& whole() { return carrier != nullptr ? *carrier : *this; }
  bool fixed() const { return x.fixed && angle.fixed; }
  // Whether its outline can get anywhere.
  bool moves() const { return slides() || (turns() && swings); }
  bool slides() const { return !x.fixed; }
  bool turns() const { return !angle.fixed; }
  Vec position() const { return {x.position, y.position}; }
  Vec velocity() const { return {x.velocity, y.velocity}; }
  Pose pose() const {
    if (last_heading.first != angle.position) last_heading = {angle.position, heading(angle.position)};
    return {position(), last_heading.second};
  }
  // For a body whose outline is a box: a place as seen from the box's middle,
  Vec in_box(Vec world) const { return pose().to_local(world) - outline->centre; }
  // and how far it lies beyond the box's ends and faces. Both are negative inside it.
  Vec beyond_box(Vec world) const {
    const Vec local = in_box(world);
    return Vec{std::abs(local.x), std::abs(local.y)} - outline->half_size;
  }
  Vec velocity_at(Vec world) const { return velocity() + angle.velocity * left_of(world - position()); }
};

// A place on a body.
struct Point {
  Body* body = nullptr;
  Vec local;

  Vec position() const { return local == Vec{} ? body->position() : body->pose().to_world(local); }
  Vec velocity() const { return body->velocity_at(position()); }
};

}  // namespace ropelab::engine
