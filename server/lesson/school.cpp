#include "server/lesson/school.hpp"

#include "base/limits.hpp"
#include "server/lesson/names.hpp"

namespace ropelab {
namespace {

constexpr double guesses_forgiven_per_second = 0.2;
constexpr std::size_t remembered_addresses = 10'000;
constexpr std::chrono::milliseconds look_interval{500};
constexpr std::chrono::minutes tidying_interval{1};

}  // namespace

School::School(Store& store, std::vector<TeacherRecord> teachers, std::string class_url, char node)
    : store_(store),
      teachers_(std::move(teachers)),
      class_url_(std::move(class_url)),
      code_start_(node ? 1 : 0, node) {}

void School::tick(Time now) {
  const std::lock_guard lock(mutex_);
  if (now < next_look_) return;
  next_look_ = now + look_interval;
  const bool tidying = now >= next_tidying_;
  if (tidying) next_tidying_ = now + tidying_interval;
  store_.submit([this, now, tidying, today = date()](Database& database) {
    if (tidying) {
      database.reserve().top_up();
      store_.sweep();
    }
    archivist_.clear_out(database, now, today);
    metrics_.free_bytes = static_cast<std::int64_t>(database.reserve().free_bytes());
    metrics_.reserve_bytes = static_cast<std::int64_t>(database.reserve().bytes());
  });
}

std::optional<School::KeyHolder> School::holder_of(std::string_view key_or_pass) {
  const std::string prefix = key_prefix(code_start_[0]);
  const std::string_view bare = key_or_pass.substr(key_or_pass.starts_with(prefix) ? prefix.size() : 0);
  const std::chrono::sys_seconds now = date();
  const std::lock_guard lock(mutex_);
  for (const TeacherRecord& teacher : teachers_) {
    const std::optional<Pass> pass = Pass::read(bare, teacher.key);
    const bool same = same_secret(teacher.key, key_or_pass) || same_secret(teacher.key, bare);
    if (teacher.key.empty() || !(same || pass)) continue;
    const Pass next = pass && pass->life == Pass::tab_life ? *pass : Pass::for_tab(now);
    return KeyHolder{teacher.id, pass && !pass->is_good_at(now), prefix + next.signed_with(teacher.key)};
  }
  return std::nullopt;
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
