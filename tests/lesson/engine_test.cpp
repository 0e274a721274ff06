#include "client/native/engine.hpp"

#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

class OwnEngine : public Classroom {
 protected:
  OwnEngine()
      : host(open(R"(version: 1
          equipment { id: 'held' at { y: 1 } weight { mass: 1 } }
          equipment { id: 'nail' at { x: 2 y: 3 } anchor {} }
          equipment { id: 'bob' at { x: 2.6 y: 2.2 } weight { mass: 1 } }
          equipment { id: 'string' rope {} }
          connections { a: 'string.a' b: 'nail.eye' } connections { a: 'string.b' b: 'bob.centre' })")) {
    must(host, grab("held", 0, 1));
    must(host, "play {}");
    pass(1s);
  }

  // How far the engine, stepped up to the server's last frame, has a piece from where the server has it.
  double error(Engine& engine, const std::string& piece) const {
    World* world = engine.world();
    if (!world) return INFINITY;
    while (world->steps() < host.frame().step()) world->step();
    const auto off = [&](const std::string& name) {
      return named_reading(name, world->capture(), {}) - host.read(name);
    };
    return std::hypot(off(piece + ".x"), off(piece + ".y"));
  }

  Guest& host;
};

// The engines get 5 frames a second, and are checked against all 30.
TEST_F(OwnEngine, MatchesTheServerBetweenFramesOnlyIfItIsToldOfHands) {
  Engine told;
  Engine untold;
  double fastest_bob = 0;
  for (int period = 0; period < 15; ++period) {
    say(host, "ping {}");
    proto::Frame frame = host.frame();
    told.take(frame);
    frame.clear_hands();
    untold.take(frame);
    EXPECT_LT(error(untold, "held"), 1e-6);
    for (int between = 0; between < 6; ++between) {
      next_frame();
      EXPECT_LT(error(told, "held"), 0.001);
      EXPECT_LT(error(told, "bob"), 0.001);
      fastest_bob = std::max(fastest_bob, host.read("bob.vx"));
    }
    // Without the hand it falls freely, and each frame snaps it back: a 20 cm oscillation at 5 Hz.
    EXPECT_NEAR(error(untold, "held"), 9.81 * 0.2 * 0.2 / 2, 0.002);
  }
  EXPECT_NEAR(fastest_bob, std::sqrt(2 * 9.81 * 0.2), 0.01);
}

TEST_F(OwnEngine, GivesWayToAPlayerWhileValuesAreHidden) {
  Engine engine;
  proto::Frame frame = host.frame();
  frame.mutable_snapshot()->mutable_scene()->mutable_rules()->add_hidden("scene.gravity");
  engine.take(frame);
  EXPECT_EQ(engine.world(), nullptr);
  engine.take(host.frame());
  EXPECT_NE(engine.world(), nullptr);
}

TEST_F(OwnEngine, GivesWayToAPlayerIfValuesAreMissing) {
  Engine engine;
  proto::Frame frame = host.frame();
  engine.take(frame);
  ASSERT_NE(engine.world(), nullptr);
  frame.mutable_snapshot()->mutable_scene()->mutable_equipment(0)->mutable_weight()->clear_mass();
  engine.take(frame);
  EXPECT_EQ(engine.world(), nullptr);
}

}  // namespace
}  // namespace ropelab
