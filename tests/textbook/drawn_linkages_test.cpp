// Rods, points, clamps, rails and drivers.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnLinkages : public Drawn {
 protected:
  using Place = std::complex<double>;

  // From its end a to its end b.
  void add_rod(const std::string& id, Place a, Place b, double its_mass, const std::string& more = "",
               const auto&... values) {
    const Place middle = (a + b) / 2.0;
    rig.add(id, middle.real(), middle.imag(), "angle_deg: $ rod { mass: $ length: $ } " + more,
            std::arg(b - a) * 180 / pi, its_mass, std::abs(b - a), values...);
  }
  void add_at(const std::string& id, Place at, const std::string& text, const auto&... values) {
    rig.add(id, at.real(), at.imag(), text, values...);
  }

  // At every step, a reading is what another one implies, to 0.1 % of the scale.
  void expect_curve(const std::string& name, const std::string& against, double scale, const auto& wanted) {
    double worst = 0;
    for (std::size_t i = 0; i < read[name].values.size(); ++i)
      worst = std::max(worst, std::abs(read[name].values[i] - wanted(read[against].values[i])));
    expect("the worst miss of " + name, worst, 0, 100 * scale);
  }
  void expect_ledger_level(double scale) {
    const double start = read["scene.total"].values.front() - read["scene.work"].values.front();
    expect_curve("scene.total", "scene.work", scale, [&](double work) { return start + work; });
  }
};

TEST_F(DrawnLinkages, RodSwingsAboutAnyPointWithABobClampedOn) {
  repeat([&] {
    const double m = mass_or_ideal(), load = mass(), length = spread(0.2, 3), swing = between(0.02, 0.15);
    const double d = between(0.1, 0.5) * length, side = between(0.02, 0.1), arm = d + length / 2;
    const Place pivot(0, 8), down = std::polar(1.0, swing - pi / 2);
    add_at("nail", pivot, "anchor {}");
    add_rod("bar", pivot + (arm - length) * down, pivot + arm * down, m,
            "points { name: 'hole' at { x: $ } } points { name: 'tip' clamp: true at { x: $ } }", -d,
            length / 2);
    add_at("bob", pivot + arm * down, "weight { mass: $ size: $ }", load, side);
    rig.join("bar.hole", "nail.eye").join("bob.centre", "bar.tip");
    const double inertia = m * (length * length / 12 + d * d) + load * (arm * arm + side * side / 6);
    const double period = 2 * pi * std::sqrt(inertia / (g * (m * d + load * arm))) * (1 + swing * swing / 16);
    run(0, 2.1 * period, {"bar.angle", "bob.angle"});
    expect("period", read["bar.angle"].period(), period);
    expect("the bob's turn", read["bob.angle"].range(), 2 * swing);
  });
}

TEST_F(DrawnLinkages, CantileverHoldsItsLoad) {
  repeat([&] {
    const double m = mass_or_ideal(), load = mass(), length = spread(0.1, 4);
    const Place wall(0, 8), tip = wall + std::polar(length, between(-1.2, 1.2));
    add_at("wall", wall, "anchor {} points { name: 'socket' clamp: true }");
    add_rod("beam", wall, tip, m);
    add_at("load", tip - Place(0, 0.5), "weight { mass: $ }", load);
    rig.join("beam.a", "wall.socket").rope("cord", "beam.b", "load.top");
    run(0.05, 0.5, {"wall.force", "beam.angle"});
    expect_mean("wall.force", (m + load) * g);
    expect("the sag", read["beam.angle"].range(), 0, 1);
  });
}

TEST_F(DrawnLinkages, CantileverOnABrakeHoldsOrSlips) {
  repeat([&] {
    const double m = spread(0.01, 100), length = spread(0.5, 4), wheel = spread(0.01, 100);
    const double moment = m * g * length / 2, brake = between(0.3, 1.7) * moment;
    add_at("hub", {0, 8}, "cogwheel { teeth: 40 mass: $ brake_torque: $ } points { name: 'key' clamp: true }",
           wheel, brake);
    add_rod("beam", {0, 8}, {length, 8}, m);
    rig.join("beam.a", "hub.key");
    run(0.004, 0.03, {"hub.torque", "beam.omega"});
    expect_mean("hub.torque", std::min(moment, brake));
    expect_slope("beam.omega", -std::max(0.0, moment - brake) / (m * length * length / 3 + wheel * 0.01 / 2),
                 g / length);
  });
}

