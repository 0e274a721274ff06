// The hands over a bench: where each points, and what it holds.
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/locks.hpp"
#include "scene/text.hpp"
#include "server/lesson/bench/bench.hpp"

namespace ropelab {
namespace {

// A pointer may stray off the bench; the hand stops at its edge. One that took hold of something beyond the
// edge has as much room again.
proto::Vec within_reach(const proto::Vec& at, const proto::Vec& grabbed_at) {
  if (!std::isfinite(at.x()) || !std::isfinite(at.y())) throw Refusal("A pointer's place must be finite.");
  const auto reach = [](double edge, double grabbed) {
    return grabbed > edge ? std::min(grabbed + edge, limits::saved_metres) : edge;
  };
  const double half_width = reach(limits::bench_half_width, std::abs(grabbed_at.x()));
  proto::Vec place;
  place.set_x(std::clamp(at.x(), -half_width, half_width));
  place.set_y(std::clamp(at.y(), 0.0, reach(limits::bench_height, grabbed_at.y())));
  return place;
}

}  // namespace

void Bench::point(SeatId seat, const proto::Pointer& pointer) {
  if (pointer.run() < run_) return;
  Hand& hand = hands_[seat];
  const auto place =
      pointer.has_at() ? std::optional(within_reach(pointer.at(), hand.grabbed_at)) : std::nullopt;
  news_ = true;
  if (place && pointer.has_ms() && !hand.piece.empty()) {
    auto trail = pointer.trail();
    for (proto::TimedPlace& passed : trail) *passed.mutable_at() = within_reach(passed.at(), hand.grabbed_at);
    if (!hand.trail) hand.trail.emplace(hand.pointer.value_or(*place));
    for (const proto::TimedPlace& passed : trail) hand.trail->add(passed.at(), passed.ms());
    return hand.trail->add(*place, pointer.ms());
  }
  hand.trail.reset();
  hand.passed = hand.lagging && !hand.before_carry ? hand.pointer : std::nullopt;
  hand.pointer = place;
  hand.lagging = place && !hand.piece.empty();
}

// Carrying builds the world anew, so it moves once a frame, while a pull is guided at every step.
void Bench::begin_stretches(Ticks elapsed) {
  for (auto& [seat, hand] : hands_) {
    if (!hand.trail || !hand.trail->begin_stretch(elapsed)) continue;
    news_ = true;
    if (!hand.before_carry) continue;
    hand.pointer = hand.trail->end_stretch();
    hand.lagging = true;
  }
}

void Bench::stride_hands(int steps_left) {
  for (auto& [seat, hand] : hands_) {
    if (hand.trail && !hand.before_carry) world_.move(seat, hand.trail->stride(steps_left));
  }
}

void Bench::end_stretches() {
  for (auto& [seat, hand] : hands_) {
    if (hand.trail && !hand.before_carry) world_.move(seat, *(hand.pointer = hand.trail->end_stretch()));
  }
}

void Bench::skip_trail(SeatId seat) {
  const auto found = hands_.find(seat);
  if (found == hands_.end() || !found->second.trail) return;
  Hand& hand = found->second;
  hand.pointer = std::exchange(hand.trail, std::nullopt)->newest();
  hand.lagging = true;
}

bool Bench::catching_up(SeatId seat) const {
  const auto found = hands_.find(seat);
  return found != hands_.end() && found->second.trail && found->second.trail->behind();
}

// Of two untimed places in a frame, the earlier one guides its first half, so that a fast circle stays round.
bool Bench::move_hands_half_way() {
  bool moved = false;
  for (const auto& [seat, hand] : hands_) {
    if (!hand.passed) continue;
    world_.move(seat, *hand.passed);
    moved = true;
  }
  return moved;
}

void Bench::move_hands() {
  for (auto& [seat, hand] : hands_) {
    hand.passed.reset();
    if (std::exchange(hand.lagging, false)) move_hand(seat, hand);
  }
}

void Bench::move_hand(SeatId seat, Hand& hand) try {
  if (!hand.before_carry) return world_.move(seat, *hand.pointer);
  within_locks(hand, [&] { world_.move(seat, *hand.pointer); });
  note_motion();
} catch (const Refusal&) {
  return;  // The piece cannot go there, and stays where it last could.
}

// Takes a stretch of a student's carry back if it has changed something that is locked.
void Bench::within_locks(Hand& hand, const std::function<void()>& carry) {
  if (!hand.owner.is_student || !edit::has_locks(scene())) return carry();
  const proto::Snapshot before = world_.capture();
  carry();
  try {
    check_locks(edit::Draft(before), edit::Draft(world_.capture()));
  } catch (const Refusal& refusal) {
    world_.change(before);
    if (!std::exchange(hand.met_lock, true)) lost_holds_[hand.owner.seat] = refusal.what();
  }
}

void Bench::grab(Actor by, const proto::Grab& grab, bool may_latch) {
  Hand hand{.pointer = within_reach(grab.at(), grab.at()),
            .piece = grab.piece(),
            .owner = by,
            .may_latch = may_latch,
            .grabbed_at = grab.at()};
  skip_trail(by.seat);
  move_hands();
  if (grab.carry()) hand.before_carry = world_.capture();
  std::vector<proto::Connection> hooks;
  if (grab.carry() && by.is_student) hooks = hooks_on_locked(edit::Draft(*hand.before_carry), hand.piece);
  if (!hooks.empty() && !may_latch) {
    throw Refusal("The teacher has locked " + in_quotes(edit::piece_of(hooks.front().b())) +
                  ", and in this scene you can't unhook things from it.");
  }
  world_.grab(by.seat, hand.piece, *hand.pointer, grab.carry());
  // Before the hooks come off, or they would pass for part of the earlier carry.
  finish_carry(std::exchange(hands_[by.seat], std::move(hand)));
  for (const proto::Connection& hook : hooks) world_.unhook(hook);
  note_motion();
}

bool Bench::release(SeatId seat) { return let_go(seat, true); }

void Bench::withdraw(SeatId seat, const std::string& why) {
  if (!why.empty()) note_lost_hold(seat, why);
  let_go(seat, false);
  if (hands_.erase(seat) > 0) news_ = true;
}

bool Bench::let_go(SeatId seat, bool latching) {
  if (!holding(seat)) return false;
  skip_trail(seat);
  bool built = hands_[seat].before_carry.has_value();
  change([&] {
    Hand& hand = hands_[seat];
    if (!latching || !hand.may_latch) {
      world_.drop(seat);
    } else if (hand.before_carry) {
      within_locks(hand, [&] { world_.release(seat); });
    } else {
      built = latch_pulled(hand);
    }
    finish_carry(std::exchange(hand, {.pointer = hand.pointer}));
  });
  return built;
}

// Letting go cannot be refused, though the connection can.
bool Bench::latch_pulled(const Hand& hand) try {
  const proto::Snapshot before = world_.capture();
  if (!world_.release(hand.owner.seat)) return false;
  editor_.note(world_, hand.owner, before);
  return true;
} catch (const Refusal& refusal) {
  lost_holds_[hand.owner.seat] = refusal.what();
  return false;
}

void Bench::finish_carry(const Hand& hand) {
  if (!hand.before_carry) return;
  editor_.note_carry(world_, hand.owner, hand.piece, *hand.before_carry);
  unsaved_.setup = true;
}

bool Bench::holding(SeatId seat) const {
  const auto found = hands_.find(seat);
  return found != hands_.end() && !found->second.piece.empty();
}

bool Bench::is_held() const {
  return std::ranges::any_of(hands_, [](const auto& entry) { return !entry.second.piece.empty(); });
}

std::vector<SeatId> Bench::hands() const {
  std::vector<SeatId> seats;
  seats.reserve(hands_.size());
  for (const auto& [seat, hand] : hands_) seats.push_back(seat);
  return seats;
}

// What a hand held may have been removed from under it.
void Bench::forget_lost_holds() {
  const std::vector<proto::Hand> held = world_.hands();
  for (auto& [seat, hand] : hands_) {
    if (std::ranges::count(held, seat, &proto::Hand::seat) > 0) continue;
    note_lost_hold(seat, "What you held has been cut or taken away.");
    hand = {.pointer = hand.pointer};
  }
}

void Bench::empty_hands(const std::string& why) {
  for (const SeatId seat : hands()) note_lost_hold(seat, why);
  hands_.clear();
}

void Bench::note_lost_hold(SeatId seat, const std::string& why) {
  if (holding(seat)) lost_holds_[seat] = "You have lost your hold. " + why;
}

std::map<SeatId, std::string> Bench::take_lost_holds() { return std::exchange(lost_holds_, {}); }

}  // namespace ropelab
