#include "server/lesson/bench/station.hpp"

#include <utility>

namespace ropelab {
namespace {

using namespace std::chrono_literals;

constexpr Time::duration frame_budget = 28ms;
constexpr Ticks longest_frame_gap = 1s;
constexpr Ticks longest_unmentioned_lag = 2s;

}  // namespace

void Station::advance(Ticks elapsed, const Clock& clock, Allowance& share, bool may_borrow) {
  const Time start = clock();
  const bool may_step = may_borrow || own_time_.left(start) > 0;
  bench.advance(elapsed, [&, first = true]() mutable {
    return may_step && (std::exchange(first, false) || clock() - start < frame_budget);
  });
  const Time end = clock();
  (may_borrow ? share : own_time_).spend(end, seconds_between(start, end));

  const Ticks before = std::exchange(lagged_, bench.lagging() ? lagged_ + elapsed : Ticks(0));
  if (before < longest_unmentioned_lag && lagged_ >= longest_unmentioned_lag) {
    notice_ = "This bench is too heavy to run in real time, so it runs slow, and so does its clock.";
  }
  doze_if_forgotten(elapsed);
}

// Or a tab that is left open would fill the disk with its recording.
void Station::doze_if_forgotten(Ticks elapsed) {
  untouched_ = bench.in_motion() && !bench.is_held() ? untouched_ + elapsed : Ticks(0);
  if (untouched_ < std::chrono::minutes(limits::untouched_minutes)) return;
  bench.doze();
  notice_ = "Nobody has touched this bench for " + std::to_string(limits::untouched_minutes) +
            " minutes, so it has paused. Press Play, or take hold of something.";
}

std::optional<std::string> Station::take_notice() { return std::exchange(notice_, std::nullopt); }

Ticks Station::clock_due() const { return framed_ + longest_frame_gap; }

bool Station::make_frame(Ticks tick) {
  const bool was_solved = solved();
  proto::Frame frame = bench.take_frame();
  frame.set_sent_ms(std::chrono::round<std::chrono::milliseconds>(tick).count());
  if (frame.has_snapshot()) {
    hidden_ = hidden_in(frame.snapshot().scene());
    judge(frame);
  }
  if (!hidden_.empty()) {
    proto::Frame copy = frame;
    veil(copy, hidden_);
    veiled_.push(std::move(copy), bench.in_motion());
  }
  if (solved() && !was_solved) recorder.mark(proto::Mark::SOLVED);
  recorder.push(bench.encoder(), std::move(frame), bench.in_motion());
  framed_ = tick;
  ++frame_number_;
  return solved() && !was_solved;
}

void Station::judge(const proto::Frame& frame) {
  if (frame.snapshot().scene().goals().empty() || solved()) return;
  if (std::exchange(judged_run_, frame.run()) != frame.run()) judge_ = {};
  if (judge_.solved(frame.snapshot())) mark_solved();
}

const Packet& Station::frame_for(Reception& reception, bool teacher, bool reads_deltas) {
  const bool veiled = !teacher && !hidden_.empty();
  const Reception had = std::exchange(reception, {frame_number_, veiled});
  const bool follows = had.frame_number > 0 && had.frame_number + 1 == frame_number_ && had.veiled == veiled;
  FrameEncoder& encoder = veiled ? veiled_ : bench.encoder();
  return !follows ? encoder.whole() : reads_deltas ? encoder.update() : encoder.exact_update();
}

}  // namespace ropelab
