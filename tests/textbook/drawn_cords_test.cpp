// Elastic and breaking ropes, and chains.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnCords : public Drawn {
 protected:
  void add_chain(double mass, double length, const std::string& a, const std::string& b, int beads = 40) {
    rig.add("chain", 0, 0, "chain { mass: $ length: $ beads: $ }", mass, length, beads);
    rig.join("chain.a", a).join("chain.b", b);
  }
  void expect_near(const std::string& what, double got, double want, double share) const {
    expect(what, got, want, 1e5 * share * std::abs(want));
  }
};

TEST_F(DrawnCords, ABungeeJumperTurnsWhereTheCordHoldsAllTheFall) {
  repeat([&] {
    const double m = spread(0.01, 100), length = between(1, 5), sag = spread(0.02, 2), k = m * g / sag;
    const double drop = whole(0, 1) == 0 ? length : between(0.1, 1.9) * length;
    rig.add("bridge", 0, 40, "anchor {}").add("jumper", 0, 40 - length + drop, "weight { mass: $ }", m);
    rig.rope("cord", "bridge.eye", "jumper.centre", "length: $ stiffness: $", length, k);
    const double fall = std::sqrt(2 * drop / g), swing = 2 * pi * std::sqrt(m / k);
    run(0, 2 * fall + swing, {"jumper.y", "cord.tension_a", "scene.energy", "scene.thermal"});
    const double stretch = sag + std::sqrt(sag * sag + 2 * sag * drop);
    expect_near("stretch", 40 - length - read["jumper.y"].min(), stretch, 0.003);
    expect_near("tension", read["cord.tension_a"].max(), k * stretch, 0.003);
    expect("energy", read["scene.energy"].range(), 0, m * g * drop);
    expect("heat", read["scene.thermal"].max(), 0, m * g * drop);
  });
}

TEST_F(DrawnCords, AnElasticAtwoodMachineBouncesWithTheReducedMass) {
  repeat([&] {
    const double m1 = spread(0.01, 100), m2 = m1 * between(0.9, 1.1), r = between(0.05, 0.5);
    const double reduced = m1 * m2 / (m1 + m2), omega = between(8, 40), k = reduced * omega * omega;
    const double tension = 2 * reduced * g, start = between(0.3, 0.9) * tension / k;
    rig.add("wheel", 0, 20, "pulley { radius: $ }", r);
    rig.add("left", -r, 12, "weight { mass: $ }", m1).add("right", r, 14, "weight { mass: $ }", m2);
    rig.rope("cord", "left.centre", "right.centre",
             "around { wheel: 'wheel' way: CW } length: $ stiffness: $", 14 + pi * r - start, k);
    run(0, 2, {"cord.stretch", "cord.tension_b", "scene.energy"});
    expect("period", read["cord.stretch"].period(), 2 * pi / omega);
    expect("tension", read["cord.tension_b"].max(), 2 * tension - k * start);
    expect("energy", read["scene.energy"].range(), 0, 10 * tension * start);
  });
}

TEST_F(DrawnCords, AMovablePulleyFeelsFourTimesTheStiffness) {
  repeat([&] {
    const double m = spread(0.01, 100), omega = between(8, 40), k = m * omega * omega / 4;
    rig.add("left", -0.05, 8, "anchor {}").add("right", 0.05, 8, "anchor {}");
    rig.add("wheel", 0, 5, "pulley { radius: 0.05 movable: true }");
    rig.add("load", 0, 4.9, "weight { mass: $ }", m).join("wheel.hook", "load.top");
    rig.rope("cord", "left.eye", "right.eye", "around { wheel: 'wheel' way: CCW } stiffness: $", k);
    run(0, 2, {"load.y"});
    expect("period", read["load.y"].period(), 2 * pi / omega);
    expect("range", read["load.y"].range(), 2 * g / (omega * omega));
  });
}

