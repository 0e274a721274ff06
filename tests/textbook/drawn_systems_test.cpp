// Problems that join several kinds of equipment.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnSystems : public Drawn {
 protected:
  void hang(const std::string& id, double x, double y, double kilograms) {
    rig.add(id, x, y, "weight { mass: $ }", kilograms);
  }
  void expect_period(const std::string& name, double omega) {
    expect("period", read[name].period(), 2 * pi / omega);
  }
  void spring(const std::string& id, const std::string& a, const std::string& b, double stiffness,
              double rest, const std::string& more = "") {
    rig.add(id, 0, 0, "spring { stiffness: $ rest_length: $ $ }", stiffness, rest, more);
    rig.join(id + ".a", a).join(id + ".b", b);
  }
};

TEST_F(DrawnSystems, DoubleAtwoodMachine) {
  repeat([&] {
    const double m1 = mass(), m2 = mass(), m3 = mass(), r = spread(0.04, 0.3);
    rig.add("upper", 0, 18, "pulley { radius: $ }", 2 * r);
    rig.add("lower", 2 * r, 13, "pulley { radius: $ movable: true }", r);
    hang("first", -2 * r, 12, m1);
    hang("second", r, 7, m2);
    hang("third", 3 * r, 6, m3);
    rig.rope("main", "first.top", "lower.axle", "around { wheel: 'upper' way: CW }");
    rig.rope("cord", "second.top", "third.top", "around { wheel: 'lower' way: CW }");
    run(0.05, 0.25, {"first.vy", "second.vy", "third.vy", "main.tension_a"});
    const double tension = 4 * g / (4 / m1 + 1 / m2 + 1 / m3);
    expect_slope("first.vy", 2 * tension / m1 - g, g);
    expect_slope("second.vy", tension / m2 - g, g);
    expect_slope("third.vy", tension / m3 - g, g);
    expect_mean("main.tension_a", 2 * tension);
  });
}

TEST_F(DrawnSystems, WheelAndAxle) {
  repeat([&] {
    const double m1 = mass(), m2 = mass(), disc = mass_or_ideal(), small = spread(0.05, 0.4);
    const double big = small * between(1.2, 5);
    rig.add("wheel", 0, 16, "pulley { radius: $ mass: $ }", big, disc)
        .add("axle", 0, 16, "pulley { radius: $ }", small);
    hang("effort", big, 9, m1);
    hang("load", -small, 8, m2);
    rig.join("wheel.shaft", "axle.shaft");
    rig.rope("outer", "effort.top", "wheel.rim", "around { wheel: 'wheel' way: CCW turns: 5 }");
    rig.rope("inner", "load.top", "axle.rim", "around { wheel: 'axle' way: CW turns: 5 }");
    run(0.05, 0.25, {"wheel.omega", "inner.tension_a"});
    const double alpha = (m2 * small - m1 * big) * g / (m2 * small * small + (m1 + disc / 2) * big * big);
    expect_slope("wheel.omega", alpha, g / big);
    expect_mean("inner.tension_a", m2 * (g - alpha * small));
  });
}

TEST_F(DrawnSystems, YoYo) {
  repeat([&] {
    const double m = mass(), r = spread(0.03, 1);
    rig.add("hand", -r, 16, "anchor {}")
        .add("reel", 0, 10, "pulley { radius: $ mass: $ movable: true }", r, m);
    rig.rope("cord", "hand.eye", "reel.rim", "around { wheel: 'reel' way: CCW turns: 9 }");
    run(0.05, 0.3, {"reel.vy", "cord.tension_a"});
    expect_slope("reel.vy", -2 * g / 3);
    expect_mean("cord.tension_a", m * g / 3);
  });
}

TEST_F(DrawnSystems, DiscRollsOrSlipsDownAnIncline) {
  repeat([&] {
    const double angle = between(0.05, 1), friction = between(0, 0.6), r = spread(0.02, 0.5);
    const auto at = std::complex<double>(0, 10) + std::polar(1.0, angle) * std::complex<double>(2, r);
    rig.add("slope", 0, 10, "angle_deg: $ table { length: 8 }", angle * 180 / pi);
    rig.add("disc", at.real(), at.imag(), "pulley { radius: $ mass: $ movable: true }", r, mass());
    rig.surface("disc", "slope", friction, friction);
    run(0.05, 0.4, {"disc.vy"});
    const double a = g * (std::sin(angle) - std::min(std::sin(angle) / 3, friction * std::cos(angle)));
    expect_slope("disc.vy", -a * std::sin(angle));
  });
}

