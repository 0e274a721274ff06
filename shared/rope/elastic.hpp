#pragma once

#include "rope/route.hpp"

namespace ropelab::engine {

// What a cord is made of.
struct Fibre {
  double modulus = HUGE_VAL;   // Its stiffness times its length, in newtons.
  double strength = HUGE_VAL;  // The tension that parts it.

  bool stretches() const { return std::isfinite(modulus); }
};

// The stretch of one section, which is spread evenly along it. It holds
//
//   modulus x extension^2 / (2 x cord),   while the extension is positive.
//
// A knot holds its cord unstretched, so a winch changes `cord`, and feels how that changes the energy.
class Elastic {
 public:
  static double energy(const Section& section, double modulus);

  void gather(const Route& route, const Section& section, double modulus, Gathering& step);
  void measure(const Route& route);
  // The mean along the section.
  double tension() const { return spring.force * -spring.line.coefficients[0]; }

  Freedom growth{.fixed = false};  // Of the extension, in this step.
  Row spring{Row::Law::spring};

 private:
  Section section_;
};

}  // namespace ropelab::engine
