// Each puzzle in a real lesson, worked by students' commands and pointers, and judged by the server.
#include "geometry.hpp"
#include "lessons/library.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using proto::CCW;
using proto::CW;

// An end of a rope, which a scripted hand takes.
enum End : std::uint8_t { end_a, end_b };

struct Winding {
  std::string wheel;
  proto::Way way;
};

struct Player {
  Guest* guest = nullptr;
  Point pointer;
  std::vector<Point> path;  // Where the pointer has yet to go.
};

class Puzzle : public Classroom, public testing::WithParamInterface<std::string> {
 public:
  Puzzle() {
    code = must(greet("desk", "teacher_key: 'key'"), "open_lesson { plan: '" + GetParam() + "' }").code();
    first.guest = &student("First");
    second.guest = &student("Second");
    wait(1);
  }

  bool solved() const { return first.guest->latest[proto::ServerMessage::kPlace].place().solved(); }
  proto::PieceState piece(const std::string& id) const {
    const auto& pieces = first.guest->frame().snapshot().pieces();
    const auto found = std::ranges::find(pieces, id, &proto::PieceState::id);
    if (found == pieces.end()) throw std::invalid_argument("no piece " + id);
    return *found;
  }
  Point at(const std::string& id) const { return {piece(id).bodies(0).x(), piece(id).bodies(0).y()}; }

  void wait(double seconds) { pass(std::chrono::duration<double>(seconds)); }
  void reset() {
    must(*first.guest, "reset {}");
    wait(0.2);
  }
  void cut(Point from, Point to) {
    must(*first.guest, "cut { " + stroke({from, to}) + "}");
    wait(1);
  }
  void take(Player& player, const std::string& rope, Point where) {
    must(*player.guest, grab(rope, where.real(), where.imag()));
    player.pointer = where;
  }
  void take(Player& player, const std::string& rope, End end) {
    const proto::RopeState state = piece(rope).rope();
    const proto::Bend& bend = state.route(end == end_a ? 0 : state.route_size() - 1);
    take(player, rope, {bend.x(), bend.y()});
  }
  void let_go(Player& player) {
    must(*player.guest, "release {}");
    wait(0.5);
  }
  void pull(Player& player, Point to) {
    player.path = {to};
    follow_paths();
  }
  // Leads what is held about twice round each wheel in turn, and stops on the side that faces `next`.
  void wind(Player& player, const std::vector<Winding>& windings, Point next) {
    for (std::size_t i = 0; i < windings.size(); ++i) {
      const Point centre = at(windings[i].wheel);
      const Point onward = i + 1 < windings.size() ? at(windings[i + 1].wheel) : next;
      const double sense = windings[i].way == CCW ? 1 : -1;
      const double from = std::arg(player.pointer - centre);
      double sweep = sense * (std::arg(onward - centre) - from);
      while (sweep < 3.6 * pi) sweep += 2 * pi;
      for (int part = 0; part <= 60; ++part) {
        player.path.push_back(centre + std::polar(0.13, from + sense * sweep * part / 60));
      }
      follow_paths();
    }
  }
  void wind_and_pull(End end, const std::vector<Winding>& windings, Point to) {
    take(first, "rope", end);
    wind(first, windings, to);
    pull(first, to);
  }
  // At about 0.6 m/s, and as unevenly as a hand.
  void follow_paths() {
    for (int frame = 0; !first.path.empty() || !second.path.empty(); ++frame) {
      for (Player* player : {&first, &second}) advance(*player, 0.02 * (1 + 0.2 * std::sin(frame)));
      for (const Player* player : {&first, &second}) {
        if (frame % frames_per_pointer == 0 || player->path.empty()) {
          point(*player->guest, player->pointer.real(), player->pointer.imag());
        }
      }
      next_frame();
    }
  }

  Player first;
  Player second;
  int frames_per_pointer = 1;

 private:
  void advance(Player& player, double metres) {
    while (!player.path.empty() && std::abs(player.path.front() - player.pointer) <= metres) {
      metres -= std::abs(player.path.front() - player.pointer);
      player.pointer = player.path.front();
      player.path.erase(player.path.begin());
    }
    if (!player.path.empty())
      player.pointer += std::polar(metres, std::arg(player.path.front() - player.pointer));
  }
};

void solve_with_two_people(Puzzle& p) {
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
std::map<std::string, std::function<void(Puzzle&)>> solutions() {
  return {
      {"first-turn",
       [](Puzzle& p) {
         p.wind_and_pull(end_b, {{"wheel", CW}}, {1, 0.7});
       }},
      {"neighbours",
       [](Puzzle& p) {
         p.wind_and_pull(end_b, {{"left", CCW}}, {-1.3, 0.7});
       }},
      {"tied-up",
       [](Puzzle& p) {
         p.cut({-1, 0.3}, {-1, 0.8});
         p.cut({1, 0.3}, {1, 0.8});
         p.take(p.first, "rope_2", end_a);
         p.pull(p.first, {-1.6, 0.6});
       }},
      {"two-at-once",
       [](Puzzle& p) {
         p.wind_and_pull(end_a, {{"left", CW}, {"right", CW}}, {1.2, 0.6});
       }},
      {"figure-of-eight",
       [](Puzzle& p) {
         p.wind_and_pull(end_b, {{"left", CCW}, {"right", CW}}, {1.1, 0.2});
       }},
      {"jam",
       [](Puzzle& p) {
         p.cut({0, 0.4}, {0, 0.7});
         p.take(p.first, "rope", {-0.3, 0.3});
         p.pull(p.first, {-1.3, 0.6});
       }},
      {"too-short",
       [](Puzzle& p) {
         p.wind_and_pull(end_b, {{"inner_left", CCW}, {"inner_right", CW}}, {1.1, 0.15});
       }},
      {"belts-at-work",
       [](Puzzle& p) {
         p.wind_and_pull(end_b, {{"inner_left", CCW}, {"inner_right", CCW}}, {1.1, 0.15});
       }},
      {"one-belt-too-many",
       [](Puzzle& p) {
         p.cut({-0.2, 0.2}, {-0.2, 0.42});
         p.wind_and_pull(end_b, {{"left", CW}}, {0.3, 0.2});
       }},
      {"against-the-clock",
       [](Puzzle& p) {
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
       [](Puzzle& p) {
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
}

TEST_P(Puzzle, IsSolvedByHandUntilTheNextReset) {
  reset();
  solutions().at(GetParam())(*this);
  wait(0.2);
  EXPECT_TRUE(solved());
  reset();
  EXPECT_FALSE(solved());
}

TEST_P(Puzzle, IsSolvedThoughPointersArriveOnlyFiveTimesASecond) {
  frames_per_pointer = 6;
  solutions().at(GetParam())(*this);
  wait(0.2);
  EXPECT_TRUE(solved());
}

TEST_P(Puzzle, IsNotSolvedByWaitingOrBySimplyPulling) {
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

INSTANTIATE_TEST_SUITE_P(, Puzzle, testing::ValuesIn(puzzle_names()), [](const auto& puzzle) {
  std::string name = puzzle.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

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