TEST_F(DrawnLinkages, LadderSlidesBetweenTwoRails) {
  repeat([&] {
    const double m = mass(), length = spread(0.5, 5), start = between(0.7, 1.4);
    add_at("wall", {0, 8}, "angle_deg: 90 rail { length: 12 }");
    add_at("ground", {0, 8}, "rail { length: 12 }");
    add_rod("ladder", {-length * std::cos(start), 8}, {0, 8 + length * std::sin(start)}, m);
    rig.join("ladder.a", "ground.slide").join("wall.slide", "ladder.b");
    run(0.02, 1.2 * std::sqrt(length / g), {"ladder.angle", "ladder.omega", "wall.force"});
    const auto fallen = [&](double angle) { return std::sin(start) - std::sin(angle); };
    EXPECT_GT(fallen(read["ladder.angle"].min()), 0.02);
    expect_curve("ladder.omega", "ladder.angle", std::sqrt(g / length),
                 [&](double angle) { return -std::sqrt(3 * g / length * fallen(angle)); });
    expect_curve("wall.force", "ladder.angle", m * g, [&](double angle) {
      return std::abs(0.75 * m * g * std::cos(angle) * (std::sin(start) - 3 * fallen(angle)));
    });
  });
}

TEST_F(DrawnLinkages, LadderAgainstASmoothWallHoldsOrSlips) {
  repeat([&] {
    const double m = mass(), length = spread(0.5, 5), angle = between(0.7, 1.3);
    // It stands on its two lower corners.
    const Place along = std::polar(1.0, angle), up = along * Place(0, 0.01);
    const Place foot(-length * along.real(), 0), top = foot + length * along;
    const double needed = (length / 2 * along.real() + up.real()) / top.imag();
    const bool holds = whole(0, 1) == 1;
    const double friction = needed * (holds ? 1.02 : 0.98);
    add_at("wall", {0, 3}, "angle_deg: 90 table { length: 6 }");
    add_rod("ladder", foot + up, top + up, m);
    rig.surface("ladder", "wall").surface("ladder", "floor", friction, 0.8 * friction);
    run(0.05, 0.5, {"ladder.angle", "ladder.friction"});
    EXPECT_EQ(read["ladder.angle"].range() < 1e-6, holds);
    if (holds) expect_mean("ladder.friction", needed * m * g);
  });
}

TEST_F(DrawnLinkages, FourBarRockerFollowsItsCrank) {
  repeat([&] {
    const double base = spread(0.5, 2), crank = between(0.1, 0.3) * base, rpm = between(40, 120);
    const double coupler = between(0.8, 1.1) * base, rocker = between(0.6, 0.9) * base;
    const Place axle(0, 8), stud(base, 8);
    const auto rocker_angle = [&](double turn) {
      const Place across = axle + std::polar(crank, turn) - stud;
      const double cosine =
          (std::norm(across) + rocker * rocker - coupler * coupler) / (2 * std::abs(across) * rocker);
      return pi + std::arg(-across) - std::acos(cosine);
    };
    const Place knee = stud + std::polar(rocker, rocker_angle(0));
    add_at("wheel", axle,
           "cogwheel { teeth: 12 motor { rpm: $ max_torque: 1e6 } } points { name: 'pin' at { x: $ } }",
           whole(0, 1) == 1 ? rpm : -rpm, crank);
    add_at("stud", stud, "anchor {}");
    add_rod("coupler", axle + crank, knee, whole(0, 1) * spread(0.01, 10));
    add_rod("rocker", stud, knee, spread(0.01, 10));
    rig.join("coupler.a", "wheel.pin").join("coupler.b", "rocker.b").join("rocker.a", "stud.eye");
    run(0.1, 0.1 + 60 / rpm, {"wheel.angle", "rocker.angle", "scene.total", "scene.work", "scene.energy"});
    expect("the turn", read["wheel.angle"].range(), rpm * pi / 30 * (read["wheel.angle"].times.back() - 0.1));
    expect_curve("rocker.angle", "wheel.angle", 0.01, rocker_angle);
    expect_ledger_level(read["scene.energy"].range());
  });
}

