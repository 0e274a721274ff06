#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "mechanics/body.hpp"

namespace ropelab::engine {

struct Term {
  Freedom* freedom = nullptr;
  double coefficient = 0;
};

// One scalar law between freedoms, in metres and newtons. Its rate is the sum of coefficient x
// velocity, and its force pushes the rate up.
class Row {
 public:
  enum class Law : std::uint8_t {
    hold,     // gap = 0
    stop,     // gap >= 0
    drive,    // rate = speed, as far as the limit and friction allow
    yield,    // force = -stiffness x gap - damping x (rate - speed), within the limit
    inertia,  // Mass that is lent along the row, to keep a light body under a large force steady.
  };
  enum class State : std::uint8_t { at_lower, between, at_upper };

  explicit Row(Law its_law) : law(its_law), limit(its_law == Law::drive ? 0 : HUGE_VAL) {}

  void clear() { count_ = 0; }
  void add(Freedom& freedom, double coefficient) {
    if (!freedom.fixed) terms_.at(count_++) = {&freedom, coefficient};
  }
  void add(Body& body, Vec world, Vec direction) {
    add(body.x, direction.x);
    add(body.y, direction.y);
    const Vec arm = world - body.position();
    if (arm != Vec{}) add(body.angle, cross(arm, direction));
  }
  std::span<const Term> terms() const { return {terms_.data(), count_}; }

  double rate(double Freedom::*velocity = &Freedom::velocity) const {
    double sum = 0;
    for (const Term& term : terms()) sum += term.coefficient * term.freedom->*velocity;
    return sum;
  }

  // The mass felt along the row by somebody who knows of no other row.
  double own_mass() const {
    double mobility = 0;
    for (const Term& term : terms()) {
      const double square = term.coefficient * term.coefficient;
      if (square > 1e-12) mobility += square / std::max(term.freedom->mass, 1e-30);
    }
    return mobility > 0 ? 1 / mobility : HUGE_VAL;
  }

  Law law;
  double gap = 0;
  double speed = 0;
  double limit;
  double stiffness = 0;  // For the inertia law: that of the force which it must keep steady.
  double damping = 0;
  double restitution = 0;
  double firmness = 1;  // Of two rigid rows whose gaps cannot both be kept, the firmer one's is.

  // A drive may also use friction x the sum of these rows' forces.
  std::array<const Row*, 2> pressed_by{};
  double static_friction = 0;
  double kinetic_friction = 0;

  // The last step's answer, and the next one's first guess.
  double force = 0;
  State state = State::between;
  double lent = 0;
  int index = -1;

 private:
  std::array<Term, 8> terms_;
  std::size_t count_ = 0;
};

// The mass to add so that a step can follow a spring of this stiffness, which takes h^2 k < 4 m.
// Ordinary bodies get none.
inline double mass_to_lend(double stiffness, double mass) {
  return std::max(0.0, step_seconds * step_seconds * stiffness / 2 - mass / 4);
}

}  // namespace ropelab::engine
