// The lessons on explosions and on collisions in a plane, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

double gate_speed_ratio(Trial& t) {
  t.run(4);
  return t.read("left_gate.gate_speed") / t.read("right_gate.gate_speed");
}

double rise_of_block(Trial& t) { return t.graph("block.y", 1.5).range(); }

Point velocity_of(const Trial& t, const std::string& id) { return {t.read(id + ".vx"), t.read(id + ".vy")}; }

Checks explosions() {
  return {
      {{"explosions", "Spring them apart"},
       [](Trial& t) {
         const double light = t.quoted(t.run(4).read("left_gate.gate_speed"), 2);
         const double heavy = t.quoted(t.read("right_gate.gate_speed"), 2);
         return choice_if(alike(1 * light, 3 * heavy), "They have the same");
       }},
      {{"explosions", "Share out the speed"},
       [](Trial& t) {
         Series table;
         for (const auto& [left, right] : {std::pair{0.5, 3.0}, {2, 0.5}, {1, 1}, {2, 3}, {0.5, 0.5}}) {
           t.vary(left).vary(right, 1);
           table.add(right / left, gate_speed_ratio(t));
         }
         return table.slope();
       }},
      {{"explosions", "Who gets the energy?"},
       [](Trial& t) {
         const double stored = t.read("scene.spring");
         EXPECT_TRUE(alike(stored, 0.24));
         t.quoted(t.run(0.5).read("right.kinetic"), 2);
         return 100 * t.quoted(t.read("left.kinetic"), 2) / stored;
       }},
      {{"explosions", "Weigh a cart without scales"},
       [](Trial& t) {
         const double ratio = gate_speed_ratio(t);
         t.quoted(t.read("left_gate.gate_speed"));
         t.quoted(t.read("right_gate.gate_speed"));
         return 1 * ratio;
       }},
      {{"explosions", "Catch a ball in a block"},
       [](Trial& t) {
         const double before = t.quoted(t.run(0.51).read("scene.kinetic"), 2);
         const double after = t.quoted(t.run(0.02).read("scene.kinetic"), 2);
         EXPECT_TRUE(alike(t.read("block.vx"), 1));
         t.quoted(100 * rise_of_block(t.reset()), 2);
         return 100 * after / before;
       }},
      {{"explosions", "How fast is the shot?"},
       [](Trial& t) { return t.quoted(std::sqrt(2 * g * t.quoted(rise_of_block(t), 2))) / 0.05; }},
  };
}

Checks pucks() {
  return {
      {{"pucks", "A glancing blow"},
       [](Trial& t) {
         bool square = true;
         for (const double offset : {2, 6, 10}) {
           t.vary(offset).run(3);
           square &= alike(std::abs(std::arg(velocity_of(t, "striker") / velocity_of(t, "target"))), pi / 2);
         }
         return choice_if(square, "A right angle");
       }},
      {{"pucks", "Forwards and sideways"},
       [](Trial& t) {
         Series table;
         for (const auto& [offset, mass] : {std::pair{-10, 0.1}, {-4, 0.6}, {2, 0.3}, {10, 0.5}}) {
           t.vary(offset).vary(mass, 1).run(t.step().display().suggest().to());
           table.add(t.read("striker.py"), t.read("target.py"));
           t.quoted(t.read("striker.px") + t.read("target.px"), 2);
         }
         return table.slope();
       }},
      {{"pucks", "Why a right angle?"},
       [](Trial& t) {
         EXPECT_TRUE(alike(t.run(3).read("striker.speed"), 0.3));
         return t.read("target.speed");
       }},
      {{"pucks", "Follow the centre of mass"},
       [](Trial& t) {
         const double before = t.quoted(t.graph("scene.cx", 1).slope());
         const double across = t.graph("scene.cy", 2).range();
         EXPECT_GT(t.read("scene.thermal"), 0);
         return choice_if(alike(across, 0) && alike(t.graph("scene.cx", 1).slope(), before),
                          "It goes straight on at the same speed");
       }},
      {{"pucks", "A crash at a crossroads"},
       [](Trial& t) {
         t.quoted(std::arg(velocity_of(t.run(2), "striker")) * 180 / pi, 2);
         t.quoted(std::hypot(t.quoted(t.read("scene.px"), 2), t.quoted(t.read("scene.py"), 2)), 2);
         return t.read("target.speed");
       }},
      {{"pucks", "An unknown puck"},
       [](Trial& t) {
         t.run(3);
         const double mass = -0.2 * t.quoted(t.read("striker.vy")) / t.quoted(t.read("target.vy"));
         EXPECT_TRUE(
             alike(mass * t.quoted(t.read("target.vx")), 0.2 * (0.5 - t.quoted(t.read("striker.vx")))));
         return mass;
       }},
  };
}

}  // namespace

Checks recoil_checks() {
  Checks all = explosions();
  all.merge(pucks());
  return all;
}

}  // namespace ropelab