TEST_F(DrawnCords, WhatIsWoundOnADrumDoesNotStretch) {
  repeat([&] {
    const double m = spread(0.1, 10), omega = between(20, 40), free = between(0.5, 3), turns = whole(1, 9);
    rig.add("drum", 0, 8, "cogwheel { teeth: 40 hub_radius: 0.05 brake_torque: 1000 }");
    rig.add("load", 0.05, 8 - free, "weight { mass: $ }", m);
    rig.rope("cord", "drum.rim", "load.centre", "around { wheel: 'drum' way: CW turns: $ } stiffness: $",
             turns, m * omega * omega * free / (free + 0.1 * pi * turns));
    run(0, 1, {"load.y"});
    expect("period", read["load.y"].period(), 2 * pi / omega);
  });
}

TEST_F(DrawnCords, ARopeBreaksWhenAGrowingPullReachesItsStrength) {
  repeat([&] {
    const double m = spread(0.01, 100), ramp = m * between(5, 50), when = between(0.1, 0.4);
    rig.add("beam", 0, 30, "anchor {}").add("load", 0, 29, "weight { mass: $ }", m);
    rig.add("hand", 0, 29, "puller { ramp { y: $ } }", -ramp).join("hand.hook", "load.centre");
    rig.rope("cord", "beam.eye", "load.top", "breaks_at: $", m * g + ramp * when);
    run(0.5, 0.5, {"load.vy", "cord.tension_a", "cord_2.tension_b"});
    // A puller's force grows once a step.
    const double speed = g * (0.5 - when) + ramp / m * (0.25 - when * when) / 2;
    expect_near("speed", -read["load.vy"].mean(), speed, (g + ramp / m * when) / steps_per_second / speed);
    expect_mean("cord.tension_a", 0);
  });
}

TEST_F(DrawnCords, AnElasticRopeTakesItsBreakingEnergyFromAFall) {
  repeat([&] {
    const double m = spread(0.01, 10), k = m * spread(100, 1e4), speed = between(2, 10);
    const double strength = between(0.2, 0.9) * speed * std::sqrt(k * m);
    rig = Rig(0);
    rig.add("beam", 0, 30, "anchor {}")
        .add("load", 0.5, 30, "velocity { x: $ } weight { mass: $ }", speed, m);
    rig.rope("cord", "beam.eye", "load.centre", "length: 1 stiffness: $ breaks_at: $", k, strength);
    run(0.5, 0.5, {"scene.kinetic", "scene.thermal", "scene.spring"});
    const double taken = strength * strength / (2 * k);
    expect_near("heat", read["scene.thermal"].mean(), taken, 0.005);
    expect("energy", read["scene.kinetic"].mean() + read["scene.thermal"].mean(), m * speed * speed / 2);
    expect_mean("scene.spring", 0);
  });
}

TEST_F(DrawnCords, ASwingBreaksItsStringAtTheAngleOfThatTension) {
  repeat([&] {
    const double m = spread(0.01, 100), length = between(0.3, 1.5), sine = between(0.3, 0.9);
    rig.add("beam", 0, 300, "anchor {}").add("bob", -length, 300, "weight { mass: $ }", m);
    rig.rope("cord", "beam.eye", "bob.centre", "breaks_at: $", 3 * m * g * sine);
    run(2, 2, {"bob.vx"});
    expect_mean("bob.vx", std::sqrt(2 * g * length * sine) * sine);
  });
}

TEST_F(DrawnCords, AJerkBreaksARopeWithoutSlowingItsLoad) {
  repeat([&] {
    const double m = spread(0.01, 100);
    rig.add("beam", 0, 30, "anchor {}").add("load", 0, between(29.3, 29.9), "weight { mass: $ }", m);
    rig.rope("cord", "beam.eye", "load.centre", "length: 1 breaks_at: $", between(1.5, 10) * m * g);
    run(1.5, 1.5, {"load.vy", "scene.thermal"});
    expect_mean("load.vy", -1.5 * g);
    expect_mean("scene.thermal", 0, m * g);
  });
}

