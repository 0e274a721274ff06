#pragma once

#include "server/lesson/live/waiting_messages.hpp"
#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// Keeps each seat's pointers and commands in order. A command acts where the hand was when it was given, so
// it waits while the hand catches up with its trail, and later pointers come after it.
class Inbox {
 public:
  using Run = std::function<void(Seat&, const proto::Command&)>;

  Inbox(Lesson& lesson, const Clock& clock, Run run) : lesson_(lesson), clock_(clock), run_(std::move(run)) {}

  void receive(Seat& seat, const proto::ClientMessage& message, Time arrival);
  void deliver_waiting();  // Hands may have caught up.
  void forget(const Seat& seat) { waiting_.erase(seat.id()); }
  bool empty() const { return waiting_.empty(); }

 private:
  bool must_wait(const Seat& seat, const proto::ClientMessage& message) const;
  void deliver_waiting(Seat& seat);
  void deliver(Seat& seat, const proto::ClientMessage& message);
  void point(Seat& seat, const proto::Pointer& pointer);

  Lesson& lesson_;
  const Clock& clock_;
  Run run_;
  std::map<SeatId, WaitingMessages> waiting_;  // None is empty.
};

}  // namespace ropelab
