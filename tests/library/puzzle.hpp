// A puzzle in a real lesson, worked by students' commands and pointers, and judged by the server.
#pragma once

#include "geometry.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {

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

class PuzzleGroup : public Classroom, public testing::WithParamInterface<std::string> {
 public:
  PuzzleGroup() {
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

inline std::string test_name_of_puzzle(const testing::TestParamInfo<std::string>& puzzle) {
  std::string name = puzzle.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

// By the puzzle's name.
using Scripts = std::map<std::string, std::function<void(PuzzleGroup&)>>;

Scripts machine_solutions();

}  // namespace ropelab