TEST_F(DrawnLinkages, ParallelogramSwingsLikeAPendulum) {
  repeat([&] {
    const double arm = mass_or_ideal(), seat = mass(), length = spread(0.2, 2), width = spread(0.3, 2);
    const double swing = between(0.02, 0.15);
    const Place left(0, 8), right(width, 8), down = std::polar(length, swing - pi / 2);
    add_at("one", left, "anchor {}");
    add_at("two", right, "anchor {}");
    add_rod("first", left, left + down, arm);
    add_rod("second", right, right + down, arm);
    add_rod("seat", left + down, right + down, seat);
    rig.join("first.a", "one.eye").join("second.a", "two.eye");
    rig.join("first.b", "seat.a").join("second.b", "seat.b");
    const double period =
        2 * pi * std::sqrt(length / g * (seat + 2 * arm / 3) / (seat + arm)) * (1 + swing * swing / 16);
    run(0, 2.1 * period, {"seat.x", "seat.angle"});
    expect("period", read["seat.x"].period(), period);
    expect("the tilt", read["seat.angle"].range(), 0, 1);
  });
}

// It starts at dead centre, where the piston is still. From there on the two share the wheel's energy.
TEST_F(DrawnLinkages, FlywheelCarriesAPistonThroughDeadCentre) {
  repeat([&] {
    const double wheel = spread(0.1, 100), piston = wheel * spread(0.05, 5), crank = between(0.03, 0.1);
    const double link = crank * between(2.5, 6), omega = between(5, 40) * (whole(0, 1) == 1 ? 1 : -1);
    add_at("wheel", {0, 8},
           "omega: $ cogwheel { teeth: 40 hub_radius: 0.01 mass: $ } points { name: 'pin' at { x: $ } }",
           omega, wheel, crank);
    add_rod("link", {crank, 8}, {crank + link, 8}, 0);
    add_at("piston", {crank + link, 8}, "weight { mass: $ size: 0.01 }", piston);
    add_at("bore", {link, 8}, "rail { length: 1 }");
    rig.join("link.a", "wheel.pin").join("link.b", "piston.centre").join("piston.centre", "bore.slide");
    run(0, 30 / std::abs(omega), {"wheel.angle", "wheel.omega", "piston.x"});
    const auto reach = [&](double turn) {
      return std::sqrt(link * link - std::pow(crank * std::sin(turn), 2));
    };
    EXPECT_GT(read["wheel.angle"].range(), 2 * pi);
    expect_curve("piston.x", "wheel.angle", crank / 100,
                 [&](double turn) { return crank * std::cos(turn) + reach(turn); });
    expect_curve("wheel.omega", "wheel.angle", std::abs(omega), [&](double turn) {
      const double lever = crank * std::sin(turn) * (1 + crank * std::cos(turn) / reach(turn));
      return omega / std::sqrt(1 + piston * lever * lever / (wheel * 0.01 / 2));
    });
  });
}

TEST_F(DrawnLinkages, BeadRunsDownARailAndStopsAtItsEnd) {
  repeat([&] {
    const double m = mass(), slope = between(0.3, 1.4) * (whole(0, 1) == 1 ? 1 : -1), half = spread(0.3, 2);
    const double a = g * std::abs(std::sin(slope)), arrival = std::sqrt(2 * half / a);
    add_at("wire", {0, 8}, "angle_deg: $ rail { length: $ }", slope * 180 / pi, 2 * half);
    add_at("bead", {0, 8}, "weight { mass: $ }", m);
    rig.join("bead.centre", "wire.slide");
    run(0.01, 0.9 * arrival, {"bead.speed", "wire.force"});
    expect_slope("bead.speed", a);
    expect_mean("wire.force", m * g * std::cos(slope));
    run(arrival + 0.05, arrival + 0.2, {"bead.y", "wire.force", "scene.thermal"});
    expect("the drop", 8 - read["bead.y"].mean(), half * a / g);
    expect_mean("wire.force", m * g);
    expect_mean("scene.thermal", m * a * half);
  });
}

