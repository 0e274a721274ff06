#include "server/lesson/access/pass.hpp"

#include <sstream>

#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

// A clock may be set back a little. A pass from further ahead would last too long.
constexpr std::chrono::days clock_slack{1};

}  // namespace

std::optional<Pass> Pass::read(std::string_view text, std::string_view key) {
  std::istringstream words{std::string(text)};
  std::int64_t given = 0;
  std::int64_t hours = 0;
  char dash = 0;
  words.ignore(std::ssize(text), '-') >> given >> dash >> hours;
  const Pass pass{std::chrono::sys_seconds(std::chrono::seconds(given)), std::chrono::hours(hours)};
  return same_secret(pass.signed_with(key), text) ? std::optional(pass) : std::nullopt;
}

std::string Pass::signed_with(std::string_view key) const {
  const std::string terms =
      "pass-" + std::to_string(given.time_since_epoch().count()) + '-' + std::to_string(life.count()) + '-';
  // BLAKE2b cannot be extended, so a digest that starts with a secret is a MAC.
  return terms + digest(digest(key) + terms);
}

bool Pass::is_good_at(std::chrono::sys_seconds now) const {
  return given - clock_slack <= now && now < given + life;
}

}  // namespace ropelab
