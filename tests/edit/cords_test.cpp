// Building with elastic ropes, chains and launchers, and cutting them.
#include "bench.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;

class Cords : public Bench {
 protected:
  static Rig bungee(const std::string& fields) {
    Rig rig;
    rig.add("beam", 0, 3, "anchor {}").add("load", 0, 1.8, "weight { mass: 1 }");
    return rig.rope("cord", "beam.eye", "load.centre", fields);
  }
  static Rig garland() {
    Rig rig;
    rig.add("left", -0.5, 3, "anchor {}").add("right", 0.5, 3, "anchor {}");
    rig.add("chain", 0, 0, "chain { mass: 2 length: 1.5 beads: 21 }");
    return rig.join("chain.a", "left.eye").join("chain.b", "right.eye");
  }
  int slash(double x0, double y0, double x1, double y1, bool student = false) {
    const auto at = [](double x, double y) { return from_text<proto::Vec>("x: $ y: $", x, y); };
    return editor.cut(world, {seat, student}, {at(x0, y0), at(x1, y1)});
  }
  double balance() const { return read("scene.total") - read("scene.work"); }
};

TEST_F(Cords, AnElasticRopeKeepsItsLengthWhenItsLoadIsMoved) {
  start(bungee("length: 1 stiffness: 50").scene);
  EXPECT_NEAR(read("cord.tension_a"), 10, 0.1);
  edit("move { piece: 'load' to { y: 1.5 } }");
  EXPECT_NEAR(read("scene.spring"), 50 * 0.5 * 0.5 / 2, 1e-6);
  type("load", "weight.size", "weight { size: 0.1 }");
  EXPECT_NEAR(length("cord"), 1, 1e-9);
  edit("set_length { rope: 'cord' length: 0.5 }");
  EXPECT_NEAR(read("cord.stretch"), 1, 1e-9);
  start(world.as_scene());
  EXPECT_NEAR(read("scene.spring"), 25, 1e-6);
}

TEST_F(Cords, ACutElasticRopeGivesUpItsEnergyAndItsPartsAreStiffer) {
  proto::Scene scene = bungee("length: 1 stiffness: 50 breaks_at: 90").scene;
  scene.mutable_rules()->add_hidden("cord.rope.stiffness");
  start(scene);
  const double before = balance();
  ASSERT_EQ(slash(-1, 2.7, 1, 2.7, true), 1);
  EXPECT_NEAR(read("scene.thermal"), 1, 1e-6);
  EXPECT_NEAR(find("cord")->rope().stiffness(), 200, 1e-6);
  EXPECT_NEAR(find("cord_2")->rope().stiffness(), 200.0 / 3, 1e-6);
  EXPECT_EQ(find("cord_2")->rope().breaks_at(), 90);
  play(0.3);
  EXPECT_NEAR(read("load.vy"), -0.3 * 9.8, 1e-3);
  EXPECT_NEAR(balance(), before, 1e-3);
  editor.undo(world, seat);
  EXPECT_EQ(find("cord")->rope().stiffness(), 50);
}

TEST_F(Cords, ABrokenRopeHandsOnItsRulesAndIsWholeAfterAReset) {
  proto::Scene scene = bungee("breaks_at: 5").scene;
  scene.mutable_rules()->add_hidden("Cord.rope.breaks_at");
  start(scene);
  play(0.1);
  EXPECT_TRUE(joined("cord.a", "beam.eye") && joined("cord_2.b", "load.centre"));
  EXPECT_THAT(world.scene().rules().hidden(), ElementsAre("Cord.rope.breaks_at", "cord_2.rope.breaks_at"));
  editor.reset(world);
  EXPECT_EQ(world.scene().DebugString(), scene.DebugString());
}

TEST_F(Cords, OfTwoRopesInLineOnlyTheMoreStrainedBreaks) {
  Rig rig = bungee("breaks_at: 40");
  rig.add("hand", 0, 1, "puller { ramp { y: -100 } }")
      .rope("tail", "load.centre", "hand.hook", "breaks_at: 40");
  start(rig.scene);
  play(0.32);
  EXPECT_NE(find("cord_2"), nullptr);
  EXPECT_EQ(find("tail_2"), nullptr);
}

TEST_F(Cords, ABeltBreaksButDoesNotStretch) {
  Rig rig;
  rig.add("one", 0, 2, "pulley { radius: 0.1 }").add("other", 1, 2, "pulley { radius: 0.1 }");
  rig.rope("belt", "", "", "loop: true around { wheel: 'one' way: CW } around { wheel: 'other' way: CW }");
  start(rig.scene);
  expect_refusal("\"belt\": a belt cannot have",
                 [&] { type("belt", "rope.stiffness", "rope { stiffness: 9 }"); });
  const double whole = length("belt");
  type("belt", "rope.breaks_at", "rope { breaks_at: 19 }");
  play(0.1);
  EXPECT_FALSE(find("belt")->rope().loop());
  EXPECT_NEAR(length("belt"), whole, 1e-9);
}

