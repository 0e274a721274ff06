#include "server/lesson/access/copy_places.hpp"

#include <set>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/sharing.hpp"

namespace ropelab {

CopyPlaces::Id CopyPlaces::take(Claim claim, Time now) {
  const std::lock_guard lock(mutex_);
  std::set<Id> giving_way;  // None does unless every limit can be met.
  const auto make_room = [&](std::size_t limit, Phrase (*why)(Filling), const auto& counts) {
    std::multimap<Time, Id> counted;
    for (const auto& [id, other] : claims_) {
      if (counts(other) && !giving_way.contains(id)) counted.emplace(other.spare_from, id);
    }
    if (counted.size() < limit) return;
    if (counted.begin()->first > now) throw Refusal(why(limit));
    giving_way.insert(counted.begin()->second);
  };
  make_room(limits::copies_from_address, say::copies_from_address_used_up,
            [&](const Claim& other) { return other.address == claim.address; });
  make_room(limits::copies_of_link, say::copies_of_link_used_up,
            [&](const Claim& other) { return other.link == claim.link; });
  make_room(limits::copies, say::copies_used_up, [](const Claim&) { return true; });

  for (const Id id : giving_way) claims_.extract(id).mapped().close(id, say::copy_gave_way());
  claims_[++last_id_] = std::move(claim);
  return last_id_;
}

void CopyPlaces::set_spare_from(Id id, Time time) {
  const std::lock_guard lock(mutex_);
  if (const auto found = claims_.find(id); found != claims_.end()) found->second.spare_from = time;
}

void CopyPlaces::give_up(Id id) {
  const std::lock_guard lock(mutex_);
  claims_.erase(id);
}

void CopyPlaces::close_all_of(const std::string& link, const Phrase& why) {
  const std::lock_guard lock(mutex_);
  std::erase_if(claims_, [&](const auto& entry) {
    if (entry.second.link == link) entry.second.close(entry.first, why);
    return entry.second.link == link;
  });
}

}  // namespace ropelab
