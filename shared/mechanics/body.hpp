#pragma once

#include <optional>
#include <utility>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

inline constexpr double step_seconds = 1.0 / 240;
inline constexpr double ideal_stride = 0.1;  // The furthest that a part with no mass is pushed in a step.
inline constexpr double swing_stride = 0.5;  // The same in radians, for what is pulled off its centre.

// One coordinate that the solver moves: a body's x, y or angle, or rope flowing over a wheel.
struct Freedom {
  double position = 0;
  double velocity = 0;
  bool fixed = true;
  double mass = 0;           // For an angle, the moment of inertia. Zero for an ideal part.
  double reach = 1;          // For an angle, the radius at which forces typically act.
  double fall = 0;           // The acceleration that it has whatever its mass.
  double stride = HUGE_VAL;  // How far it can be pushed in a step before its rows no longer describe it.

  // Constraints add to these in push().
  double force = 0;
  double stiffness = 0;     // How fast the forces on it change as it moves.
  double crank = HUGE_VAL;  // Like `stride`, for a wheel in a hand or whose rope is running out.

  // Kept by the step.
  double trend = 0;  // The velocity, smoothed over a few steps.
  double lent = 0;
  double gain = 0;  // Its share of the joules that its mechanism has from nowhere.
  double start = 0;
  double start_force = 0;
  int index = 0;
};

struct Pose {
  Vec origin;
  Vec facing{1, 0};

  Vec to_world(Vec local) const { return origin + turned(local, facing); }
  Vec to_local(Vec world) const { return unturned(world - origin, facing); }
};

// What a body collides as: a disc round its origin, or a box.
struct Outline {
  double radius = 0;
  Vec half_size;
  Vec centre;

  static Outline disc(double radius) { return {.radius = radius}; }
  static Outline box(double width, double height, Vec centre = {}) {
    return {.half_size = {width / 2, height / 2}, .centre = centre};
  }
  bool round() const { return radius > 0; }
  double outer_radius() const { return round() ? radius : norm(half_size) + norm(centre); }
  Vec nearest(Vec local) const {
    if (round()) return at_most(local, radius);
    const Vec offset = local - centre;
    return centre + Vec{std::clamp(offset.x, -half_size.x, half_size.x),
                        std::clamp(offset.y, -half_size.y, half_size.y)};
  }
};

struct Body {
  Freedom x;
  Freedom y;
  Freedom angle;
  std::optional<Outline> outline;
  int piece = -1;  // Whose it is; negative for the room and for hands.
  mutable std::pair<double, Vec> last_heading{0, {1, 0}};  // A step asks for each pose many times.

  void let_slide(double mass) {
    x.fixed = y.fixed = false;
    x.mass = y.mass = mass;
    if (mass == 0) x.stride = y.stride = ideal_stride;
  }
  void let_turn(double inertia, double reach) {
    angle.fixed = false;
    angle.mass = inertia;
    angle.reach = reach;
  }
  // The same for what is not round, so that its hooks and corners go round with it.
  void let_swing(double inertia, double reach) {
    let_turn(inertia, reach);
    angle.stride = swing_stride;
  }
  void place(Vec at) {
    x.position = at.x;
    y.position = at.y;
  }
  void launch(Vec speed) {
    x.velocity = x.trend = speed.x;
    y.velocity = y.trend = speed.y;
  }
  void spin(double omega) { angle.velocity = angle.trend = omega; }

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

  void push(Vec world, Vec force) {
    x.force += force.x;
    y.force += force.y;
    angle.force += cross(world - position(), force);
  }
};

// A place on a body.
struct Point {
  Body* body = nullptr;
  Vec local;

  Vec position() const { return local == Vec{} ? body->position() : body->pose().to_world(local); }
  Vec velocity() const { return body->velocity_at(position()); }
  // A pull on a point off the centre swings the body into line like a torsion spring. A step cannot follow
  // that pull round a fast tumble, which is therefore slowed.
  void brace(double force) const {
    constexpr double fastest_tumble = 0.2 / step_seconds;
    Freedom& angle = body->angle;
    angle.stiffness += force * norm(local);
    if (force == 0 || local == Vec{} || !body->slides()) return;
    const double excess = angle.velocity - std::clamp(angle.velocity, -fastest_tumble, fastest_tumble);
    angle.force -= 0.2 * angle.mass * excess / step_seconds;
  }
};

}  // namespace ropelab::engine
