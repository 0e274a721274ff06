// Drag, soft and sticky pairs, and the view from above.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnSurfaces : public Drawn {
 protected:
  proto::Surface& pair(const std::string& a, const std::string& b, double restitution = 0) {
    return *rig.surface(a, b, 0, 0, restitution).scene.mutable_surfaces()->rbegin();
  }
  double last(const std::string& name) { return read[name].values.back(); }
  double end() { return read.begin()->second.times.back(); }
  void expect_ledger_level(double scale) {
    expect("the ledger's drift", read["scene.total"].range(), 0, 100 * scale);
  }
};

TEST_F(DrawnSurfaces, QuadraticDragLeadsToATerminalSpeed) {
  repeat([&] {
    const double m = sprung_mass(), terminal = spread(0.3, 80);
    rig.add("ball", 0, 1900, "drag { quadratic: $ } ball { mass: $ }", m * g / (terminal * terminal), m);
    run(0, std::min(6.0, 3 * terminal / g), {"ball.vy", "ball.y", "scene.total"});
    expect("speed", last("ball.vy"), -terminal * std::tanh(g * end() / terminal));
    const double fall = terminal * terminal / g * std::log(std::cosh(g * end() / terminal));
    expect("fall", -read["ball.y"].change(), fall);
    expect_ledger_level(m * g * fall);
  });
}

TEST_F(DrawnSurfaces, LinearDragShortensAThrow) {
  repeat([&] {
    const double m = sprung_mass(), rate = spread(0.05, 50), vx = between(-30, 30), vy = between(-30, 30);
    rig.add("block", 0, 1000, "velocity { x: $ y: $ } drag { linear: $ } block { mass: $ }", vx, vy, m * rate,
            m);
    run(0, std::min(3.0, 2 / rate), {"block.x", "block.y"});
    const double coast = -std::expm1(-rate * end()) / rate;
    expect("x", last("block.x"), vx * coast);
    expect("y", last("block.y") - 1000, (vy + g / rate) * coast - g / rate * end(), 3000 * coast);
  });
}

TEST_F(DrawnSurfaces, SoftImpactTakesItsTimeAndEndsWithItsRestitution) {
  repeat([&] {
    rig = Rig(0);
    const double m1 = spread(0.05, 500), m2 = m1 * spread(0.1, 10), reduced = m1 * m2 / (m1 + m2);
    const double omega = spread(20, 600), v = spread(0.2, 2), e = std::clamp(between(-0.1, 1.1), 0.0, 1.0);
    const std::string shape =
        whole(0, 1) == 1 ? "ball { mass: $ radius: 0.15 }" : "block { mass: $ width: 0.3 }";
    rig.add("one", 0, 5, "velocity { x: $ } " + shape, v, m1).add("two", between(0.31, 0.32), 5, shape, m2);
    pair("one", "two", e).set_stiffness(reduced * omega * omega);
    run(0, 0.12 + (4 + 1.5 / std::max(e, 0.02)) / omega,
        {"one.x", "two.x", "one.vx", "two.vx", "scene.energy", "scene.total"});
    expect("parting speed", last("two.vx") - last("one.vx"), e * v, 200 * v);
    expect("momentum", m1 * last("one.vx") + m2 * last("two.vx"), m1 * v);
    expect("energy lost", -read["scene.energy"].change(), (1 - e * e) * reduced * v * v / 2,
           200 * reduced * v * v);
    expect_ledger_level(m1 * v * v);
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < read["one.x"].values.size(); ++i)
      least = std::min(least, read["two.x"].values[i] - read["one.x"].values[i]);
    // A step's readings may miss the deepest instant by half a step.
    EXPECT_LE(0.3 - least, 1.002 * v / omega);
    EXPECT_GE(0.3 - least, 0.998 * v / omega * std::cos(omega / steps_per_second / 2));
  });
}

TEST_F(DrawnSurfaces, BallBouncesOffASoftFloorWithItsRestitution) {
  repeat([&] {
    const double m = mass(), drop = between(0.3, 2), e = between(0.4, 1), omega = spread(60, 600);
    rig.add("ball", 0, 0.2 + drop, "ball { mass: $ radius: 0.2 }", m);
    pair("ball", "floor", e).set_stiffness(std::min(m * omega * omega, 1e9));
    const double fall = std::sqrt(2 * drop / g);
    run(fall + 0.1, fall * (1 + 1.5 * e) + 0.1, {"ball.y", "scene.total"});
    expect("the rise", read["ball.y"].max() - 0.2, e * e * drop, 300 * drop);
  });
}

