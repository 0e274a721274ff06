#pragma once

#include "proto/messages.pb.h"
#include "world/glimpse.hpp"
#include "world/world.hpp"

namespace ropelab {

// Keeps the steps of a quick event, which would fall between two frames.
//
// Reading forces costs about as much as a step, so only velocities are watched until a piece's acceleration
// changes abruptly. That is why the step before an event has its bodies and energy, but no forces.
class Instants {
 public:
  void step(World& world);  // Takes one, and watches it.
  // Those since the last call, if any, and then the frame's own step: the frame's forces hold the same
  // impacts again, spread out.
  void move_into(proto::Frame& frame, const World& world);
  void forget();  // The world has been changed or replaced.

 private:
  struct Course {
    std::array<double, 3> acceleration{};
    double recent_peak = 0;
  };

  // An instant costs a unit for each piece and each body. So that a rattle or a heap cannot multiply the
  // traffic, a bench has a second's worth at once, and earns it back only while it is calm.
  static constexpr std::int64_t least_cost = 16;
  static constexpr std::int64_t most_allowance = least_cost * steps_per_second;

  void restart(const World& world);
  bool is_in_event();
  void keep(const World& world);
  void add_whole(const World& world);
  proto::Instant& add(const Glimpse& glimpse, const World& world);

  Glimpse before_;
  Glimpse now_;
  std::vector<Course> courses_;  // By body. Empty until a step has given the accelerations.
  std::uint64_t framed_step_ = 0;
  std::optional<std::uint64_t> watched_step_;
  std::uint64_t abrupt_step_ = 0;
  std::uint64_t event_end_ = 0;

  google::protobuf::RepeatedPtrField<proto::Instant> kept_;
  std::int64_t allowance_ = most_allowance;
  bool spent_ = false;
  bool frame_lacks_some_ = false;  // Then it gets none, since its own forces have all the impacts.
};

}  // namespace ropelab
