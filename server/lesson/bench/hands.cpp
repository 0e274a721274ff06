#include "server/lesson/bench/hands.hpp"

#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/locks.hpp"
#include "say/benches.hpp"

namespace ropelab {
namespace {

// A pointer may stray off the bench; the hand stops at its edge. One that took hold of something beyond the
// edge has as much room again.
proto::Vec within_reach(const proto::Vec& at, const proto::Vec& grabbed_at, const proto::Scene& scene) {
  if (!std::isfinite(at.x()) || !std::isfinite(at.y())) throw Refusal(say::pointer_not_finite());
  const auto reach = [](double edge, double grabbed) {
    return grabbed > edge ? std::min(grabbed + edge, limits::saved_metres) : edge;
  };
  const double half_width = reach(limits::bench_half_width, std::abs(grabbed_at.x()));
  proto::Vec place;
  place.set_x(std::clamp(at.x(), -half_width, half_width));
  const double height = reach(limits::bench_height, std::abs(grabbed_at.y()));
  place.set_y(std::clamp(at.y(), scene.view() == proto::Scene::ABOVE ? -height : 0, height));
  return place;
}

}  // namespace

std::vector<std::string> Hands::Hand::pieces() const {
  std::vector<std::string> all = along;
  all.push_back(piece);
  return all;
}

void Hands::point(SeatId seat, const proto::Pointer& pointer) {
  if (pointer.run() < simulation_.run()) return;
  Hand& hand = hands_[seat];
  const auto place = pointer.has_at()
                         ? std::optional(within_reach(pointer.at(), hand.grabbed_at, simulation_.scene()))
                         : std::nullopt;
  news_ = true;
  if (place && pointer.has_ms() && !hand.piece.empty()) {
    auto trail = pointer.trail();
    for (proto::TimedPlace& passed : trail)
      *passed.mutable_at() = within_reach(passed.at(), hand.grabbed_at, simulation_.scene());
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
void Hands::begin_stretches(Ticks elapsed) {
  for (auto& [seat, hand] : hands_) {
    if (!hand.trail || !hand.trail->begin_stretch(elapsed)) continue;
    news_ = true;
    if (!hand.before_carry) continue;
    hand.pointer = hand.trail->end_stretch();
    hand.lagging = true;
  }
}

void Hands::stride(int steps_left) {
  for (auto& [seat, hand] : hands_) {
    if (hand.trail && !hand.before_carry) world_.move(seat, hand.trail->stride(steps_left));
  }
}

void Hands::end_stretches() {
  for (auto& [seat, hand] : hands_) {
    if (hand.trail && !hand.before_carry) world_.move(seat, *(hand.pointer = hand.trail->end_stretch()));
  }
}

void Hands::skip_trail(SeatId seat) {
  const auto found = hands_.find(seat);
  if (found == hands_.end() || !found->second.trail) return;
  Hand& hand = found->second;
  hand.pointer = std::exchange(hand.trail, std::nullopt)->newest();
  hand.lagging = true;
}

bool Hands::catching_up(SeatId seat) const {
  const auto found = hands_.find(seat);
  return found != hands_.end() && found->second.trail && found->second.trail->behind();
}

// Of two untimed places in a frame, the earlier one guides its first half, so that a fast circle stays round.
bool Hands::move_half_way() {
  bool moved = false;
  for (const auto& [seat, hand] : hands_) {
    if (!hand.passed) continue;
    world_.move(seat, *hand.passed);
    moved = true;
  }
  return moved;
}

void Hands::move_to_pointers() {
  for (auto& [seat, hand] : hands_) {
    hand.passed.reset();
    if (std::exchange(hand.lagging, false)) move_hand(seat, hand);
  }
}

void Hands::move_hand(SeatId seat, Hand& hand) try {
  if (!hand.before_carry) return world_.move(seat, *hand.pointer);
  within_locks(hand, [&] { world_.move(seat, *hand.pointer); });
  simulation_.note_motion();
} catch (const Refusal&) {
  return;  // The piece cannot go there, and stays where it last could.
}

// Takes a stretch of a student's carry back if it has changed something that is locked.
void Hands::within_locks(Hand& hand, const std::function<void()>& carry) {
  if (!hand.owner.is_student || !edit::has_locks(world_.scene())) return carry();
  const proto::Snapshot before = world_.capture();
  carry();
  try {
    check_locks(edit::Draft(before), edit::Draft(world_.capture()));
  } catch (const Refusal& refusal) {
    world_.change(before);
    if (!std::exchange(hand.met_lock, true)) lost_holds_[hand.owner.seat] = refusal.phrase();
  }
}

void Hands::grab(Actor by, const proto::Grab& grab, bool may_latch) {
  Hand hand{.pointer = within_reach(grab.at(), grab.at(), simulation_.scene()),
            .piece = grab.piece(),
            .along = {grab.along().begin(), grab.along().end()},
            .owner = by,
            .may_latch = may_latch,
            .grabbed_at = grab.at()};
  skip_trail(by.seat);
  move_to_pointers();
  if (grab.carry()) hand.before_carry = world_.capture();
  std::vector<proto::Connection> hooks;
  if (grab.carry() && by.is_student) hooks = hooks_on_locked(edit::Draft(*hand.before_carry), hand.pieces());
  if (!hooks.empty() && !may_latch) throw Refusal(say::hook_locked(edit::piece_of(hooks.front().b())));
  world_.grab(by.seat, hand.piece, *hand.pointer, grab.carry(), hand.along);
  // Before the hooks come off, or they would pass for part of the earlier carry.
  finish_carry(std::exchange(hands_[by.seat], std::move(hand)));
  for (const proto::Connection& hook : hooks) world_.unhook(hook);
  simulation_.note_motion();
}

bool Hands::release(SeatId seat) { return let_go(seat, true); }

void Hands::withdraw(SeatId seat, const Phrase& why) {
  if (!why.empty()) note_lost_hold(seat, why);
  let_go(seat, false);
  if (hands_.erase(seat) > 0) news_ = true;
}

bool Hands::let_go(SeatId seat, bool latching) {
  if (!holding(seat)) return false;
  skip_trail(seat);
  bool built = hands_[seat].before_carry.has_value();
  change_world([&] {
    Hand& hand = hands_[seat];
    if (!latching || !hand.may_latch) {
      world_.drop(seat);
      if (latching && hand.before_carry) set_down(hand);
    } else if (hand.before_carry) {
      within_locks(hand, [&] { world_.release(seat); });
    } else {
      built = latch_pulled(hand);
    }
    finish_carry(std::exchange(hand, {.pointer = hand.pointer}));
  });
  return built;
}

// Some of what it carried may have been removed meanwhile.
void Hands::set_down(Hand& hand) {
  std::vector<std::string> pieces = hand.pieces();
  std::erase_if(pieces, [&](const std::string& id) {
    return std::ranges::count(world_.scene().equipment(), id, &proto::Piece::id) == 0;
  });
  within_locks(hand, [&] { world_.set_down(pieces); });
}

// Letting go cannot be refused, though the connection can.
bool Hands::latch_pulled(const Hand& hand) try {
  const proto::Snapshot before = world_.capture();
  if (!world_.release(hand.owner.seat)) return false;
  editor_.note(world_, hand.owner, before);
  return true;
} catch (const Refusal& refusal) {
  lost_holds_[hand.owner.seat] = refusal.phrase();
  return false;
}

void Hands::finish_carry(const Hand& hand) {
  if (!hand.before_carry) return;
  editor_.note_carry(world_, hand.owner, hand.piece, *hand.before_carry, hand.along);
  simulation_.note_change();
}

bool Hands::holding(SeatId seat) const {
  const auto found = hands_.find(seat);
  return found != hands_.end() && !found->second.piece.empty();
}

bool Hands::any_holding() const {
  return std::ranges::any_of(hands_, [](const auto& entry) { return !entry.second.piece.empty(); });
}

bool Hands::any_carrying() const {
  return std::ranges::any_of(hands_, [](const auto& entry) { return entry.second.before_carry.has_value(); });
}

std::vector<SeatId> Hands::seats() const {
  std::vector<SeatId> ids;
  ids.reserve(hands_.size());
  for (const auto& [seat, hand] : hands_) ids.push_back(seat);
  return ids;
}

void Hands::change_world(const std::function<void()>& change) {
  move_to_pointers();
  change();
  simulation_.note_change();
  forget_lost_holds();
  simulation_.snapshot();  // A rollback must not take back what was answered.
}

// What a hand held may have been removed from under it.
void Hands::forget_lost_holds() {
  const std::vector<proto::Hand> held = world_.hands();
  for (auto& [seat, hand] : hands_) {
    if (std::ranges::count(held, seat, &proto::Hand::seat) > 0) continue;
    note_lost_hold(seat, say::held_piece_gone());
    hand = {.pointer = hand.pointer};
  }
}

void Hands::withdraw_all(const Phrase& why) {
  for (const SeatId seat : seats()) note_lost_hold(seat, why);
  hands_.clear();
}

void Hands::note_lost_hold(SeatId seat, const Phrase& why) {
  if (holding(seat)) lost_holds_[seat] = say::hold_lost(why);
}

std::map<SeatId, Phrase> Hands::take_lost_holds() { return std::exchange(lost_holds_, {}); }

void Hands::add_to(proto::Frame& frame) {
  for (proto::Hand& held : world_.hands()) {
    if (!hands_[held.seat()].may_latch) held.clear_latch();
    *frame.add_hands() = std::move(held);
  }
  for (const auto& [seat, hand] : hands_) {
    if (!hand.pointer || std::ranges::count(frame.hands(), seat, &proto::Hand::seat) > 0) continue;
    proto::Hand& pointing = *frame.add_hands();
    pointing.set_seat(seat);
    *pointing.mutable_target() = *hand.pointer;
  }
  news_ = false;
}

}  // namespace ropelab