TEST_F(DrawnSurfaces, LoadSagsIntoASoftTableByItsWeightOnOneCornerOrTwo) {
  repeat([&] {
    const double m = mass(), sag = spread(0.001, 0.02);
    const bool ball = whole(0, 1) == 1;
    rig.add("base", ball ? -1 : 0, 5,
            whole(0, 1) == 1 ? "table { length: 4 }" : "track { path { length: 4 } }");
    rig.add("load", 0.5, 5.03, ball ? "ball { mass: $ }" : "block { mass: $ }", m);
    pair("load", "base").set_stiffness(std::min(m * g / sag, 1e9));
    run(0, 1 + 40 * std::sqrt(sag / g), {"load.y", "scene.total"});
    expect("sag", 5.03 - last("load.y"), m * g / std::min(m * g / sag, 1e9));
    expect_ledger_level(m * g * sag);
  });
}

TEST_F(DrawnSurfaces, BallSticksToARodAndTurnsIt) {
  repeat([&] {
    rig = Rig(0);
    const double m = spread(0.01, 100), rod = m * spread(0.2, 20), length = spread(0.5, 3), r = 0.03;
    const double d = between(-0.45, 0.45) * length, v = spread(0.5, 30);
    rig.add("rod", 0, 100, "angle_deg: 90 rod { mass: $ length: $ }", rod, length);
    rig.add("ball", -between(0.1, 0.2), 100 + d, "velocity { x: $ } ball { mass: $ radius: $ }", v, m, r);
    pair("ball", "rod", whole(0, 1)).set_sticky(true);
    run(0, 0.6, {"rod.omega", "ball.omega", "scene.total"});
    const double reduced = m * rod / (m + rod);
    const double inertia =
        rod * length * length / 12 + 0.4 * m * r * r + reduced * (d * d + std::pow(r + 0.01, 2));
    expect("the rod's spin", last("rod.omega"), -reduced * v * d / inertia, 100 * v / length);
    expect("the ball's spin", last("ball.omega"), last("rod.omega"), v / length);
    expect_ledger_level(m * v * v);
  });
}

TEST_F(DrawnSurfaces, BallisticPendulumRisesByTheMomentumThatItCaught) {
  repeat([&] {
    const double m = spread(0.005, 1), box = m * spread(5, 200), length = between(1, 3);
    const double after = std::sqrt(g * length * between(0.05, 0.5)), v = after * (m + box) / m;
    if (v > 90) return;
    rig.add("hook", 0, 5 + length, "anchor {}").add("box", 0, 5, "block { mass: $ }", box);
    rig.rope("cord", "hook.eye", "box.centre");
    rig.add("shot", -0.06, 5, "velocity { x: $ } ball { mass: $ radius: 0.01 }", v, m);
    pair("shot", "box").set_sticky(true);
    run(0, 0.02, {"box.vx"});
    expect("speed", read["box.vx"].values[1], after);
  });
}

TEST_F(DrawnSurfaces, PuckSlidesStraightToAStopSeenFromAbove) {
  repeat([&] {
    const double friction = between(0.1, 0.8), v = between(0.3, 2) * g * friction, m = mass();
    const std::complex<double> way = std::polar(1.0, between(0, 2 * pi));
    rig.scene.set_view(proto::Scene::ABOVE);
    rig.add("puck", 0, -1,
            whole(0, 1) == 1 ? "velocity { x: $ y: $ } ball { mass: $ }"
                             : "velocity { x: $ y: $ } block { mass: $ }",
            v * way.real(), v * way.imag(), m);
    rig.surface("puck", "floor", 1.2 * friction, friction);
    run(0, 2.1, {"puck.x", "puck.y", "scene.total"});
    const double far = v * v / (2 * g * friction);
    expect("x", read["puck.x"].change(), far * way.real(), 100 * far);
    expect("y", read["puck.y"].change(), far * way.imag(), 100 * far);
    expect_ledger_level(m * v * v);
  });
}

