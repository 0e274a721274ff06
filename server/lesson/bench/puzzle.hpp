#pragma once

#include <optional>

#include "lessons/judge.hpp"
#include "proto/messages.pb.h"

namespace ropelab {

// In which run a bench's goals were met.
class Puzzle {
 public:
  bool solved_in(std::uint32_t run) const { return solved_run_ == run; }
  void mark_solved(std::uint32_t run) { solved_run_ = run; }
  bool judge(const proto::Frame& frame);  // True if this is the frame that solves it.

 private:
  Judge judge_;
  std::optional<std::uint32_t> judged_run_;
  std::optional<std::uint32_t> solved_run_;
};

}  // namespace ropelab
