#pragma once

#include "rope/cord.hpp"
#include "rope/fender.hpp"

namespace ropelab::engine {

// A cord with two ends. The route leads: the shape follows it, except that loose ends follow the shape.
class Rope : public Cord {
 public:
  // Newly laid: its full turns round hubs grip, and its slack sags.
  Rope(Scenery& scenery, Route route, Fibre fibre = {});
  // Its nodes may lie where their bodies were before an edit. With `refit` it takes up or pays out
  // cord, so that what was taut stays just taut. An elastic one stretches instead.
  Rope(Scenery& scenery, const CordState& state, Fibre fibre, bool refit);

  // Ties `fingers` to the cord at or near a place, and moves them there. Returns the place, or nothing
  // if there is no room for a hand.
  std::optional<double> hold(std::uint32_t hand, double along, Body& fingers);
  void let_go(std::uint32_t hand);

  std::vector<Particle> trace() const override;
  CordState state() const override;
  std::vector<CordState> parts(const std::vector<double>& cuts) const override;
  bool asleep() const override { return shape_.asleep(); }
  bool can_be_saved() const override;

  void gather(Gathering& step) override;
  void measure() override;
  void settle(bool rehearsal) override;
  // Steps its shape, once every rope has settled.
  void drape();
  // A rope notices a wheel or a knot once a step. This is the energy that the last step's left in its
  // stretch.
  Ledger misfit() const { return {.work = std::max(0.0, misfit_), .heat = std::max(0.0, -misfit_)}; }

 private:
  std::size_t pinch(Route& route, double along, const std::vector<Particle>& cord) const;
  void fit_to_moved_bodies(const std::vector<Section>& before);
  void follow_loose_ends();
  void draw_in_tails(double most_stretch);
  Row& add_drag(const Wheel& wheel);

  Shape shape_;
  std::array<Fender, 2> fenders_;
  std::vector<Row> drags_;
  double misfit_ = 0;
};

// A shape changes nothing but itself, so any number of threads gives the same result.
void drape(std::span<Rope* const> ropes, unsigned threads);

}  // namespace ropelab::engine
