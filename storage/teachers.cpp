#include "storage/teachers.hpp"

namespace ropelab {

std::vector<TeacherRecord> Teachers::all() {
  std::vector<TeacherRecord> found;
  auto row = sqlite_.query("SELECT id, iif(revoked, '', key), name FROM teachers ORDER BY id");
  while (row.next()) found.push_back({row.integer(0), row.bytes(1), row.bytes(2)});
  return found;
}

void Teachers::put(const TeacherRecord& teacher) {
  sqlite_.run(R"(INSERT INTO teachers (id, key, name) VALUES (?1, ?2, ?3)
                 ON CONFLICT (id) DO UPDATE SET key = ?2, revoked = 0)",
              teacher.id, teacher.key, teacher.name);
}

void Teachers::revoke(TeacherId teacher) {
  sqlite_.run("UPDATE teachers SET revoked = 1 WHERE id = ?", teacher);
}

std::vector<PlanRecord> Teachers::summaries(TeacherId teacher) {
  std::vector<PlanRecord> found;
  auto row = sqlite_.query("SELECT id, summary FROM own_plans WHERE teacher = ? ORDER BY id DESC", teacher);
  while (row.next()) found.push_back({row.integer(0), row.bytes(1)});
  return found;
}

std::optional<std::string> Teachers::plan(TeacherId teacher, std::int64_t id) {
  auto row = sqlite_.query("SELECT plan FROM own_plans WHERE teacher = ? AND id = ?", teacher, id);
  return row.next() ? std::optional(row.bytes(0)) : std::nullopt;
}

std::optional<std::int64_t> Teachers::put_plan(TeacherId teacher, const PlanRecord& plan) {
  if (plan.id == 0) {
    sqlite_.run("INSERT INTO own_plans VALUES (NULL, ?, ?, ?)", teacher, Blob{plan.summary}, Blob{plan.plan});
    return sqlite_.integer("SELECT last_insert_rowid()");
  }
  sqlite_.run("UPDATE own_plans SET summary = ?, plan = ? WHERE teacher = ? AND id = ?", Blob{plan.summary},
              Blob{plan.plan}, teacher, plan.id);
  return sqlite_.integer("SELECT changes()") > 0 ? std::optional(plan.id) : std::nullopt;
}

bool Teachers::delete_plan(TeacherId teacher, std::int64_t id) {
  sqlite_.run("DELETE FROM own_plans WHERE teacher = ? AND id = ?", teacher, id);
  return sqlite_.integer("SELECT changes()") > 0;
}

}  // namespace ropelab
