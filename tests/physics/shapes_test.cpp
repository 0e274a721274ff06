// Tracks, plates and odd surfaces, as a bench is saved, restored and crowded.
#include "lab.hpp"

namespace ropelab {
namespace {

class Shaped : public Lab {
 protected:
  void add_loop() {
    rig.add("track", -1, 1,
            "track { path { length: 1 } path { radius: 0.3 turn_deg: 360 } path { length: 9 } }");
  }
};

TEST_F(Shaped, ABallOrACartThatIsRestoredAtEveryStepStillGoesThroughTheLoop) {
  for (const bool cart : {false, true}) {
    add_loop();
    rig.add("it", -0.5, cart ? 1.04 : 1.03, "velocity { x: 5 } $ { mass: 1 }", cart ? "cart" : "ball");
    rig.surface("it", "track");
    start();
    double highest = 0;
    for (int step = 0; step < steps_per_second; ++step) {
      run(h);
      restore();
      highest = std::max(highest, read("it.y"));
    }
    EXPECT_GT(highest, 1.54);
    EXPECT_GT(read("it.x"), 1);
    EXPECT_NEAR(read("it.vx"), 5, 0.005);
  }
}

TEST_F(Shaped, ACartTakesItsLoadThroughTheLoop) {
  add_loop();
  rig.add("cart", -0.5, 1.04,
          "velocity { x: 5 } cart { mass: 1 } points { name: 'seat' at { y: 0.04 } clamp: true }");
  rig.add("load", -0.5, 1.08, "velocity { x: 5 } weight { mass: 0.2 }").join("cart.seat", "load.centre");
  start();
  for (int step = 0; step < steps_per_second; ++step) {
    run(h);
    if (step % 3 == 0) restore();
  }
  EXPECT_GT(read("load.x"), 1);
  EXPECT_NEAR(read("load.vx"), 5, 0.01);
}

TEST_F(Shaped, NothingSinksThroughASoftSurface) {
  for (const char* base : {"table { length: 4 }", "track { path { length: 1 } }"}) {
    rig.add("base", -0.5, 1, base).add("egg", 0, 2, "ball { mass: 0.5 }");
    rig.surface("egg", "base", 0, 0, 1).scene.mutable_surfaces(0)->set_stiffness(1000);
    start();
    run(0.9);
    EXPECT_GT(read("egg.y"), 1.9);
    EXPECT_NEAR(read("scene.energy"), 0.5 * g * 2, 0.02);
  }
}

TEST_F(Shaped, WhatIsSetDownOnASoftFloorSettles) {
  rig.add("block", 0, 0.03, "block { mass: 10 }");
  rig.surface("block", "floor", 0.5, 0.4, 0.2).scene.mutable_surfaces(0)->set_stiffness(2e4);
  start();
  run(2);
  EXPECT_NEAR(read("block.normal"), 10 * g, 0.01);
}

TEST_F(Shaped, ABallThatIsTooSlowForTheLoopComesBackTheWayItCame) {
  add_loop();
  rig.add("ball", -0.5, 1.03, "velocity { x: 2 } ball { mass: 1 }").surface("ball", "track");
  start();
  run(1.2);
  EXPECT_LT(read("ball.x"), -0.3);
  EXPECT_NEAR(read("ball.vx"), -2, 0.002);
}

TEST_F(Shaped, ABlockSlidesFromATableOnToATrackAndOffAgain) {
  rig.add("near", -0.5, 1, "table { length: 1 }").add("far", 2.5, 1, "table { length: 3 }");
  rig.add("track", 0, 1, "track { path { length: 1 } }");
  rig.add("block", -0.5, 1.03, "velocity { x: 2 } block { mass: 1 }");
  rig.surface("block", "near").surface("block", "track").surface("block", "far");
  start();
  run(1.2);
  EXPECT_NEAR(read("block.x"), 1.9, 1e-4);
  EXPECT_NEAR(read("block.angle"), 0, 1e-6);
}

TEST_F(Shaped, AStickyJointIsOneConnectionThatIsSaved) {
  rig = Rig(0);
  rig.add("putty", 0, 1, "velocity { x: 3 } ball { mass: 1 }").add("box", 0.2, 1, "block { mass: 2 }");
  rig.surface("putty", "box").scene.mutable_surfaces(0)->set_sticky(true);
  start();
  run(0.2);
  ASSERT_EQ(world->scene().connections_size(), 1);
  EXPECT_NEAR(read("scene.thermal"), 3, 1e-4);
  world.emplace(world->as_scene());
  restore();
  run(0.2);
  EXPECT_EQ(world->scene().connections_size(), 1);
  EXPECT_NEAR(read("putty.vx"), 1, 1e-6);
  EXPECT_NEAR(read("box.x") - read("putty.x"), 0.08, 1e-4);
}

TEST_F(Shaped, WhatSticksToTheFloorStaysAsItLanded) {
  rig.add("stick", 0, 1, "angle_deg: 30 velocity { x: 1 } rod { mass: 1 length: 1 }");
  rig.surface("stick", "floor").scene.mutable_surfaces(0)->set_sticky(true);
  start();
  run(1);
  restore();
  run(1);
  EXPECT_EQ(world->scene().connections_size(), 1);
  EXPECT_NEAR(read("stick.angle_deg"), 30, 1e-3);
  EXPECT_NEAR(read("stick.speed"), 0, 1e-6);
}

TEST_F(Shaped, ASoftImpactGoesOnOnceRestored) {
  rig = Rig(0);
  rig.add("one", 0, 1, "velocity { x: 1 } block { mass: 1 }").add("two", 0.1, 1, "block { mass: 1 }");
  rig.surface("one", "two", 0, 0, 1).scene.mutable_surfaces(0)->set_stiffness(2000);
  start();
  run(0.025);
  EXPECT_NEAR(read("two.net_fx"), std::sqrt(1000.0), 0.05);
  restore();
  EXPECT_NEAR(read("scene.energy"), 0.5, 1e-3);
  run(0.1);
  EXPECT_NEAR(read("two.vx"), 1, 1e-3);
}

TEST(Crowds, OfBallsLieInABowl) {
  Rig rig;
  rig.add("bowl", -0.5, 1.5, "angle_deg: -90 track { path { radius: 0.5 turn_deg: 180 } }");
  for (int i = 0; i < 80; ++i)
    rig.add("b" + std::to_string(i), 0.061 * (i % 8) - 0.2, 1.15 + 0.061 * std::floor(i / 8.0),
            "ball { mass: 0.1 }");
  World world(rig.scene);
  double mean = 0;
  for (int step = 0; step < 6 * steps_per_second; ++step) {
    world.step();
    if (step >= 5 * steps_per_second) mean += named_reading("bowl.force", world.capture(), world.readings());
  }
  EXPECT_NEAR(mean / steps_per_second, 80 * 0.98, 1);
  const proto::Snapshot heap = world.capture();
  for (int i = 1; i < heap.pieces_size(); ++i)
    EXPECT_LT(distance(centre_of(heap.pieces(i)), {0, 1.5}), 0.472);
}

}  // namespace
}  // namespace ropelab
