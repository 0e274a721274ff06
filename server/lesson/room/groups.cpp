#include "server/lesson/room/groups.hpp"

#include "base/refusal.hpp"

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

// A retired bench is used again, so that its recording carries on and the numbers stay small.
void open_group(Room& room, BenchId id) {
  proto::ClassState& state = room.state;
  if (proto::Group* group = room.group(id)) {
    if (!group->retired()) return;
    room.station(id).bench.load(nobody, state.handout());
  } else {
    room.stations.try_emplace(id, Bench::first_record(id, state.handout()))
        .first->second.bench.mark_unsaved();
    state.add_groups();
  }
  proto::Group& group = *room.group(id) = {};
  group.set_bench(id);
  group.set_step(state.step());
  Bench& bench = room.station(id).bench;
  for (const proto::Column& column : room.station(demonstration_bench).bench.table().columns()) {
    bench.offer_column(column);
  }
  start_or_hold(room, id, state.handout_plays());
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

void form_groups(Room& room, std::uint32_t size) {
  if (size > limits::seats)
    throw Refusal("A group can have at most " + std::to_string(limits::seats) + " seats.");
  const auto is_here = [](const Seat& seat) { return seat.is_student() && seat.peer; };
  const std::size_t present = std::ranges::count_if(room.seats.all(), is_here);
  const std::size_t count = size == 0 ? 0 : (present + size - 1) / size;
  if (count > most_groups) refuse_more_benches();

  proto::ClassState& state = room.state;
  if (state.group_size() == 0) {
    *state.mutable_handout() = room.station(demonstration_bench).bench.editor().setup();
    state.clear_handout_plays();
  }
  state.set_group_size(size);
  for (BenchId id = 1; id <= count; ++id) open_group(room, id);
  for (proto::Group& group : *state.mutable_groups()) {
    group.set_retired(group.bench() > count);
    group.set_wants_help(false);
  }
  std::size_t dealt = 0;
  for (Seat& seat : room.seats.all()) {
    if (seat.role() == proto::STUDENT)
      assign(seat, is_here(seat) && count > 0 ? 1 + dealt++ * count / present : 0);
  }
  state.clear_stage();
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

void hand_out(Room& room, const proto::Snapshot& setup, bool play, SeatId by, std::optional<BenchId> except) {
  *room.state.mutable_handout() = setup;
  room.state.set_handout_plays(play);
  room.state.clear_resume_on_thaw();
  for (const BenchId id : benches_in_use(room)) {
    if (id == except) continue;
    room.station(id).bench.load(by, room.state.handout());
    start_or_hold(room, id, play);
  }
}

void gather(Room& room, std::optional<BenchId> bench) {
  if (bench) room.station(*bench);
  room.state.clear_stage();
  if (bench) room.state.set_stage(*bench);
  if (room.state.group_size() > 0) *room.state.mutable_control() = {};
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
