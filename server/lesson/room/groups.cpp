#include "server/lesson/room/groups.hpp"

#include "base/refusal.hpp"
#include "server/lesson/room/step_benches.hpp"

namespace ropelab {
namespace {

constexpr std::size_t most_groups = limits::benches - 1;

[[noreturn]] void refuse_more_benches() {
  throw Refusal("A lesson can have at most " + std::to_string(limits::benches) + " benches.");
}

void assign(Seat& seat, BenchId bench) {
  seat.record.bench = bench;
  seat.unsaved = true;
}

BenchState handout_of(const Room& room) {
  return fresh_bench(room.state.handout(), room.state.handout_plays());
}

// A retired bench is used again, so that its work and its recording carry on and the numbers stay small.
void open_group(Room& room, BenchId id) {
  proto::ClassState& state = room.state;
  if (proto::Group* group = room.group(id)) {
    if (!group->retired()) return;
    bring_back_into_use(room, id, handout_of(room));
  } else {
    BenchRecord record = Bench::first_record(id, state.handout());
    record.run = 1;  // A command for run 0 names none, and could not be told from a late one.
    Station& station = room.stations.try_emplace(id, record).first->second;
    station.bench.mark_unsaved();
    station.table.skip_ids_to(state.last_table_id());
    state.add_groups();
    room.progress(id).set_step(room.id_of_step(state.step()));
    note_start(room, id, handout_of(room));
    start_or_hold(room, id, state.handout_plays());
  }
  proto::Group& group = *room.group(id) = {};
  group.set_bench(id);
  group.set_step(state.step());
  for (const proto::Column& column : room.station(demonstration_bench).table.data().columns()) {
    room.station(id).table.offer(column);
  }
}

// True if the teacher has built something new.
bool hand_out_the_demonstration(Room& room) {
  const proto::Snapshot& setup = room.station(demonstration_bench).bench.editor().setup();
  const bool changed = setup.SerializeAsString() != room.state.handout().SerializeAsString();
  *room.state.mutable_handout() = setup;
  room.state.clear_handout_plays();
  return changed && !room.progress(demonstration_bench).origin().unbuilt();
}

bool step_is_for_all(const Room& room) {
  const std::uint32_t step = room.state.step();
  return room.id_of_step(step) != 0 &&
         room.plan.steps(static_cast<int>(step)).setting() != proto::Step::GROUPS;
}

std::optional<BenchId> open_next_group(Room& room) {
  BenchId id = 1;
  while (room.group(id) && !room.group(id)->retired()) ++id;
  if (id > most_groups) return std::nullopt;
  open_group(room, id);
  return id;
}

}  // namespace

void start_or_hold(Room& room, BenchId id, bool play) {
  Bench& bench = room.station(id).bench;
  if (!play && !bench.playing()) return;
  if (room.state.frozen()) room.state.add_resume_on_thaw(id);
  bench.play(!room.state.frozen());
}

void form_groups(Room& room, std::uint32_t size, OldBenches old_benches) {
  if (size > limits::seats)
    throw Refusal("A group can have at most " + std::to_string(limits::seats) + " seats.");
  const auto is_here = [](const Seat& seat) { return seat.is_student() && seat.peer; };
  const std::size_t present = std::ranges::count_if(room.seats.all(), is_here);
  const std::size_t count = size == 0 ? 0 : (present + size - 1) / size;
  if (count > most_groups) refuse_more_benches();

  proto::ClassState& state = room.state;
  const bool new_handout = state.group_size() == 0 && hand_out_the_demonstration(room);
  state.set_group_size(size);
  std::vector<BenchId> used_before;
  for (BenchId id = 1; id <= count; ++id) {
    if (room.group(id)) used_before.push_back(id);
    open_group(room, id);
  }
  if (new_handout && old_benches == OldBenches::follow_the_teacher)
    replace_benches(room, used_before, handout_of(room), nobody);
  for (proto::Group& group : *state.mutable_groups()) {
    group.set_retired(group.bench() > count);
    group.set_wants_help(false);
  }
  std::size_t dealt = 0;
  for (Seat& seat : room.seats.all()) {
    if (seat.role() == proto::STUDENT)
      assign(seat, is_here(seat) && count > 0 ? 1 + dealt++ * count / present : 0);
  }
  // A class that is watching goes on watching.
  if (step_is_for_all(room) && !state.has_stage()) state.set_stage(demonstration_bench);
  if (state.stage() > count) state.set_stage(demonstration_bench);
  const bool watching = state.has_stage();
  if (size == 0) state.clear_stage();
  if (watching) return;
  *state.mutable_control() = {};
  state.mutable_control()->set_everybody(size == 0);
}

void place_latecomer(Room& room, Seat& seat) {
  if (!seat.is_student() || seat.record.bench != demonstration_bench || room.state.group_size() == 0) return;
  std::map<BenchId, std::uint32_t> sizes;
  for (const BenchId id : benches_in_use(room)) sizes[id] = 0;
  for (const Seat& other : room.seats.all()) sizes[other.record.bench] += other.is_student() ? 1 : 0;
  std::erase_if(sizes, [&](const auto& entry) {
    return !room.group(entry.first) || room.group(entry.first)->retired();
  });

  const auto smallest = std::ranges::min_element(sizes, {}, [](const auto& entry) { return entry.second; });
  const bool has_room = smallest != sizes.end() && smallest->second < room.state.group_size();
  const auto opened = has_room ? std::nullopt : open_next_group(room);
  assign(seat, opened ? *opened : smallest->first);
}

void move_student(Room& room, Seat& seat, BenchId group) {
  if (room.state.group_size() == 0) throw Refusal("Form groups first.");
  if (group == 0) {
    const auto opened = open_next_group(room);
    if (!opened) refuse_more_benches();
    group = *opened;
  }
  if (!room.group(group) || room.group(group)->retired()) {
    throw Refusal("There is no group " + std::to_string(group) + ".");
  }
  assign(seat, group);
}

std::vector<BenchId> benches_in_use(const Room& room) {
  std::vector<BenchId> ids = {demonstration_bench};
  for (const proto::Group& group : room.state.groups()) {
    if (!group.retired()) ids.push_back(group.bench());
  }
  return ids;
}

void hand_out(Room& room, BenchId from, SeatId by) {
  *room.state.mutable_handout() = room.station(from).bench.editor().setup();
  room.state.clear_handout_plays();
  std::vector<BenchId> others = benches_in_use(room);
  std::erase(others, from);
  replace_benches(room, others, handout_of(room), by);
}

void gather(Room& room, std::optional<BenchId> bench) {
  proto::ClassState& state = room.state;
  if (bench) room.station(*bench);
  if (state.group_size() > 0) {
    if (!bench && step_is_for_all(room)) bench = demonstration_bench;
    *state.mutable_control() = {};
    state.mutable_control()->set_everybody(bench == demonstration_bench && step_is_for_all(room) &&
                                           room.plan.steps(static_cast<int>(state.step())).setting() ==
                                               proto::Step::TOGETHER);
  }
  state.clear_stage();
  if (bench) state.set_stage(*bench);
  for (Seat& seat : room.seats.all()) {
    if (bench && seat.is_teacher()) assign(seat, *bench);
  }
}

void freeze(Room& room, bool on) {
  proto::ClassState& state = room.state;
  if (on == state.frozen()) return;
  state.set_frozen(on);
  for (auto& [id, station] : room.stations) {
    if (on) start_or_hold(room, id, false);
    if (!on && std::ranges::count(state.resume_on_thaw(), id) > 0) station.bench.play(true);
  }
  if (!on) state.clear_resume_on_thaw();
}

}  // namespace ropelab
