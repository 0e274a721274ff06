#include "mechanics/fractures.hpp"

namespace ropelab::engine {

void Fractures::find(const std::vector<Row*>& rows) {
  watched_.clear();
  for (Row* row : rows) {
    if (std::isfinite(std::min(row->strength, row->ends_at))) watched_.push_back({row, row->force, 0});
  }
}

void Fractures::watch(double from, double to) {
  for (auto& [row, force, jolt] : watched_) {
    const double load = row->force + row->jolt / step_seconds;
    if (load > row->strength && row->overload == 0) {
      const double before = force + jolt / step_seconds;
      const bool at_once = row->jolt != jolt || before >= row->strength;
      const double share = at_once ? 0 : (row->strength - before) / (load - before);
      row->overloaded_at = std::lerp(from, to, share);
      row->overload = load / row->strength;
    }
    force = row->force;
    jolt = row->jolt;
  }
}

double Fractures::next_end() const {
  double next = HUGE_VAL;
  for (const Watched& each : watched_) next = std::min(next, each.row->ends_at);
  return next;
}

double Fractures::drop(double now, std::vector<Row*>& rows) {
  double energy = 0;
  std::erase_if(watched_, [&](const Watched& each) {
    if (each.row->ends_at > now) return false;
    energy += each.row->stored();
    each.row->force = 0;
    std::erase(rows, each.row);
    return true;
  });
  return energy;
}

}  // namespace ropelab::engine
