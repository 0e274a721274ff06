#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnMachines : public Drawn {};

TEST_F(DrawnMachines, CompoundTrainKeepsItsRatio) {
  repeat([&] {
    const double module = spread(0.004, 0.02), rpm = between(-20, 20);
    std::complex<double> at(0, 10);
    int teeth = whole(10, 60);
    double ratio = 1;
    const std::string cog = "cogwheel { teeth: $ module: $ mass: $ }";
    rig.add("out0", 0, 10, "cogwheel { teeth: $ module: $ motor { rpm: $ max_torque: 1e6 } }", teeth, module,
            rpm);
    const int stages = whole(1, 3);
    for (int stage = 1; stage <= stages; ++stage) {
      const std::string in = "in" + std::to_string(stage), out = "out" + std::to_string(stage);
      const int driven = whole(12, 120);
      at += std::polar(module * (teeth + driven) / 2, between(-1, 1));
      ratio *= -static_cast<double>(teeth) / driven;
      teeth = whole(10, 60);
      rig.add(in, at.real(), at.imag(), cog, driven, module, mass())
          .add(out, at.real(), at.imag(), cog, teeth, module, mass());
      rig.join("out" + std::to_string(stage - 1) + ".teeth", in + ".teeth")
          .join(in + ".shaft", out + ".shaft");
    }
    const std::string last = "out" + std::to_string(stages);
    run(0.2, 0.6, {last + ".omega", last + ".angle"});
    expect_mean(last + ".omega", ratio * rpm * pi / 30);
    expect_slope(last + ".angle", ratio * rpm * pi / 30);
  });
}

TEST_F(DrawnMachines, GearedWinchWithABrake) {
  repeat([&] {
    const double m = mass(), drum = mass(), pinion = mass(), module = spread(0.005, 0.05);
    const int n1 = whole(20, 100), n2 = whole(10, 100);
    const double r1 = n1 * module / 2, r2 = n2 * module / 2, hub = between(0.4, 0.9) * r1;
    const double brake = between(0, 1.3) * m * g * hub * n2 / n1;
    rig.add("drum", 0, 14, "cogwheel { teeth: $ module: $ mass: $ hub_radius: $ }", n1, module, drum, hub);
    rig.add("pinion", r1 + r2, 14, "cogwheel { teeth: $ module: $ mass: $ brake_torque: $ }", n2, module,
            pinion, brake);
    rig.join("drum.teeth", "pinion.teeth").add("load", -hub, 6, "weight { mass: $ }", m);
    rig.rope("cord", "load.top", "drum.rim", "around { wheel: 'drum' way: CW turns: 12 }");
    run(0.05, 0.25, {"load.vy", "cord.tension_a"});
    const double inertia = (drum + pinion) * r1 * r1 / 2;
    const double a = std::max(0.0, (m * g - brake * n1 / n2 / hub) / (m + inertia / (hub * hub)));
    expect_slope("load.vy", -a, g);
    expect_mean("cord.tension_a", m * (g - a));
  });
}

TEST_F(DrawnMachines, BrakedBeltOpenOrCrossed) {
  repeat([&] {
    const double r1 = spread(0.02, 0.5), r2 = spread(0.02, 0.5), apart = (r1 + r2) * between(2.5, 6);
    const double rpm = between(-60, 60), pretension = spread(5, 5000), pull = between(0.05, 0.8) * pretension;
    const bool crossed = whole(0, 1) == 1;
    const std::string cog = "cogwheel { teeth: 20 module: $ hub_radius: $ ";
    rig.add("driver", 0, 5, cog + "motor { rpm: $ max_torque: 1e6 } }", r1 / 8, r1, rpm);
    rig.add("driven", apart, 5, cog + "brake_torque: $ }", r2 / 8, r2, pull * r2);
    rig.rope("belt", "", "",
             "loop: true pretension: $ around { wheel: 'driver' way: CW } around { wheel: 'driven' way: $ }",
             pretension, crossed ? "CCW" : "CW");
    run(0.5, 0.8, {"driven.omega", "belt.tension_a", "belt.tension_b"});
    expect_mean("driven.omega", (crossed ? -1 : 1) * rpm * pi / 30 * r1 / r2);
    // Turning clockwise, the driver draws in the side that arrives at it.
    expect_mean("belt.tension_a", pretension + std::copysign(pull / 2, rpm));
    expect_mean("belt.tension_b", pretension - std::copysign(pull / 2, rpm));
  });
}

TEST_F(DrawnMachines, BalancedLeverLoadsItsPivot) {
  repeat([&] {
    const double d1 = spread(0.2, 2), d2 = spread(0.2, 2), m1 = spread(0.01, 100), m2 = m1 * d1 / d2;
    rig.add("beam", 0, 8, "lever { length: 4.2 holes: [$, $] }", -d1, d2);
    rig.add("first", -d1, 6, "weight { mass: $ }", m1).add("second", d2, 5, "weight { mass: $ }", m2);
    rig.rope("left", "beam.hole0", "first.top").rope("right", "beam.hole1", "second.top");
    run(0.05, 1, {"beam.force", "beam.angle"});
    expect_mean("beam.force", (m1 + m2) * g);
    expect("the turn", read["beam.angle"].range(), 0, 100);
  });
}

TEST_F(DrawnMachines, UnbalancedLeverStartsToTurn) {
  repeat([&] {
    const double d1 = spread(0.5, 2), d2 = spread(0.5, 2), m1 = mass(), m2 = mass(), rod = mass_or_ideal();
    rig.add("beam", 0, 8, "lever { length: 4.2 mass: $ holes: [$, $] }", rod, -d1, d2);
    rig.add("first", -d1, 8, "weight { mass: $ }", m1).add("second", d2, 8, "weight { mass: $ }", m2);
    rig.join("first.centre", "beam.hole0").join("second.centre", "beam.hole1");
    run(0, 0.04, {"beam.omega"});
    const double inertia = m1 * d1 * d1 + m2 * d2 * d2 + rod * 4.2 * 4.2 / 12;
    expect_slope("beam.omega", (m1 * d1 - m2 * d2) * g / inertia, g);
  });
}

TEST_F(DrawnMachines, WeightOnASpring) {
  repeat([&] {
    const double m = sprung_mass(), omega = spread(3, 25), stiffness = m * omega * omega;
    const double sag = g / (omega * omega), rest = between(0.5, 3);
    rig.add("hook", 0, 15, "anchor {}").add("load", 0, 15 - rest - 0.02, "weight { mass: $ }", m);
    rig.add("coil", 0, 0, "spring { stiffness: $ rest_length: $ }", stiffness, rest);
    rig.join("coil.a", "hook.eye").join("coil.b", "load.top");
    run(0, 10 * pi / omega, {"load.y"});
    expect("period", read["load.y"].period(), 2 * pi / omega);
    expect("travel", read["load.y"].range(), 2 * sag);
  });
}

}  // namespace
}  // namespace ropelab
