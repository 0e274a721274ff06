#include "server/lesson/work/visitors_queue.hpp"

#include <utility>

namespace ropelab {

void VisitorsQueue::post(std::shared_ptr<Account> account, Job job) {
  const Time now = account->clock();
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back({std::move(account), std::move(job)});
  }
  resume(now);
}

void VisitorsQueue::resume(Time now) {
  std::unique_lock lock(mutex_);
  // Light copies go on while the heavy ones wait for the debt to be paid, though not without end.
  if (busy_ || waiting_.empty() || share_.left(now) <= -seconds_at_once) return;
  auto chosen =
      std::ranges::find_if(waiting_, [now](const Waiting& each) { return each.account->own.left(now) > 0; });
  if (chosen == waiting_.end()) {
    if (share_.left(now) <= 0) return;
    chosen = waiting_.begin();
  }
  Waiting next = std::move(*chosen);
  waiting_.erase(chosen);
  busy_ = true;
  lock.unlock();
  const std::shared_ptr<Account> account = next.account;
  account->workers([this, next = std::move(next)]() mutable { run(next); });
}

void VisitorsQueue::run(Waiting& next) {
  Account& account = *next.account;
  const Time start = account.clock();
  account.running = true;
  std::exchange(next.job, nullptr)();
  account.running = false;
  const Time end = account.clock();
  {
    const std::lock_guard lock(mutex_);
    account.own.spend_up_to_a_burst_of_debt(end, seconds_between(start, end));
    share_.spend(end, seconds_between(start, end));
    busy_ = false;
  }
  resume(end);
}

}  // namespace ropelab
