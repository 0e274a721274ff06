#pragma once

#include "mechanics/body.hpp"

namespace ropelab::engine {

// A velocity, a force or a direction, with the part that turns a body: its spin times an arm, or its torque
// over that.
struct Twist {
  Vec along;
  double round = 0;

  double size() const { return std::hypot(norm(along), round); }
};

inline Twist operator+(Twist a, Twist b) { return {a.along + b.along, a.round + b.round}; }
inline Twist operator*(double k, Twist a) { return {k * a.along, k * a.round}; }
inline double dot(Twist a, Twist b) { return dot(a.along, b.along) + a.round * b.round; }
inline Twist unit(Twist a) { return 1 / a.size() * a; }

// What a body lies on when it is seen from above. Its weight is spread evenly over that.
class Underside {
 public:
  explicit Underside(const Body& body);

  // Its mean distance from the body's centre, or zero if the body cannot turn.
  double arm() const { return arm_; }
  // The mean of the directions in which its points slide, in a motion. Friction is against that.
  Twist slip(Twist motion) const;
  // The motion whose slip has this direction.
  Twist motion_for(Twist push) const;

 private:
  // Over the underside, from a place in the body's frame.
  struct Means {
    double distance = 0;
    Vec direction;
  };

  void add_circle(double radius, double sense);
  Means means_from(Vec place) const;

  const Body& body_;
  std::vector<Face> edges_;
  double arm_ = 0;
};

}  // namespace ropelab::engine
