#include "storage/past_lessons.hpp"

namespace ropelab {
namespace {

constexpr int rows_per_sweep = 32;

}  // namespace

std::optional<LessonHeading> PastLessons::heading(LessonId lesson) {
  auto row = sqlite_.query(
      "SELECT code, teacher, title, opened_unix_seconds, ended FROM lessons WHERE id = ?", lesson);
  if (!row.next()) return std::nullopt;
  return LessonHeading{lesson,       row.bytes(0),   row.integer(1),
                       row.bytes(2), row.integer(3), row.integer(4) != 0};
}

std::optional<LessonId> PastLessons::find(TeacherId teacher, const std::string& code) {
  auto row = sqlite_.query(R"(SELECT id FROM lessons WHERE teacher = ?1 AND standing = 'kept'
                              AND (code = ?2 OR id IN (SELECT lesson FROM old_codes WHERE code = ?2)))",
                           teacher, code);
  return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

bool PastLessons::is_kept(LessonId lesson) {
  return sqlite_.query("SELECT 1 FROM lessons WHERE id = ? AND standing = 'kept'", lesson).next();
}

std::vector<LessonHeading> PastLessons::list(TeacherId teacher, std::size_t most, const Filter& wanted) {
  std::vector<LessonHeading> found;
  auto row = sqlite_.query(R"(SELECT id, iif(?2, title || char(10) || code || char(10) || coalesce((
                                SELECT group_concat(name, char(10)) FROM saves WHERE lesson = lessons.id), ''), '')
                              FROM lessons WHERE teacher = ?1 AND standing = 'kept'
                              ORDER BY opened_unix_seconds DESC, id DESC)",
                           teacher, wanted != nullptr);
  while (found.size() < most && row.next()) {
    if (wanted && !wanted(row.bytes(1))) continue;
    if (auto listed = heading(row.integer(0))) found.push_back(std::move(*listed));
  }
  return found;
}

void PastLessons::rename(LessonId lesson, const std::string& title) {
  sqlite_.run("UPDATE lessons SET title = ?, used_unix_seconds = unixepoch() WHERE id = ?", title, lesson);
}

void PastLessons::hold_back(LessonId lesson) {
  sqlite_.run("UPDATE lessons SET standing = 'arriving' WHERE id = ?", lesson);
}

void PastLessons::keep(LessonId lesson) {
  sqlite_.run("UPDATE lessons SET standing = 'kept' WHERE id = ?", lesson);
}

void PastLessons::discard(LessonId lesson) {
  sqlite_.run("UPDATE lessons SET standing = 'discarded' WHERE id = ?", lesson);
}

void PastLessons::discard_arriving() {
  sqlite_.run("UPDATE lessons SET standing = 'discarded' WHERE standing = 'arriving'");
}

std::vector<LessonId> PastLessons::discard_unused(int days) {
  std::vector<LessonId> discarded;
  auto row = sqlite_.query(R"(UPDATE lessons SET standing = 'discarded'
                              WHERE standing = 'kept' AND used_unix_seconds < unixepoch() - 86400 * ? RETURNING id)",
                           days);
  while (row.next()) discarded.push_back(row.integer(0));
  return discarded;
}

bool PastLessons::sweep() {
  const LessonId lesson = sqlite_.integer("SELECT id FROM lessons WHERE standing = 'discarded'");
  if (lesson == 0) return false;
  sqlite_.transaction([&] {
    sqlite_.run("DELETE FROM chunks WHERE rowid IN (SELECT rowid FROM chunks WHERE lesson = ? LIMIT ?)",
                lesson, rows_per_sweep);
    if (sqlite_.integer("SELECT changes()") < rows_per_sweep)
      sqlite_.run("DELETE FROM lessons WHERE id = ?", lesson);
    sqlite_.script("PRAGMA incremental_vacuum");
  });
  return true;
}

}  // namespace ropelab
