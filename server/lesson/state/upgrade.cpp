#include "server/lesson/state/upgrade.hpp"

#include "scene/plan_file.hpp"
#include "server/lesson/state/plan_ids.hpp"

namespace ropelab {
namespace {

// Groups' benches stayed as they were during a demonstration.
std::uint32_t step_that_set_up(const Lesson& lesson, BenchId bench) {
  const std::uint32_t step = lesson.step_at(bench);
  if (bench == demonstration_bench || lesson.plan.self_paced() || lesson.id_of_step(step) == 0) return step;
  for (int place = static_cast<int>(step); place >= 0; --place) {
    if (lesson.plan.steps(place).setting() == proto::Step::GROUPS) return place;
  }
  return step;
}

// Format 1 knew steps by their places, and columns by their labels.
void give_ids_to_format_1(Lesson& lesson) {
  proto::ClassState& state = lesson.state;
  number_twin_columns(lesson.plan);
  lesson.plan = with_ids(without_ids(lesson.plan), lesson);
  lesson.plan_unsaved = true;

  const auto by_place = state.tallies();
  state.clear_tallies();
  for (int place = 0; place < lesson.plan.steps_size(); ++place) {
    const proto::Step& step = lesson.plan.steps(place);
    if (step.has_question() && by_place.contains(place))
      (*state.mutable_tallies())[step.question().id()] = by_place.at(place);
    for (const proto::Column& column : step.columns()) {
      for (auto& [id, bench] : lesson.benches) bench.table.adopt(as_planned(column));
    }
  }
  for (const auto& [id, bench] : lesson.benches)
    lesson.progress(id).set_step(lesson.id_of_step(step_that_set_up(lesson, id)));
  for (proto::Group& group : *state.mutable_groups()) {
    for (const std::uint32_t place : group.solved())
      lesson.progress(group.bench()).add_solved(lesson.id_of_step(place));
    group.clear_solved();
  }
}

}  // namespace

void upgrade(Lesson& lesson) {
  if (lesson.state.format() >= 2) return;
  give_ids_to_format_1(lesson);
  for (Seat& seat : lesson.seats.all()) {
    seat.memory.set_forgotten(seat.record.last_command);  // Its answers were not stored.
    seat.unsaved = true;
  }
  lesson.state.set_format(2);
  lesson.changed();
}

}  // namespace ropelab
