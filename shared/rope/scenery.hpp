#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "mechanics/constraint.hpp"

namespace ropelab::engine {

// Anything that a rope can bend round.
struct Wheel {
  enum class Kind : std::uint8_t { plain, hub, corner };

  Point centre;
  double radius = 0;
  double friction = 0;
  Kind kind = Kind::plain;
  int corner = 0;
  int block = 0;       // Shared by the sheaves on one axle.
  int train = 0;       // Shared by wheels that turn each other.
  bool ideal = false;  // Nothing resists the turning of its train.
  bool winch = false;  // A rope is tied to a rim in its train, which may take a load at any moment.
  Vec now;             // The centre, and where it was a step ago.
  Vec before;

  Body& body() const { return *centre.body; }
  int piece() const { return centre.body->piece; }
};

// What ropes meet. It settles before they do.
class Scenery : public Constraint {
 public:
  Wheel& add(const Wheel& wheel);

  // Visits the wheels that came within `margin` of the bounds in the last step, and perhaps a few more.
  template <class Visit>
  void near(const Bounds& bounds, double margin, Visit visit) const {
    const double reach = margin + widest_;
    auto next = std::ranges::lower_bound(by_x_, bounds.low.x - reach, {},
                                         [](const Extent& it) { return it.centre.x; });
    for (; next != by_x_.end() && next->centre.x <= bounds.high.x + reach; ++next) {
      if (bounds.near(next->centre, next->radius + margin)) visit(*next->wheel);
    }
  }

  // Slack rope may only turn a train that has carried no load for a while.
  void mark_loaded(const Wheel& wheel) { loaded_until_[wheel.train] = steps_ + 3; }
  bool loaded(const Wheel& wheel) const { return loaded_until_[wheel.train] > steps_; }
  bool idle(const Wheel& wheel) const { return !wheel.winch && !loaded(wheel); }
  void expect_trains(std::size_t count) { loaded_until_.assign(count, 0); }

  void gather(Gathering& /*step*/) override {}
  void measure() override {}
  void settle(bool rehearsal) override;

  std::deque<Wheel> wheels;
  std::vector<const Body*> tables;
  double gravity = 0;  // In the plane.
  double floor = 0;    // Its height; endlessly low if the bench is seen from above.
  int passes = 0;      // Of the shape, in a sixtieth of a second.

 private:
  struct Extent {
    Vec centre;
    double radius = 0;
    const Wheel* wheel = nullptr;
  };

  void sort_in(std::size_t index);

  std::vector<Extent> by_x_;
  double widest_ = 0;
  std::uint64_t steps_ = 0;
  std::vector<std::uint64_t> loaded_until_;
};

}  // namespace ropelab::engine
