#pragma once

#include <functional>

#include "mechanics/constraint.hpp"
#include "mechanics/manifold.hpp"

namespace ropelab::engine {

struct Surface {
  double static_friction = 0;
  double kinetic_friction = 0;
  double restitution = 0;
};

// How two bodies meet, or nothing if they pass each other.
using SurfaceRule = std::function<std::optional<Surface>(const Body&, const Body&)>;

// Two bodies that may meet in this step. While they touch it has a row for each point, and one for their
// friction.
class Contact : public Constraint {
 public:
  enum class Sweep : std::uint8_t { clear, met, too_long };

  Contact(Body& a, Body& b, const Surface& surface);

  const std::array<Body*, 2>& bodies() const { return bodies_; }
  double overlap() const { return std::max(0.0, -separation(outlines(), poses())); }

  // As a sub-step of about this length begins: finds what touches.
  void begin(double seconds);
  // The longest sub-step in which their corners can be followed.
  double longest_substep() const;
  // After a trial move: whether they ran into each other on the way. If so they now touch.
  Sweep sweep();

  void gather(Gathering& step) override;
  void measure() override;
  void report(Part part, std::vector<Load>& loads) const override;
  bool jolted() const { return jolts_[0].force != Vec{} || presses_[0].jolt != 0 || presses_[1].jolt != 0; }
  void clear_jolts();
  // The bodies are back where the step began.
  void put_back();

 private:
  Outlines outlines() const { return {&*bodies_[0]->outline, &*bodies_[1]->outline}; }
  Poses poses() const { return {bodies_[0]->pose(), bodies_[1]->pose()}; }
  bool round() const { return bodies_[1]->outline->round(); }
  std::size_t points() const { return round() ? 1 : 2; }
  void part();
  double height_of(const Pose& face, Vec place) const;  // Over the manifold's face.
  bool arrives_over_seam(const Poses& late);
  Load blow(Part part, Load::Kind kind) const;

  std::array<Body*, 2> bodies_;  // A disc comes second, and otherwise the smaller one.
  bool touching_ = false;
  Manifold manifold_;
  bool arriving_ = false;  // A disc that comes on to the manifold's face from beside it.
  std::array<Row, 2> presses_{Row(Row::Law::stop), Row(Row::Law::stop)};
  Row rubs_{Row::Law::drive};
  std::array<Vec, 2> places_;

  // As the sub-step began.
  Poses start_;
  std::array<double, 2> start_angles_{};
  double start_separation_ = 0;

  // On the second body, from the earlier sub-steps of this step.
  std::array<Load, 2> jolts_;
};

}  // namespace ropelab::engine
