#include "edit/history.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"

namespace ropelab::edit {
namespace {

std::size_t pieces_in(const History::Step& step) {
  return step.other ? step.other->setup.pieces().size() + step.other->now.pieces().size() + 1
                    : step.bench.size() + step.setup.size();
}

}  // namespace

void History::record(Step step) {
  if (step.bench.empty() && step.setup.empty() && !step.other) return;
  steps_.remove_if([&](const Step& old) { return old.undone && is_open_to(old, step.by.seat); });
  if (step.sets_rules) bar_all_but(step.by.seat);
  if (step.other) step.other->era = std::exchange(era_, ++last_era_);
  step.era = era_;
  steps_.push_back(std::move(step));

  std::size_t pieces = 0;
  for (const Step& kept : steps_) pieces += pieces_in(kept);
  while (steps_.size() > limits::undo_steps || pieces > limits::undo_pieces) {
    pieces -= pieces_in(steps_.front());
    steps_.pop_front();
  }
}

void History::flip(Step& step) {
  step.undone = !step.undone;
  if (step.sets_rules) bar_all_but(step.by.seat);
  if (!step.other) return;
  std::swap(era_, step.other->era);
  step.era = era_;
}

void History::drop(const Step& step) {
  steps_.remove_if([&](const Step& each) { return &each == &step; });
}

void History::forget_experiment() {
  const auto is_live_patch = [&](const Step& step) { return step.era == era_ && !step.other; };
  steps_.remove_if([&](const Step& step) { return is_live_patch(step) && step.setup.empty(); });
  for (Step& step : steps_) {
    if (!is_live_patch(step)) continue;
    step.bench = step.setup;
    step.was_setup = true;
  }
}

void History::bar_all_but(SeatId seat) {
  for (Step& step : steps_) step.barred |= step.era == era_ && step.by.seat != seat;
}

void History::hand_over(Step& step, SeatId seat) {
  const auto place_of = [&](const Step* wanted) {
    return std::ranges::find_if(steps_, [&](const Step& each) { return &each == wanted; });
  };
  steps_.splice(place_of(next_to_redo(seat)), steps_, place_of(&step));
  step.by = seat;
  step.barred = false;
}

bool History::is_open_to(const Step& step, SeatId seat) const {
  return step.era == era_ && step.by.seat == seat && !step.barred;
}

History::Step* History::last_done(const auto& wanted) {
  const auto found = std::find_if(steps_.rbegin(), steps_.rend(),
                                  [&](const Step& step) { return !step.undone && wanted(step); });
  return found == steps_.rend() ? nullptr : &*found;
}

History::Step* History::next_to_undo(SeatId seat) {
  return last_done([&](const Step& step) { return is_open_to(step, seat); });
}

History::Step* History::last_of_students() {
  return last_done([&](const Step& step) { return step.era == era_ && step.by.is_student; });
}

History::Step* History::next_to_redo(SeatId seat) {
  const auto found =
      std::ranges::find_if(steps_, [&](const Step& step) { return step.undone && is_open_to(step, seat); });
  return found == steps_.end() ? nullptr : &*found;
}

bool History::others_have_built_since(const Step& step) const {
  for (auto later = steps_.rbegin(); &*later != &step; ++later) {
    if (later->era == era_ && later->by.seat != step.by.seat && !later->undone && !later->setup.empty())
      return true;
  }
  return false;
}

}  // namespace ropelab::edit
