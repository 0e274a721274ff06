#include "server/lesson/work/disk_work_queue.hpp"

#include "say/saving.hpp"
#include "server/lesson/common/phrases.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds rest{10};

proto::Answer outcome_of(const DiskWork& work, Disk& disk) try {
  return work(disk);
} catch (const std::exception& error) {
  return refusing(why_work_failed(error));
}

}  // namespace

Phrase why_work_failed(const std::exception& error) {
  return dynamic_cast<const StorageError*>(&error) ? say::disk_failed(cause_of(error)) : cause_of(error);
}

void DiskWorkQueue::add(DiskWork work, Done done) {
  queue_.emplace_back(std::move(work), std::move(done));
  if (queue_.size() == 1) start_next();
}

void DiskWorkQueue::start_next() {
  if (scheduler_.closing) return;
  const Time now = scheduler_.clock();
  if (share_.left(now) < 0) {
    return scheduler_.set_alarm(now + rest, [self = shared_from_this()] { self->start_next(); });
  }
  workers_([self = shared_from_this(), work = std::move(queue_.front().first)] { self->run(work); });
}

void DiskWorkQueue::run(const DiskWork& work) {
  const Time start = scheduler_.clock();
  Disk disk(database_thread_, scheduler_.clock);
  proto::Answer answer = outcome_of(work, disk);
  const double seconds = seconds_between(start + disk.waited(), scheduler_.clock());
  scheduler_.loop([self = shared_from_this(), answer = std::move(answer), seconds]() mutable {
    self->finish(std::move(answer), seconds);
  });
}

void DiskWorkQueue::finish(proto::Answer answer, double seconds) {
  share_.spend_up_to_a_burst_of_debt(scheduler_.clock(), seconds);
  queue_.front().second(std::move(answer), seconds);
  queue_.pop_front();
  if (!queue_.empty()) start_next();
}

}  // namespace ropelab
