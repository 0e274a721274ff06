#include <numbers>
#include <random>

#include "bench.hpp"
#include "edit/patch.hpp"

namespace ropelab {
namespace {

class History : public Bench {
 protected:
  void undo(SeatId who) { editor.undo(world, who); }

  bool is_as(const proto::Snapshot& wanted) const {
    return edit::Patch(edit::Draft(wanted), edit::Draft(world.capture())).empty();
  }

  void cut_beside_heavy() {
    ASSERT_EQ(editor.cut(world, seat,
                         {from_text<proto::Vec>("x: 0 y: 1.2"), from_text<proto::Vec>("x: 0.3 y: 1.2")}),
              1);
  }
};

TEST_F(History, UndoesAndRedoesEachKindOfEdit) {
  start("playground");
  std::vector<proto::Snapshot> stages = {world.capture()};
  for (const std::string text :
       {"place { piece { at { x: 2 y: 1 } weight { mass: 1 } } }",
        "move { piece: 'weight1' to { x: 2.5 y: 1 } }", "connect { a: 'weight1.top' b: 'bob.bottom' }",
        "duplicate { pieces: ['motor', 'driven'] by { y: 1 } }",
        "change { piece { id: 'middle' cogwheel { teeth: 30 } } fields: 'cogwheel.teeth' }",
        "draw_rope { stroke { x: 2 y: 2 } stroke { x: 3 y: 2 } }",
        "set_length { rope: 'string' length: 0.3 }", "set_turns { rope: 'cord' wheel: 'wheel' turns: 2 }",
        "surface { a: 'left' b: 'floor' }", "settings { gravity: 1.6 }", "disconnect: 'cord.a'",
        "remove { pieces: ['wheel', 'left', 'big'] }"}) {
    edit(text);
    EXPECT_FALSE(is_as(stages.back())) << text;
    stages.push_back(world.capture());
  }
  for (std::size_t stage = stages.size() - 1; stage-- > 0;) {
    undo(seat);
    EXPECT_TRUE(is_as(stages[stage])) << stage;
  }
  expect_refusal("nothing to undo", [&] { undo(seat); });
  for (std::size_t stage = 1; stage < stages.size(); ++stage) {
    editor.redo(world, seat);
    EXPECT_TRUE(is_as(stages[stage])) << stage;
  }
  EXPECT_FALSE(editor.can_redo(seat));
}

TEST_F(History, UndoingMineKeepsYours) {
  start("atwood");
  type("heavy", "weight.mass", "weight { mass: 5 }");
  seat = 2;
  type("heavy", "weight.size", "weight { size: 0.12 }");
  place(1, 1, "anchor {}");
  undo(1);
  EXPECT_EQ(find("heavy")->weight().mass(), 4);
  EXPECT_EQ(find("heavy")->weight().size(), 0.12);
  EXPECT_TRUE(find("anchor1"));
  EXPECT_TRUE(editor.can_redo(1) && !editor.can_redo(2));
}

TEST_F(History, RefusesAnUndoThatWouldLoseYourWork) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"change { piece { id: 'weight1' weight { mass: 3 } } fields: 'weight.mass' }",
       "has been changed since"},
      {"move { piece: 'weight1' to { x: 2 y: 2 } }", "since"},
      {"draw_rope { stroke { y: 1.02 } stroke { y: 2 } }", "has since been joined to \"rope1\""},
  };
  for (const auto& [yours, cause] : cases) {
    start("empty");
    seat = 1;
    place(5, 1, "anchor {}");
    place(0, 1, "weight { mass: 1 }");
    seat = 2;
    edit(yours);
    expect_refusal(cause, [&] { undo(1); });
    undo(1);
    EXPECT_TRUE(find("weight1") && !find("anchor1"));
  }
}

TEST_F(History, RefusesToUndoAValueThatYouTypedOver) {
  start("atwood");
  type("heavy", "weight.mass", "weight { mass: 5 }");
  seat = 2;
  type("heavy", "weight.mass", "weight { mass: 6 }");
  expect_refusal("the mass of \"heavy\" has been changed since", [&] { undo(1); });
}

