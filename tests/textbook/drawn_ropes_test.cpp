#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnRopes : public Drawn {
 protected:
  // Two weights under "wheel", at heights that keep them apart.
  void hang_pair(double radius, double left, double right, int turns = 0) {
    rig.add("left", -radius, 8, "weight { mass: $ }", left)
        .add("right", radius, 4, "weight { mass: $ }", right);
    rig.rope("cord", "left.top", "right.top", "around { wheel: 'wheel' way: CW turns: $ }", turns);
  }
};

TEST_F(DrawnRopes, AtwoodMachineWithADisc) {
  repeat([&] {
    const double m1 = mass(), m2 = mass(), disc = mass_or_ideal(), r = spread(0.02, 2);
    rig.add("wheel", 0, 14, "pulley { radius: $ mass: $ friction: 10 }", r, disc);
    hang_pair(r, m1, m2);
    run(0.05, 0.3, {"right.vy", "wheel.omega", "cord.tension_a", "cord.tension_b"});
    const double a = (m2 - m1) * g / (m1 + m2 + disc / 2);
    expect_slope("right.vy", -a, g);
    expect_slope("wheel.omega", -a / r, g / r);
    expect_mean("cord.tension_a", m1 * (g + a));
    expect_mean("cord.tension_b", m2 * (g - a));
  });
}

TEST_F(DrawnRopes, CapstanHoldsOrSlips) {
  repeat([&] {
    const double m1 = mass(), m2 = mass(), r = spread(0.02, 2), friction = between(0, 0.6);
    const int turns = whole(0, 3);
    rig.add("wheel", 0, 14, "post { radius: $ friction: $ }", r, friction);
    const double light = std::min(m1, m2), heavy = std::max(m1, m2);
    hang_pair(r, light, heavy, turns);
    run(0.05, 0.3, {"right.vy", "cord.tension_a", "cord.tension_b"});
    const double grip = std::exp(friction * pi * (1 + 2 * turns));
    const double a = std::max(0.0, (heavy - grip * light) * g / (heavy + grip * light));
    expect_slope("right.vy", -a, g);
    expect_mean("cord.tension_a", light * (g + a));
    expect_mean("cord.tension_b", heavy * (g - a));
  });
}

TEST_F(DrawnRopes, HeavyMovablePulley) {
  repeat([&] {
    const double load = mass(), effort = mass(), disc = mass_or_ideal(), r = spread(0.03, 1);
    rig.add("beam", -r, 16, "anchor {}").add("wheel", 2 * r, 16, "pulley { radius: $ }", r);
    rig.add("block", 0, 10, "pulley { radius: $ mass: $ movable: true friction: 10 }", r, disc);
    rig.add("load", 0, 10 - 1.6 * r - 0.02, "weight { mass: $ }", load).join("block.hook", "load.top");
    rig.add("effort", 3 * r, 4, "weight { mass: $ }", effort);
    rig.rope("cord", "beam.eye", "effort.top",
             "around { wheel: 'block' way: CCW } around { wheel: 'wheel' way: CW }");
    const double a = (2 * effort - load - disc) * g / (4 * effort + load + 1.5 * disc);
    const double effort_side = effort * (g - 2 * a), beam_side = effort_side - disc * a / 2;
    run(0.05, 0.3, {"load.vy", "effort.vy", "cord.tension_b", "beam.force"});
    expect_slope("load.vy", a, g);
    expect_slope("effort.vy", -2 * a, g);
    expect_mean("cord.tension_b", effort_side);
    expect_mean("beam.force", beam_side, effort_side);
  });
}

