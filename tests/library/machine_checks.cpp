// The lessons on machines, built and measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

// Draws a rough stroke under and over the pulleys to the meter, and plays.
double thread(Trial& t, Point from, const std::vector<std::pair<std::string, double>>& wheels_and_sides) {
  std::vector<Point> line = {from};
  for (const auto& [wheel, side] : wheels_and_sides) {
    const double beyond = wheel.starts_with("lower") ? -0.16 : 0.16;
    for (const double dx : {side, -side}) line.push_back(t.at(wheel) + Point(dx, beyond));
  }
  line.push_back(t.at("meter") + Point(0.01, 0.11));
  const double height = t.read("load.y");
  EXPECT_NEAR(t.draw(line).run(2).read("load.y"), height, 0.002);
  return t.read("meter.force");
}

// How far the load rises when a hand drags the rope from one place to another.
double lift_by_hand(Trial& t, const std::string& rope, Point from, Point to) {
  const double height = t.read("load.y");
  t.drag(
      rope, [&](double share) { return from + share * (to - from); }, 2);
  return t.run(0.5).read("load.y") - height;
}

Checks tackle() {
  return {
      {{"tackle", "Can you lift it?"},
       [](Trial& t) {
         EXPECT_LT(lift_by_hand(t, "rope", {0.1, 0.6}, {0.1, 0.1}), 0.002);
         return least(50, 200, [&](double force) {
           t.reset().edit(text("settings { hand_force: ", force, " }"));
           return lift_by_hand(t, "rope", {0.1, 0.6}, {0.1, 0.1}) > 0.002;
         });
       }},
      {{"tackle", "Pull at any angle"},
       [](Trial& t) {
         t.run(1);
         for (const char* meter : {"down.force", "slanting.force", "level.force"}) t.quoted(t.read(meter), 4);
         const double other =
             std::max(t.read("pulley_slanting.force"), t.quoted(t.read("pulley_level.force")));
         return choice_if(t.quoted(t.read("pulley_down.force")) > other + 1, "The left one");
       }},
      {{"tackle", "Two strands"},
       [](Trial& t) {
         return thread(t, t.at("beam"), {{"lower", -0.14}, {"upper", -0.14}});
       }},
      {{"tackle", "Three strands"},
       [](Trial& t) {
         return thread(t, t.at("lower") + Point(0, 0.19),
                       {{"upper_left", 0.1}, {"lower", -0.16}, {"upper_right", -0.12}});
       }},
      {{"tackle", "Four strands"},
       [](Trial& t) {
         const double effort = thread(
             t, t.at("beam"),
             {{"lower_left", -0.12}, {"upper_left", -0.12}, {"lower_right", -0.12}, {"upper_right", -0.12}});
         EXPECT_GT(lift_by_hand(t, "rope1", {0.4, 0.8}, {0.4, 0.3}), 0.1);
         return effort;
       }},
      {{"tackle", "Something for nothing?"},
       [](Trial& t) {
         for (const std::string strands : {"2", "3", "4"}) {
           const Point start = t.reset().at("puller" + strands);
           t.quoted(t.run(5).read("puller" + strands + ".force"));
           t.quoted(std::abs(t.run(7).at("puller" + strands) - start), 2);
           EXPECT_NEAR(t.read("puller" + strands + ".work"), 12 * g * 0.5, 0.3);
         }
         return t.read("puller4.work");
       }},
      {{"tackle", "Sum up"},
       [](Trial& t) { return 0.3 * t.graph("puller4.y", 3).range() / t.graph("load4.y", 3).range(); }},
  };
}

// Brings a cogwheel roughly up to another's right, or onto its centre.
void snap(Trial& t, const std::string& wheel, const std::string& to, double apart) {
  t.carry(wheel, t.at(to) + Point(apart + 0.01, 0.01));
}

