#include "mechanics/underside.hpp"

namespace ropelab::engine {
namespace {

constexpr int circle_edges = 16;
constexpr double thinnest_ring = 0.99;
// In arms. A body that turns about a further place only slides, and rounding would swamp the sums.
constexpr double furthest_pivot = 300;
constexpr int aiming_rounds = 8;

}  // namespace

Underside::Underside(const Body& body) : body_(body) {
  if (!body.turns()) return;
  if (body.outline && !body.outline->round()) {
    edges_ = body.outline->faces;
  } else {
    // A round body lies on the uniform ring that has its inertia.
    const double outer = body.angle.reach;
    const double hole = 2 * body.angle.mass / body.x.mass - outer * outer;
    add_circle(outer, 1);
    if (hole > 0) add_circle(std::min(std::sqrt(hole), thinnest_ring * outer), -1);
  }
  arm_ = means_from({}).distance;
}

// As a polygon of the same area.
void Underside::add_circle(double radius, double sense) {
  const double turn = sense * full_turn / circle_edges;
  const double reach = radius * std::sqrt(turn / std::sin(turn));
  for (int i = 0; i < circle_edges; ++i)
    edges_.push_back(
        {reach * heading(i * turn), reach * heading((i + 1) * turn), sense * heading((i + 0.5) * turn)});
}

// By the divergence theorem, both follow from the integral of the distance along each edge.
Underside::Means Underside::means_from(Vec place) const {
  double area = 0;
  Means sums;
  for (const Face& edge : edges_) {
    const double height = dot(edge.normal, edge.from - place);
    const auto up_to = [&](Vec corner) {
      const double along = dot(left_of(edge.normal), corner - place);
      const double spread =
          std::abs(height) > 1e-12 ? height * height * std::asinh(along / std::abs(height)) : 0;
      return (along * distance(corner, place) + spread) / 2;
    };
    const double integral = up_to(edge.to) - up_to(edge.from);
    area += cross(edge.from, edge.to) / 2;
    sums.distance += height * integral / 3;
    sums.direction += integral * edge.normal;
  }
  return {sums.distance / area, sums.direction / area};
}

Twist Underside::slip(Twist motion) const {
  if (std::abs(motion.round) * furthest_pivot <= norm(motion.along)) return unit(motion);
  const Vec facing = body_.pose().facing;
  const Vec pivot = arm_ / motion.round * left_of(unturned(motion.along, facing));
  const Means means = means_from(pivot);
  const double sense = std::copysign(1.0, motion.round);
  return {sense * turned(left_of(means.direction), facing),
          sense * (means.distance + dot(pivot, means.direction)) / arm_};
}

Twist Underside::motion_for(Twist push) const {
  Twist motion = unit(push);
  for (int round = 0; round < aiming_rounds; ++round)
    motion = unit(motion + unit(push) + -1 * unit(slip(motion)));
  return motion;
}

}  // namespace ropelab::engine
