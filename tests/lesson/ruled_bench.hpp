// A class, and short ways to change a bench and its rules.
#pragma once

#include "tests/lesson/classroom.hpp"

namespace ropelab {

class RuledBench : public Classroom {
 protected:
  static std::string rules(const std::string& text) { return "edit { settings { rules { " + text + " } } }"; }
  static std::string change(const std::string& piece, const std::string& field) {
    return "edit { change { piece { " + piece + " } fields: '" + field + "' } }";
  }
  static std::string weigh(const std::string& id, int mass) {
    return change("id: '" + id + "' weight { mass: " + std::to_string(mass) + " }", "weight.mass");
  }

  static const proto::Scene& scene(const Guest& guest) { return guest.frame().snapshot().scene(); }
  static const proto::Piece& piece(const Guest& guest, const std::string& id) {
    const auto found = std::ranges::find(scene(guest).equipment(), id, &proto::Piece::id);
    if (found == scene(guest).equipment().end()) throw std::out_of_range(id);
    return *found;
  }
  static double mass(const Guest& guest, const std::string& id) { return piece(guest, id).weight().mass(); }
  static bool reads(const Guest& guest, const std::string& name) {
    return find_reading(name, guest.frame().snapshot(), guest.frame().readings()).has_value();
  }

  // One who may also run the demonstration bench.
  Guest& runner(Guest& host) {
    Guest& ada = student();
    must(host, "set_control { everybody: true seats: " + ada.seat() + " }");
    return ada;
  }

  void carry(Guest& guest, const std::string& id, double by_x, double by_y = 0) {
    const double x = guest.read(id + ".x");
    const double y = guest.read(id + ".y");
    must(guest, grab(id, x, y, true));
    point(guest, x + by_x, y + by_y);
    next_frame();
    must(guest, "release {}");
  }

  void run(Guest& host, std::chrono::duration<double> time) {
    must(host, "play {}");
    pass(time);
    must(host, "pause {}");
  }

  const std::string cut_by_heavy = "cut { stroke { x: 0 y: 12 } stroke { x: 1 y: 12 } }";
};

}  // namespace ropelab
