// A step's sliders, and edits that are made together.
#include "scene/named_values.hpp"
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

const std::string all_withheld = R"( rules {
    withheld: [MOVE, ROPES, HOOKS, TRAY, VALUES] locked: ['*', 'scene.gravity', 'scene.surfaces'] })";

const std::string mass_difference = R"(label: 'Difference' unit: 'g' least: 0 most: 400
    sets { value: 'heavy.weight.mass' times: 0.0005 plus: 0.5 }
    sets { value: 'light.weight.mass' times: -0.0005 plus: 0.5 })";

const std::string pendulum_and_block = R"(version: 1
    equipment { id: 'nail' at { y: 2 } anchor {} }
    equipment { id: 'bob' at { x: 0.6 y: 1.2 } weight { mass: 1 } }
    equipment { id: 'cord' rope {} }
    equipment { id: 'block' at { x: 3 y: 0.03 } block { mass: 1 } }
    equipment { id: 'gear' at { x: 5 y: 1 } cogwheel { teeth: 20 } }
    connections { a: 'cord.a' b: 'nail.eye' } connections { a: 'cord.b' b: 'bob.centre' })";

class Sliders : public Planned {
 protected:
  static std::string step_with(const std::string& scene, const std::string& slider) {
    return "steps { title: 'One' setting: GROUPS scene { " + scene + " } display { vary { " + slider +
           " } } }";
  }

  static double value(Guest& guest, const std::string& name) {
    const proto::Scene scene = guest.frame().snapshot().scene();
    return NamedValue(scene, name).in(scene);
  }

  static proto::PieceState piece_state(Guest& guest, const std::string& id) {
    const proto::Snapshot snapshot = guest.frame().snapshot();
    return *std::ranges::find(snapshot.pieces(), id, &proto::PieceState::id);
  }

  static double seconds(Guest& guest) { return static_cast<double>(guest.frame().step()) / 240; }

  std::string refusal_of(const std::string& scene, const std::string& slider) {
    return refusal(greet("desk", "teacher_key: 'key'"),
                   "keep_plan { plan { version: 1 " + step_with(scene, slider) + " } }");
  }
};

TEST_F(Sliders, OneStartsTheRunAfreshWithAllItsValuesWhateverIsLocked) {
  open_plan(step_with(atwood + all_withheld, mass_difference));
  Guest& ada = student();
  for (const double grams : {140.0, 400.0, 20.0}) {
    must(ada, "vary { value: " + text(grams) + " }");
    EXPECT_EQ(ada.frame().step(), 0);
    EXPECT_FALSE(ada.frame().playing());
    must(ada, "single_step { steps: 120 }");
    pass(1s);
    EXPECT_NEAR(piece_state(ada, "light").bodies(0).vy() / seconds(ada), 0.98 * grams / 1000, 2e-4);
  }
  must(ada, "vary { value: 140 }");
  EXPECT_EQ(value(ada, "heavy.weight.mass"), 0.57);
  must(ada, "undo {}");
  EXPECT_EQ(value(ada, "heavy.weight.mass"), 0.51);
  EXPECT_EQ(value(ada, "light.weight.mass"), 0.49);
}

TEST_F(Sliders, ARefusedValueLeavesTheRunAsItWas) {
  open_plan(step_with(pendulum_and_block,
                      "label: 'Teeth' least: 10 most: 40 sets { value: 'gear.cogwheel.teeth' }"));
  Guest& ada = student();
  must(ada, "single_step { steps: 24 }");
  pass(1s);
  EXPECT_THAT(refusal(ada, "vary { value: 41 }"), HasSubstr("Teeth must be from 10 to 40"));
  EXPECT_THAT(refusal(ada, "vary { value: nan }"), HasSubstr("Teeth must be from 10 to 40"));
  EXPECT_THAT(refusal(ada, "vary { value: 12.5 }"), HasSubstr("must be a whole number"));
  EXPECT_THAT(refusal(ada, "vary { slider: 1 value: 12 }"), HasSubstr("not in the step"));
  EXPECT_THAT(refusal(ada, "vary { step: 999 value: 12 }"), HasSubstr("not in the step"));
  EXPECT_EQ(ada.frame().step(), 24);
  must(ada, "vary { value: 12 }");
  EXPECT_EQ(value(ada, "gear.cogwheel.teeth"), 12);
}

