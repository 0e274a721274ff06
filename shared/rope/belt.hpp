#pragma once

#include <map>

#include "rope/cord.hpp"

namespace ropelab::engine {

// A closed cord on fixed wheels. It is always taut, so it has no shape, and a hand can only run it round.
class Belt : public Cord {
 public:
  struct Hold {
    double along = 0;
    Vec target;
    double most_force = 0;
    double work = 0;
    Row row{Row::Law::yield};
  };

  Belt(Scenery& scenery, Route route, double pretension, Fibre fibre);

  Hold& hold(std::uint32_t hand, double along, double most_force);
  void let_go(std::uint32_t hand) { holds_.erase(hand); }

  std::vector<Particle> trace() const override;
  CordState state() const override { return {route_, {}}; }
  std::vector<CordState> parts(const std::vector<double>& cuts) const override;
  bool asleep() const override { return true; }

  void gather(Gathering& step) override;
  void measure() override;
  void settle(bool rehearsal) override;

 private:
  std::map<std::uint32_t, Hold> holds_;
  double speed_ = 0;
};

}  // namespace ropelab::engine