TEST_F(DrawnSurfaces, PullBreaksABlockAwayAtTheSameForceInEveryDirection) {
  repeat([&] {
    const double m = spread(0.01, 100), holding = between(0.2, 1), sliding = holding * between(0.5, 1);
    const double pull = m * g * holding * (whole(0, 1) == 1 ? 1.01 : 0.99);
    const std::complex<double> way = std::polar(1.0, between(0, 2 * pi));
    rig.scene.set_view(proto::Scene::ABOVE);
    rig.add("block", 0, 0, "block { mass: $ }", m).surface("block", "floor", holding, sliding);
    rig.add("tug", way.real(), way.imag(), "puller { force { x: $ y: $ } }", pull * way.real(),
            pull * way.imag());
    rig.rope("cord", "block.centre", "tug.hook");
    run(0.05, 0.5, {"block.vx", "block.vy"});
    const double a = pull > m * g * holding ? pull / m - g * sliding : 0;
    expect_slope("block.vx", a * way.real(), g);
    expect_slope("block.vy", a * way.imag(), g);
  });
}

TEST_F(DrawnSurfaces, SpinningDiscAndRodSlowAsTheirUndersidesRub) {
  repeat([&] {
    const double friction = between(0.05, 0.5), r = spread(0.05, 1), side = spread(0.1, 1);
    rig.scene.set_view(proto::Scene::ABOVE);
    const double disc = 4 * friction * g / (3 * r), square = 6 * 0.3825979 * friction * g / side;
    rig.add("disc", 0, 0, "omega: $ ball { mass: $ radius: $ build: DISC }", 0.3 * disc, mass(), r);
    rig.add("tile", 5, 0, "omega: $ block { mass: $ width: $ height: $ }", -0.3 * square, mass(), side, side);
    rig.surface("disc", "floor", friction, friction).surface("tile", "floor", friction, friction);
    run(0.01, 0.25, {"disc.omega", "tile.omega"});
    expect_slope("disc.omega", -disc);
    expect_slope("tile.omega", square);
  });
}

TEST_F(DrawnSurfaces, HingedRodIsSlowedAtItsMiddle) {
  repeat([&] {
    const double friction = between(0.05, 0.5), length = spread(1, 4), slowing = 1.5 * friction * g / length;
    rig.scene.set_view(proto::Scene::ABOVE);
    rig.add("pin", 0, 0, "anchor {}").surface("rod", "floor", friction, friction).join("rod.a", "pin.eye");
    rig.add("rod", length / 2, 0, "omega: $ velocity { y: $ } rod { mass: $ length: $ }", 0.6 * slowing,
            0.3 * slowing * length, mass(), length);
    run(0.01, 0.5, {"rod.omega"});
    expect_slope("rod.omega", -slowing);
  });
}

// Farkas and others, Physical Review Letters 90, 248302.
TEST_F(DrawnSurfaces, DiscStopsSlidingAndSpinningTogether) {
  repeat([&] {
    const double r = spread(0.05, 0.5), v = between(0.2, 0.4) * g, friction = 0.1;
    rig.scene.set_view(proto::Scene::ABOVE);
    rig.add("disc", 0, 0, "velocity { x: $ } omega: $ ball { mass: $ radius: $ build: DISC }", v,
            v / r / 0.653, mass(), r);
    rig.surface("disc", "floor", friction, friction);
    run(1.5, 1.5, {"disc.vx", "disc.omega"});
    EXPECT_LT(last("disc.vx"), 0.8 * v);
    expect("speed over rim speed", last("disc.vx") / (r * last("disc.omega")), 0.653, 100);
  });
}

TEST_F(DrawnSurfaces, PuckOnAStringSlowsAlongItsCircle) {
  repeat([&] {
    const double m = mass(), r = spread(0.3, 2), friction = between(0, 0.3),
                 v = between(1, 2) * std::sqrt(g * r);
    rig.scene.set_view(proto::Scene::ABOVE);
    rig.add("pin", 0, 0, "anchor {}").add("puck", r, 0, "velocity { y: $ } ball { mass: $ }", v, m);
    rig.rope("cord", "pin.eye", "puck.centre").surface("puck", "floor", friction, friction);
    run(0.02, 2 * std::sqrt(r / g), {"puck.speed", "cord.tension_a"});
    expect_slope("puck.speed", -friction * g, 10 * g);
    expect("tension", last("cord.tension_a"), m * std::pow(v - friction * g * end(), 2) / r, 200 * m * g);
  });
}

}  // namespace
}  // namespace ropelab
