#include "server/lesson/commands/steps.hpp"

#include "server/lesson/commands/plans.hpp"
#include "server/lesson/commands/questions.hpp"
#include "server/lesson/names.hpp"
#include "server/lesson/room/groups.hpp"
#include "server/lesson/room/plan_ids.hpp"
#include "server/lesson/room/step_benches.hpp"

namespace ropelab {
namespace {

constexpr std::uint32_t usual_group_size = 3;

std::uint32_t wanted_place(const Room& room, const proto::GoToStep& wanted) {
  if (wanted.id() == 0) {
    if (room.id_of_step(wanted.step()) != 0) return wanted.step();
    throw Refusal("This lesson has no step " + std::to_string(wanted.step() + 1ULL) + ".");
  }
  if (const auto place = place_of_step(room.plan, wanted.id())) return *place;
  throw Refusal("That step has been removed.");
}

// A group that was formed during a demonstration has a bench for it too.
std::vector<BenchId> benches_of(const Room& room, const proto::Step& step) {
  std::vector<BenchId> benches = benches_in_use(room);
  std::erase_if(benches, [&](BenchId id) {
    return step.setting() != proto::Step::GROUPS && id != demonstration_bench &&
           !room.kept.at(id, step.id()).has_left();
  });
  return benches;
}

void offer_columns(Room& room, BenchId bench, const proto::Step& step) {
  for (const proto::Column& column : step.columns()) room.station(bench).table.offer(as_planned(column));
}

void keep_for_groups_to_come(Room& room, std::uint32_t place) {
  const auto start = start_of_step(room, std::nullopt, place);
  if (!start) return;
  *room.state.mutable_handout() = start->setup();
  room.state.set_handout_plays(start->playing());
}

void begin_step(Room& room, std::uint32_t place, bool keep_benches) {
  const proto::Step& step = room.plan.steps(static_cast<int>(place));
  const bool in_groups = step.setting() == proto::Step::GROUPS;
  proto::ClassState& state = room.state;
  if (step.has_scene() && !keep_benches) Bench::check(step.scene());
  if (in_groups && state.group_size() == 0) {
    // Even 200 seats then fit the benches.
    const auto students = std::ranges::count_if(room.seats.all(), &Seat::is_student);
    form_groups(room, std::max<std::uint32_t>(usual_group_size, students / (limits::benches - 1) + 1),
                OldBenches::stay);
  }

  freeze(room, false);
  room.showing.reset();
  proto::Spotlight on_the_bench;
  *on_the_bench.mutable_overlays() = state.spotlight().overlays();
  *state.mutable_spotlight() = on_the_bench;
  close_quick_question(room);
  // A scene that the teacher sent to all still holds in a step that goes on from that one.
  const bool goes_on = place == state.step() + 1 && !step.has_scene();
  if (in_groups && !keep_benches && !goes_on) keep_for_groups_to_come(room, place);
  state.set_step(place);
  for (proto::Group& group : *state.mutable_groups()) {
    if (!group.retired()) group.set_step(place);
  }
  gather(room, std::nullopt);
  if (!in_groups) {
    *state.mutable_control() = {};
    state.mutable_control()->set_everybody(step.setting() == proto::Step::TOGETHER);
  }
  for (const BenchId bench : benches_of(room, step)) {
    if (!keep_benches) bring_to_step(room, bench, place);
    offer_columns(room, bench, step);
  }
}

std::string revision_of(const proto::Plan& plan) { return digest(plan.SerializeAsString()); }

bool is_outdated(const Room& room, const proto::ChangePlan& change, proto::Answer& answer) {
  if (change.revision().empty() || change.revision() == revision_of(room.plan)) return false;
  answer.set_outdated(true);
  answer.set_refusal("The steps have been changed in another tab since you opened them.");
  return true;
}

// What a group has changed about a column stays, unless the plan changes that column too.
void revise_columns(Room& room, const proto::Plan& before) {
  std::set<std::pair<StepId, std::string>> unchanged;
  for (const proto::Step& step : before.steps()) {
    for (const proto::Column& column : step.columns())
      unchanged.emplace(step.id(), column.SerializeAsString());
  }
  for (int place = 0; place < room.plan.steps_size(); ++place) {
    const proto::Step& step = room.plan.steps(place);
    for (const proto::Column& column : step.columns()) {
      if (unchanged.contains({step.id(), column.SerializeAsString()})) continue;
      for (auto& [id, station] : room.stations) station.table.revise(as_planned(column));
      for (const BenchId id : benches_of(room, step)) {
        if (std::cmp_less_equal(place, room.step_at(id))) room.station(id).table.offer(as_planned(column));
      }
    }
  }
}

void take_plan(Room& room, const proto::Plan& given) {
  proto::Plan plan = with_ids(given, room);
  set_questions_aside(room, plan);
  const proto::Plan before = std::exchange(room.plan, std::move(plan));
  const auto moved = [&](std::uint32_t place) {
    const StepId step =
        std::cmp_less(place, before.steps_size()) ? before.steps(static_cast<int>(place)).id() : 0;
    return place_of_step(room.plan, step)
        .value_or(std::min<std::uint32_t>(place, room.plan.steps_size() - 1));
  };
  room.state.set_step(moved(room.state.step()));
  for (proto::Group& group : *room.state.mutable_groups()) group.set_step(moved(group.step()));
  for (const auto& [id, station] : room.stations) follow_plan(room, id);
  revise_columns(room, before);
  if (!room.plan.title().empty() && room.plan.title() != before.title())
    room.heading.title = room.plan.title();
  room.plan_unsaved = true;
  room.changed();
}

}  // namespace

void begin_plan(Room& room, const proto::Plan& plan) {
  room.plan = with_ids(plan, room);
  room.heading.title = plan.title();
  begin_step(room, 0, false);
}

void go_to_step(Request& r) {
  const proto::GoToStep& wanted = r.command.go_to_step();
  if (r.seat.is_teacher()) return begin_step(r.room, wanted_place(r.room, wanted), wanted.keep_benches());

  proto::Group* group = r.room.group(r.bench_id());
  if (!r.room.plan.self_paced() || !group || r.room.state.has_stage() || !r.room.may_run(r.seat)) {
    throw Refusal("Only the teacher can move on to another step just now.");
  }
  const std::uint32_t place = wanted_place(r.room, wanted);
  bring_to_step(r.room, r.bench_id(), place);
  offer_columns(r.room, r.bench_id(), r.room.plan.steps(static_cast<int>(place)));
  group->set_step(place);
}

void start_step_afresh(Request& r) {
  const proto::StartAfresh& wanted = r.command.start_afresh();
  const std::uint32_t place = r.room.state.step();
  if (r.room.id_of_step(place) == 0) throw Refusal("This lesson has no steps.");
  if (wanted.has_bench()) r.room.station(wanted.bench());
  start_afresh(r.room,
               wanted.has_bench() ? std::vector{wanted.bench()}
                                  : benches_of(r.room, r.room.plan.steps(static_cast<int>(place))),
               r.seat.id());
}

void read_lessons_plan(Request& r) {
  r.answer.MergeFrom(answer_with(r.room.plan, revision_of(r.room.plan)));
  r.answer.set_plan_name(r.room.state.kept_as());
}

void change_plan(Request& r) {
  const proto::ChangePlan& change = r.command.change_plan();
  if (is_outdated(r.room, change, r.answer)) return;
  check_whole_plan(change.plan());
  const auto apply = [change](Room& room, proto::Answer& answer) {
    if (change.keep()) {
      room.state.set_kept_as(answer.plan_name());
      room.state.set_kept_revision(answer.revision());
      room.changed();
    }
    if (is_outdated(room, change, answer)) return;
    take_plan(room, change.plan());
    answer.set_revision(revision_of(room.plan));
  };
  if (!change.keep()) return apply(r.room, r.answer);

  check_errands(r.seat.errands.size());
  proto::KeepPlan keep;
  keep.set_name(r.room.state.kept_as());
  keep.set_revision(r.room.state.kept_revision());
  *keep.mutable_plan() = change.plan();
  r.errand = {keep_plan(keep, r.room.heading.teacher, Twins::are_one), apply};
}

}  // namespace ropelab
