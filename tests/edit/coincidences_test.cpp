// Snapping and typing put things exactly on each other, which random places never do.
// ROPELAB_RUNS sets how many runs there are, and ROPELAB_SEED the first one's seed.
#include <random>

#include "bench.hpp"
#include "say/common.hpp"
#include "scene/scene_file.hpp"
#include "tests/support/settings.hpp"

namespace ropelab {
namespace {

constexpr int turns_in_a_run = 40;

class Coincidences : public Bench {
 protected:
  void act() {
    const std::vector<std::function<void()>> actions = {
        [&] { carry(port(), port().at); },
        [&] { carry(port(), port().at); },
        [&] { pull(port(), port().at); },
        [&] { edit("move { piece: '$' to { $ } snap: $ }", piece(), spot(), toss()); },
        [&] { edit("place { piece { at { $ } $ } snap: $ }", spot(), kind(), toss()); },
        [&] { edit("duplicate { pieces: ['$', '$'] by {} }", piece(), piece()); },
        [&] {
          carry(port(), port().at, {piece(), piece()});
        },
        [&] {
          edit("move_together { pieces: ['$', '$'] by { $ } turn_deg: $ about { $ } }", piece(), piece(),
               spot(), 90 * (random() % 2), spot());
        },
        [&] {
          auto pasting = from_text<proto::Edit>("paste { at { $ } }", spot());
          pasting.mutable_paste()->set_file(print_scene(scene_of(world, {piece(), piece(), piece()})));
          editor.apply(world, seat, pasting);
        },
        [&] { edit("draw_rope { stroke { $ } stroke { $ } stroke { $ } }", spot(), spot(), spot()); },
        [&] { edit("connect { a: '$' b: '$' }", port().name, port().name); },
        [&] { edit("disconnect: '$'", port().name); },
        [&] { edit("set_length { rope: '$' }", piece()); },
        [&] { edit("remove { pieces: '$' }", piece()); },
        [&] {
          editor.cut(world, seat, {port().at, port().at});
        },
        [&] { editor.undo(world, seat); },
        [&] { editor.reset(world); },
        [&] { play(0.1); },
    };
    any(actions)();
  }

  // Half of the time it builds a linkage.
  void act_with_linkages() {
    const std::vector kinds = {"rod { length: 0.2 }",
                               "rod { length: 0.2 mass: 1 }",
                               "rail { length: 0.4 }",
                               "rack { teeth: 20 }",
                               "driver { amplitude { x: 0.02 } frequency: 2 }",
                               "cogwheel { teeth: 20 movable: true ratchet: CW }",
                               "cogwheel { teeth: 60 internal: true }"};
    const std::vector<std::function<void()>> actions = {
        [&] { edit("place { piece { at { $ } $ } snap: $ }", spot(), any(kinds), toss()); },
        [&] { edit("place { piece { at { $ } $ } snap: true }", spot(), any(kinds)); },
        [&] { pin(port(), piece()); },
        [&] { pin(port(), ""); },
        [&] { type(piece(), "angle_deg", "angle_deg: 90"); },
        [&] { type(piece(), "rod.length", "rod { length: 0.3 }"); },
    };
    if (random() % 2 == 0) return act();
    any(actions)();
  }

  void expect_all_to_open(const std::function<void()>& action);

  std::mt19937 random;

 private:
  template <class List>
  List::value_type any(const List& list) {
    if (list.empty()) throw Refusal(say::as_told("there is none"));
    return list[random() % list.size()];
  }
  PortPlace port() { return any(world.ports()); }
  std::string piece() { return any(world.scene().equipment()).id(); }
  std::string spot() { return port().at.ShortDebugString(); }
  std::string toss() { return random() % 2 == 0 ? "true" : "false"; }
  std::string kind() {
    return any(std::vector{"anchor {}", "weight { mass: 1 }", "pulley { radius: 0.05 }", "rope {}",
                           "spring { stiffness: 20 rest_length: 0.2 }", "cogwheel { teeth: 20 }",
                           "table { length: 0.5 }", "cart { mass: 1 }"});
  }

  void pin(const PortPlace& at, const std::string& other) {
    edit("pin { a: '$' b: '$' at { $ } clamp: $ }", at.name.substr(0, at.name.find('.')), other,
         at.at.ShortDebugString(), toss());
  }

  void take(const PortPlace& held, const proto::Vec& to, bool carrying,
            const std::vector<std::string>& along = {}) {
    world.grab(seat, held.name.substr(0, held.name.find('.')), held.at, carrying, along);
    world.move(seat, to);
  }