TEST_F(DrawnCords, AChainRestsInItsCatenary) {
  repeat([&] {
    // Part of y = c cosh(x / c).
    const double m = spread(0.01, 1000), c = spread(0.2, 5), from = between(-1.5, 0.3),
                 to = from + between(0.5, 2);
    const double length = c * (std::sinh(to) - std::sinh(from)), weight = m * g / length;
    rig.add("left", c * from, c * std::cosh(from), "anchor {}")
        .add("right", c * to, c * std::cosh(to), "anchor {}");
    add_chain(m, length, "left.eye", "right.eye", 80);
    run(0, 0.3, {"chain.x", "chain.y", "chain.tension_a", "chain.tension_b", "right.force"});
    const double middle = std::asinh((std::sinh(from) + std::sinh(to)) / 2);
    expect_mean("chain.x", c * middle, 100 * length);
    expect_mean("chain.y", c * std::cosh(middle), 100 * length);
    expect("motion", read["chain.y"].range(), 0, 0.1 * std::max(length, 1.0));
    expect_mean("chain.tension_a", weight * c * std::cosh(from));
    expect_mean("chain.tension_b", weight * c * std::cosh(to));
    expect_mean("right.force", weight * c * std::cosh(to));
  });
}

// Beside its driver, a string moves with the driver just below a harmonic, and against it just above.
TEST_F(DrawnCords, ADrivenChainResonatesAtAStringsHarmonics) {
  const double m = between(0.1, 0.5), length = between(1, 2), first = between(1.5, 3);
  const double tension = 4 * m * length * first * first;
  for (const int harmonic : {1, 2, 3}) {
    std::vector<double> responses;
    for (const double share : {0.99, 1.01}) {
      const double frequency = share * harmonic * first;
      rig = Rig(0);
      rig.add("shaker", 0, 5, "driver { amplitude { y: 0.0002 } frequency: $ }", frequency);
      rig.add("guide", length, 5, "rail { length: 0.5 }");
      rig.add("hand", length, 5, "puller { force { x: $ } }", tension);
      add_chain(m, length, "shaker.hook", "hand.hook");
      rig.join("hand.hook", "guide.slide");
      double in_phase = 0;
      for (World world(rig.scene); world.steps() < 12 / frequency * steps_per_second; world.step()) {
        const double beside_driver = world.capture().pieces(3).bodies(6).y() - 5;
        in_phase += (beside_driver - (1 - 5.0 / 39) * (world.capture().pieces(0).bodies(0).y() - 5)) *
                    std::sin(2 * pi * frequency * static_cast<double>(world.steps()) / steps_per_second);
      }
      responses.push_back(in_phase);
    }
    EXPECT_GT(responses[0], 0) << harmonic;
    EXPECT_LT(responses[1], 0) << harmonic;
  }
}

TEST_F(DrawnCords, AHangingChainSwingsAtTheFirstZeroOfBesselsFunction) {
  const double length = between(0.5, 1), zero = 2.404826;
  rig.add("hook", 0, 5, "anchor {}");
  rig.add("chain", 0, 0, "chain { mass: 1 length: $ b_at { y: $ } }", length, 5 - length)
      .join("chain.a", "hook.eye");
  proto::Snapshot start = World(rig.scene).capture();
  for (int bead = 1; bead < 40; ++bead)
    start.mutable_pieces(1)->mutable_bodies(bead + 1)->set_vx(
        0.02 * std::cyl_bessel_j(0, zero * std::sqrt(1 - bead / 39.0)));
  Series middle;
  for (World world(start); world.steps() < 5 * steps_per_second; world.step())
    middle.add(static_cast<double>(world.steps()) / steps_per_second,
               world.capture().pieces(1).bodies(0).x());
  expect("period", middle.period(), 4 * pi / zero * std::sqrt(length / 9.8));
}

}  // namespace
}  // namespace ropelab
