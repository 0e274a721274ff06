#include "client/native/engine.hpp"

#include "base/refusal.hpp"

namespace ropelab {

void Engine::take(const proto::Frame& frame) try {
  // A hidden value would be taken for its default, and give a confident wrong answer.
  if (!frame.snapshot().scene().rules().hidden().empty()) return world_.reset();
  world_.emplace(frame.snapshot());
  for (const proto::Hand& hand : frame.hands()) {
    if (hand.piece().empty()) continue;
    world_->grab(hand.seat(), hand.piece(), hand.grip(), hand.carrying());
    if (!hand.carrying()) world_->move(hand.seat(), hand.target());
  }
} catch (const Refusal&) {
  world_.reset();
}

}  // namespace ropelab
