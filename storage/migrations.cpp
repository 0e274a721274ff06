#include "storage/migrations.hpp"

#include <array>

namespace ropelab {
namespace {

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
ALTER TABLE lessons ADD COLUMN opening TEXT NOT NULL DEFAULT '';

CREATE TABLE step_benches (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  step INTEGER NOT NULL,
  kept BLOB NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (lesson, bench, step),
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;

ALTER TABLE saves RENAME TO old_saves;
CREATE TABLE saves (
  lesson INTEGER NOT NULL,
  bench INTEGER NOT NULL,
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  ms INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  command INTEGER NOT NULL,
  snapshot BLOB NOT NULL,
  setup BLOB NOT NULL,
  checksum INTEGER NOT NULL,
  FOREIGN KEY (lesson, bench) REFERENCES benches ON DELETE CASCADE
) STRICT;
INSERT INTO saves SELECT lesson, bench, id, name, ms, 0, 0, snapshot, setup,
                checksum(lesson, bench, id, name, ms, 0, 0, snapshot, setup) FROM old_saves;
DROP TABLE old_saves;
CREATE INDEX saves_by_bench ON saves (lesson, bench);

CREATE TABLE inventory (
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  part TEXT NOT NULL,
  keys INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (lesson, part)
) STRICT, WITHOUT ROWID;

CREATE TABLE damage (
  lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  number INTEGER NOT NULL,
  what TEXT NOT NULL,
  remains BLOB NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (lesson, number)
) STRICT;

CREATE TABLE calendar (
  id INTEGER PRIMARY KEY,
  seconds INTEGER NOT NULL,
  date INTEGER NOT NULL,
  doubted_date INTEGER NOT NULL,
  doubted_gap INTEGER NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
-- Either the clock or the last lesson's date may be wrong, so the count starts from the earlier.
INSERT INTO calendar SELECT 1, start, start, start, 0, checksum(1, start, start, start, 0)
  FROM (SELECT min(unixepoch(), coalesce(max(used_unix_seconds), unixepoch())) AS start FROM lessons);
UPDATE lessons SET used_unix_seconds = min(used_unix_seconds, (SELECT seconds FROM calendar));

ALTER TABLE teachers ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE teachers SET checksum = checksum(id, key, name, revoked);
ALTER TABLE own_plans ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE own_plans SET checksum = checksum(id, teacher, summary, plan);
ALTER TABLE lessons ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE lessons SET checksum = checksum(
  id, code, teacher, title, opened_unix_seconds, used_unix_seconds, ended, standing, opening);
ALTER TABLE old_codes ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE old_codes SET checksum = checksum(code, lesson);
ALTER TABLE class_states ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE class_states SET checksum = checksum(lesson, state);
ALTER TABLE lesson_plans ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE lesson_plans SET checksum = checksum(lesson, plan);
ALTER TABLE benches ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE benches SET checksum = checksum(lesson, bench, run, playing, speed, snapshot, idle_frame);
ALTER TABLE setups ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE setups SET checksum = checksum(lesson, bench, snapshot);
ALTER TABLE data_tables ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE data_tables SET checksum = checksum(lesson, bench, data_table);
ALTER TABLE seats ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET checksum = checksum(
  lesson, seat, token, nickname, role, bench, last_command, removed, memory);
-- Recordings are nearly all of a file, so the old ones stay as they are. zstd has checksums of its own.
ALTER TABLE chunks ADD COLUMN checksum INTEGER;
ALTER TABLE marks ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
UPDATE marks SET checksum = checksum(lesson, bench, ms, kind);
)",
    R"(
CREATE TABLE classes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL UNIQUE,
  teacher INTEGER NOT NULL REFERENCES teachers,
  name TEXT NOT NULL,
  last_student INTEGER NOT NULL,
  command TEXT NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX classes_by_teacher ON classes (teacher);

-- No index holds a name or a code, since only tables are wiped.
CREATE TABLE students (
  class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  student INTEGER NOT NULL,
  name TEXT NOT NULL,
  personal_code TEXT NOT NULL,
  token TEXT NOT NULL,
  command TEXT NOT NULL,
  checksum INTEGER NOT NULL,
  PRIMARY KEY (class, student)
) STRICT;

CREATE TABLE class_lessons (
  lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,
  class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
  homework INTEGER NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX lessons_by_class ON class_lessons (class);

CREATE TABLE links (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  token TEXT NOT NULL UNIQUE,
  teacher INTEGER NOT NULL REFERENCES teachers,
  title TEXT NOT NULL,
  made_unix_seconds INTEGER NOT NULL,
  source TEXT NOT NULL,
  is_plan INTEGER NOT NULL,
  digest TEXT NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX links_by_teacher ON links (teacher);

CREATE TABLE link_contents (
  link INTEGER PRIMARY KEY REFERENCES links ON DELETE CASCADE,
  content BLOB NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
)",
};

}  // namespace

Steps format_steps() { return steps; }

int newest_format() { return static_cast<int>(steps.size()); }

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
