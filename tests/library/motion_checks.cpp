// The lessons on forces, collisions and oscillations, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

double ten_periods(Trial& t, const std::string& name) { return 10 * t.graph(name, 12).period(); }

// The distance by which hooking a weight on below another lowers the hanger.
double stretch_by(Trial& t, const std::string& weight, const std::string& below) {
  const double before = t.read("hanger.y");
  return before - t.carry(weight, t.at(below) - Point(0, 0.09)).run(10).read("hanger.y");
}

Checks atwood_machine() {
  return {
      {{"atwood", "Predict the tension"}, [](Trial& t) { return t.run(0.3).read("rope.tension_a"); }},
      {{"atwood", "Watch it slowly"},
       [](Trial& t) {
         const double tension = t.quoted(t.run(0.3).read("rope.tension_b"));
         return choice_if(tension > 2.01 * g && tension < 3.99 * g, "It lies between them");
       }},
      {{"atwood", "Fit a line"},
       [](Trial& t) {
         Series table;
         for (const double more : {0.02, 0.1, 0.2, 0.3})
           table.add(more, t.vary(more).graph("light.vy", 0.7).slope());
         return table.slope();
       }},
      {{"atwood", "A heavy pulley"},
       [](Trial& t) {
         const double acceleration = t.quoted(t.graph("light.vy", 0.8).slope());
         EXPECT_GT(t.quoted(t.read("rope.tension_b")), t.quoted(t.read("rope.tension_a")));
         return 2 * (0.2 * g / acceleration - 1);
       }},
      {{"atwood", "Cut the rope"},
       [](Trial& t) {
         const Series velocity = t.run(0.5).cut({-0.3, 1.2}, {0, 1.2}).graph("light.vy", 0.1);
         return choice_if(velocity.min() > 0 && alike(velocity.slope(), -g),
                          "It rises a little further, slowing down");
       }},
  };
}

Checks springs() {
  return {
      {{"springs", "Stretch a spring"},
       [](Trial& t) {
         Series table;
         for (const double grams : {50, 100, 200, 350}) {
           t.vary(grams).run(t.step().display().suggest().to());
           table.add(t.read("spring.stretch"), t.read("spring.force"));
         }
         t.quoted(0.05 * g / table.slope(), 2);
         return table.slope();
       }},
      {{"springs", "Weigh the mystery mass"},
       [](Trial& t) { return 1000 * 8 * t.quoted(stretch_by(t, "mystery", "hanger")) / g; }},
      {{"springs", "Time ten bounces"}, [](Trial& t) { return ten_periods(t, "weight.y"); }},
      {{"springs", "Follow the energy"},
       [](Trial& t) {
         const Series kinetic = t.graph("scene.kinetic", 1);
         const Series height = t.reset().graph("weight.y", 1);
         EXPECT_LT(t.graph("scene.energy", 5).range(), 0.01 * kinetic.max());
         const double fastest =
             height.values[std::ranges::max_element(kinetic.values) - kinetic.values.begin()];
         return choice_if(std::abs((fastest - height.min()) / height.range() - 0.5) < 0.1, "In the middle");
       }},
      {{"springs", "Three pendulums"},
       [](Trial& t) {
         const double period = ten_periods(t, "long.x");
         return choice_if(
             alike(period, ten_periods(t, "heavy.x")) && alike(period, 2 * ten_periods(t, "short.x")),
             "The two long ones alike");
       }},
      {{"springs", "Find g on an unknown planet"},
       [](Trial& t) {
         Series table;
         for (const double length : {0.3, 0.6, 1.0, 1.1}) {
           const double period = ten_periods(t.vary(length), "bob.x") / 10;
           if (length == 0.3 || length == 1) t.quoted(period);
           table.add(length, period * period);
         }
         return 4 * std::pow(pi, 2) / t.quoted(table.slope(), 2);
       }},
  };
}

