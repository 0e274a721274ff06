// Motion that is fast, stiff or sudden.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnMotion : public Drawn {
 protected:
  void spring(const std::string& id, double stiffness, const std::string& more = "") {
    rig.add(id, 0, 0, "spring { stiffness: $ rest_length: 0.3 $ }", stiffness, more);
  }

  // It hangs at rest with its top at `y`, and is then flicked down by a share of what would unload its
  // spring.
  void expect_ringing(double m, double omega, double y) {
    const double speed = between(0.1, 0.9) * g / omega;
    rig.add("load", 0, y - 0.02, "velocity { y: $ } weight { mass: $ }", -speed, m);
    run(0, std::min(10.0, 600 / omega), {"load.y", "load.vy", "scene.thermal"});
    const double now =
        std::hypot(read["load.vy"].values.back(), omega * (read["load.y"].values.back() - y + 0.02));
    expect("amplitude", now, speed);
    expect("period", read["load.y"].period(), 2 * pi / omega);
    expect("heat", read["scene.thermal"].max(), 0, 100 * m * speed * speed);
  }

  void elastic_row(const std::vector<double>& masses, double gap, double speed, const std::string& kind) {
    const double width = kind == "cart" ? 0.16 : 0.1;
    for (std::size_t i = 0; i < masses.size(); ++i) {
      const std::string id = "b" + std::to_string(i);
      rig.add(id, i == 0 ? -width - 0.05 : (width + gap) * (i - 1.0), kind == "cart" ? 0.04 : 0.03,
              "velocity { x: $ } $ { mass: $ }", i == 0 ? speed : 0, kind, masses[i]);
      if (i > 0) rig.surface("b" + std::to_string(i - 1), id, 0, 0, 1);
      if (kind != "cart") rig.surface("floor", id);
    }
  }
};

TEST_F(DrawnMotion, SpringsWithAnyMasslessPartsBetweenRingOn) {
  repeat([&] {
    const double m = spread(0.01, 10), omega = spread(8, 120), k = m * omega * omega, sag = m * g / k;
    const double share = between(0.2, 0.8);
    rig.add("beam", 0, 10, "anchor {}");
    switch (whole(0, 2)) {
      case 0:
        spring("upper", k / share, "b_at { y: " + std::to_string(9.7 - share * sag) + " }");
        spring("coil", k / (1 - share));
        rig.join("upper.a", "beam.eye").join("upper.b", "coil.a").join("coil.b", "load.top");
        break;
      case 1:
        spring("coil", k, "a_at { y: 9.7 }");
        rig.rope("cord", "beam.eye", "coil.a").join("coil.b", "load.top");
        break;
      default:
        spring("coil", k);
        rig.add("meter", 0, 9.55 - sag, "force_meter { length: 0.3 }");
        rig.join("coil.a", "beam.eye").join("coil.b", "meter.a").join("meter.b", "load.top");
    }
    expect_ringing(m, omega, 9.4 - sag);
  });
}

TEST_F(DrawnMotion, SpringsAndMetersInLinePushACartAsWellAsPullIt) {
  repeat([&] {
    const double m = spread(0.05, 5), omega = spread(4, 60), k = m * omega * omega, share = between(0.2, 0.8);
    const double speed = omega * between(0.005, 0.08);
    rig.add("wall", 0, 0.04, "anchor {}")
        .add("cart", 0.68, 0.04, "velocity { x: $ } cart { mass: $ }", speed, m);
    if (whole(0, 1) == 0) {
      spring("coil", k / share, "b_at { x: 0.3 y: 0.04 }");
      spring("link", k / (1 - share));
    } else {
      spring("coil", k);
      rig.add("link", 0.45, 0.04, "angle_deg: 90 force_meter { length: 0.3 }");
    }
    rig.join("coil.a", "wall.eye").join("coil.b", "link.a").join("link.b", "cart.left");
    run(0, 8, {"cart.x", "cart.vx", "link.force"});
    const double stretch = read["cart.x"].values.back() - 0.68;
    expect("amplitude", std::hypot(read["cart.vx"].values.back(), omega * stretch), speed);
    expect("period", read["cart.x"].period(), 2 * pi / omega);
    expect("force", read["link.force"].values.back(), k * stretch, 200 * k * speed / omega);
  });
}

