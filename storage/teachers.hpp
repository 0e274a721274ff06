#pragma once

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

inline constexpr TeacherId first_teacher = 1;

// The teachers of a database, their keys and their own plans.
class Teachers {
 public:
  explicit Teachers(Sqlite& sqlite) : sqlite_(sqlite) {}

  std::vector<TeacherRecord> all();  // Oldest first.
  void put(const TeacherRecord& teacher);
  TeacherRecord give_key(const std::string& name, const std::string& key);  // A new name is added.
  void revoke(TeacherId teacher);  // Their lessons and plans stay, for a new key.

  std::vector<PlanRecord> summaries(TeacherId teacher);                 // Newest first, without the plans.
  std::optional<std::string> plan(TeacherId teacher, std::int64_t id);  // Throws Damage.
  // With id 0 it is added. Returns its id, or nothing if the teacher has no plan with that id.
  std::optional<std::int64_t> put_plan(TeacherId teacher, const PlanRecord& plan);
  bool delete_plan(TeacherId teacher, std::int64_t id);

 private:
  std::optional<std::string> column_of_plan(TeacherId teacher, std::int64_t id, int column);

  Sqlite& sqlite_;
};

}  // namespace ropelab