TEST_F(Sliders, OneSetsLengthsPlacesSettingsAndFriction) {
  open_plan(step_with(pendulum_and_block + all_withheld, R"(label: 'All' least: 0.1 most: 1.5
      sets { value: 'cord.rope.length' }
      sets { value: 'block.at.x' plus: 3 } sets { value: 'block.velocity.x' times: 2 }
      sets { value: 'scene.gravity' times: 4 }
      sets { value: 'scene.surfaces.block.floor.kinetic_friction' }
      sets { value: 'scene.surfaces.floor.block.static_friction' })"));
  Guest& ada = student();
  for (const double wanted : {1.5, 0.5}) {
    must(ada, "vary { value: " + text(wanted) + " }");
    const proto::BodyState bob = piece_state(ada, "bob").bodies(0);
    EXPECT_NEAR(bob.x(), 0.6 * wanted, 1e-6);
    EXPECT_NEAR(bob.y(), 2 - 0.8 * wanted, 1e-6);
    must(ada, "single_step { steps: 240 }");
    pass(2s);
    must(ada, "single_step { steps: 240 }");
    pass(2s);
    // It slides v² / 2 mu g, which is 0.5 m for every value.
    EXPECT_NEAR(piece_state(ada, "block").bodies(0).x(), 3 + wanted + 0.5, 2e-3);
  }
}

TEST_F(Sliders, OneMovesAPointWithWhatHangsThere) {
  open_plan(step_with(R"(version: 1
      equipment { id: 'bar' at { y: 1 } lever { length: 2 mass: 1 } points { name: 'hook' at { x: 0.2 } } }
      equipment { id: 'load' at { x: 0.2 y: 0.95 } weight { mass: 1 size: 0.1 } }
      connections { a: 'load.top' b: 'bar.hook' })" +
                          all_withheld,
                      "label: 'Distance' least: -0.9 most: 0.9 sets { value: 'bar.points.hook.at.x' }"));
  Guest& ada = student();
  for (const double wanted : {0.7, -0.4}) {
    must(ada, "vary { value: " + text(wanted) + " }");
    EXPECT_EQ(value(ada, "bar.points.hook.at.x"), wanted);
    EXPECT_NEAR(piece_state(ada, "load").bodies(0).x(), wanted, 1e-9);
    EXPECT_NEAR(piece_state(ada, "load").bodies(0).y(), 0.95, 1e-9);
    must(ada, "single_step { steps: 24 }");
    pass(1s);
    EXPECT_LT(piece_state(ada, "bar").bodies(0).angle() * wanted, 0);
  }
}

TEST_F(Sliders, OneSetsTheWholeTurnsOfARope) {
  const std::string range = "label: 'Turns' least: 0 most: 3 step: 1 ";
  const std::string capstan = R"(version: 1
      equipment { id: 'post' at { y: 2 } post { radius: 0.1 } }
      equipment { id: 'cord' rope { around { wheel: 'post' way: CW } a_at { x: -0.1 y: 1 } b_at { x: 0.1 y: 1 } } })";
  const auto setting = [&](const std::string& value) { return range + "sets { value: '" + value + "' }"; };
  for (const char* value :
       {"cord.rope.around.peg.turns", "cord.rope.around.post.corner", "post.rope.around.post.turns"})
    EXPECT_THAT(refusal_of(capstan, setting(value)), HasSubstr(value));

  open_plan(step_with(capstan + all_withheld, range + "sets { value: 'cord.rope.around.post.turns' }"));
  Guest& ada = student();
  for (const int turns : {3, 0, 1}) {
    must(ada, "vary { value: " + text(turns) + " }");
    EXPECT_EQ(value(ada, "cord.rope.around.post.turns"), turns);
  }
  EXPECT_THAT(refusal(ada, "vary { value: 1.5 }"), HasSubstr("whole"));
  EXPECT_EQ(value(ada, "cord.rope.around.post.turns"), 1);
}

