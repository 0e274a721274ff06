#include "server/lesson/access/teacher_keys.hpp"

#include "server/lesson/access/pass.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {

TeacherKeys::TeacherKeys(std::vector<TeacherRecord> teachers, char node, const DateSource& date)
    : prefix_(key_prefix(node)), date_(date), teachers_(std::move(teachers)) {}

std::optional<TeacherKeys::Holder> TeacherKeys::holder_of(std::string_view key_or_pass) {
  const std::string_view bare = key_or_pass.substr(key_or_pass.starts_with(prefix_) ? prefix_.size() : 0);
  const std::chrono::sys_seconds now = date_();
  const std::lock_guard lock(mutex_);
  for (const TeacherRecord& teacher : teachers_) {
    const std::optional<Pass> pass = Pass::read(bare, teacher.key);
    const bool same = same_secret(teacher.key, key_or_pass) || same_secret(teacher.key, bare);
    if (teacher.key.empty() || !(same || pass)) continue;
    const Pass next = pass && pass->life == Pass::tab_life ? *pass : Pass::for_tab(now);
    return Holder{teacher.id, pass && !pass->is_good_at(now), prefix_ + next.signed_with(teacher.key)};
  }
  return std::nullopt;
}

std::string TeacherKeys::pass_for_link(const std::string& key) const {
  return prefix_ + Pass::for_link(date_()).signed_with(key);
}

bool TeacherKeys::has_key(TeacherId teacher) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(teachers_, teacher, &TeacherRecord::id);
  return found != teachers_.end() && !found->key.empty();
}

void TeacherKeys::set_teachers(std::vector<TeacherRecord> teachers) {
  const std::lock_guard lock(mutex_);
  teachers_ = std::move(teachers);
}

}  // namespace ropelab