  void carry(const PortPlace& held, const proto::Vec& to, const std::vector<std::string>& along = {}) {
    const proto::Snapshot before = world.capture();
    take(held, to, true, along);
    EXPECT_NO_THROW(World(world.capture())) << "in mid-carry";
    world.release(seat);
    editor.note_carry(world, seat, held.name.substr(0, held.name.find('.')), before, along);
  }

  void pull(const PortPlace& held, const proto::Vec& to) {
    take(held, to, false);
    play(0.1);
    const proto::Snapshot before = world.capture();
    if (world.release(seat)) editor.note(world, seat, before);
  }
};

void Coincidences::expect_all_to_open(const std::function<void()>& action) {
  const int first = setting("ROPELAB_SEED", 1);
  const int runs = setting("ROPELAB_RUNS", 30);
  int applied = 0;
  for (int seed = first; seed < first + runs; ++seed) {
    random.seed(seed);
    start(ready_scenes()[seed % ready_scenes().size()].scene);
    for (int turn = 0; turn < turns_in_a_run; ++turn) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", turn " + std::to_string(turn));
      try {
        action();
        ++applied;
      } catch (const Refusal&) {
        continue;
      }
      EXPECT_TRUE(world.finite());
      EXPECT_NO_THROW(World(world.capture()));
      EXPECT_NO_THROW(World(editor.setup()));
      EXPECT_NO_THROW(World(scene_of(world)));
    }
  }
  EXPECT_GT(applied, runs * turns_in_a_run / 3);
}

TEST_F(Coincidences, LeaveABenchASetUpAndAnExportThatAllOpen) {
  expect_all_to_open([&] { act(); });
}

TEST_F(Coincidences, LeaveABenchOfLinkagesThatOpens) {
  expect_all_to_open([&] { act_with_linkages(); });
}

TEST_F(Coincidences, AnEndInsideItsWheelIsExportedWithItsWrapAndOnlyAFileWithNoLengthIsRefused) {
  start("atwood");
  edit("move { piece: 'light' to { x: $ y: $ } }", read("wheel.x") - 0.05, read("wheel.y") - 0.05);
  proto::Scene scene = scene_of(world);
  const double before = length("cord");
  start(scene);
  ASSERT_EQ(find("cord")->rope().around_size(), 1);
  EXPECT_NEAR(length("cord"), before, 1e-6);

  std::ranges::find(*scene.mutable_equipment(), "cord", &proto::Piece::id)->mutable_rope()->clear_length();
  expect_refusal("from end a to \"wheel\", since they overlap", [&] { start(scene); });
}

TEST_F(Coincidences, ARopeFollowsItsLoadRoundTheEndOfATable) {
  Rig rig;
  rig.add("top", 0, 1, "table { length: 2 }").add("bob", 0.9, 0.5, "weight { mass: 1 }");
  rig.add("beam", 2, 2, "anchor {}").rope("cord", "beam.eye", "bob.centre");
  start(rig.scene);
  edit("move { piece: 'bob' to { x: -0.5 y: 1.2 } }");
  const proto::Rope rope = scene_of(world).equipment(3).rope();
  EXPECT_NEAR(rope.b_at().x(), -0.5, 1e-9);
  EXPECT_NEAR(rope.b_at().y(), 1.2, 1e-9);
  EXPECT_NEAR(length("cord"), std::hypot(2.5, 0.8), 1e-6);
}

TEST_F(Coincidences, WhatIsHookedUnderAWeightOnTheFloorIsExportedAboveIt) {
  const std::string upper = place(0, 0.05, "weight { mass: 1 size: 0.1 }");
  const std::string lower = place(1, 0.055, "weight { mass: 1 size: 0.11 }");
  edit("connect { a: '$.top' b: '$.bottom' }", lower, upper);
  start(scene_of(world));
  EXPECT_NEAR(read(upper + ".y") - read(lower + ".y"), 0.105, 1e-9);
}

TEST_F(Coincidences, FixedPartsAreNotHookedAcrossAGapThatNoSceneCanHold) {
  Rig rig;
  start(rig.add("a", 0, 1, "anchor {}").add("b", 0.055, 1, "anchor {}").scene);
  expect_refusal("0.055 m apart", [&] { world.hook(from_text<proto::Connection>("a: 'a.eye' b: 'b.eye'")); });
}

}  // namespace
}  // namespace ropelab