TEST_F(Sliders, APlanIsRefusedForOneThatCouldNotWork) {
  const std::string range = "label: 'Load' least: 1 most: 2 ";
  const std::pair<std::string, std::string> faults[] = {
      {"least: 1 most: 2 sets { value: 'bob.weight.mass' }", "needs a label"},
      {"label: 'Load' least: 2 most: 2 sets { value: 'bob.weight.mass' }", "least must be below"},
      {range + "step: 3 sets { value: 'bob.weight.mass' }", "its step"},
      {range, "must set 1 to 16"},
      {range + "sets { value: 'bob.weight.mass' times: 0 }", "times not 0"},
      {range + "sets { value: 'bbo.weight.mass' }", R"(no piece "bbo")"},
      {range + "sets { value: 'bob.block.mass' }", "names no number"},
      {range + "sets { value: 'bob.weight' }", "names no number"},
      {range + "sets { value: 'bob.weight.mass.' }", "names no number"},
      {range + "sets { value: 'bob.points.at.x' }", "names no number"},
      {range + "sets { value: 'scene.version' }", "names no number"},
      {range + "sets { value: 'scene.surfaces.bob.desk.restitution' }", R"(no piece "desk")"},
      {range + "sets { value: 'bob.weight.mass' plus: -1 }", R"(the slider "Load": at 1, )"},
      {range + "sets { value: 'block.block.mass' }", "which the scene hides"},
  };
  for (const auto& [slider, cause] : faults)
    EXPECT_THAT(refusal_of(pendulum_and_block + " rules { hidden: '*.block.mass' }", slider),
                HasSubstr(cause))
        << slider;
}

TEST_F(Sliders, SeveralEditsAreOneChangeAndEachKeepsToTheRules) {
  Guest& host = open(pendulum_and_block + " rules { locked: 'scene.gravity' }");
  Guest& ada = student();
  must(host, "set_control { seats: " + ada.seat() + " }");
  const auto mass = [](const std::string& id, const std::string& kind, double kilograms) {
    return "edits { change { piece { id: '" + id + "' " + kind + " { mass: " + text(kilograms) +
           " } } fields: '" + kind + ".mass' } }";
  };
  const auto masses = [&](double bob, double block) {
    return mass("bob", "weight", bob) + mass("block", "block", block);
  };
  const auto several = [](const std::string& edits) { return "edit { several { " + edits + " } }"; };
  EXPECT_THAT(refusal(ada, several(masses(2, -1))), HasSubstr("block"));
  EXPECT_THAT(refusal(ada, several(masses(2, 3) + "edits { settings { gravity: 1 } }")), HasSubstr("locked"));
  EXPECT_THAT(refusal(ada, several("edits { several { " + masses(2, 3) + " } }")),
              HasSubstr("only typed values"));
  EXPECT_THAT(refusal(ada, several("edits { settings { title: 'Mine' } }")), HasSubstr("only typed values"));
  EXPECT_THAT(refusal(ada, several("")), HasSubstr("1 to 100 edits"));
  EXPECT_EQ(value(ada, "bob.weight.mass"), 1);

  must(ada, "single_step {}");
  pass(1s);
  must(ada, several(masses(2, 3)));
  must(ada, "reset {}");
  EXPECT_EQ(value(ada, "bob.weight.mass") + value(ada, "block.block.mass"), 5);
  EXPECT_NEAR(piece_state(ada, "bob").bodies(0).x(), 0.6, 1e-9);
  must(ada, "undo {}");
  EXPECT_EQ(value(ada, "bob.weight.mass") + value(ada, "block.block.mass"), 2);
}

}  // namespace
}  // namespace ropelab