TEST_F(History, ARemovedPieceKeepsItsName) {
  place(0, 1, "anchor {}");
  edit("remove { pieces: 'anchor1' }");
  seat = 2;
  EXPECT_EQ(place(1, 1, "anchor {}"), "anchor2");
  undo(1);
  EXPECT_EQ(world.scene().equipment(0).id(), "anchor1");
}

TEST_F(History, ANewEditEndsOnlyItsOwnSeatsRedo) {
  for (const SeatId who : {1, 2}) {
    seat = who;
    place(who, 1, "anchor {}");
    undo(who);
  }
  place(3, 1, "anchor {}");
  EXPECT_TRUE(editor.can_redo(1) && !editor.can_redo(2));
}

TEST_F(History, UndoingACutPutsBackOnlyItsMechanism) {
  start("atwood");
  place(2, 15, "weight { mass: 1 }");
  play(0.1);
  const double height = read("heavy.y");
  cut_beside_heavy();
  play(0.3);
  const double other = read("weight1.y");
  undo(seat);
  EXPECT_NEAR(read("heavy.y"), height, 1e-4);
  EXPECT_NEAR(read("weight1.y"), other, 1e-4);
  play(0.1);
  EXPECT_NEAR(read("cord.tension_b"), 8 * 9.8 / 3, 0.03);
}

TEST_F(History, AResetKeepsEditsAndForgetsTheExperiment) {
  start("atwood");
  play(0.3);
  cut_beside_heavy();
  type("heavy", "weight.mass", "weight { mass: 5 }");
  place(2, 1, "weight { mass: 1 }");
  play(0.3);
  editor.reset(world);
  EXPECT_EQ(world.steps(), 0U);
  EXPECT_EQ(world.scene().equipment_size(), 5);
  EXPECT_EQ(find("heavy")->weight().mass(), 5);
  EXPECT_NEAR(read("heavy.y"), 0.9, 1e-5);
  EXPECT_NEAR(read("weight1.y"), 1, 1e-5);
  undo(seat);
  undo(seat);
  EXPECT_TRUE(is_as(World(ready_scene("atwood").scene).capture()));
  EXPECT_FALSE(editor.can_undo(seat));
}

TEST_F(History, ALengthTypedMidSwingStartsFromTheOldAngle) {
  start("pendulums");
  play(0.4);
  edit("set_length { rope: 'long_cord' length: 0.5 }");
  editor.reset(world);
  EXPECT_NEAR(read("long.x"), -0.1 + 0.5 * std::sin(12 * std::numbers::pi / 180), 1e-4);
}

TEST_F(History, ARigBuiltWhilePlayingIsWholeAfterAReset) {
  place(0, 0.5, "weight { mass: 1 }");
  place(0, 1, "anchor {}");
  play(1);
  draw({{0, 1}, {0, 0.04}});
  editor.reset(world);
  EXPECT_TRUE(joined("rope1.b", "weight1.top"));
  EXPECT_NEAR(read("weight1.y"), 0.02, 2e-3);
}

TEST_F(History, UndoingACarryKeepsWhatWasTypedMeanwhile) {
  place(0, 1, "weight { mass: 1 }");
  const proto::Snapshot before = world.capture();
  world.grab(2, "weight1", from_text<proto::Vec>("y: 1"), true);
  world.move(2, from_text<proto::Vec>("x: 0.5 y: 1"));
  type("weight1", "weight.mass", "weight { mass: 2 }");
  world.move(2, from_text<proto::Vec>("x: 1 y: 1"));
  world.release(2);
  editor.note_carry(world, 2, "weight1", before);
  editor.reset(world);
  EXPECT_NEAR(read("weight1.x"), 1, 1e-5);
  undo(2);
  EXPECT_NEAR(read("weight1.x"), 0, 1e-5);
  EXPECT_EQ(find("weight1")->weight().mass(), 2);
}

