#include "storage/database.hpp"

#include <sys/file.h>

#include <cerrno>
#include <fstream>

#include "storage/migrations.hpp"

namespace ropelab {
namespace {

namespace fs = std::filesystem;

// The kernel frees the lock however the process ends, so none is ever stale.
std::FILE* lock_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  std::FILE* lock = failure ? nullptr : std::fopen((folder / "lock").c_str(), "ae");
  if (!lock) {
    if (!failure) failure = {errno, std::generic_category()};
    throw StorageError("cannot write to the data folder " + folder.string() + ": " + failure.message() +
                       ". Choose another with --data.");
  }
  if (flock(fileno(lock), LOCK_EX | LOCK_NB) != 0) {
    std::fclose(lock);
    throw StorageError("another ropelab server is using the data folder " + folder.string() +
                       ". Stop it, or choose another folder with --data.");
  }
  return lock;
}

// The file holds keys and tokens, so only its owner may read it.
void create_private(const fs::path& file) {
  std::ofstream(file).close();
  std::error_code unsupported;
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, unsupported);
}

Sqlite open_migrated(const fs::path& file) try {
  if (fs::exists(file)) {
    Sqlite reader(file, Sqlite::Access::read);
    check_format(reader);
  } else {
    create_private(file);
  }
  Sqlite sqlite(file, Sqlite::Access::write);
  sqlite.script(R"(PRAGMA auto_vacuum = INCREMENTAL;
                   PRAGMA secure_delete = ON;
                   PRAGMA journal_mode = WAL;
                   PRAGMA synchronous = FULL;
                   PRAGMA foreign_keys = ON;
                   PRAGMA journal_size_limit = 8388608;)");
  migrate(sqlite);
  return sqlite;
} catch (const StorageError& error) {
  throw StorageError("cannot use " + file.string() + ": " + error.what() + ".");
}

}  // namespace

Database::Database(const fs::path& folder)
    : lock_(lock_folder(folder), std::fclose), sqlite_(open_migrated(file_in(folder))) {
  past_lessons().discard_arriving();
}

fs::path Database::file_in(const fs::path& folder) { return folder / "ropelab.db"; }

Sqlite Database::open_beside_server(const fs::path& folder) { return open_migrated(file_in(folder)); }

std::optional<LessonId> Database::lesson_with(const std::string& code) {
  auto row = sqlite_.query(
      "SELECT id FROM lessons WHERE code = ?1 UNION ALL SELECT lesson FROM old_codes WHERE code = ?1", code);
  return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

bool Database::change_code(LessonId lesson, const std::string& code) {
  if (lesson_with(code)) return false;
  sqlite_.transaction([&] {
    sqlite_.run("INSERT INTO old_codes SELECT code, id FROM lessons WHERE id = ?", lesson);
    sqlite_.run("UPDATE lessons SET code = ? WHERE id = ?", code, lesson);
  });
  return true;
}

bool Database::add_old_code(LessonId lesson, const std::string& code) {
  if (lesson_with(code)) return false;
  sqlite_.run("INSERT INTO old_codes VALUES (?, ?)", code, lesson);
  return true;
}

bool Database::add_lesson(LessonRecord& lesson) {
  LessonHeading& heading = lesson.heading;
  if (lesson_with(heading.code)) return false;
  sqlite_.transaction([&] {
    sqlite_.run(
        "INSERT INTO lessons (code, teacher, title, opened_unix_seconds, ended) VALUES (?, ?, ?, ?, ?)",
        heading.code, heading.teacher, heading.title, heading.opened_unix_seconds, heading.ended);
    heading.id = sqlite_.integer("SELECT last_insert_rowid()");
    write_contents(lesson);
  });
  return true;
}

std::optional<LessonRecord> Database::load_lesson(const std::string& code) {
  const auto id = lesson_with(code);
  return id && past_lessons().is_kept(*id) ? load_lesson(*id) : std::nullopt;
}

std::optional<LessonRecord> Database::load_lesson(LessonId id) {
  const auto heading = past_lessons().heading(id);
  if (!heading) return std::nullopt;
  LessonRecord lesson{.heading = *heading};
  const auto blob = [&](std::string_view sql) {
    auto row = sqlite_.query(sql, lesson.heading.id);
    return row.next() ? std::optional(row.bytes(0)) : std::nullopt;
  };
  lesson.state = blob("SELECT state FROM class_states WHERE lesson = ?");
  lesson.plan = blob("SELECT plan FROM lesson_plans WHERE lesson = ?");

  auto bench = sqlite_.query(R"(SELECT bench, run, playing, speed, benches.snapshot, setups.snapshot,
                                data_table, idle_frame
                                FROM benches LEFT JOIN setups USING (lesson, bench)
                                             LEFT JOIN data_tables USING (lesson, bench)
                                WHERE lesson = ? ORDER BY bench)",
                             lesson.heading.id);
  while (bench.next()) {
    lesson.benches.push_back({.id = static_cast<BenchId>(bench.integer(0)),
                              .run = static_cast<std::uint32_t>(bench.integer(1)),
                              .playing = bench.integer(2) != 0,
                              .speed = bench.real(3),
                              .snapshot = bench.bytes(4),
                              .setup = bench.bytes(5),
                              .data_table = bench.bytes(6),
                              .idle_frame = bench.bytes(7)});
    lesson.benches.back().recorded_ms = recordings(id, lesson.benches.back().id).recorded_ms();
  }

  auto seat = sqlite_.query(
      R"(SELECT seat, token, nickname, role, bench, last_command, removed, memory FROM seats
         WHERE lesson = ? ORDER BY seat)",
      lesson.heading.id);
  while (seat.next()) {
    lesson.seats.push_back({.id = static_cast<std::uint32_t>(seat.integer(0)),
                            .token = seat.bytes(1),
                            .nickname = seat.bytes(2),
                            .role = static_cast<int>(seat.integer(3)),
                            .bench = static_cast<BenchId>(seat.integer(4)),
                            .last_command = static_cast<std::uint64_t>(seat.integer(5)),
                            .removed = seat.integer(6) != 0,
                            .memory = seat.bytes(7)});
  }

  auto kept = sqlite_.query("SELECT bench, step, kept FROM step_benches WHERE lesson = ?", id);
  while (kept.next()) {
    lesson.step_benches.push_back(
        {static_cast<BenchId>(kept.integer(0)), static_cast<std::uint32_t>(kept.integer(1)), kept.bytes(2)});
  }
  return lesson;
}

