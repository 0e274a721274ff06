#include "storage/links.hpp"

#include "say/sharing.hpp"
#include "storage/calendar.hpp"

namespace ropelab {
namespace {

LinkRecord link_in(const Statement& row) {
  return {row.integer(0), row.bytes(1), row.integer(2),      row.bytes(3),
          row.integer(4), row.bytes(5), row.integer(6) != 0, row.bytes(7)};
}

}  // namespace

std::vector<LinkRecord> Links::of_teacher(TeacherId teacher) {
  std::vector<LinkRecord> found;
  for (auto row = sqlite_.query("SELECT * FROM links WHERE teacher = ? ORDER BY id DESC", teacher);
       row.next();) {
    if (row.sound()) found.push_back(link_in(row));
  }
  return found;
}

std::optional<LinkRecord> Links::with_token(const std::string& token) {
  auto row = sqlite_.query("SELECT * FROM links WHERE token = ?", token);
  return row.next() && row.sound() ? std::optional(link_in(row)) : std::nullopt;
}

std::string Links::content(const LinkRecord& link) {
  auto row = sqlite_.query("SELECT * FROM link_contents WHERE link = ?", link.id);
  if (!row.next() || !row.sound()) throw Damage(say::what_a_link_shares());
  return row.bytes(1);
}

void Links::put(LinkRecord& link, const std::string& content) {
  sqlite_.transaction([&] {
    if (link.id == 0) {
      sqlite_.run("INSERT INTO links VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)", link.token, link.teacher,
                  link.title, link.made_unix_seconds, link.source, link.is_plan, link.digest);
      link.id = sqlite_.integer("SELECT last_insert_rowid()");
      sqlite_.run(R"(UPDATE links SET checksum = checksum(
                       id, token, teacher, title, made_unix_seconds, source, is_plan, digest) WHERE id = ?)",
                  link.id);
    }
    sqlite_.run("INSERT OR REPLACE INTO link_contents VALUES (?1, ?2, checksum(?1, ?2))", link.id,
                Blob{content});
  });
}

void Links::erase(std::int64_t id) {
  sqlite_.transaction([&] {
    sqlite_.run("DELETE FROM links WHERE id = ?", id);
    sqlite_.script("PRAGMA incremental_vacuum");
  });
  wipe_later();
}

void Links::wipe_later() {
  sqlite_.wipe_later("links");
  sqlite_.wipe_later("link_contents");
}

std::vector<std::string> Links::plans_of_homework(TeacherId teacher, std::chrono::seconds within) {
  std::vector<std::string> found;
  auto row = sqlite_.query(R"(SELECT * FROM lesson_plans WHERE lesson IN (
                                SELECT id FROM lessons JOIN class_lessons ON lesson = id
                                WHERE teacher = ? AND homework AND NOT ended AND standing = 'kept'
                                  AND used_unix_seconds >= ?))",
                           teacher, Calendar(sqlite_).earliest() - within.count());
  while (row.next()) {
    if (row.sound()) found.push_back(row.bytes(1));
  }
  return found;
}

}  // namespace ropelab