bool ring_turns(Trial& t, int wheels, double motor_torque) {
  for (const char* id : {"driver", "medium", "large"}) t.edit(text("remove { pieces: '", id, "' }"));
  const double radius = 0.1 / std::sin(pi / wheels);
  for (int i = 0; i < wheels; ++i) {
    const Point at = Point(0, 1) + std::polar(radius, 2 * pi * i / wheels);
    t.edit(text("place { piece { id: 'ring", i, "' at ", vec(at), " cogwheel { teeth: 20 module: 0.01 ",
                i == 0 ? text("motor { rpm: 30 max_torque: ", motor_torque, " }") : "", " } } }"));
  }
  for (int i = 0; i < wheels; ++i) {
    t.edit(text("connect { a: 'ring", i, ".teeth' b: 'ring", (i + 1) % wheels, ".teeth' }"));
  }
  return std::abs(t.run(0.5).rpm("ring1")) > 1;
}

Checks gears() {
  return {
      {{"gears", "Which way?"},
       [](Trial& t) { return choice_if(t.run(1).rpm("first") < 0 && t.rpm("fifth") < 0, "Clockwise"); }},
      {{"gears", "Count the turns"},
       [](Trial& t) {
         snap(t, "large", "driver", 0.24);
         return -t.run(1).graph("driver.angle", 2).change() / t.graph("large.angle", 2).change();
       }},
      {{"gears", "Insert an idler"},
       [](Trial& t) {
         snap(t, "large", "driver", 0.24);
         const double direct = t.run(1).rpm("large");
         t.reset().edit("disconnect: 'large'").carry("large", {0, 1});
         snap(t, "medium", "driver", 0.18);
         snap(t, "large", "medium", 0.3);
         return choice_if(direct > 1 && alike(t.run(1).rpm("large"), -direct), "Its direction");
       }},
      {{"gears", "Three in a ring"},
       [](Trial& t) {
         EXPECT_EQ(t.run(1).read("driver.jammed"), 1);
         const proto::Scene scene = t.world.scene();
         EXPECT_NEAR(t.edit("disconnect: 'large'").run(1).rpm("driver"), -30, 0.1);
         const auto turns = [&](int wheels, double torque) {
           Trial fresh({}, scene);
           return ring_turns(fresh, wheels, torque);
         };
         return choice_if(!turns(3, 5) && !turns(3, 500) && turns(4, 5) && !turns(5, 5), "Four wheels");
       }},
      {{"gears", "Reach 12 to 1"},
       [](Trial& t) {
         snap(t, "large", "driver", 0.24);
         snap(t, "small", "large", 0);
         snap(t, "output", "small", 0.3);
         return std::abs(t.run(1).rpm("output"));
       }},
      {{"gears", "A hoist"},
       [](Trial& t) {
         std::vector<Point> line = {t.at("load") + Point(0, 0.07)};
         for (int i = 0; i <= 14; ++i)
           line.push_back(t.at("drum") + std::polar(i < 14 ? 0.11 : 0.07, i * 0.5));
         t.draw(line).drag(
             "crank", [&](double share) { return t.at("crank") + std::polar(0.055, 30 * share); }, 5);
         EXPECT_GT(t.read("load.y"), 0.25);
         t.world.drop(1);
         EXPECT_LT(t.run(3).read("load.y"), 0.1) << "it runs back";
         t.reset().as_teacher().edit(
             "change { piece { id: 'crank' cogwheel { motor { rpm: 30 max_torque: 5 } } } fields: "
             "'cogwheel.motor' }");
         return t.run(2).read("crank.torque");
       }},
  };
}

double holding_force(Trial& t, double turns) { return t.vary(turns).run(1).read("meter.force"); }

