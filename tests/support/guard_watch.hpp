#pragma once

#include <string_view>
#include <vector>

#include "base/guards.hpp"

namespace ropelab {

// Tells which guards have fired since it was made.
class GuardWatch {
 public:
  GuardWatch() { std::copy(guard_counts.begin(), guard_counts.end(), before_.begin()); }

  std::vector<std::string_view> fired() const {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < guard_names.size(); ++i) {
      if (guard_counts[i] > before_[i]) names.push_back(guard_names[i]);
    }
    return names;
  }

 private:
  std::array<std::uint64_t, guard_names.size()> before_{};
};

}  // namespace ropelab
