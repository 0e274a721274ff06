#include "server/lesson/room/room.hpp"

#include <utility>

#include "server/lesson/names.hpp"
#include "server/lesson/room/upgrade.hpp"

namespace ropelab {
namespace {

constexpr std::uint32_t unsaved_ids = limits::seats * limits::remembered_answers;

}  // namespace

Room::Room(const LessonRecord& record, std::string join_url_start, Time now)
    : heading(record.heading),
      state(stored<proto::ClassState>(record.state.value_or(""))),
      plan(stored<proto::Plan>(record.plan.value_or(""))),
      seats(record.seats, now),
      kept(record.step_benches),
      join_url_start_(std::move(join_url_start)),
      saved_state_(record.state.value_or("")),
      saved_heading_(heading) {
  if (!state.has_control()) state.mutable_control()->set_everybody(true);
  for (const BenchRecord& bench : record.benches) stations.try_emplace(bench.id, bench);

  // An imported lesson may hold anything.
  const auto exists = [&](BenchId id) { return stations.contains(id); };
  bool whole = exists(demonstration_bench) && exists(state.stage()) &&
               stations.size() == state.groups().size() + 1U && stations.size() <= limits::benches;
  for (int i = 0; i < state.groups_size(); ++i) whole &= exists(i + 1) && state.groups(i).bench() == i + 1U;
  for (const Seat& seat : seats.all()) whole &= exists(seat.record.bench);
  if (!whole) throw Refusal("its benches, groups and seats do not agree");

  upgrade(*this);
  for (auto& [id, each] : stations) {
    if (progress(id).has_solved_run() && progress(id).solved_run() == each.bench.run()) each.mark_solved();
  }
}

void Room::open() {
  if (state.served()) {
    std::uint32_t last = state.last_table_id();
    for (const auto& [id, each] : stations) last = std::max(last, each.table.data().last_id());
    state.set_last_table_id(last + unsaved_ids);
    state.set_last_plan_id(state.last_plan_id() + unsaved_ids);
    for (auto& [id, each] : stations) each.table.skip_ids_to(state.last_table_id());
  }
  state.set_served(true);
  if (state.projector_token().empty()) state.set_projector_token(random_secret());
  changed();
}

void Room::changed() { ++version_; }

Station& Room::station(BenchId id) {
  const auto found = stations.find(id);
  if (found == stations.end()) throw Refusal("This lesson has no bench " + std::to_string(id) + ".");
  return found->second;
}

proto::Group* Room::group(BenchId id) {
  return id == demonstration_bench || !stations.contains(id) ? nullptr : state.mutable_groups(id - 1);
}

std::uint32_t Room::step_at(BenchId id) const {
  return id == demonstration_bench ? state.step() : state.groups(id - 1).step();
}

StepId Room::id_of_step(std::uint32_t place) const {
  return std::cmp_less(place, plan.steps_size()) ? plan.steps(static_cast<int>(place)).id() : 0;
}

std::string Room::replay_url() const {
  if (state.replay_token().empty() || state.replay_code().empty()) return "";
  return join_url_start_ + state.replay_code() + "#replay=" + state.replay_token();
}

BenchId Room::bench_of(const Seat& seat) const {
  return state.has_stage() && !seat.is_teacher() ? state.stage() : seat.record.bench;
}

// While there are groups, a preview can try the task at whichever bench it visits.
bool Room::at_own_bench(const Seat& seat) const {
  if (seat.role() == proto::PREVIEW) return state.group_size() > 0 && !state.has_stage();
  return bench_of(seat) == seat.record.bench && seat.record.bench != demonstration_bench;
}

bool Room::was_given_control(const Seat& seat) const {
  return std::ranges::count(state.control().seats(), seat.id()) > 0;
}

std::string Room::why_hands_off(const Seat& seat) const {
  if (seat.is_teacher()) return "";
  if (seat.role() == proto::PROJECTOR || seat.role() == proto::GUEST) return "This screen can only watch.";
  if (state.frozen()) return "The teacher has frozen the class.";
  if (at_own_bench(seat) || was_given_control(seat) || state.control().everybody()) return "";
  return "You are watching this bench. The teacher can give you control of it.";
}

bool Room::may_run(const Seat& seat) const {
  return seat.is_teacher() ||
         (why_hands_off(seat).empty() && (at_own_bench(seat) || was_given_control(seat)));
}

bool Room::may_replay(const Seat& seat, BenchId id) const {
  const bool sees_all = seat.role() != proto::STUDENT && seat.role() != proto::PROJECTOR;
  return sees_all || id == demonstration_bench || id == seat.record.bench || id == bench_of(seat) ||
         (showing && showing->cue.bench() == id);
}

std::string Room::why_barred(const Seat& seat) const {
  if (seat.record.removed) return "The teacher has removed you from this lesson.";
  if (seat.role() == proto::STUDENT && heading.ended) return "The teacher has ended this lesson.";
  if (seat.role() == proto::GUEST && seat.replay_token != state.replay_token()) {
    return "This link no longer works. Ask your teacher for a new one.";
  }
  return "";
}

void Room::note_frame(BenchId id) {
  const Station& framed = stations.at(id);
  for (const std::string& name : framed.hidden()) {
    if (is_reading(name)) continue;
    auto& known = (*state.mutable_once_hidden())[id];
    if (std::ranges::count(known.names(), name) > 0) continue;
    known.add_names(name);
    changed();
  }
  if (!framed.solved()) return;
  proto::ClassState::Progress& solver = progress(id);
  if (solver.has_solved_run() && solver.solved_run() == framed.bench.run())
    return;  // Perhaps in an earlier step.
  solver.set_solved_run(framed.bench.run());
  if (std::ranges::count(solver.solved(), solver.step()) == 0) solver.add_solved(solver.step());
}

Hidden Room::once_hidden(BenchId id) const {
  Hidden hidden = hidden_in(stations.at(id).bench.scene());
  std::erase_if(hidden, is_reading);
  if (const auto known = state.once_hidden().find(id); known != state.once_hidden().end()) {
    hidden.insert(known->second.names().begin(), known->second.names().end());
  }
  return hidden;
}

std::optional<LessonRecord> Room::take_unsaved(Scope scope) {
  LessonRecord record{.heading = heading};
  for (auto& [id, each] : stations) {
    const bool with_recording = scope == Scope::motion_too && each.recorder.has_unsaved();
    const bool due = scope == Scope::work ? each.bench.has_unsaved_work() : each.bench.has_unsaved();
    if (!due && !each.table.has_unsaved() && !with_recording) continue;
    BenchRecord& bench = record.benches.emplace_back(each.bench.take_unsaved());
    bench.data_table = each.table.take_unsaved();
    bench.idle_frame = each.recorder.idle_frame();
    if (with_recording) each.recorder.move_into(bench);
  }
  for (Seat& seat : seats.all()) {
    if (std::exchange(seat.unsaved, false))
      record.seats.emplace_back(seat.record).memory = seat.memory.SerializeAsString();
  }
  record.step_benches = kept.take_unsaved();
  if (std::exchange(plan_unsaved, false)) record.plan = plan.SerializeAsString();
  if (std::exchange(saved_version_, version_) != version_) {
    if (std::string now = state.SerializeAsString(); now != saved_state_) record.state = saved_state_ = now;
  }
  record.retitled = saved_heading_.title != heading.title;
  const bool same_heading = std::exchange(saved_heading_, heading) == heading;
  if (record.benches.empty() && record.seats.empty() && record.step_benches.empty() && !record.plan &&
      !record.state && same_heading) {
    return std::nullopt;
  }
  return record;
}

void Room::mark_unsaved() {
  for (auto& [id, each] : stations) each.bench.mark_unsaved();
  for (Seat& seat : seats.all()) seat.unsaved = true;
  plan_unsaved = true;
  saved_version_ = 0;
  saved_state_.clear();
  saved_heading_ = {};
}

}  // namespace ropelab
