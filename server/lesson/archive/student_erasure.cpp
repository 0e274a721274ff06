#include "server/lesson/archive/student_erasure.hpp"

#include <cctype>

#include "say/classes.hpp"
#include "scene/scene_file.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/common/phrases.hpp"
#include "server/lesson/common/stored.hpp"
#include "server/lesson/state/lesson.hpp"

namespace ropelab {
namespace {

// All that points to one student in a lesson.
struct Traces {
  std::set<SeatId> seats;  // With those that the teacher joined to theirs.
  std::set<std::string> names;
  BenchId bench = demonstration_bench;
};

Traces traces_of(const Seats& seats, const StudentRecord& student) {
  Traces traces{.names = {student.name}};
  for (const Seat& seat : seats.all()) {
    const Seat& owner = seats.final_seat_of(seat);
    if (owner.memory.student() != student.id) continue;
    traces.seats.insert(seat.id());
    if (!seat.record.nickname.empty()) traces.names.insert(seat.record.nickname);
    traces.bench = owner.record.bench;
  }
  return traces;
}

// "Al" is not in "Alarm".
std::string without_names(std::string text, const std::set<std::string>& names) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  for (const std::string& name : names | std::views::reverse) {
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
      if (!is_letter(at - 1) && !is_letter(at + name.size())) text.replace(at, name.size(), "…");
    }
  }
  return text;
}

// Their seats stay, empty, so that the ids go to nobody else.
std::vector<SeatRecord> seats_without(Seats& seats, const Traces& traces) {
  std::vector<SeatRecord> changed;
  for (Seat& seat : seats.all()) {
    if (traces.seats.contains(seat.id())) {
      changed.push_back({.id = seat.id(), .token = random_secret(), .role = proto::STUDENT, .removed = true});
      continue;
    }
    bool named = false;
    for (proto::Answer& answer : *seat.memory.mutable_answers()) {
      if (without_names(answer.refusal(), traces.names) == answer.refusal()) continue;
      set_refusal(answer, say::refusal_forgotten());
      named = true;
    }
    if (named) changed.emplace_back(seat.record).memory = seat.memory.SerializeAsString();
  }
  return changed;
}

void erase_from_saves(Recordings recordings, const Traces& traces) {
  for (const SaveRecord& listed : recordings.saves()) {
    if (traces.seats.contains(listed.seat)) {
      recordings.delete_save(listed.id);
    } else if (const std::string name = without_names(listed.name, traces.names); name != listed.name) {
      SaveRecord save = recordings.save(listed.id).value();
      save.name = name;
      recordings.put(save);
    }
  }
}

// Benches are numbered without gaps, so it stays, empty and retired, for the next student who needs one.
BenchRecord empty_bench(LessonParts parts, BenchId id, proto::ClassState& state) {
  proto::Scene nothing;
  nothing.set_version(scene_version);
  BenchRecord bench = first_bench_record(id, start_of(nothing));
  if (auto row = parts.select(parts::benches, "AND bench = ?2", id); row.next())
    bench.run = static_cast<std::uint32_t>(row.integer(2)) + 1;
  for (const Part* part :
       {&parts::data_tables, &parts::step_benches, &parts::chunks, &parts::marks, &parts::saves})
    parts.erase_of_bench(*part, id);

  proto::Group& group = state.mutable_groups()->at(static_cast<int>(id) - 1) = {};
  group.set_bench(id);
  group.set_retired(true);
  proto::ClassState::Progress& progress = (*state.mutable_progress())[id] = {};
  progress.mutable_origin()->set_unbuilt(true);
  progress.mutable_origin()->set_unused(true);
  state.mutable_once_hidden()->erase(id);
  return bench;
}

void erase_traces(Database& database, const LessonRecord& before, const StudentRecord& student) {
  const LessonId id = before.heading.id;
  Seats seats(before.seats, Time());
  const Traces traces = traces_of(seats, student);
  auto state = stored<proto::ClassState>(before.state.value_or(""));
  for (auto& [question, tally] : *state.mutable_tallies()) {
    for (const SeatId seat : traces.seats) {
      tally.mutable_responses()->erase(seat);
      tally.mutable_expected()->erase(seat);
    }
  }
  LessonRecord changes{.heading = before.heading, .seats = seats_without(seats, traces)};
  if (state.has_homework() && traces.bench != demonstration_bench)
    changes.benches = {empty_bench(database.parts(id), traces.bench, state)};
  if (!traces.seats.empty()) changes.state = state.SerializeAsString();
  for (BenchId bench = 0; std::cmp_less_equal(bench, state.groups_size()); ++bench)
    erase_from_saves(database.recordings(id, bench), traces);
  for (const std::string& name : traces.names) database.parts(id).erase_remains_with(name);
  database.rewrite(changes);
}

}  // namespace

void erase_from_lesson(Database& database, LessonId lesson, const StudentRecord& student,
                       LessonEvents& events) {
  try {
    const std::optional<LessonRecord> before = database.load_without_benches(lesson);
    if (!before) return;
    // First, since the live copy's saves are skipped even if the rewriting fails.
    events.announce({.lesson = lesson, .rewritten = true});
    database.transaction([&] { erase_traces(database, *before, student); });
  } catch (const Damage& damage) {
    const std::string title = database.past_lessons().heading(lesson).value().title;
    throw Refusal(say::student_in_damaged_lesson(title, damage.phrase()));
  }
}

}  // namespace ropelab
