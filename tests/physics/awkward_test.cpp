// Awkward spots that rough handling reaches only now and then, each set up on purpose.
#include "lab.hpp"

namespace ropelab {
namespace {

using AwkwardSpots = Lab;

TEST_F(AwkwardSpots, AWeightThatWhirlsOnASpringNeverHasMoreEnergyThanItWasGiven) {
  constexpr double mass = 0.057;
  constexpr double speed = 15.6;
  constexpr double omega = 40;
  rig.add("nail", 0, 2, "anchor {}");
  rig.add("bob", 0, 1.61, "velocity { x: $ } omega: $ weight { mass: $ }", speed, omega, mass);
  rig.add("coil", 0, 0, "spring { stiffness: 500 rest_length: 0.3 damping: 0.1 }");
  rig.join("coil.a", "nail.eye").join("coil.b", "bob.top");
  start();
  const double inertia = mass * 0.04 * 0.04 / 6;
  const double given = (mass * speed * speed + inertia * omega * omega + 500 * 0.07 * 0.07) / 2;
  double most = 0;
  each_step = [&] { most = std::max(most, read("scene.energy") - mass * g * 1.61); };
  run(10);
  EXPECT_NEAR(most, given, 0.005 * given);
}

TEST_F(AwkwardSpots, AWheelThatCreepsIntoASleepingRopePushesItAside) {
  rig.add("west", -0.2, 2, "anchor {}").add("east", 0.2, 2, "anchor {}");
  rig.rope("cord", "west.eye", "east.eye", "length: $", 0.2 * std::sinh(2.0));
  const double lowest = 2 - 0.1 * (std::cosh(2.0) - 1);
  rig.add("wheel", 0, lowest - 0.06, "pulley { radius: 0.05 mass: 1 movable: true }");
  rig.add("lift", 0, lowest - 0.06, "puller { velocity { y: 0.002 } max_force: 100 }");
  rig.join("lift.hook", "wheel.axle");
  start();
  run(15);
  EXPECT_NEAR(place_on(shape_line(rope("cord")), 0.1 * std::sinh(2.0)).y, lowest + 0.02, 0.005);
}

TEST_F(AwkwardSpots, AKnotsLooseTailDoesNotSlowItsLoadWhicheverEndThatIs) {
  for (const bool load_at_a : {true, false}) {
    rig.add("cog", 0, 3, "cogwheel { teeth: 40 mass: 2 }").add("load", -0.05, 2.5, "weight { mass: 1 }");
    const std::string around = "$ { x: 0.05 y: 2 } around { wheel: 'cog' way: $ turns: 1 }";
    if (load_at_a) rig.rope("cord", "load.top", "", around, "b_at", "CW");
    if (!load_at_a) rig.rope("cord", "", "load.top", around, "a_at", "CCW");
    start();
    const double rim_mass = 2 * 0.1 * 0.1 / 2 / (0.05 * 0.05);
    EXPECT_NEAR(slope("load.vy", 0.3), -g / (1 + rim_mass), 1e-6);
  }
}

TEST_F(AwkwardSpots, ARopeIsNotTiedAcrossAPieceThatIsWiderThanItIsLong) {
  rig.add("block", 0, 0.03, "block { mass: 5 }");
  rig.rope("cord", "block.left", "", "length: 0.08 b_at { x: -0.05 y: 0.11 }");
  start();
  grab("cord", end_b("cord"));
  drag({0.029, 0.035}, 0.3);
  run(0.3);
  ASSERT_EQ(world->hands().front().latch().connection().b(), "block.right");
  EXPECT_EQ(release(), "");
}

TEST_F(AwkwardSpots, AnEndThatIsTiedBeyondATablesCornerGoesRoundIt) {
  rig.add("table", 0.3, 0.6, "table { length: 0.6 }");
  rig.add("nail", -0.6, 0.3, "anchor {}").add("hook", -0.02, 0.58, "anchor {}");
  rig.rope("cord", "nail.eye", "", "length: 0.75 b_at { x: 0.015 y: 0.601 }");
  start();
  ASSERT_THAT(wraps("cord"), testing::ElementsAre("-table"));
  proto::Snapshot tied = world->capture();
  *tied.mutable_scene()->add_connections() = from_text<proto::Connection>("a: 'cord.b' b: 'hook.eye'");
  world->change(tied);
  EXPECT_THAT(wraps("cord"), testing::IsEmpty());
}

TEST_F(AwkwardSpots, ATiedEndThatIsDrivenAtATableStopsOnIt) {
  rig.add("table", 0, 1, "table { length: 1 }").add("nail", 0, 1.3, "anchor {}");
  rig.add("pull", 0.1, 1.1, "puller { velocity { y: -0.5 } max_force: 10 }");
  rig.rope("cord", "nail.eye", "pull.hook", "length: 0.5");
  start();
  run(1);
  EXPECT_NEAR(end_b("cord").y, 1, 0.001);
}

TEST_F(AwkwardSpots, AWinchThatRunsOutInMidStepKeepsItsRopesLength) {
  rig = Rig(0);
  rig.add("reel", 0, 1, "pulley { radius: 0.05 }");
  rig.add("load", 0.05, 0.95, "velocity { y: -5 } weight { mass: 1 size: 0.01 }");
  rig.rope("cord", "reel.rim", "load.centre", "around { wheel: 'reel' way: CW turns: 1 }");
  start();
  const double reach = 0.05 + 0.05 * full_turn + 0.05;
  double furthest = 0;
  each_step = [&] {
    furthest = std::max(furthest, distance(place("load"), {0, 1}));
    ASSERT_LT(read("cord.stretch"), 2e-4);
  };
  run(0.5);
  EXPECT_NEAR(furthest, reach, 2e-4);
}

TEST_F(AwkwardSpots, PulleysThatAreHookedTogetherDoNotOverlapWhileARopeRunsBetweenThem) {
  rig = Rig(0);
  rig.add("upper", 0, 2, "pulley { radius: 0.05 }");
  rig.add("lower", 0, 1.84, "velocity { x: 1 } pulley { radius: 0.05 mass: 1 movable: true }");
  rig.join("upper.hook", "lower.eye");
  rig.rope("cord", "", "",
           "a_at { x: -0.05 y: 1.5 } b_at { x: -0.05 y: 2.3 } around { wheel: 'upper' way: CW } around { "
           "wheel: 'lower' way: CW }");
  start();
  double nearest = HUGE_VAL;
  each_step = [&] { nearest = std::min(nearest, distance(place("upper"), place("lower"))); };
  run(0.4);
  EXPECT_NEAR(nearest, 0.1, 0.003);
}

TEST_F(AwkwardSpots, ARopeIsNotTiedToAHookThatHangsInFrontOfAWheel) {
  rig.add("cog", 0, 2, "cogwheel { teeth: 40 }").add("nail", 0.03, 2, "anchor {}");
  rig.rope("cord", "", "", "a_at { x: 0.4 y: 2 } b_at { x: 0.1 y: 2 }");
  start();
  grab("cord", end_b("cord"));
  drag({0.064, 2}, 0.3);
  run(0.3);
  EXPECT_THAT(world->hands().front().latch().refusal(), testing::HasSubstr("\"cog\" is in the way"));
  EXPECT_EQ(release(), "");
}

TEST_F(AwkwardSpots, AWinchWhoseRopeOnlyDanglesRunsDown) {
  rig.add("reel", 0, 2, "omega: 2 pulley { radius: 0.05 mass: 1 }");
  rig.rope("cord", "reel.rim", "", "around { wheel: 'reel' way: CW turns: 1 } b_at { x: 0.05 y: 1.5 }");
  start();
  EXPECT_NEAR(0.05 * slope("reel.omega", 1), -0.02, 1e-4);
  run(7);
  EXPECT_TRUE(world->at_rest());
}

// Ends the last piece's only wrap, a clockwise one, after `sweep`, and lays the rest of it on `next`.
proto::Snapshot with_split_wrap(proto::Snapshot snapshot, double sweep, const std::string& next) {
  auto& route = *snapshot.mutable_pieces()->rbegin()->mutable_rope()->mutable_route();
  route[1].set_knot(false);
  *route.Add() = route[1];
  route.SwapElements(2, 3);
  route[2].set_piece(next);
  route[2].set_arrive(route[1].arrive() - sweep);
  route[2].set_sweep(route[1].sweep() - sweep);
  route[1].set_sweep(sweep);
  return snapshot;
}

TEST_F(AwkwardSpots, ARopeThatGoesStraightFromOneSheaveToTheNextIsRestoredAsItWas) {
  rig.add("front", 0, 2, "pulley { radius: 0.05 }").add("back", 0, 2, "pulley { radius: 0.05 }");
  rig.join("front.axle", "back.axle");
  rig.add("left", -0.05, 1, "weight { mass: 1 }").add("right", 0.05, 1, "weight { mass: 1 }");
  rig.rope("cord", "left.top", "right.top", "around { wheel: 'front' way: CW }");
  start();
  const proto::Snapshot whole = world->capture();
  for (const double sweep : {0.3, 1.0, 2.0, 2.8}) {
    world->change(with_split_wrap(whole, sweep, "back"));
    EXPECT_NEAR(rope("cord").route(1).sweep(), sweep, 1e-9);
    EXPECT_NEAR(rope("cord").route(2).sweep(), pi - sweep, 1e-9);
  }
}

TEST_F(AwkwardSpots, TwoWrapsOfACogwheelWithNothingBetweenThemMakeOneKnot) {
  rig.add("cog", 0, 2, "cogwheel { teeth: 40 }");
  rig.add("left", -0.05, 1, "weight { mass: 1 }").add("right", 0.05, 1, "weight { mass: 1 }");
  rig.rope("cord", "left.top", "right.top", "around { wheel: 'cog' way: CW turns: 1 }");
  start();
  world->change(with_split_wrap(world->capture(), 4, "cog"));
  run(h);
  ASSERT_THAT(wraps("cord"), testing::ElementsAre("-cog*"));
  EXPECT_NEAR(rope("cord").route(1).sweep(), 3 * pi, 1e-6);
}

TEST_F(AwkwardSpots, ABeltThatIsPulledFarAwayFromItsWheelSlipsToTheNearestPlaceAndStays) {
  rig.add("west", 0, 2, "post { radius: 0.05 friction: 0.1 }");
  rig.add("east", 0.5, 2, "post { radius: 0.05 friction: 0.1 }");
  rig.rope("belt", "", "", "loop: true around { wheel: 'west' way: CW } around { wheel: 'east' way: CW }");
  start();
  grab("belt", {0.3, 2.05});
  drag({2.5, 2}, 5);
  run(0.5);
  each_step = [&] { ASSERT_LT(distance(to_vec(world->hands().front().grip()), {0.55, 2}), 0.001); };
  run(0.1);
}

TEST_F(AwkwardSpots, ALightWeightThatAHandStrainsAgainstItsRopeDoesNotRattle) {
  for (const double mass : {0.001, 0.01, 0.03}) {
    for (const Vec pointer : {Vec{2, 3}, Vec{0.5, 3.5}, Vec{-1, 1.9}}) {
      rig.add("nail", 0, 2, "anchor {}").add("bob", 0, 1.8, "weight { mass: $ }", mass);
      rig.rope("cord", "nail.eye", "bob.top");
      start();
      grab("bob", {0.015, 1.79});
      point(pointer);
      run(0.5);
      each_step = [&] { ASSERT_LT(std::hypot(read("bob.vx"), read("bob.vy")), 0.01) << mass; };
      run(0.02);
      each_step = {};
    }
  }
}

TEST_F(AwkwardSpots, ALightWeightThatSpinsInAHandDoesNotLeapWhenItsRopeJerks) {
  for (int degrees = 0; degrees < 360; degrees += 10) {
    rig.add("post", 0, 2, "post { radius: 0.06 }")
        .add("load", -0.2, 1, "velocity { y: -4 } weight { mass: 5 }");
    rig.add("bob", 0.09, 1.97, "angle_deg: $ omega: 400 weight { mass: 0.001 }", degrees);
    rig.rope("cord", "load.top", "bob.top");
    start();
    Vec last = place("bob");
    grab("bob", last);
    point(last + Vec{-0.1, 0.1});
    each_step = [&] {
      EXPECT_LT(distance(std::exchange(last, place("bob")), place("bob")), 0.15) << degrees;
    };
    run(0.1);
  }
}

TEST_F(AwkwardSpots, ALightPulleyThatIsTuggedBesideItsAxleComesToRest) {
  for (const double mass : {0.0, 0.001}) {
    for (const double arm : {0.001, 0.002, 0.005}) {
      for (int tenths = 1; tenths < 30; tenths += 2) {
        const double bearing = tenths / 10.0;
        rig.add("wheel", 0, 2, "pulley { radius: 0.05 mass: $ }", mass);
        start();
        grab("wheel", {arm, 2});
        run(0.05);
        drag(Vec{0, 2} + heading(bearing), 9);
        run(1);
        // The held place then points at the hand.
        EXPECT_NEAR(std::remainder(read("wheel.angle") - bearing, full_turn), 0, 0.05)
            << mass << " kg, " << arm << " m, " << bearing;
      }
    }
  }
}

TEST_F(AwkwardSpots, ARopeThatIsTiedUnderABlockFromBesideItsTableGoesRoundTheEdge) {
  rig.add("table", 0.3, 1, "table { length: 0.6 }").add("block", 0.02, 1.03, "block { mass: 1 }");
  rig.add("nail", -0.003, 0.5, "anchor {}")
      .rope("cord", "nail.eye", "", "b_at { x: -0.003 y: 0.975 } length: 0.6");
  start();
  grab("cord", {-0.003, 0.975});
  run(0.2);
  ASSERT_EQ(release(), "cord.b block.bottom");
  run(0.1);
  EXPECT_THAT(wraps("cord"), testing::ElementsAre("-table"));
}

TEST_F(AwkwardSpots, ATieThatCutsATablesCornerWithinAStepTakesItsRopeRoundIt) {
  for (int mm = 2; mm <= 16; mm += 2) {
    rig.add("table", 0.3, 1, "table { length: 0.6 }").add("nail", 0.2, 1.1, "anchor {}");
    rig.add("tug", 0.001 * mm, 1.001, "puller { velocity { x: -4 y: -3 } max_force: 20 }");
    rig.rope("cord", "nail.eye", "tug.hook", "length: 0.3");
    start();
    run(0.1);
    EXPECT_THAT(wraps("cord"), testing::ElementsAre("table")) << mm;
  }
}

// The contact then has no arm on that wheel, until they part.
TEST_F(AwkwardSpots, AWheelWhoseRimIsAtAnothersCentreIsPushedOut) {
  rig = Rig(0);
  for (int i = 0; i < 8; ++i) rig.add("idle" + std::to_string(i), i, 3, "weight { mass: 1 }");
  const std::string wheel = "pulley { radius: 0.25 mass: 1 movable: true }";
  rig.add("one", 0, 1, wheel).add("other", 0.25, 1, "velocity { y: 0.1 } " + wheel);
  start();
  run(1);
  EXPECT_GT(distance(place("one"), place("other")), 0.499);
  EXPECT_NEAR(read("one.vy") + read("other.vy"), 0.1, 0.001);
}

}  // namespace
}  // namespace ropelab
