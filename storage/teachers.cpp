#include "storage/teachers.hpp"

#include <algorithm>

#include "say/damage.hpp"

namespace ropelab {

// A damaged key may be one that was revoked.
std::vector<TeacherRecord> Teachers::all() {
  std::vector<TeacherRecord> found;
  for (auto row = sqlite_.query("SELECT * FROM teachers ORDER BY id"); row.next();)
    found.push_back({row.integer(0), row.sound() && row.integer(3) == 0 ? row.bytes(1) : "", row.bytes(2)});
  return found;
}

void Teachers::put(const TeacherRecord& teacher) {
  sqlite_.run(R"(INSERT INTO teachers VALUES (?1, ?2, ?3, 0, checksum(?1, ?2, ?3, 0))
                 ON CONFLICT (id) DO UPDATE SET key = ?2, name = ?3, revoked = 0, checksum = excluded.checksum)",
              teacher.id, teacher.key, teacher.name);
}

TeacherRecord Teachers::give_key(const std::string& name, const std::string& key) {
  TeacherRecord teacher{.key = key, .name = name};
  sqlite_.transaction([&] {
    const auto known = all();
    const auto same = std::ranges::find(known, name, &TeacherRecord::name);
    teacher.id = same != known.end() ? same->id : known.empty() ? first_teacher : known.back().id + 1;
    put(teacher);
  });
  return teacher;
}

void Teachers::revoke(TeacherId teacher) {
  sqlite_.run("UPDATE teachers SET revoked = 1, checksum = checksum(id, key, name, 1) WHERE id = ?", teacher);
}

std::vector<PlanRecord> Teachers::summaries(TeacherId teacher) {
  std::vector<PlanRecord> found;
  auto row = sqlite_.query("SELECT id FROM own_plans WHERE teacher = ? ORDER BY id DESC", teacher);
  while (row.next()) try {
      found.push_back({row.integer(0), column_of_plan(teacher, row.integer(0), 2).value_or("")});
    } catch (const Damage&) {
      found.push_back({.id = row.integer(0), .damaged = true});
    }
  return found;
}

std::optional<std::string> Teachers::plan(TeacherId teacher, std::int64_t id) {
  return column_of_plan(teacher, id, 3);
}

std::optional<std::string> Teachers::column_of_plan(TeacherId teacher, std::int64_t id, int column) {
  auto row = sqlite_.query("SELECT * FROM own_plans WHERE teacher = ? AND id = ?", teacher, id);
  if (!row.next()) return std::nullopt;
  if (!row.sound()) throw Damage(say::own_plan_damaged());
  return row.bytes(column);
}

std::optional<std::int64_t> Teachers::put_plan(TeacherId teacher, const PlanRecord& plan) {
  std::optional<std::int64_t> id = plan.id;
  sqlite_.transaction([&] {
    if (plan.id == 0) {
      sqlite_.run("INSERT INTO own_plans VALUES (NULL, ?, x'', x'', 0)", teacher);
      id = sqlite_.integer("SELECT last_insert_rowid()");
    }
    sqlite_.run(R"(UPDATE own_plans SET summary = ?3, plan = ?4, checksum = checksum(?1, ?2, ?3, ?4)
                   WHERE id = ?1 AND teacher = ?2)",
                *id, teacher, Blob{plan.summary}, Blob{plan.plan});
    if (sqlite_.integer("SELECT changes()") == 0) id.reset();
  });
  return id;
}

bool Teachers::delete_plan(TeacherId teacher, std::int64_t id) {
  bool found = false;
  sqlite_.transaction([&] {
    sqlite_.run("DELETE FROM own_plans WHERE teacher = ? AND id = ?", teacher, id);
    found = sqlite_.integer("SELECT changes()") > 0;
    sqlite_.script("PRAGMA incremental_vacuum");
  });
  if (found) sqlite_.wipe_later("own_plans");
  return found;
}

}  // namespace ropelab
