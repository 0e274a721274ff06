#include "storage/past_lessons.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "say/damage.hpp"
#include "storage/calendar.hpp"
#include "storage/classes.hpp"
#include "storage/legible.hpp"

namespace ropelab {
namespace {

constexpr int rows_per_sweep = 32;
constexpr std::int64_t furthest_date = std::int64_t{1} << 32;

}  // namespace

std::optional<PastLessons::Entry> PastLessons::entry(LessonId lesson) {
  auto row = sqlite_.query("SELECT * FROM lessons WHERE id = ?", lesson);
  if (!row.next()) return std::nullopt;
  if (!row.sound()) return mend(row);
  return Entry{
      {lesson, row.bytes(1), row.integer(2), row.bytes(3), row.integer(4), row.integer(6) != 0, row.bytes(8)},
      row.integer(5),
      row.bytes(7)};
}

PastLessons::Entry PastLessons::mend(const Statement& row) {
  const LessonId id = row.integer(0);
  const TeacherId teacher = sqlite_.integer("SELECT id FROM teachers ORDER BY id != ?, id", row.integer(2));
  Entry mended{
      {.id = id,
       .code = can_be_typed(row.bytes(1)) ? row.bytes(1) : "X" + std::to_string(id),
       .teacher = teacher,
       .title =
           say::title_of_damaged_lesson(legible(row.bytes(3))).sentence.substr(0, limits::title_characters),
       .opened_unix_seconds = std::clamp<std::int64_t>(row.integer(4), 0, furthest_date),
       .ended = row.integer(6) != 0},
      Calendar(sqlite_).latest()};
  LessonParts(sqlite_, id).set_aside(row.remains(), say::heading_damaged(), [&] { write(mended); });
  return mended;
}

void PastLessons::write(const Entry& entry) {
  const LessonHeading& heading = entry.heading;
  sqlite_.run(R"(UPDATE lessons SET code = ?2, teacher = ?3, title = ?4, opened_unix_seconds = ?5,
                   used_unix_seconds = ?6, ended = ?7, standing = ?8, opening = ?9,
                   checksum = checksum(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) WHERE id = ?1)",
              heading.id, heading.code, heading.teacher, heading.title, heading.opened_unix_seconds,
              entry.used, heading.ended, entry.standing, heading.opening);
}

void PastLessons::change(LessonId lesson, const std::function<void(Entry&)>& action) {
  std::optional<Entry> found = entry(lesson);
  if (!found) return;
  action(*found);
  write(*found);
}

std::optional<LessonHeading> PastLessons::heading(LessonId lesson) {
  const std::optional<Entry> found = entry(lesson);
  return found ? std::optional(found->heading) : std::nullopt;
}

std::optional<LessonId> PastLessons::with_code(const std::string& code) {
  if (const LessonId lesson = sqlite_.integer("SELECT id FROM lessons WHERE code = ?", code)) return lesson;
  auto row = sqlite_.query("SELECT * FROM old_codes WHERE code = ?", code);
  if (!row.next()) return std::nullopt;
  if (!row.sound()) throw Damage(say::old_code_damaged());
  return row.integer(1);
}

std::optional<LessonId> PastLessons::find(TeacherId teacher, const std::string& code) {
  const std::optional<LessonId> lesson = with_code(code);
  return lesson && is_kept(*lesson) && heading(*lesson)->teacher == teacher ? lesson : std::nullopt;
}

std::optional<std::string> PastLessons::opened_by(TeacherId teacher, const std::string& opening) {
  const LessonId lesson = sqlite_.integer(R"(SELECT id FROM lessons WHERE teacher = ? AND opening = ?
                                               AND opening != '' AND standing = 'kept'
                                               AND (NOT EXISTS (SELECT 1 FROM seats WHERE lesson = lessons.id) OR
                                                    id IN (SELECT lesson FROM class_lessons WHERE homework)))",
                                          teacher, opening);
  const std::optional<LessonHeading> found = heading(lesson);
  return found ? std::optional(found->code) : std::nullopt;
}

bool PastLessons::is_kept(LessonId lesson) {
  const std::optional<Entry> found = entry(lesson);
  return found && found->standing == "kept";
}

std::vector<LessonHeading> PastLessons::list(TeacherId teacher, std::size_t most, const Filter& wanted) {
  std::vector<LessonHeading> found;
  auto row = sqlite_.query(R"(SELECT id, iif(?2, title || char(10) || code || char(10) || coalesce((
                                SELECT group_concat(name, char(10)) FROM saves WHERE lesson = lessons.id), ''), '')
                              FROM lessons WHERE teacher = ?1 AND (?2 OR NOT EXISTS (
                                SELECT 1 FROM class_lessons WHERE lesson = lessons.id AND homework))
                              ORDER BY id DESC)",
                           teacher, wanted != nullptr);
  while (found.size() < most && row.next()) {
    if (wanted && !wanted(row.bytes(1))) continue;
    if (auto listed = entry(row.integer(0)); listed && listed->standing == "kept")
      found.push_back(std::move(listed->heading));
  }
  return found;
}

