#pragma once

#include <optional>
#include <vector>

#include "rope/shape.hpp"
#include "rope/strands.hpp"

namespace ropelab::engine {

// A cord's state with no hand in it: its route, and the stretches that do not lie on that.
struct CordState {
  Route route;
  std::vector<std::vector<Particle>> slack;
};

// What ropes and belts share: a route whose rows carry the load.
class Cord : public Constraint {
 public:
  const Route& route() const { return route_; }
  // A belt's are those leaving, and arriving at, its first wheel.
  double tension_a(Part part) const;
  double tension_b(Part part) const;
  double stretch() const;
  const Fibre& fibre() const { return strands_.fibre(); }
  double stored_energy() const;
  // Where its tension parted it in the last step.
  std::optional<double> parted() const;

  // The whole cord as a line of points, in rising `along`.
  virtual std::vector<Particle> trace() const = 0;
  virtual CordState state() const = 0;
  // The parts that cuts at these places, in rising order, would leave.
  virtual std::vector<CordState> parts(const std::vector<double>& cuts) const = 0;
  virtual bool asleep() const = 0;
  // Whether its state is well within what a snapshot may hold.
  virtual bool can_be_saved() const;
  // Done by slack cord on idle wheels. The cord's own energy is in no reading.
  double work() const { return work_; }

  double nearest(Vec point) const;
  // Where a stroke crosses it, in rising order, and leaving no crumbs.
  std::vector<double> crossings(const std::vector<Vec>& stroke) const;

  void gather(Gathering& step) override;
  void measure() override { strands_.measure(route_); }
  void give_way(const Row& row, double seconds) override;
  void report(Part part, std::vector<Load>& loads) const override { strands_.report(route_, part, loads); }

 protected:
  Cord(Scenery& scenery, Route route, double pretension, Fibre fibre);

  // Splits a route at each of its inner points.
  static std::vector<CordState> split(const Route& route, const std::vector<Particle>& cord);

  Scenery& scenery_;
  Route route_;
  Strands strands_;
  double work_ = 0;

 private:
  std::optional<double> parted_;
};

}  // namespace ropelab::engine
