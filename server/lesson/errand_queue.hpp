#pragma once

#include <deque>

#include "server/lesson/errand.hpp"
#include "server/lesson/work/scheduler.hpp"

namespace ropelab {

// The errands of one lesson or desk. They take one worker between them, in order, and pause when they
// have had more than their share of its time. Make every call from the event loop.
class ErrandQueue : public std::enable_shared_from_this<ErrandQueue> {
 public:
  // On the loop, with the errand's answer or its refusal. Waiting for the disk takes no `seconds`.
  using Done = std::function<void(proto::Answer answer, double seconds)>;

  ErrandQueue(Store& store, Scheduler& scheduler) : store_(store), scheduler_(scheduler) {}

  void add(Errand::Work work, Done done);

 private:
  void start_next();
  void run(const Errand::Work& work);
  void finish(proto::Answer answer, double seconds);

  Store& store_;
  Scheduler& scheduler_;
  std::deque<std::pair<Errand::Work, Done>> errands_;  // The first is under way.
  Allowance share_{limits::lesson_seconds_at_once, limits::errand_seconds_per_second};
};

}  // namespace ropelab
