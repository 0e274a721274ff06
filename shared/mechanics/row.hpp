#pragma once

#include <array>
#include <cstdint>

#include "mechanics/body.hpp"
#include "mechanics/extrapolator.hpp"

namespace ropelab::engine {

// A force is steady, in newtons, or it is the impulse of the last step's impacts and snaps.
enum class Part : std::uint8_t { steady, jolt };

// One scalar law between freedoms, in metres and newtons. Its rate is the sum of coefficient x
// velocity, and its force pushes the rate up.
class Row {
 public:
  enum class Law : std::uint8_t {
    hold,    // gap = 0
    stop,    // gap >= 0
    drive,   // rate = speed, as far as the limit and friction allow
    spring,  // force = -stiffness x gap, but see `one_sided`
    yield,   // force = -stiffness x gap - damping x rate, within the limit. It stores nothing.
  };
  enum class State : std::uint8_t { at_lower, between, at_upper };

  static constexpr std::size_t most_terms = 9;
  static constexpr double brisk_landing = 0.03;  // Metres a second.

  // Where it acts, at one instant.
  struct Line {
    double gap = 0;
    Vec direction;
    std::array<Vec, 2> arms;  // From each body's centre.
    double length = 0;        // If the direction is that between two places: how far apart they are,
    double offset = 0;        // or if it is a tangent: how far the second is to its left.
    double drift = 0;         // How fast the gap grows with time alone, while the freedoms stand still.
    std::array<double, most_terms> coefficients{};
  };

  explicit Row(Law its_law) : law(its_law), limit(its_law == Law::drive ? 0 : HUGE_VAL) {}

  // Makes it push `to` along the direction, and `from`, if there is one, the other way.
  void join(Body* from, Vec from_place, Body& to, Vec to_place, Vec direction, double length = 0) {
    bodies = {from, &to};
    line.direction = direction;
    line.arms = {from != nullptr ? from_place - from->position() : Vec{}, to_place - to.position()};
    line.length = length;
    line.offset = 0;
    count_ = 0;
  }
  void add(Freedom& freedom, double coefficient) {
    if (freedom.fixed) return;
    line.coefficients.at(count_) = coefficient;
    plain_[count_++] = &freedom;
  }
  void add(const Point& point, Vec direction) {
    add(point.body->x, direction.x);
    add(point.body->y, direction.y);
    add(point.body->angle, cross(point.position() - point.body->position(), direction));
  }
  std::size_t plain_count() const { return count_; }
  void clear() {
    bodies = {};
    count_ = 0;
  }
  // For a row that now stands for something else than in the last step.
  void forget() {
    smooth = false;
    carry = 0;
  }

  template <class Visit>
  void for_body_terms(const Line& at, Vec direction, Visit visit) const {
    for (std::size_t i = 0; i < 2; ++i) {
      if (bodies[i] == nullptr) continue;
      const Vec push = i == 0 ? -direction : direction;
      if (bodies[i]->slides()) {
        visit(bodies[i]->x, push.x);
        visit(bodies[i]->y, push.y);
      }
      if (bodies[i]->turns() && at.arms[i] != Vec{}) visit(bodies[i]->angle, cross(at.arms[i], push));
    }
  }
  template <class Visit>
  void for_plain_terms(const Line& at, Visit visit) const {
    for (std::size_t i = 0; i < count_; ++i) visit(*plain_[i], at.coefficients[i]);
  }
  template <class Visit>
  void for_terms(const Line& at, Visit visit) const {
    for_body_terms(at, at.direction, visit);
    for_plain_terms(at, visit);
  }

  double rate() const {
    double sum = 0;
    for_terms(line,
              [&](const Freedom& freedom, double coefficient) { sum += coefficient * freedom.velocity; });
    return sum;
  }

  // The mass felt along the row by somebody who knows of no other row.
  double own_mass() const {
    double mobility = 0;
    for_terms(line, [&](const Freedom& freedom, double coefficient) {
      const double square = coefficient * coefficient;
      if (square > 1e-12) mobility += square / std::max(freedom.mass, 1e-30);
    });
    return mobility > 0 ? 1 / mobility : HUGE_VAL;
  }

  // Whether it acts off a body's centre, at a place that goes round with the body.
  bool turns_with(const Line& at, std::size_t side) const {
    const Body* body = bodies[side];
    return body != nullptr && body->turns() && at.arms[side] != Vec{} && (body->swings || !rolls);
  }
  // That of a bead which it acts on.
  std::optional<double> ripple() const {
    for (const Body* body : bodies) {
      if (body != nullptr && body->ripple) return body->ripple;
    }
    return std::nullopt;
  }
  bool is_landing(double its_rate) const { return lands && its_rate < -brisk_landing; }
  bool keeps_gap() const { return law == Law::hold || law == Law::stop; }
  double violation() const { return violation(line); }
  double violation(const Line& at) const {
    return law == Law::hold ? at.gap : law == Law::stop ? std::min(at.gap, 0.0) : 0;
  }
  double stored() const { return stored(line); }
  double stored(const Line& at) const {
    const double gap = one_sided ? std::min(at.gap, 0.0) : at.gap;
    return law == Law::spring ? stiffness * gap * gap / 2 : 0;
  }
  double read(Part part) const { return part == Part::steady ? force : jolt; }

  Law law;
  Line line;
  std::array<Body*, 2> bodies{};
  double speed = 0;
  double limit;
  double stiffness = 0;
  double damping = 0;
  double restitution = 0;
  double firmness = 1;    // Of two gaps that cannot both be mended, the firmer row's is.
  bool supplies = false;  // A hand, motor or puller: its work is put in. Any other row's turns to heat.
  bool rolls = false;     // On a disc, its place does not go round with the disc.
  bool defers = false;    // A drive that takes only the load which no other row can.
  // A spring that acts only while its gap is negative, with its damping, and whose force is never negative.
  bool one_sided = false;

  bool lands = false;         // A stop whose brisk arrival ends a sub-step, even with no restitution.
  const Row* twin = nullptr;  // A contact's other corner.

  bool ratchets = false;  // A stop that is always closed: its gap may grow, but never shrinks again.
  bool orbits = false;    // Its direction lies across a line whose angle counts in its gap.
  double pulsation = 0;   // Of its drift, in radians a second.
  double least_mass = 0;  // That a spring can feel, where it acts through a massless freedom.

  // A drive may also use friction x the sum of these rows' forces.
  std::array<const Row*, 2> pressed_by{};
  double static_friction = 0;
  double kinetic_friction = 0;

  // See Fractures. The times are seconds into the step.
  double strength = HUGE_VAL;
  double overloaded_at = HUGE_VAL;
  double overload = 0;  // Then, as a multiple of its strength.
  double ends_at = HUGE_VAL;

  // The last step's answer.
  double force = 0;  // At its end.
  double jolt = 0;
  double work = 0;
  State state = State::between;

  // From one sub-step to the next.
  Extrapolator forces;
  std::optional<double> trend;  // The mean rate, unless an impact came since.
  double carry = 0;             // See Substep.
  bool smooth = false;          // Nothing began or ended in it.
  int index = -1;

 private:
  std::array<Freedom*, most_terms> plain_{};
  std::size_t count_ = 0;
};

}  // namespace ropelab::engine
