// The lessons and puzzles that come with the server: the files in plans/ and puzzles/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proto/plan.pb.h"

namespace ropelab {

struct LibraryPlan {
  std::string name;  // "atwood" for 230-atwood.json, whose number is its place in the course.
  proto::Plan plan;
};

// In the order in which to offer them: the lessons, "puzzles" (all of those in one plan), and each puzzle.
const std::vector<LibraryPlan>& library();

// Throws a Refusal that lists the names.
const proto::Plan& library_plan(std::string_view name);

}  // namespace ropelab