TEST_F(History, ACarriedPieceKeepsItsStartingSpeed) {
  start("collision");
  const proto::Snapshot before = world.capture();
  world.grab(seat, "dull1", from_text<proto::Vec>("x: -0.9 y: 0.44"), true);
  world.move(seat, from_text<proto::Vec>("x: -0.7 y: 0.44"));
  world.release(seat);
  editor.note_carry(world, seat, "dull1", before);
  EXPECT_NEAR(read("dull1.x"), -0.7, 1e-6);
  edit("move { piece: 'bouncy1' to { x: -0.7 y: 0.94 } snap: true }");
  play(0.1);
  EXPECT_NEAR(read("dull1.vx"), 0.4, 1e-6);
  EXPECT_NEAR(read("bouncy1.vx"), 0.4, 1e-6);
}

TEST_F(History, LoadingASceneCanBeUndone) {
  start("incline");
  const proto::Snapshot setup = world.capture();
  play(0.2);
  const proto::Snapshot running = world.capture();
  editor.load(world, seat, start_of(ready_scene("gears").scene));
  EXPECT_TRUE(find("winch") && !find("slope"));
  undo(seat);
  EXPECT_TRUE(is_as(running));
  editor.reset(world);
  EXPECT_TRUE(is_as(setup));
}

TEST_F(History, ThreeSeatsEditingAtRandomNeverBreakTheBenchOrItsSetUp) {
  std::mt19937 random(1);
  const auto place = [&] { return std::ldexp(random(), -32) * 2; };
  int applied = 0;
  for (int turn = 0; turn < 1500; ++turn) {
    if (turn % 100 == 0) start(ready_scenes()[turn / 100 % ready_scenes().size()].id);
    const auto pieces = world.scene().equipment();
    const auto any = [&] { return pieces.empty() ? "" : pieces[random() % pieces.size()].id(); };
    const std::vector<PortPlace> ports = world.ports();
    const auto port = [&] { return ports.empty() ? "" : ports[random() % ports.size()].name; };
    const std::vector<std::function<void()>> actions = {
        [&] {
          edit("place { piece { at { x: $ y: $ } cogwheel { teeth: 20 module: 0.01 } } snap: true }",
               place() - 1, place());
        },
        [&] { edit("move { piece: '$' to { x: $ y: $ } snap: true }", any(), place() - 1, place()); },
        [&] { edit("move { piece: '$' angle_deg: $ }", any(), 90 * place()); },
        [&] { edit("duplicate { pieces: ['$', '$'] }", any(), any()); },
        [&] {
          edit("move_together { pieces: ['$', '$'] by { x: $ y: $ } turn_deg: $ }", any(), any(), place() - 1,
               place(), 20 * place());
        },
        [&] { this->place(place() - 1, place() / 2, "block { mass: 1 }"); },
        [&] { type(any(), "block.height", "block { height: 0.1 }"); },
        [&] { edit("remove { pieces: '$' }", any()); },
        [&] { edit("connect { a: '$' b: '$' }", port(), port()); },
        [&] { edit("disconnect: '$'", any()); },
        [&] { edit("set_length { rope: '$' length: $ }", any(), 2 * place()); },
        [&] { type(any(), "cogwheel.teeth", "cogwheel { teeth: 30 }"); },
        [&] {
          draw({{place() - 1, place()}, {place() - 1, place()}, {place() - 1, place()}});
        },
        [&] { undo(seat); },
        [&] { undo(seat); },
        [&] { editor.redo(world, seat); },
        [&] { play(0.1); },
        [&] { editor.reset(world); },
    };
    seat = 1 + random() % 3;
    const std::string before = world.capture().SerializeAsString();
    try {
      actions[random() % actions.size()]();
      ++applied;
    } catch (const Refusal&) {
      ASSERT_EQ(world.capture().SerializeAsString(), before) << turn;
    }
    ASSERT_TRUE(World(world.capture()).finite() && World(editor.setup()).finite()) << turn;
  }
  EXPECT_GT(applied, 600);
}

}  // namespace
}  // namespace ropelab
