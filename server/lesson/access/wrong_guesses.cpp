#include "server/lesson/access/wrong_guesses.hpp"

#include "base/limits.hpp"

namespace ropelab {
namespace {

constexpr double guesses_forgiven_per_second = 0.2;
constexpr std::size_t remembered_addresses = 10'000;

}  // namespace

void WrongGuesses::note(const std::string& address, Time now) {
  const std::lock_guard lock(mutex_);
  if (allowances_.size() >= remembered_addresses) allowances_.clear();
  allowances_.try_emplace(address, limits::wrong_guesses, guesses_forgiven_per_second)
      .first->second.take(now);
}

bool WrongGuesses::too_many_from(const std::string& address, Time now) {
  const std::lock_guard lock(mutex_);
  const auto found = allowances_.find(address);
  return found != allowances_.end() && found->second.left(now) < 1;
}

}  // namespace ropelab
