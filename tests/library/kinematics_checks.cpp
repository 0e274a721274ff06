// The lessons of the unit on motion, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

// Where the step's line to match is at a time.
double drawn_at(const Trial& t, double time) {
  const auto& line = t.step().display().match();
  const auto after = std::find_if(line.begin() + 1, line.end() - 1, [&](auto& to) { return to.x() >= time; });
  const auto before = after - 1;
  return std::lerp(before->y(), after->y(), (time - before->x()) / (after->x() - before->x()));
}

// Leads the cart by hand from one time to another, with the place that it should have at each.
double lead_cart(Trial& t, double from, double to, const std::function<double(double time)>& place) {
  const Point start = t.at("cart");
  t.drag(
      "cart", [&](double share) { return Point(place(std::lerp(from, to, share)), start.imag()); },
      to - from);
  return t.read("cart.x") - start.real();
}

double skid_length(Trial& t) {
  const double area = t.reset().area("block.vx", 4);
  EXPECT_PRED2(alike, area, t.read("block.x"));
  return area;
}

Checks motion_graphs() {
  return {
      {{"motion", "The chase"},
       [](Trial& t) {
         t.quoted(t.until([&] { return t.read("chaser.vx") >= t.read("steady.vx"); }), 2);
         t.quoted(t.until([&] { return t.read("chaser.x") >= t.read("steady.x"); }), 2);
         t.quoted(t.read("chaser.x"), 2);
         return choice_if(alike(t.quoted(t.read("chaser.vx"), 2), 2 * t.read("steady.vx")), "Twice as fast");
       }},
      {{"motion", "Match the position"},
       [](Trial& t) {
         const auto line = [&](double time) { return drawn_at(t, time); };
         t.quoted(lead_cart(t, 0, 8, line) / 4, 2);
         const double back = lead_cart(t, 8, 11, line);
         EXPECT_NEAR(t.read("cart.x"), line(11), 0.01);
         return back / 2;
       }},
      {{"motion", "Match the velocity"},
       [](Trial& t) {
         const auto place = [&, start = t.read("cart.x")](double time) {
           double x = start;
           for (int ms = 0; ms + 0.5 < 1000 * time; ++ms) x += 0.001 * drawn_at(t, (ms + 0.5) / 1000);
           return x;
         };
         const double out = t.quoted(lead_cart(t, 0, 7, place), 2);
         return out + t.quoted(lead_cart(t, 7, 11, place), 2);
       }},
      {{"motion", "The turning point"},
       [](Trial& t) {
         const double slope = t.quoted(t.graph("cart.vx", 2).slope(), 2);
         t.quoted(t.until([&] { return t.read("cart.vx") <= 0; }), 2);
         return choice_if(
             slope < 0 && alike(t.read("cart.ax"), slope) && alike(t.graph("cart.vx", 2).slope(), slope),
             "The same as on the way up");
       }},
      {{"motion", "Area and displacement"},
       [](Trial& t) {
         Series table;
         for (const double seconds : {0.5, 1.0, 1.5, 1.0, 0.5}) {
           const double before = t.read("cart.x");
           const double area = t.area("cart.vx", seconds);
           table.add(area, t.read("cart.x") - before);
         }
         for (const double push : {0.6, 1.3}) {
           const double before = t.vary(push).read("cart.x");
           const double area = t.area("cart.vx", t.step().display().suggest().to());
           EXPECT_PRED2(alike, area, (2 * push - 2 * g * std::sin(pi / 60)) * std::cos(pi / 60));
           table.add(area, t.read("cart.x") - before);
         }
         return table.slope();
       }},
      {{"motion", "Measure a skid"},
       [](Trial& t) {
         t.quoted(t.until([&] { return t.read("block.vx") < 1e-6; }));
         t.quoted(skid_length(t), 2);
         return t.reset().graph("block.vx", 0.7).slope();
       }},
      {{"motion", "Twice as fast"},
       [](Trial& t) {
         EXPECT_LT(t.quoted(t.until([&] { return t.read("block.vx") < 1e-6; })),
                   t.step().display().suggest().to());
         return skid_length(t);
       }},
  };
}

double terminal_speed(Trial& t, const std::string& id) { return t.reset().graph(id + ".speed", 3).max(); }

double speed_at_low_gate(Trial& t) { return t.run(3).read("low_gate.gate_speed"); }

