// A puzzle in a real lesson, worked by students' commands and pointers, and judged by the server.
#pragma once

#include <deque>

#include "geometry.hpp"
#include "lessons/library.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {

inline std::istream& read_point(std::istream& words, Point& point) {
  double x = 0;
  double y = 0;
  words >> x >> y;
  point = {x, y};
  return words;
}

inline bool within(const proto::Area& area, Point point) {
  return point.real() >= area.from().x() && point.real() <= area.to().x() &&
         point.imag() >= area.from().y() && point.imag() <= area.to().y();
}

// How a person's hand differs from the script's.
struct Manner {
  double speed = 0.6;    // m/s
  double circle = 0.17;  // Its radius round a hub.
  int frames_per_pointer = 1;
};

class PuzzleGroup : public Classroom, public testing::WithParamInterface<std::string> {
 protected:
  PuzzleGroup() {
    code = must(greet("desk", "teacher_key: 'key'"), "open_lesson { plan: '" + GetParam() + "' }").code();
    player_.guest = &student("First");
    partner_.guest = &student("Second");
    wait(1);
  }

  static const proto::Step& step() { return library_plan(GetParam()).steps(0); }
  bool solved() const { return player_.guest->place().solved(); }
  const proto::Attempt& attempt() const { return player_.guest->frame().attempt(); }

  void wait(double seconds) {
    for (int frame = 0; frame < seconds * frames_per_second; ++frame) point_for_a_frame();
  }
  void reset() {
    must(*player_.guest, "reset {}");
    wait(0.5);
  }
  // Moves as puzzle_tries.txt writes them.
  void play(const std::string& moves) {
    std::istringstream all(moves);
    for (std::string move; std::getline(all, move, ',');) {
      std::istringstream words(move);
      make_move(words);
      ASSERT_FALSE(words.fail()) << "cannot read " << move;
    }
    wait(0.4);
  }
  Point end_of(const std::string& rope, bool a) const {
    const proto::RopeState state = piece(rope).rope();
    const proto::Bend& bend = state.route(a ? 0 : state.route_size() - 1);
    return {bend.x(), bend.y()};
  }

  Manner manner;

 private:
  static constexpr int frames_per_second = 30;

  struct Player {
    Guest* guest = nullptr;
    Point pointer;
    std::deque<Point> path;  // Where the pointer has yet to go.
  };

  void make_move(std::istream& words) {
    std::string verb;
    std::string id;
    std::string which;
    double number = 0;
    Point from;
    Point to;
    words >> verb;
    if (verb == "take" && words >> id >> which) {
      take(id, end_of(id, which == "a"));
    } else if (verb == "grab" && read_point(words >> id, to)) {
      take(id, to);
    } else if (verb == "wind" && words >> id >> which >> number) {
      wind(id, which == "CCW" ? number : -number);
    } else if (verb == "pull" && read_point(words, to)) {
      player_.path = {to};
    } else if (verb == "both" && read_point(read_point(words, from), to)) {
      player_.path = {from};
      partner_.path = {to};
    } else if (verb == "cut" && read_point(read_point(words, from), to)) {
      must(*player_.guest, "cut { " + stroke({in_sight(from), in_sight(to)}) + "}");
      wait(1);
    } else if (verb == "drop") {
      must(*player_.guest, "release {}");
      wait(0.5);
    } else if (verb == "wait" && words >> number) {
      wait(number);
    } else if (verb == "swap") {
      std::swap(player_, partner_);
    } else {
      words.setstate(std::ios::failbit);
    }
    follow_paths();
  }

  proto::PieceState piece(const std::string& id) const {
    const auto& pieces = player_.guest->frame().snapshot().pieces();
    const auto found = std::ranges::find(pieces, id, &proto::PieceState::id);
    if (found == pieces.end()) throw std::invalid_argument("no piece " + id);
    return *found;
  }
  // Nobody should have to pan or zoom.
  static Point in_sight(Point place) {
    EXPECT_TRUE(within(step().scene().sight(), place)) << place << " is out of sight";
    return place;
  }
  void take(const std::string& rope, Point where) {
    must(*player_.guest, grab(rope, where.real(), where.imag()));
    player_.pointer = in_sight(where);
  }
  void wind(const std::string& wheel, double laps) {
    const Point centre(piece(wheel).bodies(0).x(), piece(wheel).bodies(0).y());
    const double from = std::arg(player_.pointer - centre);
    const int parts = static_cast<int>(30 * std::abs(laps));
    for (int part = 0; part <= parts; ++part) {
      player_.path.push_back(centre + std::polar(manner.circle, from + 2 * pi * laps * part / parts));
    }
  }
  // As unevenly as a hand.
  void follow_paths() {
    while (!player_.path.empty() || !partner_.path.empty()) {
      for (Player* each : {&player_, &partner_}) {
        advance(*each, manner.speed / frames_per_second * (1 + 0.2 * std::sin(frame_)));
      }
      point_for_a_frame();
    }
  }
  // Pointers go on arriving while hands are still, or the server would let go for them.
  void point_for_a_frame() {
    if (++frame_ % manner.frames_per_pointer == 0) {
      for (const Player* each : {&player_, &partner_}) {
        point(*each->guest, each->pointer.real(), each->pointer.imag());
      }
    }
    next_frame();
  }
  static void advance(Player& player, double metres) {
    while (!player.path.empty() && std::abs(player.path.front() - player.pointer) <= metres) {
      metres -= std::abs(player.path.front() - player.pointer);
      player.pointer = in_sight(player.path.front());
      player.path.pop_front();
    }
    if (!player.path.empty())
      player.pointer += std::polar(metres, std::arg(player.path.front() - player.pointer));
  }

  Player player_;
  Player partner_;
  int frame_ = 0;
};

}  // namespace ropelab
