// What is dropped on a surface sits on it, and goes on sitting there whatever is done to either.
#include <complex>
#include <numbers>

#include "bench.hpp"

namespace ropelab {
namespace {

class Seating : public Bench {
 protected:
  static constexpr double g = 9.8;
  static constexpr double degree = std::numbers::pi / 180;

  static Rig slope(double angle_deg) {
    return Rig().add("slope", 0, 1, "table { length: 2 } angle_deg: $", angle_deg);
  }

  // Paused, as the arrows show it.
  double normal_force(const std::string& id) const { return read(id + ".normal"); }

  // In the frame of the slope's top face.
  double along(const std::string& id) const { return local(id).real(); }
  double above(const std::string& id) const { return local(id).imag(); }

  void tilt(double angle_deg) { type("slope", "angle_deg", "angle_deg: " + std::to_string(angle_deg)); }

 private:
  std::complex<double> local(const std::string& id) const {
    return std::complex(read(id + ".x") - read("slope.x"), read(id + ".y") - read("slope.y")) *
           std::polar(1.0, -read("slope.angle"));
  }
};

TEST_F(Seating, EveryKindOfLoadSitsFlatOnAnySlopeAndReadsItsNormalForce) {
  const std::vector<std::pair<std::string, double>> loads = {
      {"block { mass: 1 }", 0.03},
      {"weight { mass: 1 }", 0.02},
      {"ball { mass: 1 }", 0.03},
      {"cart { mass: 1 }", 0.04},
      {"rod { mass: 1 length: 0.3 }", 0.01},
      {"plate { mass: 1 corners { x: -0.1 y: -0.02 } corners { x: 0.1 y: -0.02 } corners { y: 0.04 } }",
       0.02}};
  for (const double angle : {0.0, 25.0, -40.0}) {
    for (const auto& [kind, height] : loads) {
      for (const double clear : {-0.015, 0.0002, 0.02}) {
        SCOPED_TRACE(kind + " at " + std::to_string(angle) + ", " + std::to_string(clear));
        start(slope(angle).scene);
        const std::string load = place(0, 1 + (height + clear) / std::cos(angle * degree), kind);
        EXPECT_NEAR(above(load), height, 1e-9);
        EXPECT_NEAR(read(load + ".angle"), kind.starts_with("ball") ? 0 : angle * degree, 1e-9);
        EXPECT_NEAR(normal_force(load), g * std::cos(angle * degree), 1e-3);
      }
    }
  }
}

TEST_F(Seating, ACarriedBlockSitsOnTheFloorAPlateOrABlockButNotFromHighUp) {
  Rig rig;
  rig.add("wedge", 2, 0, "plate { fixed: true corners {} corners { x: 1 } corners { y: 0.4 } }");
  start(rig.add("base", 1, 0.03, "block { mass: 2 }").add("load", 0, 1, "block { mass: 1 }").scene);
  carry_to("load", 2.5, 0.26);
  EXPECT_NEAR(read("load.angle"), -std::atan(0.4), 1e-9);
  EXPECT_NEAR(normal_force("load"), g * std::cos(std::atan(0.4)), 1e-3);
  carry_to("load", 0, 0.06);
  EXPECT_NEAR(read("load.y"), 0.03, 1e-9);
  EXPECT_NEAR(read("load.angle"), 0, 1e-9);
  carry_to("load", 1.02, 0.07);
  editor.reset(world);
  EXPECT_NEAR(read("load.y"), 0.09, 1e-9);
  EXPECT_NEAR(normal_force("load"), g, 1e-3);
  carry_to("load", 0.91, 0.04);  // Against its side.
  EXPECT_NEAR(read("load.x"), 0.9, 1e-9);
  EXPECT_NEAR(read("load.y"), 0.03, 1e-9);
  carry_to("load", 0, 0.1);
  EXPECT_NEAR(read("load.ay"), -g, 1e-9);
}

TEST_F(Seating, OnACurvedTrackBothWheelsTouch) {
  // A valley of radius 0.5 about (0, 1.5), and a hump about (3, 0.5).
  Rig rig;
  rig.add("valley", -0.5, 1.5, "angle_deg: -90 track { path { radius: 0.5 turn_deg: 180 } }");
  start(rig.add("hump", 2.5, 0.5, "angle_deg: 90 track { path { radius: 0.5 turn_deg: -180 } }").scene);
  const auto from = [&](const std::string& id, double x, double y) {
    return std::hypot(read(id + ".x") - x, read(id + ".y") - y);
  };
  const std::string cart = place(0.22, 1.12, "cart { mass: 1 }");
  EXPECT_NEAR(from(cart, 0, 1.5), std::sqrt(0.48 * 0.48 - 0.048 * 0.048) - 0.02, 1e-8);
  EXPECT_NEAR(normal_force(cart), g * std::cos(read(cart + ".angle")), 0.1);
  EXPECT_NEAR(from(place(-0.2, 1.1, "ball { mass: 1 }"), 0, 1.5), 0.47, 1e-9);
  EXPECT_NEAR(from(place(3.1, 1.04, "block { mass: 1 }"), 3, 0.5), 0.53, 1e-8);
}

TEST_F(Seating, ATypedPlaceAndABenchSeenFromAboveSeatNothing) {
  start(slope(0).add("load", 0, 2, "block { mass: 1 }").scene);
  type("load", "at.y", "at { y: 1.04 }");
  EXPECT_NEAR(read("load.y"), 1.04, 1e-12);
  edit("settings { view: ABOVE }");
  carry_to("load", 0.5, 1.05);
  EXPECT_NEAR(read("load.y"), 1.05, 1e-12);
}

TEST_F(Seating, AStackGoesWithItsSlopeHoweverThatIsMoved) {
  Rig rig = slope(0);
  rig.add("base", 0.4, 1.03, "block { mass: 2 width: 0.2 }").add("top", 0.4, 1.08, "weight { mass: 1 }");
  start(rig.add("bystander", 0.8, 1.5, "ball { mass: 1 }").scene);
  const std::vector<std::function<void()>> changes = {
      [&] { tilt(25); }, [&] { edit("move { piece: 'slope' angle_deg: -10 }"); },
      [&] { type("slope", "at.y", "at { y: 2.5 }"); }, [&] { carry_to("slope", -2, 3); },
      [&] { edit("move_together { pieces: 'slope' turn_deg: 30 about { y: 3 } by { x: -1 } }"); }};
  for (const auto& change : changes) {
    change();
    for (const bool after_reset : {false, true}) {
      if (after_reset) editor.reset(world);
      EXPECT_NEAR(along("base"), 0.4, 1e-9);
      EXPECT_NEAR(above("base"), 0.03, 1e-9);
      EXPECT_NEAR(above("top"), 0.08, 1e-9);
      EXPECT_NEAR(normal_force("top"), g * std::cos(read("slope.angle")), 1e-3);
      EXPECT_EQ(read("bystander.y"), 1.5);
    }
  }
  for (std::size_t i = 0; i < changes.size(); ++i) editor.undo(world, seat);
  EXPECT_NEAR(read("top.x"), 0.4, 1e-9);
  EXPECT_NEAR(read("top.y"), 1.08, 1e-9);
}

TEST_F(Seating, AfterARunItFollowsFromWhereItIsAndFromWhereItStarts) {
  start(slope(0).add("load", 0.5, 1.03, "block { mass: 1 }").surface("slope", "load").scene);
  tilt(30);
  play(0.4);
  const double reached = 0.5 - g / 4 * 0.4 * 0.4;
  for (const auto& change :
       std::vector<std::function<void()>>{[&] { tilt(20); }, [&] { carry_to("slope", 1, 2); },
                                          [&] { edit("move { piece: 'slope' to { y: 3 } }"); }}) {
    change();
    EXPECT_NEAR(along("load"), reached, 1e-3);
    EXPECT_NEAR(above("load"), 0.03, 1e-6);
  }
  editor.reset(world);
  EXPECT_NEAR(along("load"), 0.5, 1e-9);
  EXPECT_NEAR(read("load.ay"), -g * std::pow(std::sin(20 * degree), 2), 1e-3);
}

TEST_F(Seating, ALaunchUpTheSlopeStaysAlongIt) {
  start(slope(0).add("load", 0, 1.04, "cart { mass: 1 } velocity { x: 2 }").scene);
  tilt(30);
  editor.reset(world);
  EXPECT_NEAR(read("load.vy"), 1, 1e-9);
}

TEST_F(Seating, ARidersRopeStaysTaut) {
  Rig rig = slope(0).add("load", 0, 1.03, "block { mass: 1 }").add("nail", 1.2, 1.5, "anchor {}");
  start(rig.rope("cord", "load.right", "nail.eye").scene);
  for (const double angle : {20.0, 5.0}) {
    tilt(angle);
    EXPECT_NEAR(above("load"), 0.03, 1e-9);
    EXPECT_NEAR(length("cord"), distance("load.right", "nail"), 1e-9);
  }
}

TEST_F(Seating, NewSizesLeaveAllSeated) {
  start(slope(0).add("base", 0.8, 1.03, "block { mass: 2 }").add("top", 0.8, 1.09, "ball { mass: 1 }").scene);
  tilt(25);
  type("base", "block.height", "block { height: 0.3 }");
  EXPECT_NEAR(above("base"), 0.15, 1e-9);
  EXPECT_NEAR(above("top"), 0.33, 1e-9);
  type("top", "ball.radius", "ball { radius: 0.01 }");
  type("base", "block.height", "block { height: 0.02 }");
  EXPECT_NEAR(above("top"), 0.03, 1e-9);
  type("slope", "table.length", "table { length: 1 }");
  EXPECT_NEAR(along("base"), 0.45, 0.005);
  EXPECT_NEAR(along("top"), along("base"), 1e-9);
  EXPECT_NEAR(above("base"), 0.01, 1e-9);
}

TEST_F(Seating, ARiderFollowsAReshapedPlateOrTrack) {
  Rig rig;
  rig.add("wedge", 0, 0, "plate { fixed: true corners {} corners { x: 1 } corners { y: 0.2 } }");
  start(rig.add("ramp", 3, 1, "track { path { length: 0.5 } path { radius: 0.5 turn_deg: 60 } }").scene);
  const std::string block = place(0.5, 0.14, "block { mass: 1 }");
  const std::string ball = place(3.75, 1.11, "ball { mass: 1 }");
  type("wedge", "plate.corners", "plate { corners {} corners { x: 1 } corners { y: 0.5 } }");
  EXPECT_NEAR(normal_force(block), g * std::cos(std::atan(0.5)), 1e-3);
  type("ramp", "track.path", "track { path { length: 1 } path { radius: 0.8 turn_deg: 60 } }");
  EXPECT_NEAR(std::hypot(read(ball + ".x") - 4, read(ball + ".y") - 1.8), 0.77, 1e-9);
}

TEST_F(Seating, ALockedRiderStopsOnlyTheChangesThatWouldMoveIt) {
  Rig rig = slope(0).add("load", 0, 1.031, "block { mass: 1 }");
  rig.scene.mutable_rules()->add_locked("load");
  start(rig.scene);
  const auto as_student = [&](const std::string& text) {
    editor.apply(world, {seat, true}, from_text<proto::Edit>(text));
  };
  as_student("change { piece { id: 'slope' table { length: 3 } } fields: 'table.length' }");
  expect_refusal("has locked \"load\"", [&] { as_student("move { piece: 'slope' angle_deg: 10 }"); });
}

TEST_F(Seating, NoRiderIsTakenUnderTheFloor) {
  start(Rig().add("slope", 0, 0.2, "table { length: 2 }").add("load", -0.9, 0.23, "block { mass: 1 }").scene);
  tilt(30);
  EXPECT_NEAR(above("load"), 0.03, 1e-9);
  EXPECT_NEAR(read("load.y"), 0.05 * std::sin(30 * degree) + 0.03 * std::cos(30 * degree), 1e-8);
}

TEST_F(Seating, ANeighbourOnTheSlopeAndAPlankOnTwoSupportsStayBehind) {
  Rig rig = slope(0).add("low", 0, 1.03, "block { mass: 1 }").add("high", 0.1, 1.03, "block { mass: 1 }");
  rig.add("left", 3, 0.03, "block { mass: 1 }").add("right", 3.6, 0.03, "block { mass: 1 }");
  start(rig.add("plank", 3.3, 0.07, "rod { mass: 1 length: 0.8 }").scene);
  tilt(20);
  carry_to("low", 0, 2);
  EXPECT_NEAR(along("high"), 0.1, 1e-9);
  carry_to("left", 2, 1);
  EXPECT_EQ(read("plank.x"), 3.3);
}

}  // namespace
}  // namespace ropelab
