#include "server/lesson/school.hpp"

#include "base/limits.hpp"
#include "server/lesson/names.hpp"

namespace ropelab {
namespace {

constexpr double guesses_forgiven_per_second = 0.2;
constexpr std::size_t remembered_addresses = 10'000;

}  // namespace

School::School(Store& store, std::vector<TeacherRecord> teachers, std::string class_url, char node)
    : store_(store),
      teachers_(std::move(teachers)),
      class_url_(std::move(class_url)),
      code_start_(node ? 1 : 0, node) {}

std::optional<TeacherId> School::teacher_with(std::string_view key) {
  const std::lock_guard lock(mutex_);
  std::optional<TeacherId> found;
  for (const TeacherRecord& teacher : teachers_) {
    const bool same =
        same_secret(teacher.key, key) || same_secret(key_prefix(code_start_[0]) + teacher.key, key);
    if (same && !teacher.key.empty()) found = teacher.id;
  }
  return found;
}

void School::set_teachers(std::vector<TeacherRecord> teachers) {
  const std::lock_guard lock(mutex_);
  teachers_ = std::move(teachers);
}

void School::note_wrong_guess(const std::string& address, Time now) {
  const std::lock_guard lock(mutex_);
  if (guesses_.size() >= remembered_addresses) guesses_.clear();
  guesses_.try_emplace(address, limits::wrong_guesses, guesses_forgiven_per_second).first->second.take(now);
}

bool School::is_guessing(const std::string& address, Time now) {
  const std::lock_guard lock(mutex_);
  const auto found = guesses_.find(address);
  return found != guesses_.end() && found->second.left(now) < 1;
}

}  // namespace ropelab