std::uint64_t PastLessons::bytes_of_teacher(TeacherId teacher) {
  return sqlite_.integer(R"(SELECT sum(bytes) FROM lessons JOIN inventory ON lesson = id
                            WHERE teacher = ? AND standing != 'discarded')",
                         teacher);
}

LessonId PastLessons::add(const LessonHeading& heading) {
  Entry added{heading, Calendar(sqlite_).latest()};
  sqlite_.transaction([&] {
    sqlite_.run("INSERT INTO lessons (code, teacher, title, opened_unix_seconds) VALUES (?, ?, '', 0)",
                heading.code, heading.teacher);
    added.heading.id = sqlite_.integer("SELECT last_insert_rowid()");
    write(added);
  });
  return added.heading.id;
}

void PastLessons::add_old_code(LessonId lesson, const std::string& code) {
  sqlite_.run("INSERT INTO old_codes VALUES (?1, ?2, checksum(?1, ?2))", code, lesson);
}

void PastLessons::change_code(LessonId lesson, const std::string& code) {
  sqlite_.transaction([&] {
    change(lesson, [&](Entry& entry) { add_old_code(lesson, std::exchange(entry.heading.code, code)); });
  });
}

void PastLessons::rename(LessonId lesson, const std::string& title) {
  change(lesson, [&](Entry& entry) {
    entry.heading.title = title;
    entry.used = Calendar(sqlite_).latest();
  });
}

void PastLessons::note_use(LessonId lesson, bool ended) {
  const std::int64_t now = Calendar(sqlite_).latest();
  std::optional<Entry> found = entry(lesson);
  if (!found || (found->heading.ended == ended && found->used == now)) return;
  found->heading.ended = ended;
  found->used = now;
  write(*found);
}

void PastLessons::hold_back(LessonId lesson) {
  change(lesson, [](Entry& entry) { entry.standing = "arriving"; });
}

void PastLessons::keep(LessonId lesson) {
  change(lesson, [](Entry& entry) { entry.standing = "kept"; });
}

void PastLessons::discard(LessonId lesson) {
  change(lesson, [](Entry& entry) { entry.standing = "discarded"; });
}

// Each is read again with its checksum, so that no damage can have a lesson deleted.
std::vector<LessonId> PastLessons::with_standing(const std::string& standing, std::int64_t used_before) {
  std::vector<LessonId> found;
  auto row = sqlite_.query("SELECT id FROM lessons WHERE standing = ? AND used_unix_seconds < ?", standing,
                           used_before);
  while (row.next()) {
    const std::optional<Entry> each = entry(row.integer(0));
    if (each && each->standing == standing && each->used < used_before) found.push_back(each->heading.id);
  }
  return found;
}

void PastLessons::discard_arriving() {
  for (const LessonId lesson : with_standing("arriving")) discard(lesson);
}

std::vector<LessonId> PastLessons::discard_unused(int days) {
  const std::chrono::seconds age = std::chrono::days(days);
  std::vector<LessonId> unused = with_standing("kept", Calendar(sqlite_).earliest() - age.count());
  // They hold a class's marks, and a holiday must not take those.
  std::erase_if(unused, [&](LessonId lesson) { return Classes(sqlite_).tie_of(lesson).has_value(); });
  sqlite_.transaction([&] {
    for (const LessonId lesson : unused) discard(lesson);
  });
  return unused;
}

bool PastLessons::sweep() {
  const std::vector<LessonId> discarded = with_standing("discarded");
  for (const LessonId lesson : discarded) try {
      erase_some_of(lesson);
      return true;
    } catch (const Damage&) {
      if (lesson == discarded.back()) throw;  // It holds up no other.
    }
  return false;
}

void PastLessons::erase_some_of(LessonId lesson) {
  sqlite_.transaction([&] {
    sqlite_.run("DELETE FROM chunks WHERE rowid IN (SELECT rowid FROM chunks WHERE lesson = ? LIMIT ?)",
                lesson, rows_per_sweep);
    if (sqlite_.integer("SELECT changes()") < rows_per_sweep) {
      sqlite_.run("DELETE FROM lessons WHERE id = ?", lesson);
      wipe_later();
    }
    sqlite_.script("PRAGMA incremental_vacuum");
  });
}

void PastLessons::wipe_later() {
  sqlite_.wipe_later("lessons");
  for (const Part* part :
       {&parts::class_state, &parts::plan, &parts::data_tables, &parts::seats, &parts::saves, &parts::damage})
    sqlite_.wipe_later(part->table);
}

}  // namespace ropelab
