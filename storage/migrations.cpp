#include "storage/migrations.hpp"

#include <array>

namespace ropelab {
namespace {

constexpr std::int64_t application_id = 0x726f7065;  // "rope"

// Step n takes format n - 1 to format n. A released step never changes; add another.
constexpr std::array steps = {
    R"(
CREATE TABLE teachers (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  revoked INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE own_plans (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  teacher INTEGER NOT NULL REFERENCES teachers,
  summary BLOB NOT NULL,
  plan BLOB NOT NULL
) STRICT;

CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL UNIQUE,
  teacher INTEGER NOT NULL REFERENCES teachers,
  title TEXT NOT NULL,
  opened_unix_seconds INTEGER NOT NULL,
  used_unix_seconds INTEGER NOT NULL DEFAULT (unixepoch()),
  ended INTEGER NOT NULL DEFAULT 0,
  standing TEXT NOT NULL DEFAULT 'kept' CHECK (standing IN ('arriving', 'kept', 'discarded'))
) STRICT;
CREATE INDEX lessons_by_teacher ON lessons (teacher);

CREATE TABLE old_codes (
  code TEXT PRIMARY KEY,
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE
) STRICT;

CREATE TABLE class_states (
  lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,
  state BLOB NOT NULL
) STRICT;

CREATE TABLE lesson_plans (
  lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,
  plan BLOB NOT NULL
) STRICT;

CREATE TABLE benches (
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  bench INTEGER NOT NULL,
  run INTEGER NOT NULL,
  playing INTEGER NOT NULL,
  speed REAL NOT NULL,
  snapshot BLOB NOT NULL,
  idle_frame BLOB NOT NULL,
  PRIMARY KEY (lesson, bench)
) STRICT;

-- These two change seldom, so they stay out of the row that is written every second.
CREATE TABLE setups (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  snapshot BLOB NOT NULL,
  PRIMARY KEY (lesson, bench),
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;

CREATE TABLE data_tables (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  data_table BLOB NOT NULL,
  PRIMARY KEY (lesson, bench),
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;

CREATE TABLE seats (
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  token TEXT NOT NULL,
  nickname TEXT NOT NULL,
  role INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  last_command INTEGER NOT NULL,
  removed INTEGER NOT NULL,
  PRIMARY KEY (lesson, seat),
  FOREIGN KEY (lesson, bench) REFERENCES benches
) STRICT;

CREATE TABLE chunks (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  start_ms INTEGER NOT NULL,
  end_ms INTEGER NOT NULL,
  chunk BLOB NOT NULL,
  PRIMARY KEY (lesson, bench, start_ms),
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;

CREATE TABLE marks (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  ms INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  PRIMARY KEY (lesson, bench, ms, kind),
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE saves (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  name TEXT NOT NULL,
  ms INTEGER NOT NULL,
  snapshot BLOB NOT NULL,
  setup BLOB NOT NULL,
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;
CREATE INDEX saves_by_bench ON saves (lesson, bench);
)",
    R"(
ALTER TABLE seats ADD COLUMN memory BLOB NOT NULL DEFAULT x'';
ALTER TABLE saves ADD COLUMN seat INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN command INTEGER NOT NULL DEFAULT 0;

CREATE TABLE step_benches (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  step INTEGER NOT NULL,
  kept BLOB NOT NULL,
  PRIMARY KEY (lesson, bench, step),
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;
)",
};

}  // namespace

Steps format_steps() { return steps; }

int newest_format() { return static_cast<int>(steps.size()); }

void check_format(Sqlite& sqlite) {
  const bool empty = sqlite.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (!empty && sqlite.integer("PRAGMA application_id") != application_id) {
    throw StorageError("it is not a ropelab database");
  }
  if (sqlite.integer("PRAGMA user_version") < 0) throw StorageError("its format number is damaged");
  if (const auto format = sqlite.integer("PRAGMA user_version"); format > newest_format()) {
    throw StorageError("a newer ropelab wrote it, in format " + std::to_string(format) +
                       ", and this one reads up to format " + std::to_string(newest_format()));
  }
}

void migrate(Sqlite& sqlite, Steps to_take) {
  for (auto reached = sqlite.integer("PRAGMA user_version"); reached < std::ssize(to_take); ++reached) {
    sqlite.transaction([&] {
      sqlite.script(to_take[reached]);
      sqlite.script("PRAGMA application_id = " + std::to_string(application_id));
      sqlite.script("PRAGMA user_version = " + std::to_string(reached + 1));
    });
  }
}

}  // namespace ropelab
