// The lessons on beams, rolling and angular momentum, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

// The meter's force against the load's torque.
Series loaded_beam(Trial& t) {
  Series table;
  for (const auto& [distance, mass] : {std::pair{0.7, 1.0}, {0.4, 3}, {0.1, 0.5}, {0.6, 5}}) {
    t.vary(distance).vary(mass, 1).run(0.3);
    table.add(g * mass * distance, t.read("meter.force"));
  }
  return table;
}

double intercept_of(const Series& line) { return line.values[0] - line.slope() * line.times[0]; }

// The string's torque and the wheel's angular acceleration, while the load falls.
std::pair<double, double> spin_up(Trial& t) {
  const double acceleration = t.graph("wheel.omega", 0.8).slope();
  return {0.15 * t.read("string.tension_a"), acceleration};
}

double inertia_of_wheel(Trial& t) {
  Series table;
  for (const double load : {0.05, 0.1, 0.2, 0.4}) {
    const auto [torque, acceleration] = spin_up(t.vary(load));
    table.add(acceleration, torque);
  }
  return table.slope();
}

double rolling_acceleration(Trial& t, const std::string& id) {
  return t.reset().graph(id + ".speed", 1).slope();
}

// The putty lands at 0.765 s.
double change_in_hit(Trial& t, const std::string& name) {
  const double before = t.reset().run(0.75).read(name);
  return t.run(0.025).read(name) - before;
}

Checks beams() {
  return {
      {{"beams", "A sign on a boom"},
       [](Trial& t) {
         const double tension = t.quoted(t.run(0.5).read("cable.tension_a"));
         t.quoted(tension * std::cos(pi / 6));
         return choice_if(alike(tension, 2 * t.read("string.tension_a")), "Twice the sign's weight");
       }},
      {{"beams", "Load the beam"},
       [](Trial& t) {
         const Series table = loaded_beam(t);
         t.quoted(intercept_of(table));
         return table.slope();
       }},
      {{"beams", "Weigh the beam"}, [](Trial& t) { return 2 * intercept_of(loaded_beam(t)) / g; }},
      {{"beams", "Climb the ladder"},
       [](Trial& t) {
         int safe = 2;
         for (; safe < 9; ++safe) {
           t.vary(safe + 1).run(2);
           if (!alike(t.read("ladder.angle_deg"), 60)) break;
           if (safe + 1 == 7) t.quoted(10 * std::round(t.read("ladder.friction") / 10));
         }
         return static_cast<double>(safe);
       }},
      {{"beams", "Hang a shape"},
       [](Trial& t) {
         // Each plumb line, in the frame of the L, whose arms lie along the axes and are 0.1 m wide.
         EXPECT_LT(t.graph("scene.kinetic", 2).max(), 1e-6);
         const Point first = std::polar(1.0, -pi / 2 - t.read("first.angle"));
         const Point second = std::polar(1.0, -pi / 2 - t.read("second.angle"));
         const Point tip(0.05, 0.36);
         const Point bend(0.05, 0.05);
         const Point crossing = tip + first * ((bend - tip) / second).imag() / (first / second).imag();
         return choice_if(t.quoted(crossing.real()) > 0.1 && t.quoted(crossing.imag()) > 0.1,
                          "In the air between the arms");
       }},
      {{"beams", "Tip it over"},
       [](Trial& t) {
         return least(2, 8, [&](double pull) { return t.vary(pull).run(3).read("shape.angle_deg") > 45; });
       }},
  };
}

Checks rolling() {
  return {
      {{"rolling", "The great race"},
       [](Trial& t) {
         const double disc = t.quoted(rolling_acceleration(t, "disc"));
         return choice_if(t.quoted(rolling_acceleration(t, "sphere")) > disc &&
                              disc > t.quoted(rolling_acceleration(t, "hoop")),
                          "The sphere");
       }},
      {{"rolling", "Can a hoop ever win?"},
       [](Trial& t) {
         const double hoop = t.quoted(rolling_acceleration(t, "small"));
         EXPECT_TRUE(alike(rolling_acceleration(t.vary(3, 1), "large"), hoop));
         t.vary(50, 0).vary(12, 1).vary(0.1, 2);
         return choice_if(alike(rolling_acceleration(t, "large"), hoop) &&
                              alike(rolling_acceleration(t, "disc"), hoop * 2 / 1.5),
                          "How its mass is spread out");
       }},
      {{"rolling", "Where is the energy?"},
       [](Trial& t) {
         EXPECT_TRUE(alike(t.run(1).read("scene.thermal"), 0));
         return 100 * (1 - std::pow(t.read("disc.speed"), 2) / 2 / t.read("disc.kinetic"));
       }},
      {{"rolling", "Spin up a wheel"},
       [](Trial& t) {
         const double inertia = inertia_of_wheel(t);
         t.quoted(t.read("string.tension_a"));
         return inertia;
       }},
      {{"rolling", "Weigh the wheel"},
       [](Trial& t) {
         const double acceleration = t.graph("flywheel.omega", 0.8).slope();
         return 2 * t.read("cord.tension_a") / acceleration / 0.15;
       }},
      {{"rolling", "Put mass far out"},
       [](Trial& t) {
         const auto [torque, acceleration] = spin_up(t);
         t.quoted(torque / 0.15);
         return torque / t.quoted(acceleration);
       }},
  };
}

Checks putty() {
  return {
      {{"putty", "Putty meets a rod"},
       [](Trial& t) {
         EXPECT_TRUE(alike(change_in_hit(t, "scene.angular_momentum"), 0));
         t.quoted(t.read("scene.angular_momentum"), 2);
         t.quoted(t.read("scene.px"), 2);
         return choice_if(change_in_hit(t, "scene.px") > 0.05 && change_in_hit(t, "scene.kinetic") < -0.05,
                          "Neither of them");
       }},
      {{"putty", "What is kept?"},
       [](Trial& t) {
         Series table;
         for (const auto& [distance, mass] : {std::pair{0.2, 0.1}, {0.5, 0.5}, {0.7, 0.3}, {0.95, 0.6}}) {
           t.vary(distance).vary(mass, 1).run(t.step().display().suggest().to());
           table.add(mass * distance, (0.2 + mass * distance * distance) * t.read("rod.omega"));
         }
         return table.slope();
       }},
      {{"putty", "Find the sweet spot"},
       [](Trial& t) {
         return least(0.3, 0.95, [&](double x) { return change_in_hit(t.vary(x), "scene.px") < 0; });
       }},
      {{"putty", "Take the hinge away"},
       [](Trial& t) {
         return choice_if(alike(change_in_hit(t, "scene.px"), 0) &&
                              alike(change_in_hit(t, "scene.angular_momentum"), 0) &&
                              change_in_hit(t, "scene.kinetic") < -0.01,
                          "Both, but not kinetic energy");
       }},
      {{"putty", "Closer and faster"},
       [](Trial& t) {
         Series distance;
         for (int frame = 0; frame < 60; ++frame) distance.add(frame, std::abs(t.run(1.0 / 30).at("puck")));
         EXPECT_NEAR(distance.min(), 0.2, 0.001);
         return t.reset().graph("puck.speed", 2).max();
       }},
      {{"putty", "An unknown rod"},
       [](Trial& t) {
         const double inertia = t.quoted(0.16 / t.quoted(t.run(2).read("rod.omega")));
         return 3 * (inertia - 0.2 * 0.8 * 0.8);
       }},
  };
}

}  // namespace

Checks rotation_checks() {
  Checks all = beams();
  all.merge(rolling());
  all.merge(putty());
  return all;
}

}  // namespace ropelab
