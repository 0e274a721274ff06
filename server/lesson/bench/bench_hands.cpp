// The hands over a bench: where each points, and what it holds.
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "server/lesson/bench/bench.hpp"

namespace ropelab {
namespace {

// A pointer may stray off the bench; the hand stops at its edge.
proto::Vec within_bench(const proto::Vec& at) {
  if (!std::isfinite(at.x()) || !std::isfinite(at.y())) throw Refusal("A pointer's place must be finite.");
  proto::Vec place;
  place.set_x(std::clamp(at.x(), -limits::bench_half_width, limits::bench_half_width));
  place.set_y(std::clamp(at.y(), 0.0, limits::bench_height));
  return place;
}

}  // namespace

void Bench::point(SeatId seat, const proto::Pointer& pointer) {
  if (pointer.run() < run_) return;
  const auto place = pointer.has_at() ? std::optional(within_bench(pointer.at())) : std::nullopt;
  Hand& hand = hands_[seat];
  hand.passed = hand.lagging && !hand.before_carry ? hand.pointer : std::nullopt;
  hand.pointer = place;
  hand.lagging = place && !hand.piece.empty();
  news_ = true;
}

// Pages send two places a frame. The earlier one guides its first half, so that a fast circle stays round.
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
    if (!std::exchange(hand.lagging, false)) continue;
    try {
      world_.move(seat, *hand.pointer);
    } catch (const Refusal&) {
      continue;  // The piece cannot go there, and stays where it last could.
    }
    if (hand.before_carry) note_motion();
  }
}

void Bench::grab(SeatId seat, const proto::Grab& grab, bool may_latch) {
  Hand hand{.pointer = within_bench(grab.at()), .piece = grab.piece(), .may_latch = may_latch};
  move_hands();
  if (grab.carry()) hand.before_carry = world_.capture();
  world_.grab(seat, hand.piece, *hand.pointer, grab.carry());
  note_motion();
  finish_carry(seat, std::exchange(hands_[seat], std::move(hand)));
}

void Bench::release(SeatId seat) { let_go(seat, true); }

void Bench::withdraw(SeatId seat) {
  let_go(seat, false);
  if (hands_.erase(seat) > 0) news_ = true;
}

void Bench::let_go(SeatId seat, bool latch) {
  if (!holding(seat)) return;
  change([&] {
    Hand& hand = hands_[seat];
    if (latch && hand.may_latch) {
      const proto::Snapshot before = world_.capture();
      if (world_.release(seat) && !hand.before_carry) editor_.note(world_, seat, before);
    } else {
      world_.drop(seat);
    }
    finish_carry(seat, std::exchange(hand, {.pointer = hand.pointer}));
  });
}

void Bench::finish_carry(SeatId seat, const Hand& hand) {
  if (!hand.before_carry) return;
  try {
    editor_.note_carry(world_, seat, hand.piece, *hand.before_carry);
    unsaved_.setup = true;
  } catch (const Refusal&) {
    // Letting go cannot be refused. The move stands, as part of this run alone.
  }
}

bool Bench::holding(SeatId seat) const {
  const auto found = hands_.find(seat);
  return found != hands_.end() && !found->second.piece.empty();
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
    if (std::ranges::count(held, seat, &proto::Hand::seat) == 0) hand = {.pointer = hand.pointer};
  }
}

}  // namespace ropelab
