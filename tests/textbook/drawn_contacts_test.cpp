#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnContacts : public Drawn {
 protected:
  void add_slope(double radians) {
    along_ = std::polar(1.0, radians);
    degrees = radians * 180 / pi;
    rig.add("slope", 0, 10, "angle_deg: $ table { length: 6 }", degrees);
  }

  // The point `u` up the slope from its middle, and `v` off its face.
  std::complex<double> on_slope(double u, double v) const {
    return std::complex<double>(0, 10) + along_ * std::complex<double>(u, v);
  }

  double degrees = 0;

 private:
  std::complex<double> along_;
};

TEST_F(DrawnContacts, BlockHoldsOrSlidesOnAnIncline) {
  repeat([&] {
    const double angle = between(0.05, 1.1), holding = between(0, 1), sliding = holding * between(0.5, 1);
    add_slope(angle);
    const auto at = on_slope(2, 0.03);
    rig.add("block", at.real(), at.imag(), "angle_deg: $ block { mass: $ width: 0.2 }", degrees, mass());
    rig.surface("block", "slope", holding, sliding);
    run(0.1, 0.4, {"block.vx"});
    const double a = std::tan(angle) <= holding ? 0 : g * (std::sin(angle) - sliding * std::cos(angle));
    expect_slope("block.vx", -a * std::cos(angle), g);
  });
}

// Each build's inertia, in m r^2.
constexpr auto builds = std::to_array<std::pair<const char*, double>>(
    {{"SOLID", 0.4}, {"HOLLOW", 2.0 / 3}, {"DISC", 0.5}, {"HOOP", 1}});

TEST_F(DrawnContacts, BallRollsOrSkidsDownAnIncline) {
  repeat([&] {
    const auto [build, k] = builds.at(whole(0, 3));
    const double angle = between(0.05, 1.1), friction = between(0, 0.8), r = spread(0.01, 0.3);
    add_slope(angle);
    const auto at = on_slope(2, r);
    rig.add("ball", at.real(), at.imag(), "ball { mass: $ radius: $ build: $ }", mass(), r, build);
    rig.surface("ball", "slope", friction, friction);
    run(0.1, 0.4, {"ball.vx", "ball.omega"});
    const double grip = g * std::min(std::sin(angle) * k / (1 + k), friction * std::cos(angle));
    expect_slope("ball.vx", -(g * std::sin(angle) - grip) * std::cos(angle), g);
    expect_slope("ball.omega", grip / (k * r), g / r);
  });
}

TEST_F(DrawnContacts, BallHungByItsTopSwingsAsAPhysicalPendulum) {
  repeat([&] {
    const auto [build, k] = builds.at(whole(0, 3));
    const double r = spread(0.03, 0.5), omega = std::sqrt(g / ((1 + k) * r)), swing = 0.01;
    rig.add("nail", 0, 5, "anchor {}").join("ball.top", "nail.eye");
    rig.add("ball", 0, 5 - r, "velocity { x: $ } omega: $ ball { mass: $ radius: $ build: $ }",
            swing * omega * r, swing * omega, mass(), r, build);
    run(0, 3.2 * 2 * pi / omega, {"ball.x"});
    expect("period", read.at("ball.x").period(), 2 * pi / omega);
  });
}

TEST_F(DrawnContacts, WeightPullsABlockOnAnIncline) {
  repeat([&] {
    const double angle = between(0, 1), friction = between(0, 0.6), m1 = mass(), m2 = mass(),
                 r = spread(0.05, 0.3);
    add_slope(angle);
    const auto at = on_slope(0, 0.03), wheel = on_slope(3.4, 0.03 - r);
    rig.add("block", at.real(), at.imag(), "angle_deg: $ block { mass: $ width: 0.2 }", degrees, m1);
    rig.add("wheel", wheel.real(), wheel.imag(), "pulley { radius: $ }", r);
    rig.add("load", wheel.real() + r, 5, "weight { mass: $ }", m2)
        .surface("block", "slope", friction, friction);
    rig.rope("cord", "block.right", "load.top", "around { wheel: 'wheel' way: CW }");
    run(0.1, 0.35, {"load.vy", "cord.tension_b"});
    const double drive = m2 - m1 * std::sin(angle), most = friction * m1 * std::cos(angle);
    const double a = (drive - std::clamp(drive, -most, most)) * g / (m1 + m2);
    expect_slope("load.vy", -a, g);
    expect_mean("cord.tension_b", m2 * (g - a));
  });
}

TEST_F(DrawnContacts, CartRollsDownAnIncline) {
  repeat([&] {
    const double angle = between(0.03, 0.5), m = mass(), wheel = mass_or_ideal(), r = between(0.015, 0.04);
    add_slope(angle);
    const auto at = on_slope(2, r + 0.02);
    rig.add("cart", at.real(), at.imag(),
            "angle_deg: $ cart { mass: $ wheel_mass: $ wheel_radius: $ width: 0.3 }", degrees, m, wheel, r);
    run(0.1, 0.5, {"cart.vx"});
    expect_slope("cart.vx", -g * std::sin(angle) * (m + 2 * wheel) / (m + 3 * wheel) * std::cos(angle));
  });
}

TEST_F(DrawnContacts, BlocksCollide) {
  repeat([&] {
    const double m1 = mass(), m2 = mass(), u1 = spread(0.1, 3), u2 = u1 * between(-1, 0.5),
                 bounce = between(0, 1);
    rig.add("table", 0, 1, "table { length: 10 }");
    rig.add("first", -0.05 - 0.2 * u1, 1.03, "velocity { x: $ } block { mass: $ }", u1, m1);
    rig.add("second", 0.05 - 0.2 * u2, 1.03, "velocity { x: $ } block { mass: $ }", u2, m2);
    rig.surface("first", "table").surface("second", "table").surface("first", "second", 0, 0, bounce);
    run(0.3, 0.45, {"first.vx", "second.vx"});
    const double together = (m1 * u1 + m2 * u2) / (m1 + m2), parting = bounce * (u1 - u2) / (m1 + m2);
    expect_mean("first.vx", together - m2 * parting, 100 * u1);
    expect_mean("second.vx", together + m1 * parting, 100 * u1);
  });
}

TEST_F(DrawnContacts, PullerDragsABlockAtAnAngle) {
  repeat([&] {
    const double m = spread(0.01, 1000), friction = between(0.1, 0.8), angle = between(0, 0.5);
    const auto force = std::polar(m * g * between(1, 1.5), angle);
    rig.add("table", 0, 1, "table { length: 10 }").add("block", -4, 1.03, "block { mass: $ width: 0.3 }", m);
    rig.add("pull", -4, 1.03, "puller { force { x: $ y: $ } }", force.real(), force.imag());
    rig.join("pull.hook", "block.centre").surface("block", "table", friction, friction);
    run(0.1, 0.4, {"block.vx"});
    expect_slope("block.vx", (force.real() - friction * (m * g - force.imag())) / m);
  });
}

}  // namespace
}  // namespace ropelab
