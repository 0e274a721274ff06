// Planetary sets, racks, ratchets and braked pulleys.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnGears : public Drawn {
 protected:
  struct Planetary {
    int sun = 0;
    int planet = 0;
    int planets = 0;
    double module = 0;

    int ring() const { return sun + 2 * planet; }
    double orbit() const { return (sun + planet) * module / 2; }
  };

  Planetary draw_set() { return {whole(12, 50), whole(10, 30), whole(1, 3), spread(0.004, 0.02)}; }

  // `fields` has more of those of the sun, the ring and the carrier, and then of each planet.
  void add_set(const Planetary& set, const std::array<std::string, 4>& fields) {
    const std::string cog = "cogwheel { teeth: $ module: $ $ }";
    rig.add("sun", 0, 8, cog, set.sun, set.module, fields[0]);
    rig.add("ring", 0, 8, cog, set.ring(), set.module, "internal: true " + fields[1]);
    rig.add("carrier", 0, 8, cog, set.sun, set.module, fields[2]);
    const double first = between(0, 2 * pi);
    for (int i = 0; i < set.planets; ++i) {
      const std::string id = "planet" + std::to_string(i);
      const std::complex<double> at = std::polar(set.orbit(), first + 2 * pi * i / set.planets);
      *rig.scene.mutable_equipment(2)->add_points() =
          from_text<proto::NamedPoint>("name: '$' at { x: $ y: $ }", id, at.real(), at.imag());
      rig.add(id, at.real(), 8 + at.imag(), cog, set.planet, set.module, "movable: true " + fields[3]);
      rig.join(id + ".axle", "carrier." + id)
          .join("sun.teeth", id + ".teeth")
          .join(id + ".teeth", "ring.teeth");
    }
  }

  static std::string field(const std::string& name, double value) {
    std::ostringstream text;
    text.precision(17);
    text << name << ": " << value << " ";
    return text.str();
  }
  double sign() { return whole(0, 1) == 1 ? 1 : -1; }
};

// Willis's equation: the sum of share x omega is zero. The torques are in the ratio of the shares.
TEST_F(DrawnGears, PlanetarySetWithEachMemberHeld) {
  const std::array<std::string, 3> members{"sun", "ring", "carrier"};
  for (const int held : {0, 1, 2}) {
    repeat([&] {
      const Planetary set = draw_set();
      if (set.planets == 1) rig = Rig(0);
      const std::array<double, 3> share{1.0 * set.sun, 1.0 * set.ring(), -1.0 * (set.sun + set.ring())};
      const int in = (held + whole(1, 2)) % 3, out = 3 - held - in;
      const double rpm = sign() * between(10, 120), load = spread(0.01, 100);
      std::array<std::string, 4> fields;
      fields.at(held) = "brake_torque: 1e6";
      fields.at(in) = "motor { max_torque: 1e4 " + field("rpm", rpm) + "}";
      fields.at(out) = field("brake_torque", load);
      add_set(set, fields);
      const std::string& output = members.at(out);
      run(0.2, 1,
          {output + ".omega", output + ".angle", members.at(in) + ".torque", members.at(held) + ".torque"});
      const double omega = -rpm * pi / 30 * share.at(in) / share.at(out);
      expect_mean(output + ".omega", omega);
      expect_slope(output + ".angle", omega);
      for (const int member : {in, held})
        expect_mean(members.at(member) + ".torque",
                    -std::copysign(load, omega) * share.at(member) / share.at(out));
    });
  }
}

TEST_F(DrawnGears, PlanetarySetSpeedsUpAsItsInertiaSays) {
  repeat([&] {
    rig = Rig(0);
    const Planetary set = draw_set();
    const double sun = spread(0.01, 100), carrier = spread(0.01, 100),
                 planet = whole(0, 1) * spread(0.01, 100);
    const double radius = set.sun * set.module / 2, ratio = 1.0 * set.sun / (set.sun + set.ring());
    // A planet rolls on the ring, with half the speed of the sun's teeth.
    const double inertia =
        radius * radius * (sun / 2 + carrier / 2 * ratio * ratio + set.planets * planet * 3 / 8);
    const double alpha = between(1, 40);
    add_set(set, {field("mass", sun) + "motor { rpm: 9000 " + field("max_torque", alpha * inertia) + "}",
                  "brake_torque: 1e6", field("mass", carrier), field("mass", planet)});
    run(0.05, 1, {"sun.omega", "carrier.omega", "scene.kinetic", "sun.work"});
    expect_slope("sun.omega", alpha);
    expect_slope("carrier.omega", alpha * ratio);
    expect("the work", read["sun.work"].change(), read["scene.kinetic"].change());
  });
}

