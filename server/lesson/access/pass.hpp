// A pass stands for a teacher's key for a while, so that links and browsers need not hold the key itself.
// It is signed with the key and stored nowhere, so it also ends when the key is revoked or changed.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace ropelab {

struct Pass {
  static constexpr std::chrono::hours link_life{12};
  static constexpr std::chrono::days tab_life{30};

  static Pass for_link(std::chrono::sys_seconds now) { return {now, link_life}; }
  static Pass for_tab(std::chrono::sys_seconds now) { return {now, tab_life}; }
  // Nothing unless it was signed with that key.
  static std::optional<Pass> read(std::string_view text, std::string_view key);

  std::string signed_with(std::string_view key) const;
  bool is_good_at(std::chrono::sys_seconds now) const;

  std::chrono::sys_seconds given;
  std::chrono::hours life;
};

}  // namespace ropelab