TEST_F(DrawnMotion, AStiffSpringKeepsItsEnergyAndItsPhase) {
  repeat([&] {
    const double omega = spread(100, 1000), m = spread(0.001, 1), stretch = spread(1e-4, 0.01);
    rig = Rig(0);
    rig.add("wall", 0, 1, "anchor {}").add("load", 0.3 + stretch, 1, "weight { mass: $ }", m);
    spring("coil", m * omega * omega);
    rig.join("coil.a", "wall.eye").join("coil.b", "load.centre");
    run(0, 0.25, {"coil.stretch", "scene.energy"});
    expect("energy", read["scene.energy"].values.back(), m * std::pow(omega * stretch, 2) / 2);
    for (std::size_t i = 0; i < read["coil.stretch"].times.size(); ++i) {
      const double phase = omega * read["coil.stretch"].times[i];
      ASSERT_NEAR(read["coil.stretch"].values[i] / stretch, std::cos(phase), 1e-3 * phase + 1e-9) << omega;
    }
  });
}

TEST_F(DrawnMotion, ASpringThatIsTooFastActsAsRigidAndItsEnergyIsHeat) {
  repeat([&] {
    const double omega = spread(1300, 30000), m = 0.001, stretch = spread(1e-4, 0.003);
    rig = Rig(0);
    rig.add("wall", 0, 1, "anchor {}").add("load", 0.3 + stretch, 1, "weight { mass: $ }", m);
    spring("coil", m * omega * omega);
    rig.join("coil.a", "wall.eye").join("coil.b", "load.centre");
    run(0.5, 0.6, {"scene.thermal"});
    expect_mean("scene.thermal", m * std::pow(omega * stretch, 2) / 2);
  });
}

TEST_F(DrawnMotion, AForceMeterReadsTheWhirlThatItHolds) {
  repeat([&] {
    const double m = mass(), length = spread(0.05, 1), speed = std::min(length * spread(1, 900), 99.0);
    rig = Rig(0);
    rig.add("pivot", 0, 10, "anchor {}")
        .add("meter", 0, 10 - length / 2, "force_meter { length: $ }", length);
    rig.add("bob", 0, 10 - length, "velocity { x: $ } weight { mass: $ }", speed, m);
    rig.join("meter.a", "pivot.eye").join("meter.b", "bob.centre");
    run(0.9, 1, {"meter.force"});
    expect_mean("meter.force", m * speed * speed / length);
  });
}

TEST_F(DrawnMotion, ABlowPassesAlongARowWhateverItsGaps) {
  repeat([&] {
    const std::size_t count = whole(3, 7);
    const double speed = spread(0.2, 5), gap = whole(0, 1) * spread(1e-7, 0.02);
    elastic_row(std::vector(count, mass()), gap, speed, whole(0, 1) == 0 ? "cart" : "block");
    const std::string last = "b" + std::to_string(count - 1) + ".vx";
    run(0.3 / speed, 0.3 / speed + 0.05, {"b0.vx", "b1.vx", last});
    expect_mean("b0.vx", 0, 100 * speed);
    expect_mean("b1.vx", 0, 100 * speed);
    expect_mean(last, speed);
  });
}

TEST_F(DrawnMotion, EachLighterBodyInARowLeavesFaster) {
  repeat([&] {
    const double m0 = spread(1, 100), m1 = m0 * spread(0.03, 1), m2 = m1 * spread(0.05, 1),
                 speed = spread(0.2, 2);
    // Any later meeting of the first two is too slow to reach the third.
    elastic_row({m0, m1, m2}, whole(0, 1) * spread(1e-7, 0.02), speed, "block");
    run(0.3 / speed, 0.3 / speed + 0.05, {"b0.vx", "b1.vx", "b2.vx", "scene.kinetic"});
    expect_mean("b2.vx", speed * 2 * m0 / (m0 + m1) * 2 * m1 / (m1 + m2));
    expect("momentum", m0 * read["b0.vx"].mean() + m1 * read["b1.vx"].mean() + m2 * read["b2.vx"].mean(),
           m0 * speed);
    expect_mean("scene.kinetic", m0 * speed * speed / 2);
  });
}

