// Pieces that are left to find their own place, and pieces that have run off the bench.
#include "tests/edit/bench.hpp"

namespace ropelab {
namespace {

class Tray : public Bench {
 protected:
  std::string tap(const std::string& kind = "weight { mass: 1 size: 0.09 }", double x = 0, double y = 0.6) {
    return edit("place { piece { at { x: $ y: $ } $ } find_room: true }", x, y, kind);
  }

  // Between the sides of the two weights that are closest.
  double least_gap() const {
    const proto::Snapshot now = world.capture();
    double least = HUGE_VAL;
    for (int i = 0; i < now.pieces_size(); ++i) {
      for (int j = 0; j < i; ++j) {
        const proto::BodyState& a = now.pieces(i).bodies(0);
        const proto::BodyState& b = now.pieces(j).bodies(0);
        least = std::min(least, std::max(std::abs(a.x() - b.x()), std::abs(a.y() - b.y())) - 0.09);
      }
    }
    return least;
  }
};

TEST_F(Tray, AHundredTapsByTwoPeopleGiveAHundredPlacesCloseBy) {
  for (int i = 0; i < 100; ++i) {
    seat = 1 + i % 2;
    const std::string id = tap();
    EXPECT_LT(std::hypot(read(id + ".x"), read(id + ".y") - 0.6), i == 0 ? 1e-12 : 1.2);
    EXPECT_GE(read(id + ".y"), 0.045);
  }
  EXPECT_GT(least_gap(), 0.05);
}

TEST_F(Tray, WhatIsAddedWhileTheBenchPlaysIsClearAfterAResetToo) {
  for (int i = 0; i < 6; ++i) {
    tap();
    play(0.5);
  }
  editor.reset(world);
  EXPECT_GT(least_gap(), 0.05);
}

TEST_F(Tray, NoKindIsPutWhereItPushesAnother) {
  start(Rig(0).scene);
  for (int round = 0; round < 3; ++round) {
    for (const char* kind :
         {"weight { mass: 1 }", "block { mass: 1 width: 0.5 height: 0.3 }", "cart { mass: 1 }",
          "table { length: 0.8 }", "angle_deg: 25 table { length: 0.8 }", "post { radius: 0.2 }",
          "pulley { radius: 0.08 mass: 1 movable: true }", "lever { length: 0.7 mass: 1 }", "force_meter {}",
          "cogwheel { teeth: 24 }", "spring { stiffness: 5 rest_length: 0.2 }", "rope { length: 0.5 }"}) {
      tap(kind);
    }
  }
  const proto::Snapshot before = world.capture();
  play(0.2);
  for (const proto::PieceState& piece : before.pieces()) {
    if (piece.bodies().empty()) continue;
    EXPECT_NEAR(read(piece.id() + ".x"), piece.bodies(0).x(), 1e-6) << piece.id();
    EXPECT_NEAR(read(piece.id() + ".y"), piece.bodies(0).y(), 1e-6) << piece.id();
  }
}

TEST_F(Tray, KeepsOffRopesButNotOffTheAirBesideThem) {
  start(Rig().rope("cord", "", "", "a_at { x: -1 y: 1 } b_at { x: 1 y: 3 }").scene);
  const std::string on_it = tap("weight { mass: 1 }", 0, 2);
  EXPECT_GT(std::abs(read(on_it + ".y") - 2 - read(on_it + ".x")), 0.1);
  EXPECT_EQ(read(tap("weight { mass: 1 }", 0.8, 1.2) + ".x"), 0.8);
}

TEST_F(Tray, KeepsWithinTheBenchAndSaysWhenItIsFull) {
  for (int i = 0; i < 4; ++i) {
    const std::string id = tap("block { mass: 1 width: 9 height: 9 }", 1000, 2000);
    EXPECT_LE(std::abs(read(id + ".x")), 995.5);
    EXPECT_LE(read(id + ".y"), 1995.5);
  }
  const std::string huge = "track { path { radius: 990 turn_deg: 360 } }";
  start(Rig().scene);
  tap(huge);
  expect_refusal("no room", [&] { tap(huge); });
}

// A block with a weight in tow, which have flown for two kilometres.
class Runaway : public Bench {
 protected:
  Runaway() {
    start(Rig(0)
              .add("block", 1, 1, "velocity { x: 20 } block { mass: 1 }")
              .add("towed", 0, 1, "velocity { x: 20 } weight { mass: 1 }")
              .rope("cord", "block.left", "towed.centre")
              .scene);
    proto::Snapshot later = world.capture();
    later.set_step(100 * steps_per_second);
    for (proto::PieceState& piece : *later.mutable_pieces()) {
      for (proto::BodyState& body : *piece.mutable_bodies()) body.set_x(body.x() + 2000);
      if (!piece.has_rope()) continue;
      for (proto::Bend& bend : *piece.mutable_rope()->mutable_route()) bend.set_x(bend.x() + 2000);
    }
    world.change(later);
  }
};

TEST_F(Runaway, TakesTypedValuesWhereItIsAndKeepsItsSpeed) {
  type("block", "block.width", "block { width: 0.2 }");
  edit("move { piece: 'block' angle_deg: 15 }");
  EXPECT_NEAR(read("block.vx"), 20, 1e-9);
  type("block", "velocity", "velocity { x: 25 }");
  EXPECT_NEAR(read("block.x"), 2001, 1e-9);
  EXPECT_NEAR(read("towed.x"), 2000, 1e-9);
  EXPECT_EQ(read("block.vx"), 25);
  editor.undo(world, seat);
  EXPECT_NEAR(read("block.x"), 2001, 1e-9);
  editor.reset(world);
  EXPECT_NEAR(read("block.x"), 1, 1e-9);
  EXPECT_EQ(find("block")->block().width(), 0.2);
}

TEST_F(Runaway, ComesBackToATypedPlaceWithWhatItTows) {
  edit("move { piece: 'block' to { x: 0.4 y: 1 } }");
  EXPECT_NEAR(read("block.x"), 0.4, 1e-9);
  EXPECT_LT(std::abs(read("towed.x")), 1);
}

TEST_F(Runaway, IsUnhookedWhereItIsAndStartsWhereItDid) {
  edit("disconnect: 'cord.b'");
  EXPECT_NEAR(read("towed.x"), 2000, 1e-9);
  editor.reset(world);
  EXPECT_EQ(read("towed.x"), 0);
  EXPECT_FALSE(joined("cord.b", "towed.centre"));
}

TEST_F(Runaway, IsExportedWholeAndClearOfWhatIsAtTheEdge) {
  edit("place { piece { at { x: 999.9 y: 1 } block { mass: 1 width: 0.2 height: 2 } } }");
  start(scene_of(world));
  EXPECT_NEAR(read("block.x") - read("towed.x"), 1, 1e-6);
  EXPECT_NEAR(read("block.x"), 999.7, 0.05);
  EXPECT_NEAR(read("block.y"), 1, 1e-9);
  EXPECT_NEAR(read("block.vx"), 20, 1e-9);
}

TEST_F(Runaway, IsNeverMovedToTheEdgeUnasked) {
  expect_refusal("has run off the bench", [&] { edit("duplicate { pieces: 'block' }"); });
  expect_refusal("has run off the bench", [&] { edit("set_length { rope: 'cord' length: 2 }"); });
}

}  // namespace
}  // namespace ropelab
