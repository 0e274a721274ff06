#include "lessons/score.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "schema/kinds.hpp"

namespace ropelab {
namespace {

// A finger trembles, and so does a taut rope. Neither adds up while it stays within this many metres.
constexpr double tremor = 0.02;

bool holds_rope(const proto::Hand& hand, const proto::Scene& scene) {
  if (hand.piece().empty()) return false;
  const auto piece = std::ranges::find(scene.equipment(), hand.piece(), &proto::Piece::id);
  return piece != scene.equipment().end() && schema::is(*piece, schema::Trait::CORD);
}

int figures_over_par(const proto::Score& score, const proto::Score& par) {
  return (score.rope() > par.rope() ? 1 : 0) + (score.cuts() > par.cuts() ? 1 : 0);
}

}  // namespace

void Scorer::follow(const google::protobuf::RepeatedPtrField<proto::Hand>& hands, const proto::Scene& scene) {
  std::map<std::uint32_t, Hold> held;
  for (const proto::Hand& hand : hands) {
    if (!holds_rope(hand, scene)) continue;
    const std::complex at(hand.grip().x(), hand.grip().y());
    const auto before = holds_.extract(hand.seat());
    Hold& hold = held[hand.seat()] = {before ? before.mapped().counted_to : at, at};
    if (std::abs(at - hold.counted_to) >= tremor) rope_ += std::abs(at - std::exchange(hold.counted_to, at));
  }
  while (!holds_.empty()) let_go(holds_.begin()->first);
  holds_ = std::move(held);
}

void Scorer::let_go(std::uint32_t seat) {
  if (const auto hold = holds_.extract(seat)) rope_ += std::abs(hold.mapped().at - hold.mapped().counted_to);
}

proto::Score Scorer::score() const {
  proto::Score score;
  score.set_rope(std::round(rope_ * 100) / 100);
  score.set_cuts(cuts_);
  return score;
}

bool within_par(const proto::Score& score, const proto::Score& par) {
  return figures_over_par(score, par) == 0;
}

bool is_better(const proto::Score& score, const proto::Score& than, const proto::Score& par) {
  const auto rank = [&](const proto::Score& each) {
    return std::tuple(figures_over_par(each, par), each.cuts(), each.rope());
  };
  return rank(score) < rank(than);
}

}  // namespace ropelab
