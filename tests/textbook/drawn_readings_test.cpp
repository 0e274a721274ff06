// Momentum, inertia, ports and photogates, against their closed forms.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnReadings : public Drawn {
 protected:
  double last(const std::string& name) const { return read.at(name).values.back(); }
  void expect_exactly(const std::string& name, double want) const {
    EXPECT_NEAR(last(name), want, 1e-6 * std::abs(want) + 1e-8) << name << " in " << print_scene(rig.scene);
  }
};

TEST_F(DrawnReadings, ASpinningBlockInFlight) {
  repeat([&] {
    const double m = mass();
    const double width = spread(0.02, 2);
    const double height = spread(0.02, 2);
    const double x = between(-5, 5);
    const double vx = between(-5, 5);
    const double omega = between(-20, 20);
    const double start = between(-180, 180);
    rig.add("it", x, 15, "angle_deg: $ omega: $ velocity { x: $ } block { mass: $ width: $ height: $ }",
            start, omega, vx, m, width, height);
    run(0.5, 0.5,
        {"it.inertia", "it.angular_momentum", "it.kinetic", "it.right.x", "it.right.y", "it.top.vx",
         "it.top.vy", "scene.angular_momentum", "scene.py"});
    const double inertia = m * (width * width + height * height) / 12;
    const std::complex<double> facing = std::polar(1.0, start * pi / 180 + omega / 2);
    const std::complex<double> centre(x + vx / 2, 15 - g / 8);
    const std::complex<double> velocity(vx, -g / 2);
    expect_exactly("it.inertia", inertia);
    expect_exactly("it.angular_momentum", inertia * omega);
    expect_exactly("it.kinetic", (m * std::norm(velocity) + inertia * omega * omega) / 2);
    expect_exactly("it.right.x", (centre + width / 2 * facing).real());
    expect_exactly("it.right.y", (centre + width / 2 * facing).imag());
    expect_exactly("it.top.vx", (velocity - omega * height / 2 * facing).real());
    expect_exactly("it.top.vy", (velocity - omega * height / 2 * facing).imag());
    expect_exactly("scene.py", m * velocity.imag());
    expect_exactly("scene.angular_momentum", inertia * omega + m * (std::conj(centre) * velocity).imag());
  });
}

TEST_F(DrawnReadings, ACartCountsItsWheels) {
  repeat([&] {
    const double chassis = spread(0.1, 10);
    const double wheel = spread(0.01, 1);
    const double v = between(0.1, 3);
    rig.add("it", 0, 0.04, "velocity { x: $ } cart { mass: $ wheel_mass: $ }", v, chassis, wheel);
    run(0.2, 0.2, {"it.kinetic", "it.px", "it.inertia", "it.angular_momentum", "scene.cy"});
    const double whole = chassis + 2 * wheel;
    const double sunk = 2 * wheel * 0.02 / whole;  // Its centre of mass, below that of the chassis.
    expect_mean("it.kinetic", (chassis + 3 * wheel) * v * v / 2);
    expect_mean("it.px", whole * v);
    expect_mean("it.angular_momentum", -wheel * 0.02 * v);
    expect_mean("scene.cy", 0.04 - sunk);
    expect_mean("it.inertia", chassis * (0.16 * 0.16 + 0.04 * 0.04) / 12 +
                                  2 * wheel * (0.02 * 0.02 / 2 + 0.048 * 0.048 + 0.02 * 0.02) -
                                  whole * sunk * sunk);
  });
}

TEST_F(DrawnReadings, MountedWheelsAndLeversTurnButDoNotTravel) {
  repeat([&] {
    const double m = mass();
    const double size = spread(0.05, 1);
    const double omega = between(-10, 10);
    rig.add("wheel", -3, 5, "omega: $ pulley { mass: $ radius: $ }", omega, m, size)
        .add("bar", 3, 5, "omega: $ lever { mass: $ length: $ holes: $ }", omega, m, size, size / 2);
    run(0.1, 0.1,
        {"wheel.kinetic", "bar.inertia", "bar.hole0.speed", "wheel.axle.x", "scene.angular_momentum",
         "scene.px"});
    expect_mean("wheel.kinetic", m * size * size * omega * omega / 4);
    expect_mean("bar.inertia", m * size * size / 12);
    expect_mean("bar.hole0.speed", std::abs(omega) * size / 2);
    expect_mean("scene.angular_momentum", 7 * m * size * size * omega / 12);
    expect_exactly("wheel.axle.x", -3);
    expect_exactly("scene.px", 0);
  });
}

