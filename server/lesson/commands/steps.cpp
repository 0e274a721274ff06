#include "server/lesson/commands/steps.hpp"

#include "say/steps.hpp"
#include "server/lesson/commands/plans.hpp"
#include "server/lesson/commands/questions.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/common/phrases.hpp"
#include "server/lesson/state/groups.hpp"
#include "server/lesson/state/plan_ids.hpp"
#include "server/lesson/state/rights.hpp"
#include "server/lesson/state/step_benches.hpp"

namespace ropelab {
namespace {

constexpr std::uint32_t usual_group_size = 3;

std::uint32_t wanted_place(const Lesson& lesson, const proto::GoToStep& wanted) {
  if (wanted.id() == 0) {
    if (lesson.id_of_step(wanted.step()) != 0) return wanted.step();
    throw Refusal(say::no_such_step(wanted.step() + 1ULL));
  }
  if (const auto place = place_of_step(lesson.plan, wanted.id())) return *place;
  throw Refusal(say::step_removed());
}

// A group that was formed during a demonstration has a bench for it too.
std::vector<BenchId> benches_of(const Lesson& lesson, const proto::Step& step) {
  std::vector<BenchId> benches = benches_in_use(lesson);
  std::erase_if(benches, [&](BenchId id) {
    return step.setting() != proto::Step::GROUPS && !lesson.is_homework() && id != demonstration_bench &&
           !lesson.kept.at(id, step.id()).has_left();
  });
  return benches;
}

void move_bench(Lesson& lesson, BenchId bench, std::uint32_t place) {
  bring_to_step(lesson, bench, place);
  offer_columns(lesson, bench, lesson.plan.steps(static_cast<int>(place)));
  if (bench == demonstration_bench) return lesson.state.set_step(place);
  lesson.group(bench)->set_step(place);
}

// Whoever has handed in can still look through the steps. The teacher does so at their own bench.
void go_to_step_alone(Request& r) {
  const std::uint32_t place = wanted_place(r.lesson, r.command.go_to_step());
  if (r.seat.is_teacher()) r.seat.record.bench = demonstration_bench;
  move_bench(r.lesson, r.bench_id(), place);
}

void keep_for_groups_to_come(Lesson& lesson, std::uint32_t place) {
  const auto start = start_of_step(lesson, std::nullopt, place);
  if (!start) return;
  *lesson.state.mutable_handout() = start->setup();
  lesson.state.set_handout_plays(start->playing());
}

void begin_step(Lesson& lesson, std::uint32_t place, bool keep_benches) {
  const proto::Step& step = lesson.plan.steps(static_cast<int>(place));
  const bool in_groups = step.setting() == proto::Step::GROUPS;
  proto::ClassState& state = lesson.state;
  if (step.has_scene() && !keep_benches) check_scene(step.scene());
  if (in_groups && state.group_size() == 0) {
    // Even 200 seats then fit the benches.
    const auto students = std::ranges::count_if(lesson.seats.all(), &Seat::is_student);
    form_groups(lesson, std::max<std::uint32_t>(usual_group_size, students / (limits::benches - 1) + 1),
                OldBenches::stay);
  }

  freeze(lesson, false);
  lesson.showing.reset();
  proto::Spotlight on_the_bench;
  *on_the_bench.mutable_overlays() = state.spotlight().overlays();
  *state.mutable_spotlight() = on_the_bench;
  close_quick_question(lesson);
  // A scene that the teacher sent to all still holds in a step that goes on from that one.
  const bool goes_on = place == state.step() + 1 && !step.has_scene();
  if (in_groups && !keep_benches && !goes_on) keep_for_groups_to_come(lesson, place);
  state.set_step(place);
  for (proto::Group& group : *state.mutable_groups()) {
    if (!group.retired()) group.set_step(place);
  }
  gather(lesson, std::nullopt);
  if (!in_groups) {
    *state.mutable_control() = {};
    state.mutable_control()->set_everybody(step.setting() == proto::Step::TOGETHER);
  }
  for (const BenchId bench : benches_of(lesson, step)) {
    if (!keep_benches) bring_to_step(lesson, bench, place);
    offer_columns(lesson, bench, step);
  }
}

std::string revision_of(const proto::Plan& plan) { return digest(plan.SerializeAsString()); }

bool is_outdated(const Lesson& lesson, const proto::ChangePlan& change, proto::Answer& answer) {
  if (change.revision().empty() || change.revision() == revision_of(lesson.plan)) return false;
  answer.set_outdated(true);
  set_refusal(answer, say::plan_outdated());
  return true;
}

// What a group has changed about a column stays, unless the plan changes that column too.
void revise_columns(Lesson& lesson, const proto::Plan& before) {
  std::set<std::pair<StepId, std::string>> unchanged;
  for (const proto::Step& step : before.steps()) {
    for (const proto::Column& column : step.columns())
      unchanged.emplace(step.id(), column.SerializeAsString());
  }
  for (int place = 0; place < lesson.plan.steps_size(); ++place) {
    const proto::Step& step = lesson.plan.steps(place);
    for (const proto::Column& column : step.columns()) {
      if (unchanged.contains({step.id(), column.SerializeAsString()})) continue;
      for (auto& [id, bench] : lesson.benches) bench.table.revise(as_planned(column));
      for (const BenchId id : benches_of(lesson, step)) {
        if (std::cmp_less_equal(place, lesson.step_at(id))) lesson.bench(id).table.offer(as_planned(column));
      }
    }
  }
}

// At home nobody can start a step afresh, so a student is not left with a removed step's apparatus, nor with
// one that has been corrected before they touched it.
bool takes_new_start(Lesson& lesson, BenchId bench) {
  const proto::Group* own = lesson.group(bench);
  if (!lesson.is_homework() || !own || own->retired()) return false;
  const proto::ClassState::Progress& progress = lesson.progress(bench);
  return progress.origin().unused() || !place_of_step(lesson.plan, progress.step());
}

void take_plan(Lesson& lesson, const proto::Plan& given) {
  proto::Plan plan = with_ids(given, lesson);
  set_questions_aside(lesson, plan);
  const proto::Plan before = std::exchange(lesson.plan, std::move(plan));
  const auto moved = [&](std::uint32_t place) {
    const StepId step =
        std::cmp_less(place, before.steps_size()) ? before.steps(static_cast<int>(place)).id() : 0;
    return place_of_step(lesson.plan, step)
        .value_or(std::min<std::uint32_t>(place, lesson.plan.steps_size() - 1));
  };
  lesson.state.set_step(moved(lesson.state.step()));
  for (proto::Group& group : *lesson.state.mutable_groups()) group.set_step(moved(group.step()));
  for (const auto& [id, bench] : lesson.benches)
    takes_new_start(lesson, id) ? move_bench(lesson, id, lesson.step_at(id)) : follow_plan(lesson, id);
  revise_columns(lesson, before);
  if (!lesson.plan.title().empty() && lesson.plan.title() != before.title())
    lesson.heading.title = lesson.plan.title();
  lesson.plan_unsaved = true;
  lesson.changed();
}

}  // namespace

void begin_plan(Lesson& lesson, const proto::Plan& plan) {
  lesson.plan = with_ids(plan, lesson);
  lesson.heading.title = plan.title();
  begin_step(lesson, 0, false);
}

void go_to_step(Request& r) {
  const proto::GoToStep& wanted = r.command.go_to_step();
  if (r.lesson.is_homework()) return go_to_step_alone(r);
  if (r.seat.is_teacher()) return begin_step(r.lesson, wanted_place(r.lesson, wanted), wanted.keep_benches());

  proto::Group* group = r.lesson.group(r.bench_id());
  if (!r.lesson.plan.self_paced() || !group || r.lesson.state.has_stage() || !may_run(r.lesson, r.seat))
    throw Refusal(say::step_is_the_teachers());
  move_bench(r.lesson, r.bench_id(), wanted_place(r.lesson, wanted));
}

void start_step_afresh(Request& r) {
  const proto::StartAfresh& wanted = r.command.start_afresh();
  const std::uint32_t place = r.lesson.state.step();
  if (r.lesson.id_of_step(place) == 0) throw Refusal(say::no_steps());
  if (wanted.has_bench()) r.lesson.bench(wanted.bench());
  if (r.lesson.is_homework() && !wanted.has_bench())
    return start_afresh(r.lesson, {r.bench_id()}, r.seat.id());
  start_afresh(r.lesson,
               wanted.has_bench() ? std::vector{wanted.bench()}
                                  : benches_of(r.lesson, r.lesson.plan.steps(static_cast<int>(place))),
               r.seat.id());
}

void read_lessons_plan(Request& r) {
  r.answer.MergeFrom(answer_with(r.lesson.plan, revision_of(r.lesson.plan)));
  r.answer.set_plan_name(r.lesson.state.kept_as());
}

void change_plan(Request& r) {
  const proto::ChangePlan& change = r.command.change_plan();
  if (is_outdated(r.lesson, change, r.answer)) return;
  check_whole_plan(change.plan());
  const auto apply = [change](Lesson& lesson, proto::Answer& answer) {
    if (change.keep()) {
      lesson.state.set_kept_as(answer.plan_name());
      lesson.state.set_kept_revision(answer.revision());
      lesson.changed();
    }
    if (is_outdated(lesson, change, answer)) return;
    take_plan(lesson, change.plan());
    answer.set_revision(revision_of(lesson.plan));
  };
  if (!change.keep()) return apply(r.lesson, r.answer);

  check_disk_queue(r.seat.pending_commands.size());
  proto::KeepPlan keep;
  keep.set_name(r.lesson.state.kept_as());
  keep.set_revision(r.lesson.state.kept_revision());
  *keep.mutable_plan() = change.plan();
  r.disk_task = {keep_plan(keep, r.lesson.heading.teacher, Twins::are_one), apply};
}

}  // namespace ropelab