Checks falling() {
  return {
      {{"falling", "Heavy and light"},
       [](Trial& t) {
         t.quoted(t.graph("heavy.vy", 0.55).slope());
         return choice_if(alike(t.read("heavy.y"), t.read("light.y")), "They land together");
       }},
      {{"falling", "Drop it through a gate"},
       [](Trial& t) {
         Series table;
         for (const double drop : {0.2, 0.4, 1.0, 1.6, 1.8}) {
           const double speed = t.vary(drop).run(1).read("gate.gate_speed");
           if (drop == 0.4 || drop == 1.6) t.quoted(speed);
           table.add(drop, speed * speed);
         }
         return t.quoted(table.slope()) / 2;
       }},
      {{"falling", "An unknown planet"},
       [](Trial& t) {
         const double upper = t.quoted(t.run(1.5).read("upper.gate_speed"));
         return (std::pow(t.quoted(t.read("lower.gate_speed")), 2) - upper * upper) / 2;
       }},
      {{"falling", "Two parachutes"},
       [](Trial& t) {
         const double light = t.quoted(terminal_speed(t, "light"), 2);
         return choice_if(alike(t.quoted(terminal_speed(t, "heavy")), 2 * light), "Twice as high");
       }},
      {{"falling", "Terminal speed and mass"},
       [](Trial& t) {
         Series table;
         for (const double mass : {0.01, 0.02, 0.04, 0.06, 0.08}) {
           const double speed = speed_at_low_gate(t.vary(1000 * mass));
           if (mass == 0.02 || mass == 0.08) t.quoted(speed, speed < 1 ? 2 : 3);
           table.add(mass, speed * speed);
         }
         t.quoted(g / table.slope(), 2);
         return table.slope();
       }},
      {{"falling", "Weigh a parcel"},
       [](Trial& t) { return 1000 * std::pow(t.quoted(speed_at_low_gate(t)), 2) / 49; }},
  };
}

// Where the ball comes to rest.
Point fire_at(Trial& t, double degrees) { return t.vary(degrees).run(1.5).at("ball"); }

Checks projectiles() {
  return {
      {{"projectiles", "Dropped and fired"},
       [](Trial& t) {
         const auto flight = [&](const std::string& id) {
           return t.reset().run(0.1).until([&] { return t.read(id + ".vy") > -0.1; });
         };
         const double fall = t.quoted(flight("dropped"), 2);
         for (const double speed : {1.0, 3.5}) {
           t.vary(speed);
           EXPECT_EQ(flight("fired"), fall);
         }
         t.vary(3);
         return choice_if(fall == flight("fired"), "They land together");
       }},
      {{"projectiles", "Across and up"},
       [](Trial& t) {
         const Series upwards = t.graph("ball.vy", 0.6);
         t.quoted(upwards.values[0] - t.quoted(upwards.slope()) * upwards.times[0]);
         t.reset().run(0.1).until([&] { return t.read("ball.vy") <= 0; });
         return t.read("ball.speed");
       }},
      {{"projectiles", "High or low"},
       [](Trial& t) {
         const double high = t.quoted(t.run(1.5).read("ball.x"));
         return choice_if(alike(high, fire_at(t, 30).real()), "They go equally far");
       }},
      {{"projectiles", "Range and angle"},
       [](Trial& t) {
         Series table;
         for (const double degrees : {10, 25, 45, 55, 70, 80})
           table.add(std::sin(degrees * pi / 90), fire_at(t, degrees).real());
         return table.slope();
       }},
      {{"projectiles", "Hit the cup"},
       [](Trial& t) {
         const auto in_cup = [&](double degrees) {
           return std::abs(fire_at(t, degrees).real() - 1.25) < 0.06;
         };
         const double low = t.quoted(std::asin(t.quoted(1.25 * g / 16)) * 90 / pi, 2);
         EXPECT_LT(fire_at(t, low).real(), 0.62);
         for (const double slip : {-1, 0, 1}) EXPECT_TRUE(in_cup(90 - low + slip)) << slip;
         for (const double slip : {-4, 4}) EXPECT_FALSE(in_cup(90 - low + slip)) << slip;
         return 90 - low;
       }},
      {{"projectiles", "An unknown world"},
       [](Trial& t) {
         t.quoted(fire_at(t, 30).real());
         return 16 / t.quoted(fire_at(t, 45).real());
       }},
  };
}

}  // namespace

Checks kinematics_checks() {
  Checks all;
  for (const auto lesson : {motion_graphs, falling, projectiles}) all.merge(lesson());
  return all;
}

}  // namespace ropelab