TEST_F(DrawnRopes, TackleOfTwoToFourStrands) {
  repeat([&] {
    const int strands = whole(2, 4);
    const double load = mass(), effort = mass(), r = spread(0.03, 0.5);
    const double last = strands == 4 ? 4 * r : 2 * r;
    rig.add("last", last, 16, "pulley { radius: $ }", r)
        .add("effort", last + r, 4, "weight { mass: $ }", effort);
    const std::string up = "around { wheel: '$' way: CW } ", down = "around { wheel: '$' way: CCW } ";
    const auto movable = [&](const std::string& id, double at, double y) {
      rig.add(id, at, y, "pulley { radius: $ movable: true }", r);
    };
    if (strands == 2) {
      movable("block", 0, 10 + 1.6 * r);
      rig.add("load", 0, 10, "block { mass: $ }", load).join("block.hook", "load.centre");
      rig.add("beam", -r, 16, "anchor {}").rope("cord", "beam.eye", "effort.top", down + up, "block", "last");
    } else if (strands == 3) {  // The rope starts on the block itself, and comes down to it once more.
      movable("block", 0, 10 + 1.6 * r);
      rig.add("load", 0, 10, "block { mass: $ }", load).join("block.hook", "load.centre");
      rig.add("upper", -r / 2, 14, "pulley { radius: $ }", r / 2);
      rig.rope("cord", "block.axle", "effort.top", down + down + up, "upper", "block", "last");
    } else {
      movable("left", -2 * r, 10 + 1.6 * r);
      movable("right", 2 * r, 10 + 1.6 * r);
      rig.add("load", 0, 10, "block { mass: $ width: $ height: 0.01 }", load, 4 * r);
      rig.join("left.hook", "load.left").join("right.hook", "load.right");
      rig.add("beam", -3 * r, 16, "anchor {}").add("upper", 0, 16, "pulley { radius: $ }", r);
      rig.rope("cord", "beam.eye", "effort.top", down + up + down + up, "left", "upper", "right", "last");
    }
    run(0.05, 0.3, {"load.vy", "cord.tension_b"});
    const double a = (strands * effort - load) * g / (strands * strands * effort + load);
    expect_slope("load.vy", a, g);
    expect_mean("cord.tension_b", load * (g + a) / strands);
  });
}

TEST_F(DrawnRopes, LoadBetweenTwoAnchors) {
  repeat([&] {
    const double m = mass(), west = between(0.05, 1.4), east = between(0.05, 1.4);
    const double l1 = spread(0.2, 8), l2 = spread(0.2, 8);
    rig.add("west", -l1 * std::cos(west), 5 + l1 * std::sin(west), "anchor {}");
    rig.add("east", l2 * std::cos(east), 5 + l2 * std::sin(east), "anchor {}");
    rig.add("load", 0, 5, "weight { mass: $ }", m);
    rig.rope("left", "west.eye", "load.centre").rope("right", "east.eye", "load.centre");
    run(0.2, 0.5, {"left.tension_a", "east.force"});
    expect_mean("left.tension_a", m * g * std::cos(east) / std::sin(west + east));
    expect_mean("east.force", m * g * std::cos(west) / std::sin(west + east));
  });
}

TEST_F(DrawnRopes, PendulumAtAnyAmplitude) {
  repeat([&] {
    const double m = mass(), length = spread(0.1, 8), angle = between(0.05, 1.4);
    rig.add("pivot", 0, 10, "anchor {}");
    rig.add("bob", length * std::sin(angle), 10 - length * std::cos(angle), "weight { mass: $ }", m);
    rig.rope("cord", "pivot.eye", "bob.centre");
    const double period = 4 * std::sqrt(length / g) * std::comp_ellint_1(std::sin(angle / 2));
    run(0.05, 3 * period, {"bob.x", "cord.tension_a"});
    expect("period", read["bob.x"].period(), period);
    expect("tension at the bottom", read["cord.tension_a"].max(), m * g * (3 - 2 * std::cos(angle)));
  });
}

TEST_F(DrawnRopes, ForceMeterReadsTheTension) {
  repeat([&] {
    const double m1 = mass(), m2 = mass();
    rig.add("wheel", 0, 14, "pulley { radius: 0.1 }").add("left", -0.1, 8, "weight { mass: $ }", m1);
    rig.add("meter", 0.1, 8, "force_meter {}").add("right", 0.1, 7.92, "weight { mass: $ }", m2);
    rig.rope("cord", "left.top", "meter.a", "around { wheel: 'wheel' way: CW }").join("meter.b", "right.top");
    run(0.05, 0.3, {"meter.force"});
    expect_mean("meter.force", 2 * m1 * m2 * g / (m1 + m2));
  });
}

}  // namespace
}  // namespace ropelab
