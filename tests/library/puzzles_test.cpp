// Every puzzle has a solution, and none solves itself.
#include "lessons/library.hpp"
#include "puzzle.hpp"

namespace ropelab {
namespace {

void solve_with_two_people(PuzzleGroup& p) {
  // Each rope is shorter than the way from one side's wheels to the other's.
  for (const char* rope : {"left_rope", "right_rope"}) {
    EXPECT_LT(p.piece(rope).rope().length(), std::abs(p.at("right") - p.at("left")));
  }
  p.take(p.first, "left_rope", end_b);
  p.wind(p.first, {{"left", CCW}}, {0, 0.6});
  p.take(p.second, "right_rope", end_a);
  p.wind(p.second, {{"right", CCW}}, {0, 0.6});
  p.pull(p.first, {-0.52, 0.5});
  p.pull(p.second, {0.52, 0.5});
  EXPECT_FALSE(p.solved()) << "taking turns is not enough";
  p.first.path = {{0.1, 0.6}};
  p.second.path = {{-0.1, 0.6}};
  p.follow_paths();
}

// As each puzzle's notes give them.
Scripts solutions() {
  Scripts scripts = {
      {"first-turn",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {{"wheel", CW}}, {1, 0.7});
       }},
      {"neighbours",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {{"left", CCW}}, {-1.3, 0.7});
       }},
      {"tied-up",
       [](PuzzleGroup& p) {
         p.cut({-1, 0.3}, {-1, 0.8});
         p.cut({1, 0.3}, {1, 0.8});
         p.take(p.first, "rope_2", end_a);
         p.pull(p.first, {-1.6, 0.6});
       }},
      {"two-at-once",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_a, {{"left", CW}, {"right", CW}}, {1.2, 0.6});
       }},
      {"figure-of-eight",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {{"left", CCW}, {"right", CW}}, {1.1, 0.2});
       }},
      {"jam",
       [](PuzzleGroup& p) {
         p.cut({0, 0.4}, {0, 0.7});
         p.take(p.first, "rope", {-0.3, 0.3});
         p.pull(p.first, {-1.3, 0.6});
       }},
      {"too-short",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {{"inner_left", CCW}, {"inner_right", CW}}, {1.1, 0.15});
       }},
      {"belts-at-work",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {{"inner_left", CCW}, {"inner_right", CCW}}, {1.1, 0.15});
       }},
      {"one-belt-too-many",
       [](PuzzleGroup& p) {
         p.cut({-0.2, 0.2}, {-0.2, 0.42});
         p.wind_and_pull(end_b, {{"left", CW}}, {0.3, 0.2});
       }},
      {"against-the-clock",
       [](PuzzleGroup& p) {
         p.take(p.first, "rope", end_b);
         p.wind(p.first, {{"wheel", CW}}, {1.5, 0.6});
         p.let_go(p.first);
         p.cut({-0.5, 0.8}, {-0.5, 1.05});
         p.wait(6);  // Time for a child to change tools.
         p.take(p.first, "rope", end_b);
         p.pull(p.first, {1.5, 0.6});
       }},
      {"two-people", solve_with_two_people},
      {"relay",
       [](PuzzleGroup& p) {
         p.take(p.first, "lower_rope", end_a);
         p.wind(p.first, {{"middle", CCW}, {"right", CW}}, {1.9, 0.6});
         p.let_go(p.first);
         p.take(p.first, "upper_rope", end_a);
         p.pull(p.first, {-1.7, 0.8});
         p.wind(p.first, {{"left", CW}, {"middle", CCW}}, {0, 0});
         p.let_go(p.first);
         p.take(p.first, "lower_rope", end_a);
         p.pull(p.first, {2.1, 0.6});
       }},
  };
  scripts.merge(machine_solutions());
  return scripts;
}

class EachPuzzle : public PuzzleGroup {};

TEST_P(EachPuzzle, IsSolvedByHandUntilTheNextReset) {
  reset();
  solutions().at(GetParam())(*this);
  wait(0.2);
  EXPECT_TRUE(solved());
  reset();
  EXPECT_FALSE(solved());
}

TEST_P(EachPuzzle, IsSolvedThoughPointersArriveOnlyFiveTimesASecond) {
  frames_per_pointer = 6;
  solutions().at(GetParam())(*this);
  wait(0.2);
  EXPECT_TRUE(solved());
}

TEST_P(EachPuzzle, IsNotSolvedByWaitingOrBySimplyPulling) {
  wait(20);
  EXPECT_FALSE(solved());
  for (const proto::Piece& rope : library_plan(GetParam()).steps(0).scene().equipment()) {
    if (!rope.has_rope()) continue;
    for (const double share : {0.0, 0.5, 1.0}) {
      for (const Point by : {Point(-1, 0.1), Point(0, 1), Point(1, -0.1)}) {
        reset();
        const auto route = piece(rope.id()).rope().route();
        const Point a(route.begin()->x(), route.begin()->y());
        const Point b(route.rbegin()->x(), route.rbegin()->y());
        take(first, rope.id(), a + share * (b - a));
        pull(first, first.pointer + by);
        EXPECT_FALSE(solved()) << rope.id() << " pulled at " << share << " by " << by;
      }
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

INSTANTIATE_TEST_SUITE_P(, EachPuzzle, testing::ValuesIn(puzzle_names()), test_name_of_puzzle);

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
