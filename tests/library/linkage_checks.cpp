// The lesson on cranks, racks, ratchets and planetary gears, built and measured as a group would.
#include "trial.hpp"

namespace ropelab {

Checks linkage_checks() {
  return {
      {{"machines", "Round and round, to and fro"},
       [](Trial& t) { return choice_if(alike(t.graph("piston.x", 2).range(), 0.2), "0.2 m"); }},
      {{"machines", "Build a pump"},
       [](Trial& t) {
         EXPECT_TRUE(alike(t.carry("link", {0.28, 0.4}).graph("piston.x", 2).range(), 0.16));
         t.quoted(t.read("wheel.middle.speed"));
         return t.graph("piston.vx", 2).max();
       }},
      {{"machines", "A rack and pinion"},
       [](Trial& t) {
         Series table;
         for (const auto& [teeth, rpm] : {std::pair{10, 5.0}, {18, 12}, {30, 20}}) {
           t.vary(teeth, 0).vary(rpm, 1).run(0.2);
           table.add(teeth * rpm / 60, 1000 * t.graph("rack.x", 0.8).slope());
         }
         return table.slope();
       }},
      {{"machines", "A winch that holds"},
       [](Trial& t) {
         const double start = t.read("load.y");
         EXPECT_LT(t.carry("pinion", {0.365, 0.9}).run(0.2).read("load.y"), start - 0.01);
         t.reset().edit(
             "change { piece { id: 'drum' cogwheel { ratchet: CW } } fields: 'cogwheel.ratchet' }");
         EXPECT_TRUE(alike(t.run(1).read("load.y"), start));
         return least(0.5, 2,
                      [&](double torque) { return t.vary(torque).run(2).read("load.y") > start + 0.005; });
       }},
      {{"machines", "A planetary gear"},
       [](Trial& t) {
         t.carry("arm", {0.105, 0.405}).run(2);
         return t.rpm("sun") / t.rpm("arm");
       }},
      {{"machines", "How fast is the motor?"},
       [](Trial& t) {
         const double arm = t.quoted(t.run(1).rpm("arm"), 2);
         t.quoted(60 / arm, 2);
         EXPECT_TRUE(alike(t.rpm("sun"), 6 * arm));
         return 6 * arm;
       }},
  };
}

}  // namespace ropelab
