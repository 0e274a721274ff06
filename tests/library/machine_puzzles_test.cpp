// The puzzles with racks, ratchets, elastic and planets: what solves each, and what only seems as if it
// should.
#include "puzzle.hpp"

namespace ropelab {
namespace {

void cut_belts_of(PuzzleGroup& p, const std::string& ratchet) {
  for (const char* side : {"left", "right"}) {
    const Point middle = (p.at(side) + p.at(ratchet)) / 2.0;
    p.cut(middle - Point(0, 0.15), middle + Point(0, 0.15));
  }
}

void turn_left_wheel(PuzzleGroup& p) { p.wind_and_pull(end_b, {{"left", CCW}}, {-0.7, 1.7}); }

void wind_up(PuzzleGroup& p) {
  p.take(p.first, "rope", end_b);
  p.pull(p.first, {0.45, 0.03});
  p.let_go(p.first);
  p.wait(3);
}

void cut_drum_free(PuzzleGroup& p) {
  p.cut({0, 0.8}, {0, 1.2});
  p.wait(1);
}

void saw(PuzzleGroup& p, int strokes, double rest) {
  p.take(p.first, "rope", end_b);
  for (int stroke = 0; stroke < strokes; ++stroke) {
    p.pull(p.first, {stroke % 2 == 0 ? 0.97 : 0.7, 0.5});
    p.wait(rest);
  }
}

void wind_idler_and_hold(PuzzleGroup& p, proto::Way way) {
  p.take(p.first, "rope", end_b);
  p.wind(p.first, {{"idler", way}}, {1, 1});
  p.pull(p.first, {0.45, 1});
  p.wait(4);
}

void drive_both_sides(PuzzleGroup& p, proto::Way left, proto::Way right) {
  p.wind_and_pull(end_a, {{"left", left}, {"right", right}}, {1.1, 0.5});
}

// Each is tried on a fresh bench.
std::multimap<std::string, std::function<void(PuzzleGroup&)>> wrong_tries() {
  return {
      {"end-of-the-line",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {}, {-2.2, 0.45});
       }},
      {"one-way-only", turn_left_wheel},
      {"one-way-only",
       [](PuzzleGroup& p) {
         cut_belts_of(p, "lower");
         turn_left_wheel(p);
       }},
      {"one-way-only",
       [](PuzzleGroup& p) {
         cut_belts_of(p, "lower");
         cut_belts_of(p, "upper");
         turn_left_wheel(p);
       }},
      {"wind-up-toy", wind_up},
      {"wind-up-toy", cut_drum_free},
      {"to-and-fro", [](PuzzleGroup& p) { saw(p, 2, 0); }},
      {"to-and-fro", [](PuzzleGroup& p) { saw(p, 6, 1); }},
      {"hold-still", [](PuzzleGroup& p) { wind_idler_and_hold(p, CW); }},
      {"both-sides",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_a, {{"left", CCW}}, {-1.1, 1.5});
       }},
      {"both-sides",
       [](PuzzleGroup& p) {
         p.wind_and_pull(end_b, {{"right", CW}}, {1.1, 1.5});
       }},
      {"both-sides", [](PuzzleGroup& p) { drive_both_sides(p, CW, CW); }},
      {"both-sides", [](PuzzleGroup& p) { drive_both_sides(p, CW, CCW); }},
  };
}

class MachinePuzzle : public PuzzleGroup {};

TEST_P(MachinePuzzle, IsNotSolvedByTheObviousWrongTries) {
  const auto tries = wrong_tries();
  const auto [from, to] = tries.equal_range(GetParam());
  ASSERT_NE(from, to);
  for (auto each = from; each != to; ++each) {
    reset();
    each->second(*this);
    let_go(first);
    wait(2);
    EXPECT_FALSE(solved()) << "try " << std::distance(from, each);
  }
}

std::vector<std::string> machine_puzzle_names() {
  std::vector<std::string> names;
  for (const auto& [name, solution] : machine_solutions()) names.push_back(name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, MachinePuzzle, testing::ValuesIn(machine_puzzle_names()), test_name_of_puzzle);

}  // namespace

// As each puzzle's notes give them.
Scripts machine_solutions() {
  return {
      {"end-of-the-line",
       [](PuzzleGroup& p) {
         p.take(p.first, "rope", end_b);
         p.pull(p.first, {0.3, 0.45});
         p.pull(p.first, {-1.25, 0.45});
       }},
      {"one-way-only",
       [](PuzzleGroup& p) {
         cut_belts_of(p, "upper");
         turn_left_wheel(p);
       }},
      {"wind-up-toy",
       [](PuzzleGroup& p) {
         wind_up(p);
         cut_drum_free(p);
       }},
      {"to-and-fro", [](PuzzleGroup& p) { saw(p, 6, 0); }},
      {"hold-still", [](PuzzleGroup& p) { wind_idler_and_hold(p, CCW); }},
      {"both-sides", [](PuzzleGroup& p) { drive_both_sides(p, CCW, CW); }},
  };
}

}  // namespace ropelab
