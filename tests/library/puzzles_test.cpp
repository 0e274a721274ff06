// Every puzzle has a solution, none solves itself, and each suits a finger on a phone.
#include <fstream>

#include "puzzle.hpp"

namespace ropelab {
namespace {

// The moves of each line that begins with this puzzle and this outcome.
std::vector<std::string> tries_that(const std::string& puzzle, const std::string& outcome) {
  const std::string head = puzzle + " " + outcome + ":";
  std::ifstream file(ROPELAB_TESTS_DIR "/library/puzzle_tries.txt");
  std::vector<std::string> tries;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(head)) tries.push_back(line.substr(head.size()));
  }
  if (tries.empty()) throw std::invalid_argument("puzzle_tries.txt has no line " + head);
  return tries;
}

class EachPuzzle : public PuzzleGroup {
 protected:
  static std::string solution() { return tries_that(GetParam(), "solves").front(); }
};

TEST_P(EachPuzzle, IsSolvedWithinParUntilTheNextReset) {
  play(solution());
  EXPECT_TRUE(solved());
  const proto::Score& par = step().scene().par();
  EXPECT_EQ(attempt().score().cuts(), par.cuts());
  // A finger wanders more than a script, but a par should still ask for some care.
  EXPECT_GE(par.rope(), 1.25 * attempt().score().rope());
  EXPECT_LE(par.rope(), 1.6 * attempt().score().rope() + 1);
  reset();
  EXPECT_FALSE(solved());
}

TEST_P(EachPuzzle, IsSolvedThoughPointersArriveOnlyFiveTimesASecond) {
  manner.frames_per_pointer = 6;
  play(solution());
  EXPECT_TRUE(solved());
}

TEST_P(EachPuzzle, IsSolvedByAQuickFingerInWideCircles) {
  manner = {.speed = 1.2, .circle = 0.2};
  play(solution());
  EXPECT_TRUE(solved());
}

TEST_P(EachPuzzle, IsNotSolvedByTheObviousWrongTries) {
  for (const std::string& moves : tries_that(GetParam(), "fails")) {
    play(moves + ", wait 1");
    EXPECT_FALSE(solved()) << moves;
    reset();
  }
}

TEST_P(EachPuzzle, IsNotSolvedByWaitingOrBySimplyPulling) {
  pass(20s);
  EXPECT_FALSE(solved());
  manner.speed = 1;
  for (const proto::Piece& rope : step().scene().equipment()) {
    if (!rope.has_rope() || rope.rope().loop()) continue;
    for (const char* corner : {"-0.65 0.05", "0.65 0.05", "0 1.48"}) {
      reset();
      play(text("take ", rope.id(), " b, pull ", corner));
      EXPECT_FALSE(solved()) << rope.id() << " pulled to " << corner;
    }
  }
}

std::vector<std::string> puzzle_names() {
  std::vector<std::string> names;
  for (const LibraryPlan& entry : library()) {
    if (!entry.plan.self_paced() && !entry.plan.steps(0).scene().goals().empty()) names.push_back(entry.name);
  }
  return names;
}

std::string test_name_of_puzzle(const testing::TestParamInfo<std::string>& puzzle) {
  std::string name = puzzle.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, EachPuzzle, testing::ValuesIn(puzzle_names()), test_name_of_puzzle);

// What a fitted view gives to a scene's sight on a screen of 390 x 844, in pixels.
constexpr Point phone_view(360, 390);
constexpr double finger_pixels = 44;

Point point_of(const proto::Vec& place) { return {place.x(), place.y()}; }

TEST(Puzzles, FitAPhoneWithHubsAsWideAsAFinger) {
  for (const proto::Step& step : library_plan("puzzles").steps()) {
    const proto::Area& sight = step.scene().sight();
    const Point size = point_of(sight.to()) - point_of(sight.from());
    const double scale = std::min(phone_view.real() / size.real(), phone_view.imag() / size.imag());
    // Of the wheels on one axle, a rope meets the widest hub. Planets are not for winding.
    std::map<std::pair<double, double>, double> hubs;
    for (const proto::Piece& piece : step.scene().equipment()) {
      const proto::Cogwheel& cog = piece.cogwheel();
      const double radius = cog.teeth() * cog.module() / 2;
      for (const Point corner : {Point(-radius, -radius), Point(radius, radius)}) {
        EXPECT_TRUE(within(sight, point_of(piece.at()) + corner)) << step.title() << ": " << piece.id();
      }
      if (!piece.has_cogwheel() || cog.internal() || cog.movable()) continue;
      double& widest = hubs[{piece.at().x(), piece.at().y()}];
      widest = std::max(widest, 2 * cog.hub_radius());
    }
    EXPECT_FALSE(hubs.empty()) << step.title();
    for (const auto& [axle, width] : hubs) EXPECT_GE(width * scale, finger_pixels) << step.title();
  }
}

TEST(Puzzles, GiveHintsNameTheirPartsAndWorkAMachine) {
  for (const proto::Step& step : library_plan("puzzles").steps()) {
    SCOPED_TRACE(step.title());
    EXPECT_TRUE(step.hints_size() == 2 || step.hints_size() == 3);
    for (const proto::Piece& piece : step.scene().equipment()) EXPECT_NE(piece.name(), "") << piece.id();
    EXPECT_TRUE(std::ranges::any_of(step.scene().goals(), &proto::Goal::works));
  }
}

TEST(Puzzles, AreAlsoOneSelfPacedPlanWithOnlyRopesAndTheKnife) {
  const proto::Plan& all = library_plan("puzzles");
  EXPECT_TRUE(all.self_paced());
  ASSERT_EQ(all.steps_size(), puzzle_names().size());
  for (int index = 0; const proto::Step& step : all.steps()) {
    EXPECT_EQ(step.title(), library_plan(puzzle_names()[index++]).title());
    for (int tool = 1; tool <= proto::Rules::Tool_MAX; ++tool) {
      EXPECT_EQ(std::ranges::count(step.scene().rules().withheld(), tool) == 0,
                tool == proto::Rules::PULL_ROPES || tool == proto::Rules::KNIFE);
    }
  }
}

}  // namespace
}  // namespace ropelab
