#include "server/lesson/state/step_benches.hpp"

#include "say/steps.hpp"
#include "scene/scene_file.hpp"
#include "server/lesson/bench/changes.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/state/groups.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/plan_ids.hpp"

namespace ropelab {
namespace {

std::string digest_of(const proto::Snapshot& setup) { return digest(setup.SerializeAsString()); }

StepId step_of(const Lesson& lesson, BenchId bench) { return lesson.state.progress().at(bench).step(); }

BenchState put_away(Lesson& lesson, BenchId id) {
  BenchState state = state_to_keep(lesson.bench(id));
  state.set_playing(state.playing() || std::ranges::count(lesson.state.resume_on_thaw(), id) > 0);
  *state.mutable_origin() = lesson.progress(id).origin();
  return state;
}

// The thaw must not play what came in place of a bench that was playing.
void start_anew(Lesson& lesson, BenchId id, bool play) {
  auto& waiting = *lesson.state.mutable_resume_on_thaw();
  waiting.erase(std::remove(waiting.begin(), waiting.end(), id), waiting.end());
  lesson.progress(id).set_first_run(lesson.bench(id).simulation.run());
  start_or_hold(lesson, id, play);
}

void take_out(Lesson& lesson, BenchId id, const BenchState& state) {
  Bench& bench = lesson.bench(id);
  restore_kept(bench, state);
  proto::ClassState::Progress& progress = lesson.progress(id);
  if (state.solved()) progress.set_solved_run(bench.simulation.run());
  *progress.mutable_origin() = state.origin();
  start_anew(lesson, id, false);
}

bool is_out_of_date(const BenchState& kept, const BenchState& start) {
  return kept.origin().unbuilt() && kept.origin().source() != digest_of(start.setup());
}

// `start_for` is asked once the bench has been kept, since a step may start from it.
void change_step(Lesson& lesson, BenchId id, StepId step, const auto& start_for) {
  const StepId left = step_of(lesson, id);
  const BenchState live = *lesson.kept.change(id, left).mutable_left() = put_away(lesson, id);
  const std::optional<BenchState> start = start_for();
  const proto::KeptBench& kept = lesson.kept.at(id, step);
  if (kept.has_left() && !(start && is_out_of_date(kept.left(), *start))) {
    if (step != left) take_out(lesson, id, kept.left());
  } else {
    // A bench that only goes on is not interrupted.
    if (start && start->SerializeAsString() != live.SerializeAsString()) take_out(lesson, id, *start);
    note_start(lesson, id, start.value_or(live));
  }
  lesson.progress(id).set_step(step);
}

void replace_each(Lesson& lesson, const std::map<BenchId, BenchState>& starts, SeatId by) {
  if (starts.empty()) return;
  for (auto& [id, bench] : lesson.benches) {
    const StepId step = step_of(lesson, id);
    const bool has_replaced = lesson.kept.at(id, step).has_replaced();
    if (!starts.contains(id)) {
      if (has_replaced) lesson.kept.change(id, step).clear_replaced();
      continue;
    }
    const BenchState& start = starts.at(id);
    BenchState before = put_away(lesson, id);
    load_setup(bench, {by}, start.setup());
    if (!has_replaced || !before.origin().unused())
      *lesson.kept.change(id, step).mutable_replaced() = std::move(before);
    start_anew(lesson, id, start.playing() && !start.has_now());
    lesson.progress(id).mutable_origin()->set_unbuilt(false);
    lesson.progress(id).mutable_origin()->set_unused(true);
  }
}

// In homework one bench goes through every step, but the groups' work still goes on past a demonstration.
bool is_aside(const Lesson& lesson, int earlier, int place) {
  const auto is_groups = [](const proto::Step& step) { return step.setting() == proto::Step::GROUPS; };
  const auto& steps = lesson.plan.steps();
  return lesson.is_homework() && is_groups(steps[place]) && !is_groups(steps[earlier]) &&
         std::any_of(steps.begin(), steps.begin() + earlier, is_groups);
}

// At home there is no teacher to start a demonstration.
proto::Snapshot setup_of(const Lesson& lesson, const proto::Step& step) {
  proto::Snapshot setup = start_of(step.scene());
  if (lesson.is_homework() && step.setting() != proto::Step::GROUPS && !is_puzzle(step.scene())) {
    auto& withheld = *setup.mutable_scene()->mutable_rules()->mutable_withheld();
    withheld.erase(std::remove(withheld.begin(), withheld.end(), proto::Rules::RUN), withheld.end());
  }
  return setup;
}

}  // namespace

BenchState fresh_bench(const proto::Snapshot& setup, bool play) {
  BenchState state;
  *state.mutable_setup() = setup;
  state.set_playing(play);
  return state;
}

BenchState empty_bench() {
  proto::Scene empty;
  empty.set_version(scene_version);
  return fresh_bench(start_of(empty), false);
}

std::optional<BenchState> start_of_step(const Lesson& lesson, std::optional<BenchId> bench,
                                        std::uint32_t place) {
  if (lesson.id_of_step(place) == 0) return std::nullopt;
  for (int at = static_cast<int>(place); at >= 0; --at) {
    if (is_aside(lesson, at, static_cast<int>(place))) continue;
    const proto::Step& step = lesson.plan.steps(at);
    const bool earlier = std::cmp_less(at, place);
    if (earlier && bench && lesson.kept.at(*bench, step.id()).has_left())
      return lesson.kept.at(*bench, step.id()).left();
    const bool for_it = !earlier || bench == demonstration_bench || step.setting() == proto::Step::GROUPS ||
                        lesson.is_homework();
    if (!step.has_scene() || !for_it) continue;
    return fresh_bench(with_own_values(lesson, bench.value_or(demonstration_bench), setup_of(lesson, step)),
                       step.play());
  }
  return std::nullopt;
}

void offer_columns(Lesson& lesson, BenchId bench, const proto::Step& step) {
  for (const proto::Column& column : step.columns()) lesson.bench(bench).table.offer(as_planned(column));
}

void bring_to_step(Lesson& lesson, BenchId bench, std::uint32_t place) {
  change_step(lesson, bench, lesson.id_of_step(place), [&] { return start_of_step(lesson, bench, place); });
}

void bring_back_into_use(Lesson& lesson, BenchId bench, const BenchState& start) {
  change_step(lesson, bench, lesson.id_of_step(lesson.state.step()), [&] { return start; });
}

void note_start(Lesson& lesson, BenchId bench, const BenchState& source) {
  proto::Origin& origin = *lesson.progress(bench).mutable_origin();
  origin.set_source(digest_of(source.setup()));
  origin.set_unbuilt(true);
  origin.set_unused(true);
}

void note_use(Lesson& lesson, BenchId bench, bool built) {
  proto::Origin& origin = *lesson.progress(bench).mutable_origin();
  if (!origin.unused() && !(built && origin.unbuilt())) return;
  origin.set_unused(false);
  if (built) origin.set_unbuilt(false);
  lesson.changed();
}

void follow_plan(Lesson& lesson, BenchId bench) {
  if (place_of_step(lesson.plan, step_of(lesson, bench))) return;
  const StepId step = lesson.id_of_step(lesson.step_at(bench));
  *lesson.kept.change(bench, step_of(lesson, bench)).mutable_left() = put_away(lesson, bench);
  lesson.progress(bench).set_step(step);
  if (!lesson.kept.at(bench, step).has_left()) return;
  const BenchState found = lesson.kept.at(bench, step).left();
  *lesson.kept.change(bench, step).mutable_replaced() = put_away(lesson, bench);
  take_out(lesson, bench, found);
}

void replace_benches(Lesson& lesson, const std::vector<BenchId>& benches, const BenchState& with, SeatId by) {
  std::map<BenchId, BenchState> starts;
  for (const BenchId id : benches)
    starts[id] = fresh_bench(as_handed_to(lesson, id, with.setup()), with.playing());
  replace_each(lesson, starts, by);
}

void start_afresh(Lesson& lesson, const std::vector<BenchId>& benches, SeatId by) {
  std::map<BenchId, BenchState> starts;
  for (const BenchId id : benches) {
    const auto place = place_of_step(lesson.plan, step_of(lesson, id));
    if (auto start = place ? start_of_step(lesson, id, *place) : std::nullopt) starts[id] = std::move(*start);
  }
  if (starts.empty()) throw Refusal(say::step_without_scene());
  replace_each(lesson, starts, by);
  for (const auto& [id, start] : starts) note_start(lesson, id, start);
}

bool can_put_benches_back(const Lesson& lesson) {
  return std::ranges::any_of(benches_in_use(lesson), [&](BenchId id) {
    return lesson.kept.at(id, step_of(lesson, id)).has_replaced();
  });
}

void put_benches_back(Lesson& lesson) {
  if (!can_put_benches_back(lesson)) throw Refusal(say::no_bench_replaced());
  for (const BenchId id : benches_in_use(lesson)) {
    if (!lesson.kept.at(id, step_of(lesson, id)).has_replaced()) continue;
    BenchState& replaced = *lesson.kept.change(id, step_of(lesson, id)).mutable_replaced();
    BenchState live = put_away(lesson, id);
    take_out(lesson, id, replaced);
    replaced = std::move(live);
  }
}

}  // namespace ropelab
