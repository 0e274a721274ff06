#include "server/lesson/access/code_tries.hpp"

namespace ropelab {
namespace {

constexpr std::size_t remembered_allowances = 10'000;

}  // namespace

void CodeTries::wait(const std::string& door, const std::string& address, const std::shared_ptr<Job>& go,
                     Time now) {
  {
    const std::lock_guard lock(mutex_);
    auto line = std::ranges::find_if(
        lines_, [&](const Line& each) { return each.door == door && each.address == address; });
    if (line == lines_.end()) line = lines_.insert(line, {door, address});
    std::erase_if(line->waiting, [](const auto& each) { return each.expired(); });
    line->waiting.push_back(go);
  }
  let_through(now);
}

void CodeTries::let_through(Time now) {
  const std::lock_guard lock(mutex_);
  for (auto next = lines_.begin(); next != lines_.end();) {
    const auto line = next++;
    std::shared_ptr<Job> go;
    while (!line->waiting.empty() && !(go = line->waiting.front().lock())) line->waiting.pop_front();
    if (go && !take_turn(*line, now)) continue;
    if (go) {
      (*go)();
      line->waiting.pop_front();
    }
    if (line->waiting.empty()) {
      lines_.erase(line);
      continue;
    }
    lines_.splice(lines_.end(), lines_, line);
    if (next == lines_.end()) next = line;
  }
}

bool CodeTries::take_turn(const Line& line, Time now) {
  for (auto* known : {&doors_, &addresses_}) {
    if (known->size() >= remembered_allowances) known->clear();
  }
  Allowance& door = doors_.try_emplace(line.door, at_door_at_once, at_door_per_second).first->second;
  Allowance& address =
      addresses_.try_emplace(line.address, from_address_at_once, from_address_per_second).first->second;
  return door.left(now) >= 1 && address.take(now) && door.take(now);
}

}  // namespace ropelab
