// Several pieces at once: moved, turned, carried, copied and pasted.
#include "base/limits.hpp"
#include "bench.hpp"
#include "scene/scene_file.hpp"

namespace ropelab {
namespace {

class Together : public Bench {
 protected:
  using Names = std::vector<std::string>;

  // An Atwood machine of 1 and 3 kg, which accelerates at g / 2.
  static Rig atwood() {
    Rig rig;
    rig.add("wheel", 0, 2, "pulley { radius: 0.1 } name: 'Big wheel'");
    rig.add("light", -0.1, 1, "weight { mass: 1 }").add("heavy", 0.1, 1.2, "weight { mass: 3 }");
    rig.rope("cord", "light.top", "heavy.top", "around { wheel: 'wheel' way: CW }");
    return rig.surface("heavy", "floor", 0.25, 0.125);
  }

  Names paste(const std::string& file, const std::string& more = "") {
    auto pasting = from_text<proto::Edit>("paste { $ }", more);
    pasting.mutable_paste()->set_file(file);
    return editor.apply(world, seat, pasting);
  }
  std::string copy(const Names& pieces) const { return print_scene(scene_of(world, pieces)); }

  const Names machine = {"wheel", "light", "heavy", "cord"};
};

TEST_F(Together, AMachineMovesWholeAsOneUndoStep) {
  start(atwood().scene);
  const double cord = length("cord");
  edit("move_together { pieces: ['wheel', 'light', 'heavy'] by { x: 3 y: 0.5 } }");
  editor.reset(world);
  EXPECT_NEAR(read("wheel.x"), 3, 1e-12);
  EXPECT_NEAR(read("heavy.y"), 1.7, 1e-12);
  EXPECT_NEAR(length("cord"), cord, 1e-12);
  EXPECT_NEAR(read("heavy.ay"), -4.9, 1e-3);
  editor.undo(world, seat);
  EXPECT_NEAR(read("wheel.x") + read("light.x") + read("heavy.x"), 0, 1e-12);
  EXPECT_FALSE(editor.can_undo(seat));
}

TEST_F(Together, EveryReadySceneTurnsRigidly) {
  for (const auto& ready : ready_scenes()) {
    if (ready.scene.equipment().empty()) continue;
    SCOPED_TRACE(ready.id);
    start(ready.scene);
    auto turn = from_text<proto::Edit>("move_together { turn_deg: 90 about { y: 1 } by { y: 50 } }");
    for (const proto::Piece& piece : ready.scene.equipment())
      turn.mutable_move_together()->add_pieces(piece.id());
    const proto::Snapshot before = world.capture();
    const std::vector<PortPlace> ports = world.ports();
    editor.apply(world, seat, turn);
    EXPECT_EQ(world.scene().connections_size(), ready.scene.connections_size());
    for (const proto::PieceState& state : before.pieces())
      EXPECT_NEAR(length(state.id()), state.rope().length(), 1e-6);
    const std::vector<PortPlace> turned = world.ports();
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const proto::Piece& piece = *find(ports[i].name.substr(0, ports[i].name.find('.')));
      if (piece.has_pulley() && !piece.pulley().movable()) continue;  // Its strap stays upright.
      EXPECT_NEAR(turned[i].at.x(), 1 - ports[i].at.y(), 1e-6) << ports[i].name;
      EXPECT_NEAR(turned[i].at.y(), 51 + ports[i].at.x(), 1e-6) << ports[i].name;
    }
  }
}

TEST_F(Together, WhatIsLeftBehindKeepsItsRopeAndLosesItsMesh) {
  Rig rig;
  for (const int i : {0, 1, 2}) rig.add("cog" + std::to_string(i), 1 + 0.1 * i, 1, "cogwheel { teeth: 20 }");
  rig.join("cog0.teeth", "cog1.teeth").join("cog1.teeth", "cog2.teeth");
  rig.add("nail", 0, 2, "anchor {}")
      .add("bob", 0, 1, "ball { mass: 1 }")
      .rope("cord", "nail.eye", "bob.centre");
  start(rig.scene);
  edit("move_together { pieces: ['cog0', 'cog1', 'bob', 'cord'] by { y: -0.5 } }");
  EXPECT_TRUE(joined("cog0.teeth", "cog1.teeth"));
  EXPECT_FALSE(joined("cog1.teeth", "cog2.teeth"));
  EXPECT_NEAR(length("cord"), 1.5, 1e-9);
  EXPECT_EQ(read("nail.y"), 2);
}

TEST_F(Together, AStartingVelocityTurnsWithItsPiece) {
  start(Rig(0).add("puck", 0, 1, "ball { mass: 1 } velocity { x: 2 }").scene);
  edit("move_together { pieces: 'puck' turn_deg: 30 about { y: 1 } }");
  editor.reset(world);
  EXPECT_NEAR(read("puck.vy"), 1, 1e-9);
}

TEST_F(Together, ACarryOfSeveralIsOneStepAndLastsThroughAReset) {
  start(atwood().scene);
  const double cord = length("cord");
  const proto::Snapshot before = world.capture();
  world.grab(seat, "cord", from_text<proto::Vec>("x: 0.1 y: 1.5"), true, machine);
  expect_refusal("somebody else is holding \"heavy\"", [&] { world.grab(2, "heavy", {}, false); });
  for (int i = 1; i <= 10; ++i) {
    world.move(seat, from_text<proto::Vec>("x: $ y: 1.5", 0.1 + 0.2 * i));
    play(0.01);
  }
  world.release(seat);
  editor.note_carry(world, seat, "cord", before, machine);
  editor.reset(world);
  EXPECT_NEAR(read("wheel.x"), 2, 1e-9);
  EXPECT_NEAR(read("light.x"), 1.9, 1e-9);
  EXPECT_NEAR(read("heavy.y"), 1.2, 1e-9);
  EXPECT_NEAR(length("cord"), cord, 1e-9);
  editor.undo(world, seat);
  EXPECT_NEAR(read("wheel.x"), 0, 1e-9);
  EXPECT_NEAR(read("light.x"), -0.1, 1e-9);
}

TEST_F(Together, BadMovesAreRefused) {
  start(atwood().scene);
  expect_refusal("no piece is chosen", [&] { edit("move_together { by { x: 1 } }"); });
  expect_refusal("\"ghost\"", [&] { edit("move_together { pieces: ['wheel', 'ghost'] by { x: 1 } }"); });
  for (const char* move :
       {"by { x: 1e9 }", "by { y: -3 }", "by { x: nan }", "turn_deg: inf", "about { x: inf }"})
    expect_refusal("off the bench", [&] { edit("move_together { pieces: 'wheel' $ }", move); });
  edit("connect { a: '$.top' b: 'wheel.hook' }", place(1, 1, "weight { mass: 1 }"));
  expect_refusal("would come apart", [&] { edit("move_together { pieces: 'wheel' turn_deg: 30 }"); });
  expect_refusal("not pulled", [&] { world.grab(seat, "heavy", {}, false, {"light"}); });
}

TEST_F(Together, AMachineIsPastedOnAnotherBenchAndWorksThere) {
  start(atwood().scene);
  play(0.2);
  const double drop = read("wheel.y") - read("heavy.y");
  const std::string file = copy(machine);

  start(Rig().add("wheel1", 5, 1, "block { mass: 1 }").scene);
  play(0.1);
  EXPECT_THAT(paste(file, "at { x: -2 y: 3 }"), testing::ElementsAre("wheel2", "light1", "heavy1", "cord1"));
  editor.reset(world);
  EXPECT_EQ(find("wheel2")->name(), "Big wheel");
  EXPECT_NEAR(read("wheel2.x"), -2, 1e-6);
  EXPECT_NEAR(read("wheel2.y") - read("heavy1.y"), drop, 1e-9);
  EXPECT_EQ(read("heavy1.vy"), 0);
  EXPECT_NEAR(read("heavy1.ay"), -4.9, 1e-3);
  EXPECT_EQ(world.scene().surfaces(0).a(), "heavy1");
  editor.undo(world, seat);
  EXPECT_EQ(world.scene().equipment_size(), 1);
}

TEST_F(Together, CopiesFindAPlaceThatIsClearNowAndAfterAReset) {
  start(Rig()
            .add("ball", 0, 1, "ball { mass: 1 }")
            .add("box", -0.15, 1,
                 "plate { fixed: true corners { x: -0.05 y: -0.05 } corners { x: 0.05 y: -0.05 } corners { "
                 "y: 0.05 } }")
            .scene);
  play(0.4);
  for (int i = 0; i < 3; ++i) {
    edit("duplicate { pieces: 'box' }");
    paste(copy({"box"}), "at { y: 1 }");
  }
  editor.reset(world);
  const auto& pieces = world.scene().equipment();
  ASSERT_EQ(pieces.size(), 8);
  for (const proto::Piece& a : pieces) {
    for (const proto::Piece& b : pieces) {
      const double apart =
          std::hypot(read(a.id() + ".x") - read(b.id() + ".x"), read(a.id() + ".y") - read(b.id() + ".y"));
      EXPECT_TRUE(&a == &b || apart > 0.1) << a.id() << " and " << b.id();
    }
  }
}

TEST_F(Together, ADuplicateStandsOnItsOriginalsTable) {
  start(Rig().add("top", 0, 1, "table { length: 2 }").add("load", 0, 1.02, "weight { mass: 1 }").scene);
  EXPECT_NEAR(read(edit("duplicate { pieces: 'load' }") + ".y"), 1.02, 1e-12);
}

TEST_F(Together, OnlyLabelsKeepClearOfLabelsAndTheirCopiesKeepTheirWords) {
  start(Rig().add("note", 0, 1, "label {} name: 'Measure this length'").scene);
  EXPECT_EQ(read(edit("place { piece { at { y: 1 } ball { mass: 1 } } find_room: true }") + ".y"), 1);
  const std::string other =
      edit("place { piece { at { x: 0.2 y: 1 } label {} name: 'Here' } find_room: true }");
  EXPECT_GT(std::abs(read(other + ".y") - 1), 0.05);
  EXPECT_EQ(find(edit("duplicate { pieces: 'note' }"))->name(), "Measure this length");
}

TEST_F(Together, BadCopiesAndFilesAreRefused) {
  start(atwood().scene);
  expect_refusal("runs round \"wheel\"", [&] { copy({"cord", "heavy"}); });
  expect_refusal("\"ghost\"", [&] { copy({"ghost"}); });
  for (const std::string& file :
       Names{"", "a shopping list", R"({"equipment":[{"id":"w","weight":{"mass":-1}}]})",
             std::string(limits::message_bytes + 1, ' ')})
    expect_refusal("can't paste that", [&] { paste(file); });
  expect_refusal("no parts", [&] { paste("{}"); });
  expect_refusal("off the bench", [&] { paste(copy(machine), "at { x: nan }"); });
  Rig crowd;
  for (int i = 0; i < limits::pieces; ++i) crowd.add("nail" + std::to_string(i), 0.1 * i, 5, "anchor {}");
  expect_refusal("1000", [&] { paste(print_scene(crowd.scene)); });
}

}  // namespace
}  // namespace ropelab
