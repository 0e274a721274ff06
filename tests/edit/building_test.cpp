#include <numbers>

#include "bench.hpp"

namespace ropelab {
namespace {

constexpr double g = 9.8;
constexpr double pi = std::numbers::pi;

class Building : public Bench {
 protected:
  // 0 when a tooth of one wheel sits in the middle of a gap of the other; up to half a tooth.
  double teeth_out_of_phase(const std::string& a, const std::string& b) const {
    const double towards = std::atan2(read(b + ".y") - read(a + ".y"), read(b + ".x") - read(a + ".x"));
    const double phase = find(a)->cogwheel().teeth() * (towards - read(a + ".angle")) +
                         find(b)->cogwheel().teeth() * (towards + pi - read(b + ".angle"));
    return std::abs(std::remainder(phase - pi, 2 * pi)) / (2 * pi);
  }
};

TEST_F(Building, PlacesEveryKindUnderItsOwnName) {
  double x = -7;
  for (const std::string kind :
       {"anchor {}", "weight { mass: 1 }", "block { mass: 1 }", "table { length: 0.5 }",
        "pulley { radius: 0.1 }", "post { radius: 0.1 }", "cogwheel { teeth: 20 }", "rope { length: 0.6 }",
        "spring { stiffness: 9 rest_length: 0.2 }", "lever { length: 0.5 }", "puller { force { y: 1 } }",
        "cart { mass: 1 }", "force_meter {}"}) {
    const std::string id = place(x += 1, 1, kind);
    EXPECT_EQ(id, kind.substr(0, kind.find(' ')) + "1");
    EXPECT_EQ(edit("duplicate { pieces: '$' by { y: 1 } }", id), kind.substr(0, kind.find(' ')) + "2");
  }
  play(1);
  EXPECT_TRUE(world.finite());
}

TEST_F(Building, AnAtwoodMachineFromASloppyStroke) {
  place(0, 1.5, "pulley { radius: 0.1 }");
  place(-0.1, 0.6, "weight { mass: 1 size: 0.08 }");
  place(0.1, 0.9, "weight { mass: 1 size: 0.08 }");
  EXPECT_EQ(draw({{-0.105, 0.6}, {-0.2, 1.55}, {0, 1.72}, {0.18, 1.5}, {0.11, 0.95}}), "rope1");
  EXPECT_TRUE(joined("rope1.a", "weight1.top") && joined("rope1.b", "weight2.top"));
  type("weight1", "weight.mass", "weight { mass: 2 }");
  type("weight2", "weight.mass", "weight { mass: 4 }");
  play(0.5);
  EXPECT_NEAR(read("weight2.vy"), -0.5 * g / 3, 2e-3);
  EXPECT_NEAR(read("rope1.tension_a"), 8 * g / 3, 0.03);
}

TEST_F(Building, ThreadsAFourStrandTackle) {
  start("tackle");
  edit("remove { pieces: 'rope4' }");
  const std::string rope = draw({{0.62, 1.4},
                                 {0.6, 0.62},
                                 {0.76, 0.62},
                                 {0.72, 1.5},
                                 {0.88, 1.5},
                                 {0.84, 0.62},
                                 {1, 0.62},
                                 {0.96, 1.5},
                                 {1.12, 1.5},
                                 {1.1, 0.28}});
  EXPECT_EQ(find(rope)->rope().around_size(), 4);
  play(0.5);
  EXPECT_NEAR(read("meter4.force"), 12 * g / 4, 0.03);
}

TEST_F(Building, SnapsATwelveToOneTrain) {
  place(0, 1, "cogwheel { teeth: 12 module: 0.01 motor { rpm: 60 max_torque: 5 } }");
  place(0.25, 1.01, "cogwheel { teeth: 36 module: 0.01 }");
  place(0.245, 1.015, "cogwheel { teeth: 12 module: 0.01 }");
  place(0.9, 1.2, "cogwheel { teeth: 48 module: 0.01 }");
  edit("connect { a: 'cogwheel4.teeth' b: 'cogwheel3.teeth' }");
  EXPECT_TRUE(joined("cogwheel2.shaft", "cogwheel3.shaft"));
  play(1);
  EXPECT_NEAR(read("cogwheel4.omega"), 2 * pi / 12, 1e-4);
  EXPECT_LT(teeth_out_of_phase("cogwheel1", "cogwheel2") + teeth_out_of_phase("cogwheel3", "cogwheel4"),
            0.01);
}

TEST_F(Building, AClosedStrokeMakesABelt) {
  place(0, 1, "cogwheel { teeth: 40 motor { rpm: 60 max_torque: 5 } }");
  place(0.8, 1, "pulley { radius: 0.25 }");
  EXPECT_EQ(draw({{0.3, 1.3}, {1.2, 1.4}, {1.2, 0.6}, {-0.2, 0.8}, {-0.2, 1.2}, {0.35, 1.33}}), "belt1");
  play(1);
  EXPECT_NEAR(read("pulley1.omega"), 2 * pi / 5, 1e-3);
}

TEST_F(Building, AStrokeThatEndsOnAHubMakesAWinch) {
  place(0, 1.5, "cogwheel { teeth: 40 module: 0.01 motor { rpm: -30 max_torque: 5 } }");
  place(-0.1, 0.5, "weight { mass: 1 }");
  draw({{-0.1, 0.52}, {-0.15, 1.65}, {0.15, 1.65}, {0.15, 1.35}, {0, 1.395}});
  EXPECT_TRUE(joined("rope1.b", "cogwheel1.rim"));
  play(0.5);
  EXPECT_NEAR(read("weight1.vy"), pi * 0.1, 1e-3);
}

TEST_F(Building, ASaggingStrokeStaysSlack) {
  place(-0.5, 1, "anchor {}");
  place(0.5, 1, "anchor {}");
  EXPECT_NEAR(length(draw({{-0.5, 1}, {0, 0.5}, {0.5, 1}})), std::sqrt(2), 1e-3);
}

TEST_F(Building, OtherTeethMakeRoomInATrain) {
  start("gears");
  type("large", "cogwheel.teeth", "cogwheel { teeth: 48 }");
  EXPECT_LT(teeth_out_of_phase("idler", "large") + teeth_out_of_phase("motor", "idler"), 0.01);
  play(1);
  EXPECT_NEAR(read("winch.omega"), -2 * pi / 16, 1e-4);
}

TEST_F(Building, ALargerWeightStaysOnItsHook) {
  start("lever");
  type("left", "weight.size", "weight { size: 0.2 }");
  EXPECT_NEAR(read("left.y"), 0.6, 1e-5);
  EXPECT_NEAR(read("lever.y"), 0.7, 1e-5);
}

TEST_F(Building, ATautRopeFollowsALargerPulley) {
  start("atwood");
  type("wheel", "pulley.radius", "pulley { radius: 0.2 }");
  const auto to_weight = [](double drop) { return std::sqrt(drop * drop + 0.01 - 0.04); };
  EXPECT_GT(length("cord"), to_weight(0.96) + to_weight(0.55) + pi * 0.2);
  play(0.1);
  EXPECT_NEAR(read("cord.tension_a"), 8 * g / 3, 1);
}

TEST_F(Building, APendulumTakesANewLengthAtTheSameAngle) {
  start("pendulums");
  for (const double wanted : {0.5, 1.1}) {
    edit("set_length { rope: 'long_cord' length: $ }", wanted);
    EXPECT_NEAR(length("long_cord"), wanted, 1e-4);
    EXPECT_NEAR(read("long.y"), 1.25 - wanted * std::cos(12 * pi / 180), 1e-4);
  }
}

TEST_F(Building, TypedTurnsLetAPostHoldLess) {
  start("capstan");
  const double before = length("rope3");
  edit("set_turns { rope: 'rope3' wheel: 'post3' turns: 1 }");
  EXPECT_NEAR(length("rope3"), before - 2 * pi * 0.09, 1e-4);
  play(0.2);
  const double grip = 0.1 * std::exp(0.3 * 3 * pi);
  EXPECT_NEAR(read("load3.vy"), -0.2 * g * (10 - grip) / (10 + grip), 3e-3);
}

TEST_F(Building, MovesTurnsAndStartsAPiece) {
  edit("settings { gravity: 0 }");
  place(0, 1, "block { mass: 1 }");
  edit("move { piece: 'block1' to { x: 1 y: 2 } angle_deg: 90 }");
  type("block1", "velocity.x", "velocity { x: 2 }");
  type("block1", "at.y", "at { y: 3 }");
  play(0.5);
  EXPECT_NEAR(read("block1.x"), 2, 1e-3);
  EXPECT_NEAR(read("block1.y"), 3, 1e-3);
  EXPECT_NEAR(read("block1.angle"), pi / 2, 1e-5);
}

TEST_F(Building, ACopiedRigRunsLikeTheOriginal) {
  start("incline");
  edit("duplicate { pieces: ['slope', 'block', 'wheel', 'load', 'cord'] }");
  play(0.5);
  EXPECT_LT(read("load.vy"), -0.1);
  EXPECT_NEAR(read("load1.vy"), read("load.vy"), 1e-3);
}

TEST_F(Building, UntiesAndTiesAgainFromAfar) {
  start("atwood");
  edit("disconnect: 'cord.b'");
  place(1, 0.5, "weight { mass: 2 }");
  edit("remove { pieces: 'heavy' }");
  edit("connect { a: 'weight1.top' b: 'cord.b' }");
  play(0.5);
  EXPECT_NEAR(read("cord.tension_b"), 2 * g, 0.02);
}

TEST_F(Building, APairHasOneSurface) {
  start("incline");
  edit("surface { a: 'slope' b: 'block' }");
  EXPECT_EQ(world.scene().surfaces_size(), 1);
  play(0.5);
  EXPECT_NEAR(read("load.vy"), -0.5 * g * 0.6 / 3.6, 2e-3);
}

TEST_F(Building, ARefusalNamesTheCauseAndChangesNothing) {
  start("atwood");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the edit is empty"},
      {"place { piece { at { y: 1 } } }", "no kind"},
      {"place { piece { at { y: 1 } weight { mass: nan } } }", "mass"},
      {"place { piece { id: 'heavy' at { y: 1 } anchor {} } }", "heavy"},
      {"move { piece: 'ghost' to {} }", "no piece \"ghost\""},
      {"move { piece: 'heavy' angle_deg: inf }", "angle"},
      {"change { piece { id: 'heavy' weight { mass: -1 } } fields: 'weight.mass' }", "mass"},
      {"change { piece { id: 'heavy' } fields: 'pulley.radius' }", "is a weight"},
      {"change { piece { id: 'heavy' } fields: 'id' }", "no \"id\" to change"},
      {"change { piece { id: 'heavy' } fields: 'weight.mass.x' }", "no field"},
      {"change { piece { id: 'heavy' } fields: 'weight.' }", "no field"},
      {"duplicate { pieces: 'cord' }", "copy that with it"},
      {"remove { pieces: ['light', 'zebra'] }", "zebra"},
      {"draw_rope { stroke { y: 1 } }", "too short"},
      {"draw_rope { stroke { y: 1 } stroke { x: nan } }", "not a number"},
      {"set_length { rope: 'cord' length: 0.2 }", "can't be that short"},
      {"set_length { rope: 'heavy' }", "not a rope"},
      {"set_turns { rope: 'cord' wheel: 'heavy' }", "does not run round"},
      {"connect { a: 'heavy.side' b: 'light.bottom' }", "no port \"heavy.side\""},
      {"disconnect: 'heavy.bottom'", "nothing is connected"},
      {"settings { shape_passes: 7 }", "passes"},
      {"surface { a: 'heavy' b: 'ghost' }", "ghost"},
  };
  for (const auto& refused : cases) expect_refusal(refused.second, [&] { edit(refused.first); });
  EXPECT_FALSE(editor.can_undo(seat));
}

TEST_F(Building, AHoistsLoadThatIsGivenAnotherSizeGoesOnAsItWas) {
  start("gears");
  play(0.5);
  const double speed = read("load.vy");
  ASSERT_GT(speed, 0.01);
  type("load", "weight.size", "weight { size: 0.1 }");
  EXPECT_EQ(read("load.vy"), speed);
  EXPECT_NEAR(read("rope.tension_a"), 10 * g, 0.1);
  editor.reset(world);
  EXPECT_EQ(read("load.vy"), 0);
}

TEST_F(Building, StillTakesEveryVelocityAway) {
  start("playground");
  play(0.2);
  proto::Snapshot snapshot = world.capture();
  EXPECT_GT(read("scene.kinetic"), 0);
  still(snapshot);
  world.change(snapshot);
  EXPECT_EQ(read("scene.kinetic"), 0);
}

}  // namespace
}  // namespace ropelab