Checks belts() {
  return {
      {{"belts", "Predict the speed"}, [](Trial& t) { return -t.run(2).rpm("wheel"); }},
      {{"belts", "Measure it, then cross it"},
       [](Trial& t) {
         t.quoted(t.vary(10).run(1).rpm("wheel") / 10);
         const double open = t.vary(150).run(1).rpm("wheel");
         t.quoted(open / t.rpm("motor"));
         t.reset().edit("remove { pieces: 'belt' }");
         t.draw({{-0.62, 0.45},
                 {-0.5, 0.57},
                 {-0.2, 0.42},
                 {0.35, 0.17},
                 {0.62, 0.3},
                 {0.62, 0.6},
                 {0.35, 0.73},
                 {-0.2, 0.48},
                 {-0.5, 0.33},
                 {-0.62, 0.43}});
         return choice_if(open > 1 && alike(t.run(2).rpm("wheel"), -open), "Its direction");
       }},
      {{"belts", "Brake the wheel"},
       [](Trial& t) {
         const double tight = t.quoted(t.run(2).read("belt.tension_b"), 2);
         const double slack = t.quoted(t.read("belt.tension_a"), 2);
         t.quoted(least(2, 8, [&](double torque) { return t.vary(torque).run(1).rpm("wheel") > -0.01; }), 1);
         return tight - slack;
       }},
      {{"belts", "Half a turn round a post"}, [](Trial& t) { return t.run(2).read("meter.force"); }},
      {{"belts", "One more turn"}, [](Trial& t) { return holding_force(t, 1.5); }},
      {{"belts", "And another"}, [](Trial& t) { return holding_force(t, 2.5); }},
      {{"belts", "An unknown post"},
       [](Trial& t) {
         Series table;
         for (const double turns : {0.5, 1.5, 2.5, 3.5}) {
           const double force = holding_force(t, turns);
           if (turns < 2) t.quoted(force);
           table.add(2 * pi * turns, std::log(10 * g / force));
         }
         return table.slope();
       }},
  };
}

void hang(Trial& t, double distance, double size) {
  t.reset().carry("right", t.at("lever") + Point(distance + 0.01, -size / 2 - 0.01));
}

double balancing_mass(Trial& t, double distance) {
  const proto::Slider& masses = t.vary(distance).step().display().vary(1);
  return least(masses.least(), masses.most(),
               [&](double mass) { return t.vary(mass, 1).run(0.1).read("lever.omega") < 0; });
}

Checks levers() {
  return {
      {{"levers", "Which side goes down?"},
       [](Trial& t) { return choice_if(t.run(2).read("light.y") < t.read("heavy.y") - 0.05, "The 1 kg"); }},
      {{"levers", "Balance it five ways"},
       [](Trial& t) {
         for (const double distance : {0.1, 0.2, 0.3, 0.6}) t.quoted(balancing_mass(t, distance), 1);
         return balancing_mass(t, 0.5);
       }},
      {{"levers", "Two against one"},
       [](Trial& t) {
         for (const double distance : {0.1, 0.2, 0.3, 0.4, 0.5, 0.6}) {
           hang(t, distance, 0.1);
           if (std::abs(t.run(3).read("lever.angle")) < 0.01) return distance;
           t.reset().edit("disconnect: 'right'");
         }
         return 0.0;
       }},
      {{"levers", "What holds it all up?"},
       [](Trial& t) {
         hang(t, 0.4, 0.1);
         return t.run(1).read("lever.force");
       }},
      {{"levers", "An unknown mass"},
       [](Trial& t) { return t.quoted(balancing_mass(t, 0.4), 2) * 0.4 / 0.2; }},
  };
}

Checks winch() {
  return {
      {{"winch", "Two drums"},
       [](Trial& t) {
         const double start = t.read("load_thin.y");
         return choice_if(t.run(2).read("load_thin.y") > start + 0.1 && t.read("load_thick.y") < start,
                          "The thin drum");
       }},
      {{"winch", "Measure the torque"},
       [](Trial& t) {
         Series table;
         for (const double mass : {2, 10}) {
           t.vary(mass).run(1.5);
           table.add(t.read("rope.tension_a"), t.quoted(t.read("winch.torque"), 2));
         }
         t.quoted(t.run(10).read("winch.torque"), 2);
         return table.slope();
       }},
      {{"winch", "How fast does it rise?"}, [](Trial& t) { return t.run(0.5).graph("load.y", 2).slope(); }},
      {{"winch", "Power"}, [](Trial& t) { return t.quoted(t.run(0.5).graph("winch.work", 2).slope()); }},
      {{"winch", "Gear it down"},
       [](Trial& t) {
         return least(5, 20, [&](double mass) { return t.vary(mass).run(0.2).read("load.vy") < 0; });
       }},
  };
}

}  // namespace

Checks machine_checks() {
  Checks all;
  for (const auto lesson : {tackle, gears, belts, levers, winch}) all.merge(lesson());
  return all;
}

}  // namespace ropelab
