// The lesson on energy on a track, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

// The track's least push on the ball, from the foot of the loop until the ball is on its way down.
double least_push_in_loop(Trial& t, double height) {
  t.vary(height).until([&] { return t.read("ball.x") > 0.2; });
  double push = INFINITY;
  t.until([&] {
    push = std::min(push, t.read("ball.normal"));
    return t.read("ball.vy") < 0;
  });
  return push;
}

}  // namespace

Checks energy_checks() {
  return {
      {{"energy", "Steep or gentle"},
       [](Trial& t) {
         const double steep = t.quoted(t.run(2).read("steep_gate.gate_speed"));
         EXPECT_LT(t.read("steep_gate.passed_at"), t.read("gentle_gate.passed_at"));
         return choice_if(alike(steep, t.read("gentle_gate.gate_speed")), "They are equally fast");
       }},
      {{"energy", "Height into speed"},
       [](Trial& t) {
         t.quoted(t.run(1).read("gate.gate_speed"));
         Series table;
         for (const auto& [drop, mass] : {std::pair(0.15, 0.5), {0.4, 2}, {0.8, 0.1}}) {
           t.vary(drop).vary(mass, 1);
           table.add(drop, std::pow(t.run(3).read("gate.gate_speed"), 2));
         }
         return table.slope();
       }},
      {{"energy", "Shape the track"},
       [](Trial& t) {
         const double start = t.quoted(t.read("ball.y"), 2);
         const auto comes_back_up = [&](double degrees) {
           proto::Piece track = t.reset().world.scene().equipment(0);
           track.mutable_track()->mutable_path(3)->set_turn_deg(degrees);
           t.edit("change { piece { " + track.ShortDebugString() + " } fields: 'track.path' }");
           t.run(0.8).until([&] { return t.read("ball.vx") < 0; });
           return alike(t.read("ball.y"), start);
         };
         return choice_if(comes_back_up(30) && comes_back_up(70),
                          "As high as it started, whatever the shape");
       }},
      {{"energy", "Loop the loop"},
       [](Trial& t) {
         t.quoted(least_push_in_loop(t, 1), 2);
         return least(0.7, 1.1, [&](double height) { return least_push_in_loop(t, height) > 0; });
       }},
      {{"energy", "Add friction"},
       [](Trial& t) {
         const double height = t.read("block.y");
         const Series total = t.graph("scene.total", 6);
         EXPECT_LT(t.read("block.speed"), 1e-6);
         EXPECT_PRED2(alike, t.quoted(t.read("scene.thermal")),
                      0.5 * g * t.quoted(height - t.read("block.y")));
         return choice_if(alike(total.min(), total.max()), "It stays the same");
       }},
      {{"energy", "The rough table"},
       [](Trial& t) {
         const double height = t.read("block.y");
         const double friction = t.run(0.9).read("block.friction");
         const double lost = t.quoted(0.5 * g * t.quoted(height - t.run(2).read("block.y"), 2));
         // The block's front meets the table before its centre does, which students leave out.
         EXPECT_NEAR(lost / t.quoted(t.read("block.x")), friction, 0.02 * friction);
         return friction;
       }},
  };
}

}  // namespace ropelab
