#include "server/lesson/commands/archive_commands.hpp"

#include "scene/rule_names.hpp"
#include "server/lesson/archive/playback.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/save_commands.hpp"
#include "server/lesson/stored.hpp"

namespace ropelab {
namespace {

struct Start {
  proto::Snapshot setup;
  proto::Snapshot now;
};

// Nothing for a teacher. A value may have been recorded before it was hidden.
std::optional<Hidden> kept_from(const Seat& seat, Room& room, BenchId bench) {
  Hidden hidden = hidden_in(room.station(bench).bench.scene());
  if (seat.is_teacher()) return std::nullopt;
  hidden.merge(room.once_hidden(bench));
  return hidden;
}

void check_may_replay(const Request& r, BenchId bench) {
  r.room.station(bench);
  if (!r.room.may_replay(r.seat, bench)) throw Refusal("That is another group's recording.");
}

// Going back to before a rule was made must show nothing that is hidden, and free no student from it.
proto::Rules lasting_rules(const Seat& seat, Room& room, BenchId from, BenchId to) {
  proto::Rules rules;
  if (!seat.is_teacher()) rules = spelled_out(room.station(to).bench.scene());
  for (const BenchId bench : {from, to}) {
    const Hidden hidden = kept_from(seat, room, bench).value_or(hidden_in(room.station(bench).bench.scene()));
    rules.mutable_hidden()->Add(hidden.begin(), hidden.end());
  }
  return rules;
}

void check_may_go_back(const Seat& seat, const proto::Scene& scene) {
  if (seat.is_teacher()) return;
  if (!scene.goals().empty() || !offers(scene, proto::Rules::RUN) || !offers(scene, proto::Rules::UNDO)) {
    throw Refusal("In this task, only the teacher can carry on from a recording.");
  }
}

Start start_for(Disk& disk, LessonId lesson, const proto::CarryOn& request) {
  if (request.has_ms()) {
    const proto::Snapshot moment = moment_of(disk, lesson, request.bench(), request.ms());
    return {moment, moment};
  }
  const auto save = disk.ask([&](Database& database) {
    return database.recordings(lesson, request.bench()).save(static_cast<std::int64_t>(request.save()));
  });
  if (!save) throw Refusal("That bench has no such save.");
  return {stored<proto::Snapshot>(save->setup), stored<proto::Snapshot>(save->snapshot)};
}

}  // namespace

void read_recording(Request& r) {
  const proto::ReadRecording& request = r.command.read_recording();
  check_may_replay(r, request.bench());
  r.errand = {
      [request, lesson = r.room.heading.id, hidden = kept_from(r.seat, r.room, request.bench())](Disk& disk) {
        proto::Answer answer;
        *answer.mutable_recording() = recording_part(disk, lesson, request, hidden);
        return answer;
      }};
  // Whoever seeks has read the timeline, and should not cost a save each time.
  r.errand->after_save = request.after() == 0 && !request.has_from_ms();
}

void read_timeline(Request& r) {
  const BenchId bench = r.command.read_timeline().bench();
  check_may_replay(r, bench);
  const auto read = [lesson = r.room.heading.id, bench](Database& database) {
    proto::Answer answer;
    *answer.mutable_timeline() = timeline_of(database.recordings(lesson, bench));
    return answer;
  };
  const auto name_savers = [role = r.seat.role()](Room& room, proto::Answer& answer) {
    for (proto::Mark& mark : *answer.mutable_timeline()->mutable_marks()) {
      mark.set_seat(owner_of_save(room, mark.seat()));
      // People name saves after themselves.
      if (role != proto::GUEST && role != proto::PROJECTOR) continue;
      mark.clear_name();
      mark.clear_seat();
    }
  };
  r.errand = {.work = on_disk(read), .then = name_savers, .after_save = true};
}

void carry_on(Request& r) {
  const proto::CarryOn& request = r.command.carry_on();
  if (request.from_case() == proto::CarryOn::FROM_NOT_SET)
    throw Refusal("Name a moment or a save to carry on from.");
  check_may_replay(r, request.bench());
  const auto start = std::make_shared<Start>();
  const auto read = [start, request, lesson = r.room.heading.id](Disk& disk) {
    *start = start_for(disk, lesson, request);
    return proto::Answer();
  };
  const auto load = [start, from = request.bench(), to = r.bench_id(), id = r.seat.id()](Room& room,
                                                                                         proto::Answer&) {
    const Seat& seat = room.seats.at(id);
    if (room.bench_of(seat) != to || !room.may_run(seat))
      throw Refusal("Too late to carry on at that bench.");
    Bench& bench = room.station(to).bench;
    check_may_go_back(seat, bench.scene());
    const proto::Rules rules = lasting_rules(seat, room, from, to);
    add_rules(rules, *start->setup.mutable_scene());
    add_rules(rules, *start->now.mutable_scene());
    bench.load({id, !seat.is_teacher()}, start->setup, &start->now);
    room.changed();
  };
  r.errand = {.work = read, .then = load, .after_save = true};
}

}  // namespace ropelab