TEST_F(DrawnGears, LooseCogwheelRocksInsideARing) {
  repeat([&] {
    const int teeth = whole(10, 40), ring = teeth + whole(20, 200);
    const double orbit = (ring - teeth) * 0.01 / 2, swing = between(0.02, 0.15);
    rig.add("ring", 0, 8, "cogwheel { teeth: $ module: 0.01 internal: true brake_torque: 1e6 }", ring);
    rig.add("cog", orbit * std::sin(swing), 8 - orbit * std::cos(swing),
            "cogwheel { teeth: $ module: 0.01 movable: true mass: $ }", teeth, spread(0.01, 100));
    rig.join("cog.teeth", "ring.teeth");
    const double period = 2 * pi * std::sqrt(1.5 * orbit / g) * (1 + swing * swing / 16);
    run(0.1, 0.1 + 3.1 * period, {"cog.x"});
    EXPECT_NEAR(read["cog.x"].period(), period, 2e-3 * period);  // The mesh's play lengthens the arm.
  });
}

TEST_F(DrawnGears, SlopingRackTurnsItsPinionUntilItsTeethEnd) {
  repeat([&] {
    const double m = mass(), pinion = mass_or_ideal(), slope = sign() * between(0.3, 1.5),
                 module = spread(0.005, 0.02);
    const int teeth = whole(10, 60), rack = whole(30, 100);
    const double radius = teeth * module / 2, half = rack * module * pi / 2;
    const double a = m * g * std::sin(slope) / (m + pinion / 2);
    rig.add("rack", 0, 8, "angle_deg: $ rack { teeth: $ module: $ mass: $ }", slope * 180 / pi, rack, module,
            m);
    rig.add("pinion", -radius * std::sin(slope), 8 + radius * std::cos(slope),
            "cogwheel { teeth: $ module: $ mass: $ }", teeth, module, pinion);
    rig.join("pinion.teeth", "rack.teeth");
    const double arrival = std::sqrt(2 * half / std::abs(a));
    run(0, std::min(1.0, 0.9 * arrival), {"rack.vy", "pinion.omega"});
    expect_slope("rack.vy", -a * std::sin(slope), g);
    expect_slope("pinion.omega", -a / radius, g / radius);
    if (arrival > 3) return;
    run(arrival + 0.05, arrival + 0.2, {"pinion.angle", "scene.thermal"});
    expect_mean("pinion.angle", -std::copysign(half / radius, slope));
    expect_mean("scene.thermal", m * g * half * std::abs(std::sin(slope)));
  });
}

TEST_F(DrawnGears, LooseCogwheelRollsDownAHeldRack) {
  repeat([&] {
    const double slope = between(0.1, 1.2), radius = 0.1;
    rig.add("rack", 0, 8, "angle_deg: $ rack { teeth: 400 mass: $ } points { name: 'bolt' }",
            slope * 180 / pi, mass());
    rig.add("wall", 0, 8, "anchor {}").join("rack.bolt", "wall.eye");
    rig.add("cog", -radius * std::sin(slope), 8 + radius * std::cos(slope),
            "cogwheel { teeth: 40 movable: true mass: $ }", mass());
    rig.join("rack.teeth", "cog.teeth");
    run(0.1, 0.4, {"cog.speed", "cog.omega"});
    expect_slope("cog.speed", 2 * g * std::sin(slope) / 3);
    expect_slope("cog.omega", 2 * g * std::sin(slope) / 3 / radius);
  });
}