Checks cart() {
  return {
      {{"cart", "When the pull stops"},
       [](Trial& t) {
         EXPECT_EQ(t.run(1.75).read("rope.tension_a"), 0);
         const Series velocity = t.graph("cart.vx", 0.8);
         return choice_if(velocity.min() > 0.5 && alike(velocity.min(), velocity.max()),
                          "It keeps its speed");
       }},
      {{"cart", "Vary the force"},
       [](Trial& t) {
         Series table;
         for (const double load : {0.02, 0.1})
           table.add(load * g, t.quoted(t.vary(load).graph("cart.vx", 1).slope()));
         return table.slope();
       }},
      {{"cart", "Twice the mass"}, [](Trial& t) { return t.graph("cart.vx", 1.5).slope(); }},
      {{"cart", "Is the tension the weight?"}, [](Trial& t) { return t.run(0.3).read("rope.tension_a"); }},
      {{"cart", "Weigh a cart by its motion"},
       [](Trial& t) { return 0.2 * g / t.quoted(t.graph("mystery.vx", 0.7).slope()) - 0.2; }},
  };
}

Checks friction() {
  return {
      {{"friction", "A race"},
       [](Trial& t) {
         t.quoted(t.graph("light.vy", 0.5).slope() / std::sin(pi / 6), 2);
         return choice_if(alike(t.read("light.y"), t.read("heavy.y")), "They arrive together");
       }},
      {{"friction", "Down a smooth slope"},
       [](Trial& t) {
         const double acceleration = t.vary(1).graph("block.speed", 1).slope();
         EXPECT_PRED2(alike, t.vary(5).graph("block.speed", 1).slope(), acceleration);
         return acceleration;
       }},
      {{"friction", "Measure friction"},
       [](Trial& t) {
         Series table;
         for (const double mass : {1, 5}) {
           table.add(mass * g,
                     t.quoted(t.vary(mass).run(t.step().display().suggest().to()).read("meter.force")));
         }
         return table.slope();
       }},
      {{"friction", "An unknown surface"},
       [](Trial& t) { return t.quoted(t.run(2).read("meter.force")) / (5 * g); }},
      {{"friction", "When does it let go?"},
       [](Trial& t) {
         const auto slides = [&](const std::string& id) {
           return t.reset().graph(id + ".x", 0.7).range() > 1e-3;
         };
         return choice_if(!slides("block20") && !slides("block25") && slides("block30"),
                          "Only the one on 30°");
       }},
      {{"friction", "Haul it up"},
       [](Trial& t) {
         const auto velocity = [&](double mass) { return t.vary(mass).run(0.3).read("block.vx"); };
         t.quoted(least(0.1, 1, [&](double mass) { return velocity(mass) > -0.01; }), 2);
         return least(1, 2.4, [&](double mass) { return velocity(mass) > 0.01; });
       }},
  };
}

Checks collisions() {
  return {
      {{"collisions", "A bouncy collision"},
       [](Trial& t) { return choice_if(alike(t.run(2).read("striker.vx"), 0), "It stops"); }},
      {{"collisions", "What stays the same?"},
       [](Trial& t) {
         Series table;
         for (const auto& [striker, target] : {std::pair(0.5, 1.5), {1, 1}, {3, 0.5}}) {
           // By then the blocks have reached the stop, and the gates still have their speeds.
           t.vary(striker).vary(target, 1).run(8);
           table.add(striker * t.read("before.gate_speed"), (striker + target) * t.read("after.gate_speed"));
         }
         return table.slope();
       }},
      {{"collisions", "And the energy?"},
       [](Trial& t) {
         const double before = t.quoted(t.read("scene.kinetic"), 2);
         t.quoted(t.run(1.5).read("target.vx"), 1);
         return 100 * (1 - t.read("scene.kinetic") / before);
       }},
      {{"collisions", "Bouncing back"},
       [](Trial& t) {
         t.quoted(t.run(1.5).read("scene.kinetic"), 2);
         return t.read("striker.vx");
       }},
      {{"collisions", "An unknown block"},
       [](Trial& t) {
         const double lost = 0.6 - t.quoted(t.run(1.5).read("striker.vx"), 1);
         return lost / t.quoted(t.read("mystery.vx"), 1);
       }},
  };
}

}  // namespace

Checks motion_checks() {
  Checks all;
  for (const auto lesson : {atwood_machine, springs, cart, friction, collisions}) all.merge(lesson());
  return all;
}

}  // namespace ropelab
