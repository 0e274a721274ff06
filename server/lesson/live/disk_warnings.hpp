#pragma once

#include "server/lesson/live/commits.hpp"
#include "server/lesson/news/viewers.hpp"

namespace ropelab {

// Tells a lesson's teachers that the disk has damaged it, cannot save it, or has no room for its recordings.
class DiskWarnings {
 public:
  DiskWarnings(const Viewers& viewers, std::vector<std::string> damage)
      : viewers_(viewers), damage_(std::move(damage)) {}

  void note_write(const Written& written);
  void tell_newcomer(Peer& teacher) const;

 private:
  void note_quota(Recorded recorded);
  void note_failure(const std::optional<Phrase>& failure);

  const Viewers& viewers_;
  std::vector<std::string> damage_;
  bool over_quota_ = false;
  std::optional<Phrase> save_warning_;
};

}  // namespace ropelab