void Database::save(const std::vector<LessonRecord>& lessons) {
  sqlite_.transaction([&] {
    for (const LessonRecord& lesson : lessons) {
      const LessonHeading& heading = lesson.heading;
      if (!past_lessons().is_kept(heading.id)) continue;
      if (lesson.retitled) past_lessons().rename(heading.id, heading.title);
      sqlite_.run(R"(UPDATE lessons SET ended = ?2, used_unix_seconds = unixepoch()
                     WHERE id = ?1 AND (ended != ?2 OR used_unix_seconds < unixepoch() - 60))",
                  heading.id, heading.ended);
      write_contents(lesson);
    }
  });
}

void Database::write_contents(const LessonRecord& lesson) {
  const LessonId id = lesson.heading.id;
  if (lesson.state) sqlite_.run("REPLACE INTO class_states VALUES (?, ?)", id, Blob{*lesson.state});
  if (lesson.plan) sqlite_.run("REPLACE INTO lesson_plans VALUES (?, ?)", id, Blob{*lesson.plan});
  for (const BenchRecord& bench : lesson.benches) {
    // Replacing the row instead would delete those that refer to it.
    sqlite_.run(R"(INSERT INTO benches VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE SET run = ?3, playing = ?4, speed = ?5, snapshot = ?6, idle_frame = ?7)",
                id, bench.id, bench.run, bench.playing, bench.speed, Blob{bench.snapshot},
                Blob{bench.idle_frame});
    for (const ChunkRecord& chunk : bench.chunks) recordings(id, bench.id).put(chunk);
    for (const MarkRecord& mark : bench.marks) recordings(id, bench.id).put(mark);
    if (bench.setup) sqlite_.run("REPLACE INTO setups VALUES (?, ?, ?)", id, bench.id, Blob{*bench.setup});
    if (bench.data_table) {
      sqlite_.run("REPLACE INTO data_tables VALUES (?, ?, ?)", id, bench.id, Blob{*bench.data_table});
    }
  }
  for (const SeatRecord& seat : lesson.seats) {
    sqlite_.run("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", id, seat.id, seat.token,
                seat.nickname, seat.role, seat.bench, seat.last_command, seat.removed, Blob{seat.memory});
  }
  for (const StepBenchRecord& bench : lesson.step_benches) {
    sqlite_.run("REPLACE INTO step_benches VALUES (?, ?, ?, ?)", id, bench.bench, bench.step,
                Blob{bench.kept});
  }
}

}  // namespace ropelab
