// Loose ends, long runs, shared hooks, and the forces that readings show.
#include "lab.hpp"

namespace ropelab {
namespace {

class Motion : public Lab {
 protected:
  // The area under a reading, as frames give it that are so many steps apart.
  double area(const std::function<double(const proto::Readings&)>& reading, int steps_per_frame,
              double seconds) {
    proto::Readings readings;
    double sum = 0;
    for (int frame = 0; frame < std::lround(seconds / h / steps_per_frame); ++frame) {
      run(steps_per_frame * h);
      world->take_readings(readings);
      sum += reading(readings) * steps_per_frame * h;
    }
    return sum;
  }

  static Vec net_force(const proto::PieceReadings& piece) {
    Vec sum;
    for (const proto::Force& force : piece.forces()) sum += to_vec(force.force());
    return sum;
  }
};

TEST_F(Motion, ACartRunsOnAndABodyFliesAsHighAsItWasThrown) {
  rig.add("cart", 0, 0.04, "velocity { x: -90 } cart { mass: 1 }")
      .add("shot", 5, 1, "velocity { y: 98 } weight { mass: 1 }");
  start();
  run(10);
  EXPECT_NEAR(read("cart.x"), -900, 0.01);
  EXPECT_NEAR(read("cart.y"), 0.04, 1e-6);
  EXPECT_NEAR(read("shot.y"), 1 + 98 * 98 / (2 * g), 1e-6);
}

TEST_F(Motion, ASpringWithAFreeEndComesToRestAndWhatItStoredIsHeat) {
  for (const double stiffness : {2, 50, 5000}) {
    for (const Vec end : {Vec{0.6, 2}, Vec{0.1, 1.3}, Vec{-0.1, 2.1}}) {
      rig.add("nail", 0, 2, "anchor {}").join("coil.a", "nail.eye");
      rig.add("coil", 0, 0, "spring { stiffness: $ rest_length: 0.3 b_at { x: $ y: $ } }", stiffness, end.x,
              end.y);
      start();
      const double stored = read("scene.spring");
      run(8);
      EXPECT_TRUE(world->at_rest()) << stiffness;
      const proto::BodyState loose = world->capture().pieces(1).bodies(1);
      EXPECT_LT(distance(Vec{loose.x(), loose.y()}, {0, 1.7}), 1e-3);
      EXPECT_NEAR(read("scene.thermal"), stored, 0.001 * stored);
    }
  }
}

TEST_F(Motion, AFreeEndThatIsFlungRoundStopsWhirling) {
  for (const double speed : {5, 30, 250}) {
    rig.add("nail", 0, 2, "anchor {}").join("coil.a", "nail.eye");
    rig.add("coil", 0, 0, "spring { stiffness: 100 rest_length: 0.3 b_at { y: 1.7 } }");
    proto::Snapshot flung = World(std::exchange(rig, Rig(g)).scene).capture();
    flung.mutable_pieces(1)->mutable_bodies(1)->set_vx(speed);
    world.emplace(flung);
    for (int step = 0; step < 10 * steps_per_second; ++step) world->step();
    EXPECT_TRUE(world->at_rest()) << speed;
  }
}

TEST_F(Motion, PiecesThatMeetAtOneHookPassEachOther) {
  rig = Rig(0);
  rig.add("nail", 0, 2, "anchor {}");
  rig.add("one", 0.05, 2, "velocity { y: 0.5 } omega: 10 block { mass: 1 }").join("one.left", "nail.eye");
  rig.add("other", -0.05, 2, "block { mass: 1 }").join("other.right", "nail.eye");
  start();
  run(1);
  EXPECT_NEAR(read("one.angle"), 10, 0.01);
  EXPECT_EQ(read("other.angle"), 0);
}

TEST_F(Motion, ALightBlockBetweenAWallAndAHeavyOneTurnsItRound) {
  for (const double ratio : {10, 300, 10'000}) {
    rig = Rig(0);
    rig.add("wall", -0.3, 1, "angle_deg: -90 table { length: 1 }")
        .add("light", 0, 1, "block { mass: 0.001 }");
    rig.add("heavy", 0.15, 1, "velocity { x: -0.5 } block { mass: $ }", 0.001 * ratio);
    rig.surface("wall", "light", 0, 0, 1).surface("light", "heavy", 0, 0, 1);
    world.emplace(rig.scene);
    while (read("light.vx") < 0 || read("light.vx") >= read("heavy.vx")) {
      ASSERT_LT(world->steps(), 1000UL * steps_per_second);
      for (int step = 0; step < steps_per_second; ++step) world->step();
    }
    // In the plane of velocities scaled by the masses' roots, two meetings turn the state by a fixed angle.
    const double turn = std::atan(1 / std::sqrt(ratio));
    EXPECT_NEAR(read("heavy.vx"), -0.5 * std::cos(2 * std::ceil(std::floor(pi / turn) / 2) * turn), 0.0001)
        << ratio;
  }
}

TEST_F(Motion, TheAreaUnderACartsForceIsItsImpulse) {
  for (const int steps_per_frame : {1, 5, 8, 24}) {
    for (const double restitution : {0.0, 0.5, 1.0}) {
      rig.add("cart", 0, 0.04, "velocity { x: 2 } cart { mass: 0.5 }")
          .add("other", 0.4, 0.04, "cart { mass: 1.5 }");
      rig.surface("cart", "other", 0, 0, restitution);
      start();
      const double impulse =
          area([](const proto::Readings& it) { return net_force(it.pieces(0)).x; }, steps_per_frame, 0.5);
      EXPECT_NEAR(impulse, -(1 + restitution) * 2 * 0.5 * 1.5 / 2, 1e-4)
          << steps_per_frame << ", " << restitution;
    }
  }
}

TEST_F(Motion, TheAreaUnderASnappingRopesTensionIsItsImpulse) {
  using Reading = std::function<double(const proto::Readings&)>;
  for (const Reading& reading : {Reading([](const auto& it) { return it.pieces(2).tension_a(); }),
                                 Reading([](const auto& it) { return it.pieces(0).force(); })}) {
    rig = Rig(0);
    rig.add("nail", 0, 2, "anchor {}").add("bob", 0, 1.5, "velocity { y: -3 } weight { mass: 2 }");
    rig.rope("cord", "nail.eye", "bob.centre", "length: 0.77");
    start();
    EXPECT_NEAR(area(reading, 8, 0.4), 2 * 3, 1e-4);
  }
}

TEST_F(Motion, ASnapThroughMasslessPartsHasNoRebound) {
  for (int mm = 0; mm <= 40; ++mm) {
    const double aside = 0.001 * mm;
    rig.add("nail", 0, 2, "anchor {}")
        .add("meter", aside, 1.7, "force_meter {}")
        .add("bob", 0, 1.4, "weight { mass: 2 }");
    rig.rope("upper", "nail.eye", "meter.a", "length: 0.3")
        .rope("lower", "meter.b", "bob.centre", "length: 0.38");
    start();
    run(0.5);
    EXPECT_NEAR(read("bob.y"), 1.2, 1e-4) << aside;
    EXPECT_NEAR(read("meter.force"), 2 * g, 0.002 * g) << aside;
    EXPECT_NEAR(read("scene.thermal"), 2 * g * 0.2, 0.002 * g) << aside;
  }
}

TEST_F(Motion, AHoistReadsItsLoadWhetherItMovesOrIsAboutTo) {
  for (const bool by_motor : {true, false}) {
    rig.add("load", 0.03, 0.5, "weight { mass: 1 }");
    if (by_motor) {
      rig.add("cog", 0, 3, "cogwheel { teeth: 12 module: 0.01 motor { rpm: 20 max_torque: 5 } }");
      rig.rope("cord", "cog.rim", "load.top", "around { wheel: 'cog' way: CW turns: 1 }");
    } else {
      rig.add("tug", 0.03, 3, "puller { velocity { y: 0.1 } }").rope("cord", "tug.hook", "load.top");
    }
    start();
    EXPECT_NEAR(read("cord.tension_b"), g, 1e-3);
    run(0.5);
    ASSERT_GT(read("load.vy"), 0.05);
    EXPECT_NEAR(read("cord.tension_b"), g, 1e-3);
    restore();
    EXPECT_NEAR(read("cord.tension_b"), g, 1e-3);
  }
}

TEST_F(Motion, TheLedgerCountsAHandsWorkAndOutlastsARestore) {
  rig.add("box", 0, 0.03, "block { mass: 2 }").surface("box", "floor", 0.4, 0.4);
  start();
  grab("box", {0, 0.03});
  drag({0.5, 0.03}, 0.5);
  run(0.5);
  release();
  restore();
  for (const char* name : {"scene.work", "scene.thermal"})
    EXPECT_NEAR(read(name), 0.4 * 2 * g * read("box.x"), 0.01) << name;
}

TEST_F(Motion, WhatAHandHeldStillFallsWhenItIsLetGo) {
  rig.add("bob", 0, 5, "weight { mass: 1 }");
  start();
  grab("bob", {0, 5});
  run(3);
  release();
  EXPECT_NEAR(slope("bob.vy"), -g, 1e-6);
  rig.add("nail", 0, 2, "anchor {}")
      .add("bob", 0.6, 1.2, "weight { mass: 1 }")
      .rope("cord", "nail.eye", "bob.centre");
  start();
  grab("bob", {0.6, 1.2});
  run(3);
  release();
  EXPECT_NEAR(slope("bob.vx", h), -0.6 * 0.8 * g, 0.05);
}

TEST_F(Motion, AMachineThatIsAllButBalancedDoesNotFallAsleep) {
  rig.add("wheel", 0, 3, "pulley { radius: 0.1 }").add("left", -0.1, 2, "weight { mass: 999.999 }");
  rig.add("right", 0.1, 2, "weight { mass: 1000 }");
  rig.rope("cord", "left.top", "right.top", "around { wheel: 'wheel' way: CW }");
  start();
  each_step = [&] { ASSERT_FALSE(world->at_rest()); };
  EXPECT_NEAR(slope("left.vy", 4), g * 0.001 / 2000, 0.01 * g * 0.001 / 2000);
}

TEST_F(Motion, AMechanismAtRestSleepsBesideOneThatMovesAndWakesWhenItIsStruck) {
  rig.add("sleeper", 0, 0.04, "cart { mass: 1 }")
      .add("runner", -2.16, 0.04, "velocity { x: 1 } cart { mass: 1 }");
  rig.surface("sleeper", "runner", 0, 0, 1);
  start();
  run(1);
  const std::string asleep = world->capture().pieces(0).SerializeAsString();
  run(0.5);
  EXPECT_EQ(world->capture().pieces(0).SerializeAsString(), asleep);
  EXPECT_NEAR(net_force(world->readings().pieces(0)).y, 0, 1e-4);
  run(1);
  EXPECT_NEAR(read("sleeper.x"), 0.5, 1e-4);
}

}  // namespace
}  // namespace ropelab