// A massless ring can bear no force along its rail.
TEST_F(DrawnLinkages, RopeOrSpringStaysSquareToItsRail) {
  repeat([&] {
    const double m = spread(0.01, 100), slope = between(0.1, 0.8), length = spread(0.3, 2);
    const Place ring(0, 12), square = std::polar(1.0, slope - pi / 2);
    const double pull = m * g * std::cos(slope);
    add_at("wire", ring, "angle_deg: $ rail { length: 8 }", slope * 180 / pi);
    add_at("load", ring + length * square, "weight { mass: $ }", m);
    if (whole(0, 1) == 1) {
      rig.rope("tie", "wire.slide", "load.centre", "a_at { y: 12 }");
    } else {
      add_at("tie", {}, "spring { stiffness: $ rest_length: $ a_at { y: 12 } }", 5 * pull / length,
             0.8 * length);
      rig.join("tie.a", "wire.slide").join("tie.b", "load.centre");
    }
    run(0.05, 0.4, {"load.speed", "wire.force"});
    expect_slope("load.speed", g * std::sin(slope));
    expect_mean("wire.force", pull);
  });
}

TEST_F(DrawnLinkages, DriverShakesAnyMassExactly) {
  repeat([&] {
    const double m = mass(), frequency = spread(0.5, 50), omega = 2 * pi * frequency;
    const double amplitude = spread(0.1, 3) * g / (omega * omega);
    add_at("shaker", {0, 12}, "driver { amplitude { y: $ } frequency: $ }", amplitude, frequency);
    add_at("load", {0, 12}, "velocity { y: $ } weight { mass: $ }", amplitude * omega, m);
    rig.join("load.centre", "shaker.hook");
    run(0.02, 0.02 + 2 / frequency, {"load.y", "load.vy", "shaker.force", "shaker.work"});
    read["t"].values = read["load.y"].times;
    expect_curve("load.y", "t", amplitude, [&](double t) { return 12 + amplitude * std::sin(omega * t); });
    expect_curve("load.vy", "t", amplitude * omega,
                 [&](double t) { return amplitude * omega * std::cos(omega * t); });
    expect_curve("shaker.force", "t", 2 * m * (g + amplitude * omega * omega),
                 [&](double t) { return m * std::abs(g - amplitude * omega * omega * std::sin(omega * t)); });
    expect_curve("shaker.work", "t", m * amplitude * (g + amplitude * omega * omega), [&](double t) {
      const double rise = amplitude * std::sin(omega * t);
      return m * g * rise - m * std::pow(omega * rise, 2) / 2;
    });
  });
}

TEST_F(DrawnLinkages, DrivenSpringFollowsTheResonanceCurve) {
  repeat([&] {
    const double m = spread(0.01, 100), own = spread(8, 25), ratio = spread(0.5, 2),
                 zeta = between(0.15, 0.5);
    const double omega = ratio * own, amplitude = spread(0.002, 0.05), damping = 2 * zeta * m * own;
    rig = Rig(0);
    add_at("shaker", {0, 8}, "driver { amplitude { x: $ } frequency: $ }", amplitude, omega / (2 * pi));
    add_at("load", {1, 8}, "weight { mass: $ }", m);
    add_at("coil", {}, "spring { stiffness: $ rest_length: 1 damping: $ }", m * own * own, damping);
    rig.join("coil.a", "shaker.hook").join("coil.b", "load.centre");
    const double settled = 10 / (zeta * own);
    run(settled, settled + 4 * pi / omega, {"load.x", "scene.total", "scene.work"});
    const Place answer = amplitude * Place(1, 2 * zeta * ratio) / Place(1 - ratio * ratio, 2 * zeta * ratio);
    read["t"].values = read["load.x"].times;
    expect_curve("load.x", "t", 2 * std::abs(answer),
                 [&](double t) { return 1 + (answer * std::polar(1.0, omega * t)).imag(); });
    expect_ledger_level(read["scene.work"].range());
  });
}

}  // namespace
}  // namespace ropelab