TEST_F(DrawnSystems, StackedBlocksMoveTogetherOrSlip) {
  repeat([&] {
    const double top = spread(0.01, 30), bottom = top * spread(0.3, 30), between_them = between(0.1, 0.8);
    const double under = between(0, 0.5), force = (top + bottom) * g * (under + between(0.05, 1));
    rig.add("table", 0, 1, "table { length: 10 }")
        .add("bottom", -3, 1.03, "block { mass: $ width: 3 }", bottom);
    rig.add("top", -2, 1.09, "block { mass: $ width: 0.3 }", top);
    rig.add("pull", -1.5, 1.03, "puller { force { x: $ } }", force).join("pull.hook", "bottom.right");
    rig.surface("top", "bottom", between_them, between_them).surface("bottom", "table", under, under);
    run(0.02, 0.15, {"top.vx", "bottom.vx"});
    const double net = force - under * (top + bottom) * g,
                 a = std::min(net / (top + bottom), between_them * g);
    expect_slope("top.vx", a);
    expect_slope("bottom.vx", (net - top * a) / bottom);
  });
}

TEST_F(DrawnSystems, TrainOfBlocksInTouchAndOnRopes) {
  repeat([&] {
    const double m1 = sprung_mass(), m2 = sprung_mass(), m3 = sprung_mass(), friction = between(0, 0.5);
    const double force = (m1 + m2 + m3) * g * (friction + between(0.1, 0.5));
    rig.add("table", 0, 1, "table { length: 10 }");
    rig.add("last", -4, 1.03, "block { mass: $ }", m1).add("pulled", -3, 1.03, "block { mass: $ }", m2);
    rig.add("pushed", -2.9, 1.03, "block { mass: $ }", m3).rope("cord", "last.right", "pulled.left");
    rig.add("pull", -3, 1.03, "puller { force { x: $ } }", force).join("pull.hook", "pulled.centre");
    for (const char* id : {"last", "pulled", "pushed"}) rig.surface(id, "table", friction, friction);
    rig.surface("pulled", "pushed");
    run(0.05, 0.3, {"pushed.vx", "cord.tension_a"});
    expect_slope("pushed.vx", force / (m1 + m2 + m3) - friction * g);
    expect_mean("cord.tension_a", force * m1 / (m1 + m2 + m3));
  });
}

TEST_F(DrawnSystems, WeightPullsACartWithHeavyWheels) {
  repeat([&] {
    const double cart = spread(0.05, 100), wheel = cart * between(0.03, 0.3), m = cart * between(0.02, 1);
    rig.add("table", 0, 9, "table { length: 8 }").add("edge", 4.2, 8.99, "pulley { radius: 0.05 }");
    rig.add("cart", -3, 9.04, "cart { mass: $ wheel_mass: $ }", cart, wheel);
    hang("load", 4.25, 8, m);
    rig.rope("cord", "cart.right", "load.top", "around { wheel: 'edge' way: CW }");
    run(0.05, 0.4, {"cart.vx"});
    expect_slope("cart.vx", m * g / (m + cart + 3 * wheel));
  });
}

TEST_F(DrawnSystems, SpringsInSeriesAndSideBySide) {
  repeat([&] {
    const double m = spread(0.001, 100), omega = spread(4, 20), k = m * omega * omega,
                 share = between(0.1, 0.9);
    rig.add("left", -1, 15, "anchor {}").add("right", 1, 15, "anchor {}");
    hang("series", -1, 12.98, m);
    hang("parallel", 1, 13.98, m);
    spring("upper", "left.eye", "lower.a", k / share, 1, "b_at { x: -1 y: 14 }");
    rig.add("lower", 0, 0, "spring { stiffness: $ rest_length: 1 }", k / (1 - share))
        .join("lower.b", "series.top");
    spring("one", "right.eye", "parallel.top", k * share, 1);
    spring("other", "right.eye", "parallel.top", k * (1 - share), 1);
    run(0, 8 * pi / omega, {"series.y", "parallel.y"});
    for (const char* name : {"series.y", "parallel.y"}) {
      expect_period(name, omega);
      expect(std::string("travel of ") + name, read[name].range(), 2 * g / (omega * omega),
             2000 * g / (omega * omega));
    }
  });
}

TEST_F(DrawnSystems, SpringOverAHeavyPulley) {
  repeat([&] {
    const double m = spread(0.01, 500), disc = m * between(0.1, 2), omega = spread(4, 15),
                 k = (m + disc / 2) * omega * omega;
    const double sag = m * g / k;
    rig.add("ground", -0.2, 1, "anchor {}")
        .add("wheel", 0, 14, "pulley { radius: 0.2 mass: $ friction: 5 }", disc);
    hang("load", 0.2, 9, m);
    spring("coil", "ground.eye", "cord.a", k, 2, "b_at { x: -0.2 y: " + std::to_string(3 + 0.7 * sag) + " }");
    rig.rope("cord", "", "load.top", "around { wheel: 'wheel' way: CW }");
    run(0, 8 * pi / omega, {"load.y"});
    expect_period("load.y", omega);
  });
}

TEST_F(DrawnSystems, DampedSpringDecays) {
  repeat([&] {
    const double m = sprung_mass(), omega = spread(3, 12), ratio = between(0.02, 0.4);
    rig = Rig(0);
    rig.add("hook", 0, 15, "anchor {}");
    hang("load", 0, 13.7, m);
    spring("coil", "hook.eye", "load.centre", m * omega * omega, 1,
           "damping: " + std::to_string(2 * ratio * m * omega));
    const double damping = rig.scene.equipment(2).spring().damping() / (2 * m);
    const double swing = std::sqrt(omega * omega - damping * damping);
    run(0, 2 * pi / swing, {"load.y"});
    expect("first overshoot", read["load.y"].max() - 14, 0.3 * std::exp(-damping * pi / swing));
  });
}

