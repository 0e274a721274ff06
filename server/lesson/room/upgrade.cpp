#include "server/lesson/room/upgrade.hpp"

#include "scene/plan_file.hpp"
#include "server/lesson/room/plan_ids.hpp"

namespace ropelab {
namespace {

// Groups' benches stayed as they were during a demonstration.
std::uint32_t step_that_set_up(const Room& room, BenchId bench) {
  const std::uint32_t step = room.step_at(bench);
  if (bench == demonstration_bench || room.plan.self_paced() || room.id_of_step(step) == 0) return step;
  for (int place = static_cast<int>(step); place >= 0; --place) {
    if (room.plan.steps(place).setting() == proto::Step::GROUPS) return place;
  }
  return step;
}

// Format 1 knew steps by their places, and columns by their labels.
void give_ids_to_format_1(Room& room) {
  proto::ClassState& state = room.state;
  number_twin_columns(room.plan);
  room.plan = with_ids(without_ids(room.plan), room);
  room.plan_unsaved = true;

  const auto by_place = state.tallies();
  state.clear_tallies();
  for (int place = 0; place < room.plan.steps_size(); ++place) {
    const proto::Step& step = room.plan.steps(place);
    if (step.has_question() && by_place.contains(place))
      (*state.mutable_tallies())[step.question().id()] = by_place.at(place);
    for (const proto::Column& column : step.columns()) {
      for (auto& [id, station] : room.stations) station.table.adopt(as_planned(column));
    }
  }
  for (const auto& [id, station] : room.stations)
    room.progress(id).set_step(room.id_of_step(step_that_set_up(room, id)));
  for (proto::Group& group : *state.mutable_groups()) {
    for (const std::uint32_t place : group.solved())
      room.progress(group.bench()).add_solved(room.id_of_step(place));
    group.clear_solved();
  }
}

}  // namespace

void upgrade(Room& room) {
  if (room.state.format() >= 2) return;
  give_ids_to_format_1(room);
  for (Seat& seat : room.seats.all()) {
    seat.memory.set_forgotten(seat.record.last_command);  // Its answers were not stored.
    seat.unsaved = true;
  }
  room.state.set_format(2);
  room.changed();
}

}  // namespace ropelab
