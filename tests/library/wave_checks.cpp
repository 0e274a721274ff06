// The lesson on resonance and waves, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

// The frequency is the last of the sliders.
Trial& settled_at(Trial& t, double frequency) {
  return t.vary(frequency, t.step().display().vary_size() - 1).run(8);
}

// That of the chain's 21 beads which is so far along it.
double swing_of_bead(Trial& t, double share) {
  Series height;
  for (int frame = 0; frame < 60; ++frame) {
    const proto::Snapshot snapshot = t.run(1.0 / 30).world.capture();
    height.add(frame, snapshot.pieces(1).bodies(1 + static_cast<int>(std::lround(20 * share))).y());
  }
  return height.range();
}

// Tries every tenth of a hertz, and watches the middle of the first loop.
double resonance_of_chain(Trial& t, int loops, double from, double to) {
  std::map<double, double> by_swing;
  for (int tenths = 0; tenths <= std::lround(10 * (to - from)); ++tenths) {
    const double frequency = from + tenths / 10.0;
    by_swing[swing_of_bead(settled_at(t, frequency), 0.5 / loops)] = frequency;
  }
  return by_swing.rbegin()->second;
}

double slope_against_tension(Trial& t) {
  Series table;
  for (const auto& [tension, from] : {std::pair{2.4, 0.8}, {5.4, 1.3}}) {
    t.vary(tension);
    table.add(tension, std::pow(resonance_of_chain(t, 1, from, from + 0.4), 2));
  }
  return table.slope();
}

}  // namespace

Checks wave_checks() {
  return {
      {{"resonance", "Three ways to shake"},
       [](Trial& t) {
         const double middle = t.quoted(50 * t.run(8).graph("load_middle.y", 3).range(), 2);
         return choice_if(middle > 4 * 50 * t.graph("load_slow.y", 3).range() &&
                              middle > 20 * 50 * t.graph("load_fast.y", 3).range(),
                          "The middle one");
       }},
      {{"resonance", "Its own frequency"},
       [](Trial& t) {
         Series velocity = t.graph("load.vy", 3);
         // A dying swing's range has no fixed middle, so only its passes through zero are timed.
         for (double& value : velocity.values) value = std::clamp(value, -0.1, 0.1);
         return 1 / t.quoted(velocity.period(), 2);
       }},
      {{"resonance", "Draw the resonance curve"},
       [](Trial& t) {
         Series table;
         for (const double frequency : {0.4, 1.0, 1.2, 1.25, 1.3, 1.5, 2.5})
           table.add(frequency, 50 * settled_at(t, frequency).graph("load.y", 3).range());
         return table.max();
       }},
      {{"resonance", "Shake a chain"},
       [](Trial& t) {
         EXPECT_NEAR(resonance_of_chain(t, 1, 0.9, 1.1), 1, 0.01);
         EXPECT_NEAR(resonance_of_chain(t, 3, 2.7, 3.1), 2.85, 0.06);
         const double frequency = resonance_of_chain(t, 2, 1.8, 2.2);
         const double at_node = swing_of_bead(settled_at(t, frequency), 0.5);
         EXPECT_LT(at_node, swing_of_bead(t, 0.25) / 4);
         return frequency;
       }},
      {{"resonance", "Tighten it"}, slope_against_tension},
      {{"resonance", "Weigh the chain"},
       [](Trial& t) { return 2.4 / (4 * 2 * std::pow(resonance_of_chain(t, 1, 0.7, 1.3), 2)); }},
  };
}

}  // namespace ropelab