TEST_F(DrawnSystems, RopeAtAnAngleHoldsALever) {
  repeat([&] {
    const double m = mass(), arm = between(0.3, 2), held = between(0.3, 2), angle = between(0.3, 2.8);
    rig.add("beam", 0, 8, "lever { length: 4 mass: $ holes: [$, $] }", mass_or_ideal(), -arm, held);
    rig.add("stay", held + 3 * std::cos(angle), 8 - 3 * std::sin(angle), "anchor {}");
    hang("load", -arm, 7, m);
    rig.rope("cord", "beam.hole0", "load.top").rope("guy", "beam.hole1", "stay.eye");
    run(0.1, 0.4, {"guy.tension_a"});
    expect_mean("guy.tension_a", m * g * arm / (held * std::sin(angle)));
  });
}

TEST_F(DrawnSystems, SteadyPullerRaisesATackle) {
  repeat([&] {
    const double m = spread(0.001, 50), speed = spread(0.01, 2), r = spread(0.03, 0.5);
    rig.add("beam", -r, 16, "anchor {}").add("wheel", 2 * r, 16, "pulley { radius: $ }", r);
    rig.add("block", 0, 10, "pulley { radius: $ movable: true }", r);
    hang("load", 0, 10 - 1.6 * r - 0.02, m);
    rig.add("pull", 3 * r, 12, "puller { velocity { y: $ } max_force: 1e5 }", -speed)
        .join("block.hook", "load.top");
    rig.rope("cord", "beam.eye", "pull.hook",
             "around { wheel: 'block' way: CCW } around { wheel: 'wheel' way: CW }");
    run(0.2, 0.6, {"load.y", "pull.force", "pull.work"});
    expect_slope("load.y", speed / 2);
    expect_mean("pull.force", m * g / 2);
    expect_slope("pull.work", m * g * speed / 2);
  });
}

TEST_F(DrawnSystems, WhirlWithNoGravity) {
  repeat([&] {
    const double m = mass(), length = spread(0.1, 5), speed = std::min(length * spread(0.5, 900), 99.0);
    rig = Rig(0);
    rig.add("pivot", 0, 10, "anchor {}")
        .add("bob", length, 10, "velocity { y: $ } weight { mass: $ }", speed, m);
    rig.rope("cord", "pivot.eye", "bob.centre");
    run(0.05, 2, {"cord.tension_a", "scene.energy"});
    expect_mean("cord.tension_a", m * speed * speed / length);
    expect("energy", read["scene.energy"].min(), m * speed * speed / 2);
  });
}

TEST_F(DrawnSystems, DroppedWeightBounces) {
  repeat([&] {
    const double height = spread(0.2, 3), bounce = between(0.3, 1), fall = std::sqrt(2 * height / g);
    hang("ball", 0, height + 0.02, mass());
    rig.surface("ball", "floor", 0, 0, bounce);
    run(fall + 0.01, fall * (1 + 1.5 * bounce), {"ball.y"});
    expect("height", read["ball.y"].max() - 0.02, bounce * bounce * height, 100 * height);
  });
}

TEST_F(DrawnSystems, SlackRopeSnapsTautAndSharesMomentum) {
  repeat([&] {
    const double m1 = mass(), m2 = mass(), speed = spread(0.5, 10);
    rig = Rig(0);
    rig.add("first", 0, 5, "velocity { x: $ } block { mass: $ }", speed, m1)
        .add("second", -1, 5, "block { mass: $ }", m2);
    rig.rope("cord", "first.left", "second.right", "length: 1");
    run(0.3, 0.5, {"first.vx", "second.vx"});
    for (const char* name : {"first.vx", "second.vx"}) expect_mean(name, m1 * speed / (m1 + m2), speed);
  });
}

TEST_F(DrawnSystems, BallisticPendulum) {
  repeat([&] {
    const double bob = spread(0.1, 100), shot = bob * spread(0.01, 1),
                 speed = between(0.2, 1) * std::min((1 + bob / shot) * std::sqrt(g) / 4,
                                                    schema::facts_of(proto::FieldFacts::SPEED).most());
    rig.add("pivot", 0, 12, "anchor {}").add("bob", 0, 10, "weight { mass: $ size: 0.2 }", bob);
    rig.add("shot", -0.12, 10, "velocity { x: $ } weight { mass: $ }", speed, shot);
    rig.rope("cord", "pivot.eye", "bob.centre").surface("shot", "bob", 0, 0, 1);
    run(0, 2.5 * std::sqrt(2 / g), {"bob.y"});
    const double launched = 2 * shot * speed / (shot + bob);
    expect("rise", read["bob.y"].range(), launched * launched / (2 * g), 10);
  });
}

}  // namespace
}  // namespace ropelab
