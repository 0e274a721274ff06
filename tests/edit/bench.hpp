// A World and its Editor, driven by edits in protobuf's text form.
#pragma once

#include <gmock/gmock.h>

#include "base/refusal.hpp"
#include "edit/editor.hpp"
#include "lessons/ready_scenes.hpp"
#include "scene/named_readings.hpp"
#include "tests/support/rig.hpp"

namespace ropelab {

class Bench : public testing::Test {
 protected:
  using Stroke = std::vector<std::pair<double, double>>;

  void start(const proto::Scene& scene) {
    world = World(scene);
    proto::Snapshot authored;
    *authored.mutable_scene() = scene;
    editor = Editor(authored);
  }
  void start(const std::string& ready) { start(ready_scene(ready).scene); }

  // Returns the first piece made, if any.
  template <class... Values>
  std::string edit(const std::string& text, const Values&... values) {
    const auto made = editor.apply(world, seat, from_text<proto::Edit>(text, values...));
    return made.empty() ? "" : made.front();
  }

  std::string place(double x, double y, const std::string& kind) {
    return edit("place { piece { at { x: $ y: $ } $ } snap: true }", x, y, kind);
  }

  void type(const std::string& id, const std::string& field, const std::string& values) {
    edit("change { piece { id: '$' $ } fields: '$' }", id, values, field);
  }

  // Through those corners, with a point every centimetre or so as from a pointer.
  std::string draw(const Stroke& corners) {
    std::string points;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      const auto [x0, y0] = corners[i - 1];
      const auto [x1, y1] = corners[i];
      const int count = 1 + static_cast<int>(100 * std::hypot(x1 - x0, y1 - y0));
      for (int k = i == 1 ? 0 : 1; k <= count; ++k) {
        points += "stroke { x: " + std::to_string(x0 + (x1 - x0) * k / count) +
                  " y: " + std::to_string(y0 + (y1 - y0) * k / count) + " } ";
      }
    }
    return edit("draw_rope { $ }", points);
  }

  // As a pointer does: takes a piece at its middle, or that far from it, and goes straight to a place.
  void carry_to(const std::string& id, double x, double y, double grip_x = 0, double grip_y = 0) {
    const proto::Snapshot before = world.capture();
    const double from_x = read(id + ".x") + grip_x;
    const double from_y = read(id + ".y") + grip_y;
    world.grab(seat, id, from_text<proto::Vec>("x: $ y: $", from_x, from_y), true);
    for (const double share : {0.1, 0.3, 0.6, 1.0})
      world.move(
          seat, from_text<proto::Vec>("x: $ y: $", std::lerp(from_x, x, share), std::lerp(from_y, y, share)));
    world.release(seat);
    editor.note_carry(world, seat, id, before);
  }

  double distance(const std::string& a, const std::string& b) const {
    return std::hypot(read(a + ".x") - read(b + ".x"), read(a + ".y") - read(b + ".y"));
  }

  void play(double seconds) {
    for (int step = 0; step < seconds * steps_per_second; ++step) world.step();
  }

  double read(const std::string& name) const {
    return named_reading(name, world.capture(), world.readings());
  }

  const proto::Piece* find(const std::string& id) const {
    for (const proto::Piece& piece : world.scene().equipment()) {
      if (piece.id() == id) return &piece;
    }
    return nullptr;
  }

  double length(const std::string& rope) const {
    const proto::Snapshot snapshot = world.capture();
    for (const proto::PieceState& piece : snapshot.pieces()) {
      if (piece.id() == rope) return piece.rope().length();
    }
    return 0;
  }

  bool joined(const std::string& a, const std::string& b) const {
    return std::ranges::any_of(world.scene().connections(), [&](const proto::Connection& c) {
      return (c.a() == a && c.b() == b) || (c.a() == b && c.b() == a);
    });
  }

  template <class Action>
  void expect_refusal(const std::string& cause, const Action& action) {
    const std::string before = world.capture().DebugString() + editor.setup().DebugString();
    EXPECT_THAT(action, testing::ThrowsMessage<Refusal>(testing::HasSubstr(cause)));
    EXPECT_EQ(world.capture().DebugString() + editor.setup().DebugString(), before) << cause;
  }

  World world{Rig().scene};
  Editor editor{world.capture()};
  SeatId seat = 1;
};

}  // namespace ropelab
