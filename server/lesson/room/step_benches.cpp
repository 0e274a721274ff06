#include "server/lesson/room/step_benches.hpp"

#include "server/lesson/names.hpp"
#include "server/lesson/room/groups.hpp"
#include "server/lesson/room/plan_ids.hpp"

namespace ropelab {
namespace {

std::string digest_of(const proto::Snapshot& setup) { return digest(setup.SerializeAsString()); }

StepId step_of(const Room& room, BenchId bench) { return room.state.progress().at(bench).step(); }

BenchState put_away(Room& room, BenchId id) {
  Station& station = room.station(id);
  BenchState state = station.bench.put_away();
  state.set_playing(state.playing() || std::ranges::count(room.state.resume_on_thaw(), id) > 0);
  state.set_solved(station.solved());
  *state.mutable_origin() = room.progress(id).origin();
  return state;
}

// The thaw must not play what came in place of a bench that was playing.
void start_anew(Room& room, BenchId id, bool play) {
  auto& waiting = *room.state.mutable_resume_on_thaw();
  waiting.erase(std::remove(waiting.begin(), waiting.end(), id), waiting.end());
  room.progress(id).set_first_run(room.station(id).bench.run());
  start_or_hold(room, id, play);
}

void take_out(Room& room, BenchId id, const BenchState& state) {
  Station& station = room.station(id);
  station.bench.take_out(state);
  if (state.solved()) station.mark_solved();
  proto::ClassState::Progress& progress = room.progress(id);
  if (state.solved()) progress.set_solved_run(station.bench.run());
  *progress.mutable_origin() = state.origin();
  start_anew(room, id, false);
}

bool is_out_of_date(const BenchState& kept, const BenchState& start) {
  return kept.origin().unbuilt() && kept.origin().source() != digest_of(start.setup());
}

// `start_for` is asked once the bench has been kept, since a step may start from it.
void change_step(Room& room, BenchId id, StepId step, const auto& start_for) {
  const StepId left = step_of(room, id);
  const BenchState live = *room.kept.change(id, left).mutable_left() = put_away(room, id);
  const std::optional<BenchState> start = start_for();
  const proto::KeptBench& kept = room.kept.at(id, step);
  if (kept.has_left() && !(start && is_out_of_date(kept.left(), *start))) {
    if (step != left) take_out(room, id, kept.left());
  } else {
    // A bench that only goes on is not interrupted.
    if (start && start->SerializeAsString() != live.SerializeAsString()) take_out(room, id, *start);
    note_start(room, id, start.value_or(live));
  }
  room.progress(id).set_step(step);
}

void replace_each(Room& room, const std::map<BenchId, BenchState>& starts, SeatId by) {
  if (starts.empty()) return;
  for (auto& [id, station] : room.stations) {
    const StepId step = step_of(room, id);
    const bool has_replaced = room.kept.at(id, step).has_replaced();
    if (!starts.contains(id)) {
      if (has_replaced) room.kept.change(id, step).clear_replaced();
      continue;
    }
    const BenchState& start = starts.at(id);
    BenchState before = put_away(room, id);
    station.bench.load({by}, start.setup());
    if (!has_replaced || !before.origin().unused())
      *room.kept.change(id, step).mutable_replaced() = std::move(before);
    start_anew(room, id, start.playing() && !start.has_now());
    room.progress(id).mutable_origin()->set_unbuilt(false);
    room.progress(id).mutable_origin()->set_unused(true);
  }
}

}  // namespace

BenchState fresh_bench(const proto::Snapshot& setup, bool play) {
  BenchState state;
  *state.mutable_setup() = setup;
  state.set_playing(play);
  return state;
}

std::optional<BenchState> start_of_step(const Room& room, std::optional<BenchId> bench, std::uint32_t place) {
  if (room.id_of_step(place) == 0) return std::nullopt;
  for (int at = static_cast<int>(place); at >= 0; --at) {
    const proto::Step& step = room.plan.steps(at);
    const bool earlier = std::cmp_less(at, place);
    if (earlier && bench && room.kept.at(*bench, step.id()).has_left())
      return room.kept.at(*bench, step.id()).left();
    const bool for_it = !earlier || bench == demonstration_bench || step.setting() == proto::Step::GROUPS;
    if (step.has_scene() && for_it) return fresh_bench(start_of(step.scene()), step.play());
  }
  return std::nullopt;
}

void bring_to_step(Room& room, BenchId bench, std::uint32_t place) {
  change_step(room, bench, room.id_of_step(place), [&] { return start_of_step(room, bench, place); });
}

void bring_back_into_use(Room& room, BenchId bench, const BenchState& start) {
  change_step(room, bench, room.id_of_step(room.state.step()), [&] { return start; });
}

void note_start(Room& room, BenchId bench, const BenchState& source) {
  proto::Origin& origin = *room.progress(bench).mutable_origin();
  origin.set_source(digest_of(source.setup()));
  origin.set_unbuilt(true);
  origin.set_unused(true);
}

void note_use(Room& room, BenchId bench, bool built) {
  proto::Origin& origin = *room.progress(bench).mutable_origin();
  if (!origin.unused() && !(built && origin.unbuilt())) return;
  origin.set_unused(false);
  if (built) origin.set_unbuilt(false);
  room.changed();
}

void follow_plan(Room& room, BenchId bench) {
  if (place_of_step(room.plan, step_of(room, bench))) return;
  const StepId step = room.id_of_step(room.step_at(bench));
  *room.kept.change(bench, step_of(room, bench)).mutable_left() = put_away(room, bench);
  room.progress(bench).set_step(step);
  if (!room.kept.at(bench, step).has_left()) return;
  const BenchState found = room.kept.at(bench, step).left();
  *room.kept.change(bench, step).mutable_replaced() = put_away(room, bench);
  take_out(room, bench, found);
}

void replace_benches(Room& room, const std::vector<BenchId>& benches, const BenchState& with, SeatId by) {
  std::map<BenchId, BenchState> starts;
  for (const BenchId id : benches) starts[id] = with;
  replace_each(room, starts, by);
}

void start_afresh(Room& room, const std::vector<BenchId>& benches, SeatId by) {
  std::map<BenchId, BenchState> starts;
  for (const BenchId id : benches) {
    const auto place = place_of_step(room.plan, step_of(room, id));
    if (auto start = place ? start_of_step(room, id, *place) : std::nullopt) starts[id] = std::move(*start);
  }
  if (starts.empty()) throw Refusal("This step has no scene to start from.");
  replace_each(room, starts, by);
  for (const auto& [id, start] : starts) note_start(room, id, start);
}

bool can_put_benches_back(const Room& room) {
  return std::ranges::any_of(benches_in_use(room),
                             [&](BenchId id) { return room.kept.at(id, step_of(room, id)).has_replaced(); });
}

void put_benches_back(Room& room) {
  if (!can_put_benches_back(room)) throw Refusal("No bench has been replaced in this step.");
  for (const BenchId id : benches_in_use(room)) {
    if (!room.kept.at(id, step_of(room, id)).has_replaced()) continue;
    BenchState& replaced = *room.kept.change(id, step_of(room, id)).mutable_replaced();
    BenchState live = put_away(room, id);
    take_out(room, id, replaced);
    replaced = std::move(live);
  }
}

}  // namespace ropelab