TEST_F(DrawnReadings, AGlancingCollisionKeepsTheTotals) {
  repeat([&] {
    const double first = spread(0.1, 10);
    const double second = spread(0.1, 10);
    const double v = between(1, 5);
    const double aside = between(-0.05, 0.05);
    rig = Rig(0);
    rig.add("one", 0, 5, "velocity { x: $ } ball { mass: $ }", v, first)
        .add("two", 0.2, 5 + aside, "ball { mass: $ }", second)
        .surface("one", "two", 0.3, 0.3, between(0, 1));
    run(0.5, 0.5, {"two.px", "scene.px", "scene.py", "scene.cx", "scene.cy", "scene.angular_momentum"});
    EXPECT_GT(last("two.px"), 0);
    expect_mean("scene.px", first * v);
    expect_mean("scene.py", 0, first * v);
    expect_mean("scene.cx", (first * v / 2 + second * 0.2) / (first + second));
    expect_mean("scene.cy", 5 + second * aside / (first + second));
    expect_mean("scene.angular_momentum", -5 * first * v);
  });
}

TEST_F(DrawnReadings, AnEndMovesWithWhatHoldsIt) {
  repeat([&] {
    const double light = spread(0.1, 1);
    const double heavy = light * between(1.2, 5);
    rig.add("wheel", 0, 12, "pulley { radius: 0.05 }")
        .add("light", -0.05, 8, "weight { mass: $ }", light)
        .add("heavy", 0.05, 8, "weight { mass: $ }", heavy)
        .rope("cord", "light.top", "heavy.top", "around { wheel: 'wheel' way: CW }")
        .rope("dropped", "", "", "a_at { x: 2 y: 9 } b_at { x: 3 y: 9 } length: 1.2");
    run(0.25, 0.25, {"cord.a.vy", "cord.b.y", "dropped.b.vy"});
    const double a = g * (heavy - light) / (heavy + light);
    expect_mean("cord.a.vy", a / 4);
    expect("fall", 8.02 - last("cord.b.y"), a / 32);
    EXPECT_NEAR(last("dropped.b.vy"), -g / 4, g / 20);  // Slack cord feels a little air.
  });
}

TEST_F(DrawnReadings, AGateTimesAFallingBallBetweenSteps) {
  repeat([&] {
    const double radius = spread(0.005, 0.1);
    const double drop = between(0.2, 5);
    rig.add("ball", 0, 18, "ball { mass: $ radius: $ }", mass(), radius)
        .add("gate", between(-0.07, 0.07), 18 - drop, "angle_deg: $ photogate {}",
             whole(0, 1) == 0 ? 90 : -90);
    const auto time_to = [&](double fallen) { return std::sqrt(2 * fallen / g); };
    const double end = time_to(drop + 0.2) + 0.01;
    run(end - 0.005, end,
        {"gate.count", "gate.passed_at", "gate.blocked_for", "gate.gate_speed", "gate.speed"});
    expect_exactly("gate.count", 1);
    expect_exactly("gate.passed_at", time_to(drop - radius));
    expect_exactly("gate.blocked_for", time_to(drop + radius) - time_to(drop - radius));
    expect_exactly("gate.gate_speed", std::sqrt(2 * g * drop));
    expect_exactly("gate.speed", std::sqrt(2 * g * drop));
  });
}