TEST_F(DrawnGears, RatchetRunsOneWayAndHoldsTheOther) {
  for (const bool clockwise : {false, true}) {
    repeat([&] {
      const double m = mass(), drum = mass_or_ideal(), side = sign();
      rig.add("drum", 0, 14, "cogwheel { teeth: 80 mass: $ ratchet: $ }", drum, clockwise ? "CW" : "CCW");
      rig.add("load", 0.1 * side, 10, "weight { mass: $ }", m);
      rig.rope("cord", "load.top", "drum.rim", "around { wheel: 'drum' way: $ turns: 8 }",
               side > 0 ? "CCW" : "CW");
      run(0.05, 0.4, {"load.vy", "cord.tension_a"});
      const double a = clockwise == (side > 0) ? m * g / (m + 2 * drum) : 0;
      expect_slope("load.vy", -a, g);
      expect_mean("cord.tension_a", m * (g - a), m * g);
    });
  }
}

TEST_F(DrawnGears, RatchetCatchesAPendulumAtTheTopOfItsSwing) {
  repeat([&] {
    const double m = mass(), arm = spread(0.2, 2), way = sign(), top = between(0.3, 2.5);
    const double inertia = m * arm * arm * 1.005,
                 omega = way * std::sqrt(2 * m * g * arm * (1 - std::cos(top)) / inertia);
    rig.add("wheel", 0, 8,
            "omega: $ cogwheel { teeth: 20 module: $ mass: $ ratchet: $ } points { name: 'pin' at { y: $ } }",
            omega, arm / 100, m, way > 0 ? "CCW" : "CW", -arm);
    rig.add("bob", 0, 8 - arm, "velocity { x: $ } weight { mass: $ }", omega * arm, m)
        .join("bob.centre", "wheel.pin");
    const double late = 4 * std::sqrt(arm / g);
    run(late, late + 1, {"wheel.angle", "scene.thermal"});
    expect_mean("wheel.angle", way * top);
    expect("the creep", read["wheel.angle"].range(), 0, 0.1);
    expect_mean("scene.thermal", 0, 100 * m * g * arm);
  });
}

// A movable cogwheel's ratchet acts from what carries it, as in a bicycle's hub.
TEST_F(DrawnGears, FreewheelIsDrivenOneWayOnly) {
  repeat([&] {
    const double rpm = sign() * between(10, 200);
    const bool clockwise = whole(0, 1) == 1;
    rig.add("drive", 0, 8, "cogwheel { teeth: 20 motor { rpm: $ max_torque: 1e6 } }", rpm);
    rig.add("wheel", 0, 8, "cogwheel { teeth: 60 movable: true mass: $ ratchet: $ }", spread(0.01, 100),
            clockwise ? "CW" : "CCW");
    rig.join("wheel.axle", "drive.axle");
    run(0.1, 0.4, {"wheel.rpm"});
    expect_mean("wheel.rpm", clockwise == (rpm < 0) ? rpm : 0, 1);
  });
}

TEST_F(DrawnGears, AtwoodMachineWithABrakedPulley) {
  repeat([&] {
    const double light = spread(0.01, 100), heavy = light * between(1.1, 3),
                 disc = whole(0, 1) * light * spread(0.1, 10);
    const double radius = spread(0.05, 0.5), brake = between(0, 1.3) * (heavy - light) * g * radius;
    rig.add("wheel", 0, 14, "pulley { radius: $ mass: $ friction: 2 brake_torque: $ }", radius, disc, brake);
    rig.add("light", -radius, 8, "weight { mass: $ }", light)
        .add("heavy", radius, 8, "weight { mass: $ }", heavy);
    rig.rope("cord", "light.top", "heavy.top", "around { wheel: 'wheel' way: CW }");
    run(0.05, 0.4, {"light.vy", "wheel.torque", "scene.thermal", "wheel.angle"});
    const double a = std::max(0.0, ((heavy - light) * g - brake / radius) / (light + heavy + disc / 2));
    expect_slope("light.vy", a, g);
    expect_mean("wheel.torque", std::min(brake, (heavy - light) * g * radius));
    expect("the heat", read["scene.thermal"].change(), -brake * read["wheel.angle"].change(), brake);
  });
}

}  // namespace
}  // namespace ropelab
