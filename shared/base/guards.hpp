// Where the engine leaves the laws of mechanics, to survive what a hand or a hostile scene can do.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

namespace ropelab {

enum class Guard : std::uint8_t {
  mend,      // Parts that overlap, or a rope or hook that is stretched, are moved to fit.
  haste,     // A mechanism has used up its sub-steps, and finishes the step in one, with no bounce.
  audit,     // The solver did not finish. Its best answer is slowed until it has made no energy.
  stall,     // No sub-step fits, so a mechanism stays where it is and loses half its speed.
  dart,      // A pulley moves faster than its rope can follow, so its mechanism loses the rest of the step.
  collapse,  // A chain of impacts that would not end is finished with no bounce.
  crush,     // So many bodies are inside each other that some pairs are left to pass through.
  whip,      // A slack rope's shape is laid on its route again.
};

inline constexpr std::array<std::string_view, 8> guard_names{"mend", "haste",    "audit", "stall",
                                                             "dart", "collapse", "crush", "whip"};

// How often each has fired, in all the program's worlds.
inline std::array<std::atomic<std::uint64_t>, guard_names.size()> guard_counts;

inline void fire(Guard guard) { ++guard_counts.at(static_cast<std::size_t>(guard)); }

}  // namespace ropelab
