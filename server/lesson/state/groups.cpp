#include "server/lesson/state/groups.hpp"

#include "base/refusal.hpp"
#include "say/classroom.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/step_benches.hpp"

namespace ropelab {
namespace {

constexpr std::size_t most_groups = limits::benches - 1;

void assign(Seat& seat, BenchId bench) {
  seat.record.bench = bench;
  seat.unsaved = true;
}

BenchState handout_of(const Lesson& lesson) {
  return fresh_bench(lesson.state.handout(), lesson.state.handout_plays());
}

// A retired bench is used again, so that its work and its recording carry on and the numbers stay small.
void open_group(Lesson& lesson, BenchId id) {
  proto::ClassState& state = lesson.state;
  proto::Group* known = lesson.group(id);
  if (known && !known->retired()) return;
  const BenchState start = fresh_bench(with_own_values(lesson, id, state.handout()), state.handout_plays());
  if (known) {
    bring_back_into_use(lesson, id, start);
  } else {
    add_bench(lesson, id, start, state.step());
  }
  proto::Group& group = *lesson.group(id) = {};
  group.set_bench(id);
  group.set_step(state.step());
  for (const proto::Column& column : lesson.bench(demonstration_bench).table.data().columns()) {
    lesson.bench(id).table.offer(column);
  }
}

// True if the teacher has built something new.
bool hand_out_the_demonstration(Lesson& lesson) {
  const proto::Snapshot& setup = lesson.bench(demonstration_bench).editor.setup();
  const bool changed = setup.SerializeAsString() != lesson.state.handout().SerializeAsString();
  *lesson.state.mutable_handout() = setup;
  lesson.state.clear_handout_plays();
  return changed && !lesson.progress(demonstration_bench).origin().unbuilt();
}

bool step_is_for_all(const Lesson& lesson) {
  const std::uint32_t step = lesson.state.step();
  return lesson.id_of_step(step) != 0 &&
         lesson.plan.steps(static_cast<int>(step)).setting() != proto::Step::GROUPS;
}

std::optional<BenchId> open_next_group(Lesson& lesson) {
  BenchId id = 1;
  while (lesson.group(id) && !lesson.group(id)->retired()) ++id;
  if (id > most_groups) return std::nullopt;
  open_group(lesson, id);
  return id;
}

// One that all its students have left, or else a new one.
std::optional<BenchId> free_group(Lesson& lesson) {
  for (const BenchId id : benches_in_use(lesson)) {
    const auto belongs = [&](const Seat& seat) { return seat.is_student() && seat.record.bench == id; };
    if (id != demonstration_bench && std::ranges::none_of(lesson.seats.all(), belongs)) return id;
  }
  return open_next_group(lesson);
}

bool is_here(const Seat& seat) { return seat.is_student() && seat.peer; }

std::size_t groups_for(std::size_t students, std::size_t size) {
  if (size == 0) return 0;
  // An odd class in pairs has one group of three.
  if (size == 2 && students > 1) return students / 2;
  return (students + size - 1) / size;
}

using Members = std::map<BenchId, std::vector<Seat*>>;  // In the order of their joining. No group is empty.

// Somebody who is away is no company, and so leaves room. A bench of their own stays theirs.
Members members_of_groups(Lesson& lesson) {
  Members here, all;
  for (Seat& seat : lesson.seats.all()) {
    if (!seat.is_student() || seat.record.bench == demonstration_bench) continue;
    all[seat.record.bench].push_back(&seat);
    if (seat.peer) here[seat.record.bench].push_back(&seat);
  }
  return here.empty() || lesson.state.group_size() == 1 ? all : here;
}

// Whether it has anything that a new bench would lack. A run is had again by pressing Play.
bool has_work(Lesson& lesson, BenchId id) {
  const auto is_worked = [](const proto::Origin& origin, const proto::Scene& scene) {
    return !origin.unbuilt() || (!origin.unused() && !scene.goals().empty());
  };
  const auto left_work = [&](const proto::Step& step) {
    const proto::KeptBench& kept = lesson.kept.at(id, step.id());
    return kept.has_left() && is_worked(kept.left().origin(), kept.left().setup().scene());
  };
  const Bench& bench = lesson.bench(id);
  return is_worked(lesson.progress(id).origin(), bench.scene()) || bench.table.data().rows_size() > 0 ||
         !lesson.progress(id).solved().empty() || lesson.step_at(id) != lesson.state.step() ||
         std::ranges::any_of(lesson.plan.steps(), left_work);
}

bool has_done_nothing(const Seat* seat) {
  return seat->memory.answers().empty() && seat->memory.forgotten() == 0;
}

// Who can leave a group and lose nothing: the last to come, and by choice one who has not yet begun.
Seat* free_to_leave(Lesson& lesson, BenchId id, const std::vector<Seat*>& members) {
  if (has_work(lesson, id)) {
    const bool was_extra = members.size() > lesson.state.group_size();
    return was_extra && has_done_nothing(members.back()) ? members.back() : nullptr;
  }
  const auto idle = std::find_if(members.rbegin(), members.rend(), has_done_nothing);
  return idle == members.rend() ? members.back() : *idle;
}

// Takes from the largest groups, for as long as that makes them and a latecomer's new one more even.
std::vector<Seat*> take_partners(Lesson& lesson, Members& groups) {
  std::vector<Seat*> partners;
  while (partners.size() + 1 < lesson.state.group_size()) {
    Seat* next = nullptr;
    std::size_t largest = partners.size() + 2;
    for (const auto& [id, members] : groups | std::views::reverse) {
      Seat* free = members.size() > largest ? free_to_leave(lesson, id, members) : nullptr;
      if (!free) continue;
      next = free;
      largest = members.size();
    }
    if (!next) break;
    std::erase(groups.at(next->record.bench), next);
    partners.push_back(next);
  }
  return partners;
}

}  // namespace

void add_bench(Lesson& lesson, BenchId id, const BenchState& start, std::uint32_t place) {
  BenchRecord record = first_bench_record(id, start.setup());
  record.run = 1;  // A command for run 0 names none, and could not be told from a late one.
  Bench& bench = lesson.benches.try_emplace(id, record).first->second;
  bench.simulation.mark_unsaved();
  bench.table.skip_ids_to(lesson.state.last_table_id());
  lesson.state.add_groups();
  lesson.progress(id).set_step(lesson.id_of_step(place));
  note_start(lesson, id, start);
  start_or_hold(lesson, id, start.playing());
}

void start_or_hold(Lesson& lesson, BenchId id, bool play) {
  Bench& bench = lesson.bench(id);
  if (!play && !bench.simulation.playing()) return;
  if (lesson.state.frozen()) lesson.state.add_resume_on_thaw(id);
  bench.simulation.play(!lesson.state.frozen());
}

void form_groups(Lesson& lesson, std::uint32_t size, OldBenches old_benches) {
  if (size > limits::seats) throw Refusal(say::group_too_large(limits::seats));
  const std::size_t present = std::ranges::count_if(lesson.seats.all(), is_here);
  const std::size_t count = groups_for(present, size);
  if (count > most_groups) throw Refusal(say::too_many_benches(limits::benches));

  proto::ClassState& state = lesson.state;
  const bool new_handout = state.group_size() == 0 && hand_out_the_demonstration(lesson);
  state.set_group_size(size);
  std::vector<BenchId> used_before;
  for (BenchId id = 1; id <= count; ++id) {
    if (lesson.group(id)) used_before.push_back(id);
    open_group(lesson, id);
  }
  if (new_handout && old_benches == OldBenches::follow_the_teacher)
    replace_benches(lesson, used_before, handout_of(lesson), nobody);
  for (proto::Group& group : *state.mutable_groups()) {
    group.set_retired(group.bench() > count);
    group.set_wants_help(false);
  }
  std::size_t dealt = 0;
  for (Seat& seat : lesson.seats.all()) {
    if (seat.role() == proto::STUDENT)
      assign(seat, is_here(seat) && count > 0 ? 1 + dealt++ * count / present : 0);
  }
  // A class that is watching goes on watching.
  if (step_is_for_all(lesson) && !state.has_stage()) state.set_stage(demonstration_bench);
  if (state.stage() > count) state.set_stage(demonstration_bench);
  const bool watching = state.has_stage();
  if (size == 0) state.clear_stage();
  if (watching) return;
  *state.mutable_control() = {};
  state.mutable_control()->set_everybody(size == 0);
}

void place_latecomer(Lesson& lesson, Seat& seat) {
  if (!seat.is_student() || seat.record.bench != demonstration_bench || lesson.state.group_size() == 0)
    return;
  const std::size_t size = lesson.state.group_size();
  Members groups = members_of_groups(lesson);
  const auto smallest =
      std::ranges::min_element(groups, {}, [](const auto& each) { return each.second.size(); });
  const std::size_t fewest = smallest == groups.end() ? 0 : smallest->second.size();
  if (fewest > 0 && fewest < size) return assign(seat, smallest->first);

  const BenchId joined = fewest > 0 ? smallest->first : 1;
  const std::vector<Seat*> partners = take_partners(lesson, groups);
  // One too many is better than one alone. Beyond that, a new group waits for the next to come.
  if (partners.empty() && size > 1 && fewest == size) return assign(seat, joined);
  const auto fresh = free_group(lesson);
  assign(seat, fresh.value_or(joined));
  if (!fresh) return;
  for (Seat* partner : partners) {
    assign(*partner, *fresh);
    if (partner->peer) partner->peer->notify(say::moved_to_even_groups(*fresh));
  }
}

void move_student(Lesson& lesson, Seat& seat, BenchId group) {
  if (lesson.state.group_size() == 0) throw Refusal(say::no_groups_yet());
  if (group == 0) {
    const auto opened = open_next_group(lesson);
    if (!opened) throw Refusal(say::too_many_benches(limits::benches));
    group = *opened;
  }
  if (!lesson.group(group) || lesson.group(group)->retired()) throw Refusal(say::no_such_group(group));
  assign(seat, group);
}

std::vector<BenchId> benches_in_use(const Lesson& lesson) {
  std::vector<BenchId> ids = {demonstration_bench};
  for (const proto::Group& group : lesson.state.groups()) {
    if (!group.retired()) ids.push_back(group.bench());
  }
  return ids;
}

void hand_out(Lesson& lesson, BenchId from, SeatId by) {
  *lesson.state.mutable_handout() = lesson.bench(from).editor.setup();
  finish_puzzle(*lesson.state.mutable_handout()->mutable_scene());
  lesson.state.clear_handout_plays();
  std::vector<BenchId> others = benches_in_use(lesson);
  std::erase(others, from);
  replace_benches(lesson, others, handout_of(lesson), by);
}

void gather(Lesson& lesson, std::optional<BenchId> bench) {
  proto::ClassState& state = lesson.state;
  if (bench) lesson.bench(*bench);
  if (state.group_size() > 0) {
    if (!bench && step_is_for_all(lesson)) bench = demonstration_bench;
    *state.mutable_control() = {};
    state.mutable_control()->set_everybody(bench == demonstration_bench && step_is_for_all(lesson) &&
                                           lesson.plan.steps(static_cast<int>(state.step())).setting() ==
                                               proto::Step::TOGETHER);
  }
  state.clear_stage();
  if (bench) state.set_stage(*bench);
  for (Seat& seat : lesson.seats.all()) {
    if (bench && seat.is_teacher()) assign(seat, *bench);
  }
}

void freeze(Lesson& lesson, bool on) {
  proto::ClassState& state = lesson.state;
  if (on == state.frozen()) return;
  state.set_frozen(on);
  for (auto& [id, bench] : lesson.benches) {
    if (on) start_or_hold(lesson, id, false);
    if (!on && std::ranges::count(state.resume_on_thaw(), id) > 0) bench.simulation.play(true);
  }
  if (!on) state.clear_resume_on_thaw();
}

}  // namespace ropelab
