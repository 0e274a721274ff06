#pragma once

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// The give of a soft pair: one massless spring, which all of the pair's points press.
//
// It is squeezed as an ideal spring is, so the peak force and a load's sag are the textbook's. It recovers
// against a damper that is as strong as the squeeze is deep (Hunt and Crossley's), so the force never jumps
// or pulls. The damper is set anew in each impact, so that this ends with the pair's restitution.
class Cushion : public Constraint {
 public:
  Cushion(double stiffness, double restitution);

  // Lets a contact's row sink in as far as this is squeezed.
  void take(Row& press);
  // Once it has been struck: reaches out over the instant's way that is left, which would cost energy to
  // close.
  void reach_for(const Row& press);
  // As a step begins. A new cushion takes up the pair's overlap, and one that is no longer pressed loses its
  // dent. Returns the heat.
  double fit(double overlap);

  // Its joules are in two parts: what it would give back, and what its damper is about to take.
  double stored() const { return spring_.stored() - spent(); }
  double spent() const { return spent_; }

  void gather(Gathering& step) override;
  void begin(double seconds) override;
  void measure() override;
  void settle(bool rehearsal) override;

  Freedom squeeze;

 private:
  void tune();

  double restitution_;
  Row spring_{Row::Law::spring};
  Row damper_{Row::Law::yield};
  Row rest_{Row::Law::stop};
  bool fresh_ = true;
  double spent_ = 0;
  double start_ = 0;  // The squeeze as the sub-step began.

  // Of the present impact.
  double pull_ = 0;       // The acceleration with which gravity brings the two together.
  double closing_ = 0;    // Their speed as they touched.
  double frequency_ = 0;  // In radians a second; zero until the squeeze has shown it.
  double recovery_ = 0;   // The speed at which it would recover with nothing on it.
};

}  // namespace ropelab::engine
