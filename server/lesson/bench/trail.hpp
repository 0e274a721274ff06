#pragma once

#include <deque>
#include <optional>

#include "proto/scene.pb.h"
#include "server/lesson/common/clock.hpp"

namespace ropelab {

// The places that a pointer has been to and its hand has yet to reach. Those that come on time are all passed
// in the next frame. Those that a stalled network delivers in a heap are played out a little faster than they
// were drawn, so the hand keeps to the path and catches up.
class Trail {
 public:
  explicit Trail(const proto::Vec& start) : places_{{start, 0}} {}

  void add(const proto::Vec& at, std::uint32_t sent_ms);
  bool behind() const { return behind_; }  // More than a frame's worth came, and not all has been played.
  const proto::Vec& newest() const { return places_.back().at; }

  // Marks out the stretch that a frame covers. False if there is none.
  bool begin_stretch(Ticks elapsed);
  proto::Vec stride(int steps_left);  // Where to aim in the next of that many steps.
  proto::Vec end_stretch();

 private:
  struct Place {
    proto::Vec at;
    double ms;  // On the trail's own clock, which leaves out rests.
  };

  proto::Vec go_to(double ms);

  std::deque<Place> places_;  // The first is at or before the playhead.
  std::optional<std::uint32_t> last_sent_ms_;
  double playhead_ms_ = 0;
  double stretch_end_ms_ = 0;
  double pace_ = 0;  // What the longest backlog has needed.
  bool behind_ = false;
};

}  // namespace ropelab
