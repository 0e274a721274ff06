#include "storage/contents.hpp"

#include "say/damage.hpp"
#include "storage/recordings.hpp"

namespace ropelab {
namespace {

// A bench whose row is damaged goes on with a later run than any that it can have had.
constexpr std::uint32_t runs_between_damages = 1 << 20;

void write_bench(LessonParts& lesson, const BenchRecord& bench) {
  lesson.put(parts::benches, {bench.id}, bench.run, bench.playing, bench.speed, Blob{bench.snapshot},
             Blob{bench.idle_frame});
  if (bench.setup) lesson.put(parts::setups, {bench.id}, Blob{*bench.setup});
  if (bench.data_table) lesson.put(parts::data_tables, {bench.id}, Blob{*bench.data_table});
}

void write_seat(LessonParts& lesson, const SeatRecord& seat) {
  lesson.put(parts::seats, {seat.id}, seat.token, seat.nickname, seat.role, seat.bench, seat.last_command,
             seat.removed, Blob{seat.memory});
}

// SQLite's own word of damage does not say where it is.
void reading(const Part& part, const std::function<void()>& read) try { read(); } catch (const Damage&) {
  throw Damage(say::part_damaged(part.words));
}

std::optional<std::string> load_essential(LessonParts& lesson, const Part& part) {
  std::optional<std::string> bytes;
  reading(part, [&] {
    const bool complete = lesson.is_complete(part);
    auto row = lesson.select(part);
    const bool found = row.next();
    if (!complete || (found && !row.sound())) throw Damage(part.words());
    if (found) bytes = row.bytes(1);
  });
  return bytes;
}

// The state and the set-up can each stand in for the other.
BenchRecord load_bench(LessonParts& lesson, const Statement& row) {
  const auto id = static_cast<BenchId>(row.integer(1));
  auto setup = lesson.select(parts::setups, "AND bench = ?2", id);
  const bool has_setup = setup.next();
  const bool setup_sound = !has_setup || setup.sound();
  if (!row.sound()) {
    if (!has_setup || !setup_sound) throw Damage(name_of_bench(id));
    BenchRecord bench{.id = id,
                      .run = runs_between_damages * static_cast<std::uint32_t>(lesson.damage().size() + 1),
                      .snapshot = setup.bytes(2),
                      .setup = setup.bytes(2)};
    lesson.set_aside(row.remains(), say::bench_lost_state(name_of_bench(id)),
                     [&] { write_bench(lesson, bench); });
    return bench;
  }
  BenchRecord bench{.id = id,
                    .run = static_cast<std::uint32_t>(row.integer(2)),
                    .playing = row.integer(3) != 0,
                    .speed = row.real(4),
                    .snapshot = row.bytes(5),
                    .setup = setup_sound ? setup.bytes(2) : row.bytes(5),
                    .idle_frame = row.bytes(6)};
  if (!setup_sound) {
    lesson.set_aside(setup.remains(), say::bench_lost_setup(name_of_bench(id)),
                     [&] { write_bench(lesson, bench); });
  }
  return bench;
}

std::string load_table(LessonParts& lesson, BenchId bench) {
  auto row = lesson.select(parts::data_tables, "AND bench = ?2", bench);
  if (!row.next()) return "";
  if (row.sound()) return row.bytes(2);
  lesson.set_aside(row.remains(), say::bench_lost_table(name_of_bench(bench)),
                   [&] { lesson.erase(parts::data_tables, {bench}); });
  return "";
}

// A damaged seat stays as a removed student's, so that its answers stay and its id goes to nobody else.
SeatRecord load_seat(LessonParts& lesson, const Statement& row) {
  const auto id = static_cast<std::uint32_t>(row.integer(1));
  if (row.sound()) {
    return {.id = id,
            .token = row.bytes(2),
            .nickname = row.bytes(3),
            .role = static_cast<int>(row.integer(4)),
            .bench = static_cast<BenchId>(row.integer(5)),
            .last_command = static_cast<std::uint64_t>(row.integer(6)),
            .removed = row.integer(7) != 0,
            .memory = row.bytes(8)};
  }
  SeatRecord seat{.id = id, .nickname = say::lost_seats_nickname(id).sentence, .removed = true};
  lesson.set_aside(row.remains(), say::seat_lost(seat.nickname), [&] { write_seat(lesson, seat); });
  return seat;
}

std::vector<StepBenchRecord> load_step_benches(LessonParts& lesson) {
  std::vector<StepBenchRecord> found;
  for (auto row = lesson.select(parts::step_benches); row.next();) {
    const auto bench = static_cast<BenchId>(row.integer(1));
    const auto step = static_cast<std::uint32_t>(row.integer(2));
    if (row.sound()) {
      found.push_back({bench, step, row.bytes(3)});
    } else {
      lesson.set_aside(row.remains(), say::bench_lost_step(name_of_bench(bench)), [&] {
        lesson.erase(parts::step_benches, {bench, step});
      });
    }
  }
  return found;
}

}  // namespace

void write_contents(Sqlite& sqlite, const LessonRecord& record) {
  LessonParts lesson(sqlite, record.heading.id);
  if (record.state) lesson.put(parts::class_state, {}, Blob{*record.state});
  if (record.plan) lesson.put(parts::plan, {}, Blob{*record.plan});
  for (const BenchRecord& bench : record.benches) write_bench(lesson, bench);
  for (const SeatRecord& seat : record.seats) write_seat(lesson, seat);
  for (const StepBenchRecord& bench : record.step_benches)
    lesson.put(parts::step_benches, {bench.bench, bench.step}, Blob{bench.kept});
}

LessonRecord load_contents_without_benches(Sqlite& sqlite, const LessonHeading& heading) {
  LessonParts lesson(sqlite, heading.id);
  LessonRecord record{.heading = heading,
                      .state = load_essential(lesson, parts::class_state),
                      .plan = load_essential(lesson, parts::plan)};
  reading(parts::seats, [&] {
    lesson.note_if_incomplete(parts::seats);
    for (auto row = lesson.select(parts::seats, "ORDER BY seat"); row.next();)
      record.seats.push_back(load_seat(lesson, row));
  });
  return record;
}

LessonRecord load_contents(Sqlite& sqlite, const LessonHeading& heading) {
  LessonParts lesson(sqlite, heading.id);
  LessonRecord record = load_contents_without_benches(sqlite, heading);
  for (const Part* part : parts::all) reading(*part, [&] { lesson.note_if_incomplete(*part); });
  reading(parts::benches, [&] {
    for (auto row = lesson.select(parts::benches, "ORDER BY bench"); row.next();)
      record.benches.push_back(load_bench(lesson, row));
  });
  for (BenchRecord& bench : record.benches) {
    reading(parts::data_tables, [&] { bench.data_table = load_table(lesson, bench.id); });
    bench.recorded_ms = Recordings(sqlite, heading.id, bench.id).place_to_go_on_from();
  }
  reading(parts::step_benches, [&] { record.step_benches = load_step_benches(lesson); });
  record.damage = lesson.damage();
  return record;
}

}  // namespace ropelab