TEST_F(DrawnReadings, AGateCountsBulletsThatPassWithinOneStep) {
  repeat([&] {
    const double v = spread(50, 990);
    const double apart = between(0.03, 0.1);
    const double way = between(1, 9);
    const double heading = between(-180, 180);
    const std::complex<double> along = std::polar(1.0, heading * pi / 180);
    rig = Rig(0);
    rig.add("gate", 0, 1000, "angle_deg: $ photogate {}", heading);
    for (int i = 0; i < 4; ++i) {
      // The last one flies past the end of the beam.
      const std::complex<double> at = along * std::complex<double>(-way - i * apart, i == 3 ? 0.081 : 0);
      rig.add("shot" + std::to_string(i), at.real(), 1000 + at.imag(),
              "velocity { x: $ y: $ } ball { mass: 0.001 radius: 0.005 }", v * along.real(),
              v * along.imag());
    }
    run(0.25, 0.25,
        {"gate.count", "gate.passed_at", "gate.blocked_for", "gate.speed", "gate.interval", "gate.period"});
    expect_exactly("gate.count", 3);
    expect_exactly("gate.passed_at", (way + 2 * apart - 0.005) / v);
    expect_mean("gate.blocked_for", 0.01 / v);
    expect_exactly("gate.speed", v);
    expect_exactly("gate.interval", apart / v);
    expect_exactly("gate.period", 2 * apart / v);
  });
}

TEST_F(DrawnReadings, AGateSeesACartAsOneThingAndNotItsTable) {
  repeat([&] {
    const double v = between(0.5, 3);
    const double width = between(0.12, 0.4);
    rig.add("table", 0, 1, "table { length: 10 }")
        .add("cart", -0.5, 1.04, "velocity { x: $ } cart { mass: 1 width: $ wheel_mass: $ }", v, width,
             whole(0, 1) * 0.1)
        .add("gate", 0, 1.02, "photogate {}");
    run(1.5, 1.5, {"gate.count", "gate.blocked", "gate.blocked_for", "gate.speed"});
    expect_exactly("gate.count", 1);
    expect_exactly("gate.blocked", 0);
    expect_mean("gate.blocked_for", width / v);
    expect_mean("gate.speed", v);
  });
}

TEST_F(DrawnReadings, AGateGivesAPendulumsPeriod) {
  repeat([&] {
    const double length = between(0.5, 2);
    const double swing = between(0.1, 1);
    rig.add("hook", 0, 3, "anchor {}")
        .add("bob", length * std::sin(swing), 3 - length * std::cos(swing), "ball { mass: $ radius: 0.01 }",
             mass())
        .rope("cord", "hook.eye", "bob.centre")
        .add("gate", 0, 3 - length, "photogate {}");
    const double period = 4 * std::sqrt(length / g) * std::comp_ellint_1(std::sin(swing / 2));
    run(1.49 * period, 1.5 * period, {"gate.count", "gate.period", "gate.interval", "gate.speed"});
    expect_exactly("gate.count", 3);
    expect_mean("gate.period", period);
    expect_mean("gate.interval", period / 2);
    expect_mean("gate.speed", std::sqrt(2 * g * length * (1 - std::cos(swing))));
  });
}

TEST_F(DrawnReadings, AGateGivesTheSpeedOfTheArmThatCutsIt) {
  repeat([&] {
    const double omega = between(5, 60);
    rig.add("bar", 0, 2, "omega: $ lever { mass: 1 length: 1 }", omega).add("gate", 0, 2.4, "photogate {}");
    run(1.5, 1.5, {"gate.period", "gate.speed"});
    expect_mean("gate.period", 2 * pi / omega);
    expect_mean("gate.speed", 0.4 * omega);
  });
}

TEST_F(DrawnReadings, AGateGoesOnFromASnapshotAndForgetsAtTimeZero) {
  repeat([&] {
    const double v = between(0.2, 2);
    rig = Rig(0);
    rig.add("ball", -0.1, 1, "velocity { x: $ } ball { mass: 1 }", v).add("gate", 0, 1, "photogate {}");
    World world(rig.scene);
    const auto now = [&](const char* name) { return named_reading(name, world.capture(), world.readings()); };
    while (now("ball.x") < -0.02) world.step();
    proto::Snapshot in_beam = world.capture();
    for (world = World(in_beam); now("ball.x") < 0.1;) world.step();
    EXPECT_EQ(now("gate.count"), 1);
    expect("time in the beam", now("gate.blocked_for"), 0.06 / v);

    in_beam.set_step(0);
    world = World(in_beam);
    EXPECT_EQ(now("gate.blocked"), 1);
    while (now("ball.x") < 0.1) world.step();
    EXPECT_EQ(now("gate.count"), 0);
    EXPECT_TRUE(std::isnan(now("gate.blocked_for")));
  });
}

}  // namespace
}  // namespace ropelab
