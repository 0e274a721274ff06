#include "server/lesson/commands/save_commands.hpp"

#include "say/recordings.hpp"
#include "say/saving.hpp"
#include "server/lesson/archive/disk_space.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/state/rights.hpp"

namespace ropelab {
namespace {

// What disk work must know of the sender, since it cannot look at the lesson.
struct Saver {
  explicit Saver(const Request& r) : is_teacher(r.seat.is_teacher()) {
    for (const Seat& seat : r.lesson.seats.all()) {
      if (is_teacher ? seat.is_teacher() : owner_of_save(r.lesson, seat.id()) == r.seat.id())
        own_seats.insert(seat.id());
      if (seat.is_teacher()) teachers_seats.insert(seat.id());
    }
  }

  void check_may_change(const SaveRecord& save) const {
    if (!is_teacher && !own_seats.contains(save.seat)) throw Refusal(say::anothers_save());
  }

  // Empty if there is room. The teacher's saves are counted apart, so that students cannot use theirs up.
  Phrase why_no_room(const std::vector<SaveRecord>& saves) const {
    const auto count = [&](const std::set<SeatId>& seats) {
      return std::ranges::count_if(saves, [&](const SaveRecord& save) { return seats.contains(save.seat); });
    };
    if (!is_teacher && count(own_seats) >= limits::students_saves)
      return say::students_saves_full(limits::students_saves);
    if ((is_teacher ? count(own_seats) : std::ssize(saves) - count(teachers_seats)) < limits::saves)
      return {};
    return say::benchs_saves_full(is_teacher ? "teacher" : "students", limits::saves);
  }

  bool is_teacher;
  std::set<SeatId> own_seats;
  std::set<SeatId> teachers_seats;
};

std::string name_for_save(const std::string& typed) {
  return clean_name(typed, "name", limits::save_name_characters);
}

void check_may_change_saves(const Request& r, BenchId bench) {
  r.lesson.bench(bench);
  if (!r.lesson.state.frozen() && !r.lesson.is_homework()) return;
  if (const Phrase why = why_hands_off(r.lesson, r.seat); !why.empty()) throw Refusal(why);
}

void tell_teachers_of_limit(const Lesson& lesson, SeatId saver, BenchId bench, const Phrase& limit) {
  const Phrase notice =
      say::student_can_save_no_more(lesson.seats.find(saver)->record.nickname, name_of_bench(bench), limit);
  for (const Seat& seat : lesson.seats.all()) {
    if (seat.is_teacher() && seat.peer) seat.peer->notify(notice);
  }
}

}  // namespace

SeatId owner_of_save(const Lesson& lesson, SeatId saver) {
  const Seat* seat = lesson.seats.find(saver);
  return seat && seat->memory.moved_to() != 0 ? owner_of_save(lesson, seat->memory.moved_to()) : saver;
}

void save_as(Request& r) {
  SaveRecord save{.name = name_for_save(r.command.save_as().name()),
                  .snapshot = r.bench().simulation.snapshot().SerializeAsString(),
                  .setup = r.bench().editor.setup().SerializeAsString(),
                  .seat = r.seat.id(),
                  .command = r.command.number()};
  r.seat.unsaved = true;  // Its last number goes to the disk first, so no later command can have this one's.
  const auto limit_reached = std::make_shared<Phrase>();
  const auto write = [save, limit_reached, saver = Saver(r), lesson_id = r.lesson.heading.id,
                      teacher = r.lesson.heading.teacher, bench = r.bench_id()](Database& database) mutable {
    if (!database.past_lessons().is_kept(lesson_id)) throw Refusal(say::lesson_deleted());
    Recordings recordings = database.recordings(lesson_id, bench);
    std::vector<SaveRecord> saves = recordings.saves();
    const auto made_before_a_crash = [&](const SaveRecord& old) {
      return old.seat == save.seat && old.command == save.command && old.name == save.name;
    };
    if (std::ranges::any_of(saves, made_before_a_crash)) return proto::Answer();
    if (const Phrase why = saver.why_no_room(saves); !why.empty())
      throw Refusal(say::delete_a_save_first(why));
    check_quota(database, teacher);
    save.ms = recordings.recorded_ms().value_or(0);
    recordings.add(save);
    saves.push_back(save);
    if (!saver.is_teacher) *limit_reached = saver.why_no_room(saves);
    return proto::Answer();
  };
  const auto tell = [limit_reached, seat = r.seat.id(), bench = r.bench_id()](Lesson& lesson,
                                                                              proto::Answer&) {
    if (!limit_reached->empty()) tell_teachers_of_limit(lesson, seat, bench, *limit_reached);
  };
  r.disk_task = {.work = on_disk(write), .then = tell, .after_save = true};
}

void rename_save(Request& r) {
  const proto::RenameSave& request = r.command.rename_save();
  check_may_change_saves(r, request.bench());
  r.disk_task = {on_disk([request, name = name_for_save(request.name()), saver = Saver(r),
                          lesson_id = r.lesson.heading.id](Database& database) {
    Recordings recordings = database.recordings(lesson_id, request.bench());
    auto save = recordings.save(static_cast<std::int64_t>(request.save()));
    if (!save) throw Refusal(say::no_such_save());
    saver.check_may_change(*save);
    save->name = name;
    recordings.put(*save);
    return proto::Answer();
  })};
}

void delete_saves(Request& r) {
  const proto::DeleteSaves& request = r.command.delete_saves();
  check_may_change_saves(r, request.bench());
  r.disk_task = {deleting([ids = std::set<std::int64_t>(request.saves().begin(), request.saves().end()),
                           bench = request.bench(), saver = Saver(r),
                           lesson_id = r.lesson.heading.id](Database& database) {
    Recordings recordings = database.recordings(lesson_id, bench);
    std::vector<SaveRecord> doomed = recordings.saves();
    std::erase_if(doomed, [&](const SaveRecord& save) { return !ids.contains(save.id); });
    for (const SaveRecord& save : doomed) saver.check_may_change(save);
    database.transaction([&] {
      for (const SaveRecord& save : doomed) recordings.delete_save(save.id);
    });
  })};
}

}  // namespace ropelab
