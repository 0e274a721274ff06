#include "server/lesson/commands/archive_commands.hpp"

#include "say/recordings.hpp"
#include "scene/rule_names.hpp"
#include "server/lesson/archive/playback.hpp"
#include "server/lesson/bench/changes.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/save_commands.hpp"
#include "server/lesson/common/stored.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/rights.hpp"

namespace ropelab {
namespace {

struct Start {
  proto::Snapshot setup;
  proto::Snapshot now;
};

// Nothing for a teacher. A value may have been recorded before it was hidden.
std::optional<Hidden> kept_from(const Seat& seat, Lesson& lesson, BenchId bench) {
  Hidden hidden = hidden_in(lesson.bench(bench).scene());
  if (seat.is_teacher()) return std::nullopt;
  hidden.merge(lesson.once_hidden(bench));
  return hidden;
}

void check_may_replay(const Request& r, BenchId bench) {
  r.lesson.bench(bench);
  if (!may_replay(r.lesson, r.seat, bench)) throw Refusal(say::another_groups_recording());
}

// Going back to before a rule was made must show nothing that is hidden, and free no student from it.
proto::Rules lasting_rules(const Seat& seat, Lesson& lesson, BenchId from, BenchId to) {
  proto::Rules rules;
  if (!seat.is_teacher()) rules = spelled_out(lesson.bench(to).scene());
  for (const BenchId bench : {from, to}) {
    const Hidden hidden = kept_from(seat, lesson, bench).value_or(hidden_in(lesson.bench(bench).scene()));
    rules.mutable_hidden()->Add(hidden.begin(), hidden.end());
  }
  return rules;
}

void check_may_go_back(const Seat& seat, const proto::Scene& scene) {
  if (seat.is_teacher()) return;
  if (is_puzzle(scene) || !offers(scene, proto::Rules::RUN) || !offers(scene, proto::Rules::UNDO))
    throw Refusal(say::carry_on_is_the_teachers());
}

Start start_for(Disk& disk, LessonId lesson_id, const proto::CarryOn& request) {
  if (request.has_ms()) {
    const proto::Snapshot moment = moment_of(disk, lesson_id, request.bench(), request.ms());
    return {moment, moment};
  }
  const auto save = disk.ask([&](Database& database) {
    return database.recordings(lesson_id, request.bench()).save(static_cast<std::int64_t>(request.save()));
  });
  if (!save) throw Refusal(say::no_such_save());
  return {stored<proto::Snapshot>(save->setup), stored<proto::Snapshot>(save->snapshot)};
}

}  // namespace

void read_recording(Request& r) {
  const proto::ReadRecording& request = r.command.read_recording();
  check_may_replay(r, request.bench());
  r.disk_task = {[request, lesson_id = r.lesson.heading.id,
                  hidden = kept_from(r.seat, r.lesson, request.bench())](Disk& disk) {
    proto::Answer answer;
    *answer.mutable_recording() = recording_part(disk, lesson_id, request, hidden);
    return answer;
  }};
  // Whoever seeks has read the timeline, and should not cost a save each time.
  r.disk_task->after_save = request.after() == 0 && !request.has_from_ms();
}

void read_timeline(Request& r) {
  const BenchId bench = r.command.read_timeline().bench();
  check_may_replay(r, bench);
  std::vector<BenchId> others;
  for (const auto& [id, each] : r.lesson.benches) {
    if (id != bench && may_replay(r.lesson, r.seat, id)) others.push_back(id);
  }
  const auto read = [lesson_id = r.lesson.heading.id, bench, others](Database& database) {
    proto::Answer answer;
    proto::Timeline& timeline = *answer.mutable_timeline() =
        timeline_of(database.recordings(lesson_id, bench));
    auto& lengths = *timeline.mutable_lengths_ms();
    lengths[bench] = timeline.length_ms();
    // Damage to another bench must not refuse this one's replay.
    for (const BenchId id : others)
      lengths[id] = database.recordings(lesson_id, id).place_to_go_on_from().value_or(0);
    return answer;
  };
  const auto name_savers = [role = r.seat.role()](Lesson& lesson, proto::Answer& answer) {
    for (proto::Mark& mark : *answer.mutable_timeline()->mutable_marks()) {
      mark.set_seat(owner_of_save(lesson, mark.seat()));
      // People name saves after themselves.
      if (role != proto::GUEST && role != proto::PROJECTOR) continue;
      mark.clear_name();
      mark.clear_seat();
    }
  };
  r.disk_task = {.work = on_disk(read), .then = name_savers, .after_save = true};
}

void carry_on(Request& r) {
  const proto::CarryOn& request = r.command.carry_on();
  if (request.from_case() == proto::CarryOn::FROM_NOT_SET) throw Refusal(say::carry_on_not_named());
  check_may_replay(r, request.bench());
  const auto start = std::make_shared<Start>();
  const auto read = [start, request, lesson_id = r.lesson.heading.id](Disk& disk) {
    *start = start_for(disk, lesson_id, request);
    return proto::Answer();
  };
  const auto load = [start, from = request.bench(), to = r.bench_id(), id = r.seat.id()](Lesson& lesson,
                                                                                         proto::Answer&) {
    const Seat& seat = lesson.seats.at(id);
    if (lesson.bench_of(seat) != to || !may_run(lesson, seat)) throw Refusal(say::carry_on_too_late());
    Bench& bench = lesson.bench(to);
    check_may_go_back(seat, bench.scene());
    const proto::Rules rules = lasting_rules(seat, lesson, from, to);
    for (proto::Snapshot* snapshot : {&start->setup, &start->now}) {
      add_rules(rules, *snapshot->mutable_scene());
      if (from != to) *snapshot = with_own_values(lesson, to, *snapshot);
    }
    load_setup(bench, {id, !seat.is_teacher()}, start->setup, &start->now);
    lesson.changed();
  };
  r.disk_task = {.work = read, .then = load, .after_save = true};
}

}  // namespace ropelab
