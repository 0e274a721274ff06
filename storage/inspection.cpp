#include "storage/inspection.hpp"

#include "say/classes.hpp"
#include "say/damage.hpp"
#include "say/sharing.hpp"
#include "storage/classes.hpp"
#include "storage/links.hpp"
#include "storage/past_lessons.hpp"

namespace ropelab {
namespace {

constexpr int first_format_with_checksums = 2;

struct List {
  std::string table;
  Phrase (*words)();
  void (*mend)(Sqlite&, std::int64_t first_column) = nullptr;
  int first_format = first_format_with_checksums;
};

const auto lists = std::to_array<List>({
    {"teachers", say::teachers_keys},
    {"own_plans", say::teachers_own_plans,
     [](Sqlite& sqlite, std::int64_t id) {
       // It stays damaged, but somebody is shown it.
       sqlite.run(R"(UPDATE own_plans SET teacher = (SELECT min(id) FROM teachers), checksum = -1
                     WHERE id = ? AND teacher NOT IN (SELECT id FROM teachers))",
                  id);
     }},
    {"lessons", say::lesson_list, [](Sqlite& sqlite, std::int64_t id) { PastLessons(sqlite).heading(id); }},
    {"old_codes", say::old_code_list,
     [](Sqlite& sqlite, std::int64_t) {
       sqlite.run("DELETE FROM old_codes WHERE checksum IS NOT checksum(code, lesson)");
     }},
    {"calendar", say::day_count},
    {"classes", say::list_of_classes, [](Sqlite& sqlite, ClassId id) { Classes(sqlite).read(id); }, 3},
    {"students", say::lists_of_students,
     [](Sqlite& sqlite, ClassId id) {
       if (!Classes(sqlite).read(id)) sqlite.run("DELETE FROM students WHERE class = ?", id);
     },
     3},
    {"class_lessons", say::lists_of_class_lessons,
     [](Sqlite& sqlite, LessonId lesson) { Classes(sqlite).tie_of(lesson); }, 3},
    {"links", say::list_of_links, [](Sqlite& sqlite, std::int64_t id) { Links(sqlite).erase(id); }, 3},
    {"link_contents", say::what_a_link_shares,
     [](Sqlite& sqlite, std::int64_t id) { sqlite.run("DELETE FROM link_contents WHERE link = ?", id); }, 3},
});

// Each is given by its first column, which is its id or its lesson.
std::set<std::int64_t> damaged_rows(Sqlite& sqlite, const std::string& table) {
  std::set<std::int64_t> found;
  for (auto row = sqlite.query("SELECT * FROM " + table); row.next();) {
    if (!row.sound()) found.insert(row.integer(0));
  }
  return found;
}

bool was_sound(Sqlite& sqlite, const List& list) try {
  if (!sqlite.is_intact(list.table)) sqlite.script("REINDEX " + list.table);
  const std::set<std::int64_t> damaged = damaged_rows(sqlite, list.table);
  for (const std::int64_t row : damaged) {
    if (list.mend) list.mend(sqlite, row);
  }
  return damaged.empty() && sqlite.is_intact(list.table);
} catch (const DiskFailure&) {
  throw;
} catch (const StorageError&) {
  return false;
}

// It is made anew if it is damaged, and for the lessons of format 1, which had none.
void complete_inventory(Sqlite& sqlite) {
  if (!sqlite.is_intact("inventory") || !damaged_rows(sqlite, "inventory").empty())
    sqlite.run("DELETE FROM inventory");
  sqlite.transaction([&] {
    auto row = sqlite.query("SELECT id FROM lessons WHERE id NOT IN (SELECT lesson FROM inventory)");
    while (row.next()) {
      for (const Part* part : parts::all) LessonParts(sqlite, row.integer(0)).recount(*part);
    }
  });
}

Phrase name_of_lesson(Sqlite& sqlite, LessonId lesson) {
  auto row = sqlite.query("SELECT code FROM lessons WHERE id = ?", lesson);
  return row.next() ? say::lesson_with_code(row.bytes(0)) : say::unknown_lesson();
}

}  // namespace

std::vector<Phrase> inspect_and_mend_lists(Sqlite& sqlite) {
  std::vector<Phrase> found;
  try {
    complete_inventory(sqlite);
  } catch (const DiskFailure&) {
    throw;
  } catch (const StorageError&) {
    found.push_back(say::lesson_sizes());
  }
  for (const List& list : lists) {
    if (!was_sound(sqlite, list)) found.push_back(list.words());
  }
  return found;
}

std::vector<std::string> inspect_everything(Sqlite& sqlite) {
  std::vector<std::string> found;
  if (!sqlite.integer("SELECT integrity_check = 'ok' FROM pragma_integrity_check"))
    found.push_back(say::pages_or_indexes().sentence);
  const std::int64_t format = sqlite.integer("PRAGMA user_version");
  if (format < first_format_with_checksums) return found;
  for (const List& list : lists) {
    if (format >= list.first_format && !damaged_rows(sqlite, list.table).empty())
      found.push_back(list.words().sentence);
  }
  for (const Part* part : parts::all) {
    for (const LessonId lesson : damaged_rows(sqlite, part->table))
      found.push_back(say::part_of_lesson(part->words, name_of_lesson(sqlite, lesson)).sentence);
  }
  return found;
}

}  // namespace ropelab
