#include "world/projection.hpp"

namespace ropelab::engine {

double project(std::vector<Condition>& conditions, std::deque<Mover>& movers) {
  constexpr int most_sweeps = 300;
  constexpr double settled = 1e-11;
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double most_change = 0;
    for (Condition& condition : conditions) {
      double gap = condition.gap;
      double give = 0;
      for (const auto& [mover, force, torque] : condition.terms) {
        gap += dot(force, mover->by) + torque * mover->turn;
        give += dot(force, mover->response(force)) + mover->turning * torque * torque;
      }
      if (give < 1e-6) continue;
      const double more = std::max(-gap / give, condition.one_way ? -condition.push : -HUGE_VAL);
      condition.push += more;
      most_change = std::max(most_change, std::abs(more * give));
      for (const auto& [mover, force, torque] : condition.terms) {
        mover->by += more * mover->response(force);
        mover->turn += more * mover->turning * torque;
      }
    }
    if (most_change < settled) break;
  }
  double furthest = 0;
  for (const Mover& mover : movers) {
    const double round = mover.turning > 0 ? std::abs(mover.turn) / std::sqrt(mover.turning) : 0;
    furthest = std::max({furthest, norm(mover.by), 2 * round});
  }
  return furthest;
}

}  // namespace ropelab::engine
