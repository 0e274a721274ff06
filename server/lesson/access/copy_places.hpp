#pragma once

#include <map>
#include <mutex>
#include <string>

#include "base/phrase.hpp"
#include "server/lesson/common/clock.hpp"

namespace ropelab {

// Counts the private copies of a whole server against their limits. Any thread may use it.
class CopyPlaces {
 public:
  using Id = std::uint64_t;
  struct Claim {
    std::string link;  // Its token.
    std::string address;
    std::function<void(Id, const Phrase& why)> close;  // It has lost its place. This must not call back.
    Time spare_from = Time::max();                     // A newcomer may then have the place.
  };

  Id take(Claim claim, Time now);  // Throws a Refusal that names the limit.
  void set_spare_from(Id id, Time time);
  void give_up(Id id);
  void close_all_of(const std::string& link, const Phrase& why);

 private:
  std::mutex mutex_;
  std::map<Id, Claim> claims_;
  Id last_id_ = 0;
};

}  // namespace ropelab
