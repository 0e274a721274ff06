#include "server/lesson/errand_queue.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds rest{10};

proto::Answer outcome_of(const Errand::Work& work, Disk& disk) try {
  return work(disk);
} catch (const StorageError& error) {
  return refusing(std::string("The server's disk failed: ") + error.what() + ".");
} catch (const std::exception& refusal) {
  return refusing(refusal.what());
}

}  // namespace

void ErrandQueue::add(Errand::Work work, Done done) {
  errands_.emplace_back(std::move(work), std::move(done));
  if (errands_.size() == 1) start_next();
}

void ErrandQueue::start_next() {
  if (scheduler_.closing) return;
  const Time now = scheduler_.clock();
  if (share_.left(now) < 0) {
    return scheduler_.set_alarm(now + rest, [self = shared_from_this()] { self->start_next(); });
  }
  scheduler_.workers(
      [self = shared_from_this(), work = std::move(errands_.front().first)] { self->run(work); });
}

void ErrandQueue::run(const Errand::Work& work) {
  const Time start = scheduler_.clock();
  Disk disk(store_, scheduler_.clock);
  proto::Answer answer = outcome_of(work, disk);
  const double seconds = seconds_between(start + disk.waited(), scheduler_.clock());
  scheduler_.loop([self = shared_from_this(), answer = std::move(answer), seconds]() mutable {
    self->finish(std::move(answer), seconds);
  });
}

void ErrandQueue::finish(proto::Answer answer, double seconds) {
  share_.spend_up_to_a_burst_of_debt(scheduler_.clock(), seconds);
  errands_.front().second(std::move(answer), seconds);
  errands_.pop_front();
  if (!errands_.empty()) start_next();
}

}  // namespace ropelab