TEST_F(Cords, AChainHangsAfreshFromAHookThatIsMoved) {
  start(garland().scene);
  edit("move { piece: 'right' to { x: -0.5 y: 2.5 } }");
  EXPECT_NEAR(read("chain.tension_a"), 2 * 9.8 * 2 / 3, 0.5);
  type("chain", "chain.length", "chain { length: 2 }");
  const double middle = read("chain.y");
  EXPECT_NEAR(middle, 2, 1e-6);
  play(1);
  EXPECT_NEAR(read("chain.y"), middle, 1e-6);
  expect_refusal("\"chain\": chain.length is 0.3 m, but its ends are 0.5 m apart",
                 [&] { type("chain", "chain.length", "chain { length: 0.3 }"); });
  expect_refusal("right", [&] { edit("move { piece: 'right' to { x: 5 y: 3 } }"); });
}

TEST_F(Cords, AChainIsCarriedByALooseEndAndHookedOn) {
  start(Rig().add("hook", 2, 3, "anchor {}").scene);
  const std::string chain = place(0, 1, "chain { mass: 1 length: 0.8 }");
  world.grab(seat, chain, from_text<proto::Vec>("x: 0.3 y: 1"), true);
  world.move(seat, from_text<proto::Vec>("x: 2.01 y: 3"));
  ASSERT_TRUE(world.release(seat));
  EXPECT_TRUE(joined(chain + ".b", "hook.eye"));
  EXPECT_NEAR(std::hypot(read(chain + ".x") - 2, read(chain + ".y") - 3), 0.4, 0.02);
}

TEST_F(Cords, AChainDoesNotSagThroughATableOrTheFloor) {
  start(Rig().add("table", 0, 1, "table { length: 2 }").scene);
  EXPECT_NEAR(read(place(0, 1.1, "chain { mass: 1 length: 0.78 }") + ".y"), 1.01, 1e-9);
  EXPECT_NEAR(read(place(0, 0.1, "chain { mass: 1 length: 0.78 }") + ".y"), 0.01, 1e-9);
}

TEST_F(Cords, TheKnifeCutsAChainAndLosesNothing) {
  proto::Scene scene = garland().scene;
  scene.mutable_rules()->add_locked("chain");
  start(scene);
  const double before = read("scene.energy");
  ASSERT_EQ(slash(-1, 2.7, 1, 2.7, true), 2);
  double mass = 0;
  double metres = 0;
  for (const proto::Piece& piece : world.scene().equipment()) {
    mass += piece.chain().mass();
    metres += piece.chain().length();
  }
  EXPECT_NEAR(mass, 2, 1e-12);
  EXPECT_NEAR(metres, 1.5, 1e-12);
  EXPECT_NEAR(read("scene.energy"), before, 1e-9);
  EXPECT_TRUE(joined("chain.a", "left.eye") && joined("chain_3.b", "right.eye"));
  play(0.2);
  EXPECT_NEAR(read("chain_2.vy"), -0.2 * 9.8, 1e-3);
  editor.undo(world, seat);
  EXPECT_EQ(world.scene().DebugString(), scene.DebugString());
  const auto longer =
      from_text<proto::Edit>("change { piece { id: 'chain' chain { length: 2 } } fields: 'chain.length' }");
  expect_refusal("locked", [&] { editor.apply(world, {seat, true}, longer); });
}

TEST_F(Cords, ThereIsALimitToTheBeadsOnABench) {
  start(Rig().scene);
  for (int i = 0; i < 5; ++i) place(i, 2, "chain { mass: 1 length: 1 beads: 200 }");
  expect_refusal("beads in all chains", [&] { place(6, 2, "chain { mass: 1 length: 1 }"); });
}

TEST_F(Cords, ABallSnapsIntoALauncherWhichWaitsAcrossARestore) {
  start(Rig(0).scene);
  const std::string gun = place(0, 1, "launcher { speed: 2 delay: 1 }");
  const std::string ball = place(0.01, 1.02, "ball { mass: 0.5 }");
  ASSERT_TRUE(joined(ball + ".centre", gun + ".muzzle"));
  play(0.75);
  EXPECT_FALSE(world.at_rest());
  world = World(world.capture());
  play(0.25);
  world.step();
  EXPECT_NEAR(read(gun + ".force"), 0.5 * 2 * steps_per_second, 0.01);
  EXPECT_NEAR(read(ball + ".x"), 2.0 / steps_per_second, 1e-6);
  editor.reset(world);
  EXPECT_TRUE(joined(ball + ".centre", gun + ".muzzle"));
}

TEST_F(Cords, AShotThatIsTiedFastOnlyComesOffItsHook) {
  Rig rig(0);
  rig.add("gun", 1, 1, "launcher { speed: 5 }")
      .add("ball", 1, 1, "ball { mass: 1 }")
      .add("wall", 0, 1, "anchor {}");
  start(rig.join("ball.centre", "gun.muzzle").rope("leash", "wall.eye", "ball.centre").scene);
  play(0.1);
  EXPECT_FALSE(joined("ball.centre", "gun.muzzle"));
  EXPECT_EQ(read("scene.total"), 0);
}

}  // namespace
}  // namespace ropelab
