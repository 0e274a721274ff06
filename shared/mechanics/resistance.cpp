#include "mechanics/resistance.hpp"

#include "mechanics/system.hpp"

namespace ropelab::engine {
namespace {

constexpr double most_slowing = 0.07;  // The share of its speed that drag may take in a sub-step.
constexpr double least_push = 1e-9;    // Newtons for each kilogram. Less has no direction but rounding's.
constexpr double same_way = 0.99;

double mean_radius(const Body& body) {
  if (!body.turns()) return 0;
  if (!body.outline || body.outline->round()) {
    // That of the uniform ring which has its inertia.
    const double outer = body.angle.reach;
    const double inner = std::sqrt(std::max(0.0, 2 * body.angle.mass / body.x.mass - outer * outer));
    return 2 * (outer * outer + outer * inner + inner * inner) / (3 * (outer + inner));
  }
  double area = 0;
  double moment = 0;
  for (const Face& face : body.outline->faces) {
    const double height = dot(face.normal, face.from);
    if (height == 0) continue;
    const auto up_to = [&](Vec corner) {
      const double along = dot(left_of(face.normal), corner);
      return height * (along * norm(corner) + height * height * std::asinh(along / std::abs(height))) / 6;
    };
    area += cross(face.from, face.to) / 2;
    moment += up_to(face.to) - up_to(face.from);
  }
  return moment / area;
}

}  // namespace

void Drag::gather(Gathering& step) {
  for (Row& row : rows_) step.rows.push_back(&row);
}

void Drag::begin(double /*seconds*/) {
  start_ = body_.position();
  start_seconds_ = elapsed;
  measure();
}

double Drag::longest_substep() const {
  const double mass = body_.x.mass;
  if (mass == 0) return HUGE_VAL;
  // What starts from rest soon falls at its terminal speed.
  const double damping =
      std::max(quadratic_ * norm(body_.velocity()), std::sqrt(-quadratic_ * mass * body_.y.fall));
  return most_slowing * mass / (linear_ + 2 * damping);
}

// Within a sub-step the speed is its mean, which makes the quadratic part as exact as the linear one.
void Drag::measure() {
  const double seconds = elapsed - start_seconds_;
  const double speed = seconds > 0 ? distance(body_.position(), start_) / seconds : norm(body_.velocity());
  for (std::size_t i = 0; i < 2; ++i) {
    rows_[i].join(nullptr, {}, body_, body_.position(), i == 0 ? Vec{1, 0} : Vec{0, 1});
    rows_[i].damping = linear_ + quadratic_ * speed;
  }
}

void Drag::report(Part part, std::vector<Load>& loads) const {
  const Vec velocity = body_.velocity();
  if (part == Part::steady)
    loads.push_back(
        {&body_, Load::Kind::drag, body_.position(), -(linear_ + quadratic_ * norm(velocity)) * velocity});
}

FloorFriction::FloorFriction(Body& body, double gravity, double static_friction, double kinetic_friction)
    : body_(body), arm_(mean_radius(body)), height_{.fixed = false, .mass = body.x.mass, .fall = -gravity} {
  support_.add(height_, 1);
  for (Row& row : rows_) {
    row.static_friction = static_friction;
    row.kinetic_friction = kinetic_friction;
  }
  aim({{1, 0}}, false);
}

void FloorFriction::gather(Gathering& step) {
  step.freedoms.push_back(&height_);
  step.rows.push_back(&support_);
  for (Row& row : rows_) step.rows.push_back(&row);
}

FloorFriction::Twist FloorFriction::force(Part part) const {
  Twist sum;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    sum.along += rows_[i].read(part) * axes_[i].along;
    sum.round += rows_[i].read(part) * axes_[i].round;
  }
  return sum;
}

// At rest it would go the way that it is pushed.
void FloorFriction::begin(double /*seconds*/) {
  const Twist motion{body_.velocity(), arm_ * body_.angle.velocity};
  const Twist held = force(Part::steady);
  const bool sliding = motion.size() > still_rate;
  const bool pushed = held.size() > least_push * height_.mass;
  aim(sliding ? motion : pushed ? Twist{-held.along, -held.round} : axes_[0], sliding);
}

// As the motion swings round so does its friction, which across it is just what a damper would give.
void FloorFriction::aim(Twist way, bool sliding) {
  const Twist held = force(Part::steady);
  const double size = way.size();
  const Vec ahead = unit(way.along / size);
  const std::array<Twist, 3> before = axes_;
  axes_ = {Twist{way.along / size, way.round / size}, Twist{left_of(ahead)},
           Twist{-way.round / size * ahead, norm(way.along) / size}};
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    const auto share_of = [&](const Twist& it) {
      return dot(it.along, axes_[i].along) + it.round * axes_[i].round;
    };
    const bool damps = sliding && i > 0;
    if (damps || share_of(before[i]) < same_way) row.forces = {};
    row.force = share_of(held);
    row.law = damps ? Row::Law::yield : Row::Law::drive;
    row.limit = damps ? HUGE_VAL : 0;
    row.damping = damps ? -row.kinetic_friction * height_.mass * height_.fall / size : 0;
    row.pressed_by[0] = damps ? nullptr : &support_;
    row.join(nullptr, {}, body_, body_.position(), axes_[i].along);
    row.add(body_.angle, arm_ * axes_[i].round);
  }
}

void FloorFriction::report(Part part, std::vector<Load>& loads) const {
  Twist sum = force(part);
  // The rows' forces are the last sub-step's, and the motion has swung on since.
  const Twist motion{body_.velocity(), arm_ * body_.angle.velocity};
  if (part == Part::steady && motion.size() > still_rate) {
    const double share = rows_[0].kinetic_friction * height_.mass * height_.fall / motion.size();
    sum = {share * motion.along, share * motion.round};
  }
  if (sum.size() > 0)
    loads.push_back({&body_, Load::Kind::friction, body_.position(), sum.along, arm_ * sum.round});
}

}  // namespace ropelab::engine
