// What ropes or hinges hold is carried only where they let it go.
#include <complex>
#include <numbers>

#include "bench.hpp"

namespace ropelab {
namespace {

class Swinging : public Bench {
 protected:
  static constexpr double g = 9.8;
  static constexpr double sixth_turn = std::numbers::pi / 3;

  // Its bob's centre is 1 m under (0, 2).
  static Rig pendulum(const std::string& port = "centre") {
    Rig rig;
    rig.add("nail", 0, 2, "anchor {}").add("bob", 0, 1, "weight { mass: 1 }");
    return rig.rope("cord", "nail.eye", "bob." + port);
  }
  double angle_of(const std::string& id) const { return std::atan2(read(id + ".x"), 2 - read(id + ".y")); }
  void aim(const std::string& id, double angle, double radius) {
    carry_to(id, radius * std::sin(angle), 2 - radius * std::cos(angle));
  }
};

TEST_F(Swinging, APendulumKeepsItsLengthAndPointsAtTheHand) {
  for (const std::string port : {"centre", "top"}) {
    for (const double radius : {0.85, 1.0, 1.5, 4.0}) {
      SCOPED_TRACE(port + " " + std::to_string(radius));
      start(pendulum(port).scene);
      const double cord = length("cord");
      aim("bob", sixth_turn, radius);
      editor.reset(world);
      EXPECT_NEAR(length("cord"), cord, 1e-9);
      EXPECT_NEAR(distance("bob", "nail"), 1, 1e-7);
      EXPECT_NEAR(angle_of("bob"), sixth_turn, 1e-6);
      EXPECT_NEAR(read("bob.angle"), sixth_turn, 1e-6);
      EXPECT_NEAR(read("cord.tension_a"), g * std::cos(sixth_turn), 1e-2);
      editor.undo(world, seat);
      EXPECT_NEAR(read("bob.x"), 0, 1e-12);
    }
  }
}

TEST_F(Swinging, AGripOffTheMiddleTurnsRigidlyAboutThePivot) {
  start(pendulum("top").scene);
  const auto aimed = std::complex(0.015, -1.01) * std::polar(1.3, 0.5);
  carry_to("bob", aimed.real(), 2 + aimed.imag(), 0.015, -0.01);
  EXPECT_NEAR(angle_of("bob"), 0.5, 1e-6);
}

TEST_F(Swinging, LiftedWellUpItsRopeGoesSlackAndIsNoShorter) {
  start(pendulum().scene);
  carry_to("bob", 0.2, 1.7);
  EXPECT_NEAR(read("bob.y"), 1.7, 1e-6);
  EXPECT_NEAR(length("cord"), 1, 1e-9);
  aim("bob", -0.3, 1.5);
  EXPECT_NEAR(distance("bob", "nail"), 1, 1e-7);
  EXPECT_NEAR(length("cord"), 1, 1e-9);
}

TEST_F(Swinging, ATypedLengthKeepsTheAngleAndATypedPlaceItsMeaning) {
  start(pendulum("top").scene);
  aim("bob", 0.4, 1);
  play(0.3);
  edit("set_length { rope: 'cord' length: 0.48 }");
  editor.reset(world);
  EXPECT_NEAR(angle_of("bob"), 0.4, 1e-6);
  EXPECT_NEAR(distance("bob", "nail"), 0.5, 1e-7);
  edit("move { piece: 'bob' to { x: 1 y: 0.5 } }");
  EXPECT_NEAR(read("bob.x"), 1, 1e-12);
  EXPECT_NEAR(read("bob.y"), 0.5, 1e-12);
}

TEST_F(Swinging, ARopeThatMeetsAPegWrapsIt) {
  start(pendulum().add("peg", 0.01, 1.5, "post { radius: 0.01 }").scene);
  carry_to("bob", 2, 1.51 - 0.02);
  EXPECT_NEAR(length("cord"), 1, 1e-9);
  EXPECT_NEAR(read("bob.x"), 0.01 + 0.5 - 0.005 * std::numbers::pi, 1e-4);
}

TEST_F(Swinging, ABobJustOverTheFloorIsNotSetDown) {
  Rig rig;
  rig.add("nail", 0, 1.04, "anchor {}").add("bob", 0, 0.04, "ball { mass: 1 }");
  start(rig.rope("cord", "nail.eye", "bob.centre").scene);
  carry_to("bob", 0.1, 0.04);
  EXPECT_NEAR(read("bob.x"), std::sin(std::atan(0.1)), 1e-6);
  EXPECT_NEAR(length("cord"), 1, 1e-9);
}

TEST_F(Swinging, TheOtherWeightOfAnAtwoodMachineGivesWay) {
  Rig rig;
  rig.add("wheel", 0, 2, "pulley { radius: 0.1 }");
  rig.add("light", -0.1, 1, "weight { mass: 1 }").add("heavy", 0.1, 1.4, "weight { mass: 3 }");
  start(rig.rope("cord", "light.top", "heavy.top", "around { wheel: 'wheel' way: CW }").scene);
  const double cord = length("cord");
  carry_to("light", -0.1, 0.7);
  EXPECT_NEAR(read("heavy.y"), 1.7, 1e-6);
  carry_to("light", -0.1, 1.5);
  EXPECT_NEAR(read("heavy.y"), 0.9, 1e-6);
  carry_to("light", -0.1, 0.2);  // Further than the rope goes.
  EXPECT_LT(read("heavy.y"), 1.95);
  EXPECT_NEAR(read("light.y") + read("heavy.y"), 2.4, 1e-3);
  EXPECT_NEAR(length("cord"), cord, 1e-9);
}

TEST_F(Swinging, ACartThatIsDrawnBackLiftsItsWeightAndSitsOnItsTable) {
  Rig rig;
  rig.add("top", 0, 1, "table { length: 2 }").add("wheel", 1.1, 0.99, "pulley { radius: 0.05 }");
  rig.add("cart", 0.5, 1.04, "cart { mass: 1 }").add("load", 1.15, 0.3, "weight { mass: 1 }");
  start(rig.rope("cord", "cart.right", "load.top", "around { wheel: 'wheel' way: CW }").scene);
  const double cord = length("cord");
  carry_to("cart", 0.1, 1.06);
  EXPECT_NEAR(read("cart.y"), 1.04, 1e-9);
  EXPECT_NEAR(read("cart.x"), 0.1, 1e-3);
  EXPECT_NEAR(read("cart.x") + read("load.y"), 0.8, 1e-6);
  EXPECT_NEAR(read("cart.ax"), g / 2, 1e-3);
  carry_to("load", 1.15, 0.4);
  EXPECT_NEAR(read("cart.x"), 0.4, 1e-6);
  EXPECT_NEAR(read("cart.y"), 1.04, 1e-9);
  EXPECT_NEAR(length("cord"), cord, 1e-9);
}

TEST_F(Swinging, AHingedRodTurnsAboutItsHingeWhereverItIsTaken) {
  for (const double from_hinge : {0.1, 0.5, 1.0}) {
    Rig rig;
    rig.add("nail", 0, 2, "anchor {}").add("bar", 0, 1.5, "rod { mass: 1 length: 1 } angle_deg: -90");
    start(rig.join("bar.a", "nail.eye").scene);
    carry_to("bar", 1.2 * from_hinge * std::sin(1.0), 2 - 1.2 * from_hinge * std::cos(1.0), 0,
             0.5 - from_hinge);
    EXPECT_EQ(read("nail.x"), 0);
    EXPECT_NEAR(distance("bar.a", "nail"), 0, 1e-7);
    EXPECT_NEAR(angle_of("bar"), 1, 1e-5) << from_hinge;
  }
}

TEST_F(Swinging, ADoublePendulumBendsToReachTheHand) {
  Rig rig;
  rig.add("nail", 0, 2, "anchor {}").add("bob", 0, 1, "ball { mass: 1 }");
  rig.add("upper", 0, 1.75, "rod { length: 0.5 } angle_deg: -90")
      .add("lower", 0, 1.25, "rod { length: 0.5 } angle_deg: -90");
  start(rig.join("upper.a", "nail.eye").join("lower.a", "upper.b").join("bob.centre", "lower.b").scene);
  carry_to("bob", 0.6, 1.4);
  EXPECT_NEAR(read("bob.x"), 0.6, 1e-5);
  EXPECT_NEAR(read("bob.y"), 1.4, 1e-5);
  EXPECT_NEAR(distance("upper.b", "lower.a") + distance("lower.b", "bob") + distance("upper.a", "nail"), 0,
              1e-6);
}

TEST_F(Swinging, AChainSwingsAndAnElasticRopeStretches) {
  Rig rig;
  rig.add("nail", 0, 2, "anchor {}").add("bob", 0, 1, "ball { mass: 1 }");
  Rig chained = rig;
  start(chained.add("chain", 0, 0, "chain { mass: 0.1 length: 1 }")
            .join("chain.a", "nail.eye")
            .join("chain.b", "bob.centre")
            .scene);
  aim("bob", 0.5, 1.4);
  EXPECT_NEAR(angle_of("bob"), 0.5, 1e-6);
  EXPECT_NEAR(distance("bob", "nail"), 1, 1e-7);
  start(rig.rope("cord", "nail.eye", "bob.centre", "stiffness: 10").scene);
  aim("bob", 0.5, 1.4);
  EXPECT_NEAR(read("cord.tension_a"), 4, 0.05);
}

TEST_F(Swinging, NoCarryOfALoosePartOfAReadySceneChangesARope) {
  for (const auto& ready : ready_scenes()) {
    for (const proto::Piece& piece : ready.scene.equipment()) {
      if (!piece.has_weight() && !piece.has_block() && !piece.has_cart() && !piece.has_ball()) continue;
      SCOPED_TRACE(std::string(ready.id) + ": " + piece.id());
      start(ready.scene);
      const proto::Snapshot before = world.capture();
      carry_to(piece.id(), read(piece.id() + ".x") + 0.23, read(piece.id() + ".y") - 0.11);
      for (const proto::PieceState& state : before.pieces())
        EXPECT_NEAR(length(state.id()), state.rope().length(), 1e-6) << state.id();
    }
  }
}

}  // namespace
}  // namespace ropelab