TEST_F(DrawnMotion, ALightWeightOnAHeavyOneIsThrownHigh) {
  repeat([&] {
    const double heavy = spread(1, 1000), light = heavy * spread(0.001, 0.3), height = spread(0.1, 2);
    rig.add("heavy", 0, height + 0.05, "weight { mass: $ size: 0.1 }", heavy);
    rig.add("light", 0, height + 0.12, "weight { mass: $ }", light);
    rig.surface("floor", "heavy", 0, 0, 1).surface("heavy", "light", 0, 0, 1);
    const double fall = std::sqrt(2 * height / g), gain = (3 * heavy - light) / (heavy + light);
    run(fall, (1.5 + gain) * fall, {"light.y"});
    expect("height", read["light.y"].max() - 0.12, gain * gain * height);
  });
}

TEST_F(DrawnMotion, ATumblingBlockBouncesWithAllItsEnergy) {
  repeat([&] {
    const double m = mass(), height = spread(0.3, 3);
    rig.add("box", 0, height, "angle_deg: $ block { mass: $ width: $ }", between(0, 180), m,
            spread(0.02, 0.4));
    rig.surface("floor", "box", 0, 0, 1);
    run(0, 10, {"scene.energy"});
    expect("least", read["scene.energy"].min(), m * g * height);
    expect("most", read["scene.energy"].max(), m * g * height);
  });
}

TEST_F(DrawnMotion, NothingTripsOnASeam) {
  repeat([&] {
    const double slope = whole(0, 1) * between(-0.5, 0), speed = spread(0.1, 8),
                 rub = whole(0, 1) * between(0, 0.5) * -std::tan(slope);
    const std::complex<double> along = std::polar(1.0, slope), seam(between(-1, 1), 6);
    const bool cart = whole(0, 1) == 0;
    const auto put = [&](const std::string& id, double x, double y, const std::string& kind) {
      const std::complex<double> at = seam + along * std::complex(x, y);
      rig.add(id, at.real(), at.imag(), "angle_deg: $ $", slope * 180 / pi, kind);
    };
    put("near", -2, 0, "table { length: 4 }");
    put("far", 4, 0, "table { length: 8 }");
    put("box", -0.1 - whole(0, 1) * between(0, 0.1), cart ? 0.04 : 0.03,
        (cart ? "cart { mass: " : "block { mass: ") + std::to_string(mass()) + " }");
    *rig.scene.mutable_equipment(2)->mutable_velocity() =
        from_text<proto::Vec>("x: $ y: $", speed * along.real(), speed * along.imag());
    rig.surface("box", "near", rub, rub).surface("box", "far", rub, rub);
    const double gain = -g * (std::sin(slope) + (cart ? 0 : rub * std::cos(slope)));
    const double seconds =
        std::ceil(steps_per_second * 0.8 / (speed + std::sqrt(speed * speed + 0.8 * gain))) /
        steps_per_second;
    run(0, seconds, {"box.angle", "box.vx"});
    expect("speed", read["box.vx"].values.back(),
           (speed + gain * read["box.vx"].times.back()) * along.real());
    expect("tilt", read["box.angle"].range(), 0, 10);
  });
}

TEST_F(DrawnMotion, ASteadyPullerOnABlockPullsWithItsFriction) {
  repeat([&] {
    const double m = spread(0.01, 50), rub = between(0.05, 0.7), speed = spread(0.02, 2);
    rig.add("box", 0, 0.03, "block { mass: $ }", m).surface("box", "floor", rub * between(1, 1.2), rub);
    rig.add("hand", 0.05, 0.03, "puller { velocity { x: $ } max_force: 1e5 }", speed)
        .join("hand.hook", "box.right");
    run(0.3, 0.6, {"hand.force", "hand.work", "scene.work", "scene.thermal"});
    expect_mean("hand.force", rub * m * g);
    for (const char* name : {"hand.work", "scene.work", "scene.thermal"})
      expect_slope(name, rub * m * g * speed);
  });
}

TEST_F(DrawnMotion, ADamperTurnsAllOfASwingToHeat) {
  repeat([&] {
    const double m = spread(0.01, 10), omega = spread(10, 300), ratio = spread(0.1, 3),
                 stretch = between(0.01, 0.1);
    rig = Rig(0);
    rig.add("wall", 0, 1, "anchor {}").add("load", 0.3 + stretch, 1, "weight { mass: $ }", m);
    spring("coil", m * omega * omega, "damping: " + std::to_string(2 * ratio * m * omega));
    rig.join("coil.a", "wall.eye").join("coil.b", "load.centre");
    run(60 / omega, 60 / omega + 0.05, {"scene.thermal"});
    expect_mean("scene.thermal", m * std::pow(omega * stretch, 2) / 2);
  });
}

}  // namespace
}  // namespace ropelab
