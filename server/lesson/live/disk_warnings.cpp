#include "server/lesson/live/disk_warnings.hpp"

#include <boost/algorithm/string/join.hpp>

#include "say/damage.hpp"
#include "say/saving.hpp"

namespace ropelab {
namespace {

constexpr std::size_t most_damage_told = 4;

Phrase damage_warning(std::vector<std::string> damage) {
  const std::size_t untold = damage.size() - std::min(damage.size(), most_damage_told);
  damage.resize(damage.size() - untold);
  return say::lesson_damaged(boost::join(damage, "; "), untold);
}

}  // namespace

void DiskWarnings::note_write(const Written& written) {
  note_quota(written.recorded);
  note_failure(written.failure);
}

void DiskWarnings::note_quota(Recorded recorded) {
  if (recorded == Recorded::nothing_new || over_quota_ == (recorded == Recorded::over_quota)) return;
  over_quota_ = !over_quota_;
  viewers_.notify_teachers(over_quota_ ? say::recording_stopped() : say::recording_resumed());
}

void DiskWarnings::note_failure(const std::optional<Phrase>& failure) {
  if (failure.has_value() == save_warning_.has_value()) return;
  save_warning_ = failure ? std::optional(say::saving_fails(*failure)) : std::nullopt;
  viewers_.notify_teachers(save_warning_.value_or(say::saving_works()));
}

void DiskWarnings::tell_newcomer(Peer& teacher) const {
  if (!damage_.empty()) teacher.notify(damage_warning(damage_));
  if (over_quota_) teacher.notify(say::recording_stopped());
  if (save_warning_) teacher.notify(*save_warning_);
}

}  // namespace ropelab
