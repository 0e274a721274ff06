#include "lessons/library.hpp"

#include <stdexcept>

#include "base/embedded_file.hpp"
#include "base/refusal.hpp"
#include "say/library.hpp"
#include "scene/plan_file.hpp"

namespace ropelab {

std::span<const EmbeddedFile> lesson_files();
std::span<const EmbeddedFile> puzzle_files();

namespace {

std::vector<LibraryPlan> read_plans(std::span<const EmbeddedFile> files) {
  std::vector<LibraryPlan> plans;
  for (const EmbeddedFile& file : files) {
    const std::string_view stem = file.name.substr(0, file.name.rfind('.'));
    try {
      plans.push_back({std::string(stem.substr(stem.find('-') + 1)), parse_plan(file.bytes)});
    } catch (const Refusal& refusal) {
      throw std::logic_error("the library's " + std::string(file.name) + ": " + refusal.what());
    }
  }
  return plans;
}

proto::Plan all_in_one(const std::vector<LibraryPlan>& puzzles) {
  proto::Plan plan;
  plan.set_version(plan_version);
  plan.set_title("All the rope puzzles");
  plan.set_topic(puzzles.front().plan.topic());
  plan.set_summary("Wind and pull until the marked cogwheels turn. Each group goes on at its own pace.");
  plan.set_sheet(
      "Aims: predict which way a wheel turns from a winding, a mesh or a belt, and plan before acting.\n\n"
      "Timing: 5 minutes to join and do the first puzzle together, 35 to work, and 5 for groups to show "
      "a solution. Few groups finish all of them in one lesson. The overview shows who has solved what, and "
      "each step's notes give the solution. Students can ask for hints.\n\n"
      "Pitfalls: a rope grips a hub only after a full turn. The marked cogwheels must turn together, "
      "in one go, so a long pull or steady circling counts and a jerk does not. A cut cannot be mended, but "
      "Reset starts the puzzle again and fills the reel. Only the last puzzle needs two people.");
  plan.set_self_paced(true);
  for (const LibraryPlan& puzzle : puzzles) plan.mutable_steps()->MergeFrom(puzzle.plan.steps());
  return plan;
}

std::vector<LibraryPlan> read_library() {
  std::vector<LibraryPlan> plans = read_plans(lesson_files());
  const std::vector<LibraryPlan> puzzles = read_plans(puzzle_files());
  plans.push_back({"puzzles", all_in_one(puzzles)});
  plans.insert(plans.end(), puzzles.begin(), puzzles.end());
  return plans;
}

}  // namespace

const std::vector<LibraryPlan>& library() {
  static const std::vector<LibraryPlan> plans = read_library();
  return plans;
}

const proto::Plan& library_plan(std::string_view name) {
  std::string names;
  for (const LibraryPlan& entry : library()) {
    if (entry.name == name) return entry.plan;
    names += (names.empty() ? "" : ", ") + entry.name;
  }
  throw Refusal(say::no_library_plan(name, names));
}

}  // namespace ropelab
