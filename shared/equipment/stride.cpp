#include "equipment/stride.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_blow = 0.2;  // Metres a second. Gravity gives 0.04 in a step.

std::array<const Freedom*, 3> coordinates_of(const Body& body) { return {&body.x, &body.y, &body.angle}; }

}  // namespace

void Stride::begin() {
  const auto now = coordinates_of(*body_);
  for (std::size_t i = 0; i < now.size(); ++i)
    courses_[i] = {.from = now[i]->position, .first_rate = now[i]->velocity * step_seconds};
}

void Stride::finish(bool jolted) {
  const auto now = coordinates_of(*body_);
  std::array<double, 3> fastest{};
  for (std::size_t i = 0; i < now.size(); ++i) {
    Course& course = courses_[i];
    course.way = now[i]->position - course.from;
    course.last_rate = now[i]->velocity * step_seconds;
    // A cubic's rate lies within those of its Bezier polygon.
    fastest[i] = std::max({std::abs(course.first_rate), std::abs(course.last_rate),
                           std::abs(3 * course.way - course.first_rate - course.last_rate)});
  }
  sweep_ = norm({fastest[0], fastest[1]}) + (body_->swings ? fastest[2] * body_->outline->outer_radius() : 0);

  const Vec after{courses_[0].last_rate, courses_[1].last_rate};
  const Vec lost = Vec{courses_[0].first_rate, courses_[1].first_rate} - after;
  blow_.reset();
  if (jolted && !shorter_than(lost, least_blow * step_seconds))
    blow_ = std::clamp(dot(Vec{courses_[0].way, courses_[1].way} - after, lost) / dot(lost, lost), 0.0, 1.0);
}

double Stride::place(const Course& course, double share) const {
  const auto [from, first, way, last] = course;
  if (blow_) {
    const auto gone = [&, first = first, last = last](double until) {
      return first * std::min(until, *blow_) + last * std::max(until - *blow_, 0.0);
    };
    return from + gone(share) + share * (way - gone(1));
  }
  return from + share * (first + share * (3 * way - 2 * first - last + share * (first + last - 2 * way)));
}

double Stride::rate(const Course& course, double share) const {
  const auto [from, first, way, last] = course;
  if (blow_) return share < *blow_ ? first : last;
  return first + share * (6 * way - 4 * first - 2 * last + 3 * share * (first + last - 2 * way));
}

Pose Stride::pose(double share) const {
  return {{place(courses_[0], share), place(courses_[1], share)}, heading(place(courses_[2], share))};
}

Vec Stride::velocity(double share, Vec local) const {
  const Vec arm = turned(local, pose(share).facing);
  return (Vec{rate(courses_[0], share), rate(courses_[1], share)} + rate(courses_[2], share) * left_of(arm)) /
         step_seconds;
}

}  // namespace ropelab::engine
