// Teeth mesh with all that they touch, and what is connected from afar lands on nothing.
#include <numbers>

#include "bench.hpp"

namespace ropelab {
namespace {

class Meshing : public Bench {
 protected:
  const std::string cog = "cogwheel { teeth: 20 module: 0.01 }";  // Of radius 0.1.
  const std::string motor = "cogwheel { teeth: 20 module: 0.01 motor { rpm: 30 max_torque: 1 } }";

  Rig pair() const { return Rig().add("a", 0, 1, motor).add("b", 0.2, 1, cog).join("a.teeth", "b.teeth"); }
  bool meshed(const std::string& a, const std::string& b) const { return joined(a + ".teeth", b + ".teeth"); }

  // In teeth: 0 if a tooth of one points at a gap of the other.
  double misfit(const std::string& a, const std::string& b) const {
    const double line = std::atan2(read(b + ".y") - read(a + ".y"), read(b + ".x") - read(a + ".x"));
    const double turned = 2 * line + std::numbers::pi - read(a + ".angle") - read(b + ".angle");
    return std::abs(std::remainder(turned * 10 / std::numbers::pi - 0.5, 1.0));
  }
};

TEST_F(Meshing, ARingOfThreeJamsHoweverTheThirdComes) {
  const std::vector<std::function<void(double, double)>> ways = {
      [&](double x, double y) { carry_to("c", x, y); },
      [&](double x, double y) { edit("move { piece: 'c' to { x: $ y: $ } snap: true }", x, y); },
      [&](double x, double y) {
        edit("remove { pieces: 'c' }");
        place(x, y, "id: 'c' " + cog);
      }};
  for (const auto& bring : ways) {
    for (const auto& [x, y] : Stroke{{0.1, 1.2}, {0.12, 1.18}, {0.085, 1.15}, {0.1, 1.14}}) {
      SCOPED_TRACE(std::to_string(x) + ", " + std::to_string(y));
      start(pair().add("c", 1, 2, cog).scene);
      bring(x, y);
      EXPECT_TRUE(meshed("c", "a") && meshed("c", "b"));
      EXPECT_NEAR(read("c.x"), 0.1, 1e-9);
      EXPECT_NEAR(read("c.y"), 1 + 0.1 * std::sqrt(3), 1e-9);
      play(0.2);
      EXPECT_NEAR(read("a.omega"), 0, 1e-3);
    }
  }
}

TEST_F(Meshing, ARingOfFourTurnsWithItsTeethInPhase) {
  start(Rig().add("a", 0, 1, motor).add("d", 1, 2, cog).scene);
  place(0.2, 1, "id: 'b' " + cog);
  place(0, 1.2, "id: 'c' " + cog);
  carry_to("d", 0.22, 1.215);
  ASSERT_TRUE(meshed("d", "b") && meshed("d", "c"));
  EXPECT_NEAR(misfit("d", "b") + misfit("d", "c"), 0, 1e-6);
  play(0.2);
  EXPECT_NEAR(read("d.omega"), std::numbers::pi, 1e-3);
}

TEST_F(Meshing, AnIdlerJoinsTwoTrainsAndBringsThemIntoPhase) {
  start(Rig().add("a", 0, 1, motor).add("b", 0.35, 1, cog + " angle_deg: 4").scene);
  place(0.55, 1, "id: 'c' " + cog);
  place(0.16, 1.11, "id: 'idler' " + cog);
  EXPECT_NEAR(distance("idler", "a"), 0.2, 1e-9);
  EXPECT_NEAR(distance("idler", "b"), 0.2, 1e-9);
  EXPECT_NEAR(misfit("idler", "a") + misfit("idler", "b") + misfit("b", "c"), 0, 1e-6);
  play(0.2);
  EXPECT_NEAR(read("c.omega"), -std::numbers::pi, 1e-3);
}

TEST_F(Meshing, AWheelThatIsWellClearOfTheSecondMeshesWithOne) {
  start(pair().scene);
  const std::string third = place(0, 1.21, cog);
  EXPECT_TRUE(meshed(third, "a"));
  EXPECT_FALSE(meshed(third, "b"));
}

TEST_F(Meshing, RacksAndRingsTakePart) {
  start(Rig().add("a", 0, 1.25, motor).add("bar", 0, 1, "rack { teeth: 40 module: 0.01 }").scene);
  const std::string pinion = place(0.15, 1.115, cog);
  EXPECT_TRUE(meshed(pinion, "a") && meshed(pinion, "bar"));
  EXPECT_NEAR(read(pinion + ".y"), 1.1, 1e-9);

  start(Rig().add("a", -0.2, 1, cog).add("b", 0.2, 1, cog).scene);
  const std::string rack = place(0, 0.88, "rack { teeth: 40 module: 0.01 }");
  EXPECT_TRUE(meshed(rack, "a") && meshed(rack, "b"));

  start(Rig().add("a", -0.12, 1.16, cog).add("b", 0.12, 1.16, cog).scene);
  const std::string ring = place(0.015, 0.99, "cogwheel { teeth: 60 module: 0.01 internal: true }");
  EXPECT_TRUE(meshed(ring, "a") && meshed(ring, "b"));
  EXPECT_NEAR(distance(ring, "a") + distance(ring, "b"), 0.4, 1e-9);
}

TEST_F(Meshing, ConnectedWheelsLandClearOfEachOtherUntilThereIsNoRoom) {
  start(Rig().add("hub", 0, 1, cog).scene);
  std::vector<std::string> wheels;
  for (int i = 0; i < 5; ++i) {
    wheels.push_back(place(2, 1, cog));
    edit("connect { a: '$.teeth' b: 'hub.teeth' }", wheels.back());
    EXPECT_NEAR(distance(wheels.back(), "hub"), 0.2, 1e-9);
    for (int other = 0; other < i; ++other) EXPECT_GT(distance(wheels.back(), wheels[other]), 0.22);
  }
  EXPECT_EQ(world.scene().connections_size(), 5);
  const std::string last = place(2, 1, cog);
  expect_refusal("is in the way", [&] { edit("connect { a: '$.teeth' b: 'hub.teeth' }", last); });
}

TEST_F(Meshing, AConnectedWheelKeepsItsMeshIfItCanReachBoth) {
  start(pair().add("c", 0.35, 1.15, cog).scene);
  edit("connect { a: 'c.teeth' b: 'b.teeth' }");
  edit("connect { a: 'c.teeth' b: 'a.teeth' }");
  EXPECT_TRUE(meshed("c", "a") && meshed("c", "b") && meshed("a", "b"));
}

TEST_F(Meshing, AConnectedWheelAvoidsTablesAndGoesAlongARack) {
  Rig rig;
  rig.add("bar", 0, 1, "rack { teeth: 40 module: 0.01 }").add("shelf", 0, 1.15, "table { length: 0.2 }");
  start(rig.add("c", 0.01, 2, cog).scene);
  edit("connect { a: 'c.teeth' b: 'bar.teeth' }");
  EXPECT_NEAR(read("c.y"), 1.1, 1e-9);
  EXPECT_GT(std::abs(read("c.x")), 0.21);
}

TEST_F(Meshing, OtherConnectionsLandOnNothingEither) {
  Rig rig;
  rig.add("rail", 0, 2, "rail { length: 1 }")
      .add("one", 0, 1, "block { mass: 1 }")
      .add("two", 0, 1.5, "block { mass: 1 }");
  rig.add("top", 2, 1, "table { length: 1 }").add("load", 3, 2, "weight { mass: 1 }");
  start(rig.rope("cord", "", "", "a_at { x: 2 y: 1.5 } b_at { x: 2 y: 1.01 }").scene);
  edit("connect { a: 'one.centre' b: 'rail.slide' }");
  edit("connect { a: 'two.centre' b: 'rail.slide' }");
  EXPECT_NEAR(read("two.y"), 2, 1e-9);
  EXPECT_GT(distance("one", "two"), 0.098);
  edit("connect { a: 'load.top' b: 'cord.b' }");  // There it would be in the table, so the end comes to it.
  EXPECT_TRUE(joined("load.top", "cord.b"));
  EXPECT_EQ(read("load.x"), 3);
}

}  // namespace
}  // namespace ropelab
