// The lessons on forces in balance and on circular motion, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

// The pull on the knot of the rope that goes to a piece.
Point pull_towards(Trial& t, const std::string& piece, const std::string& rope) {
  return std::polar(t.read(rope + ".tension_a"), std::arg(t.at(piece) - t.at("knot")));
}

double slant_from_vertical(Trial& t) { return std::arg(t.at("slant_hook") - t.at("knot")) - pi / 2; }

// A rope that breaks leaves a second piece.
bool something_breaks(Trial& t) {
  const int pieces = t.world.scene().equipment_size();
  return t.run(0.2).world.scene().equipment_size() > pieces;
}

Checks forces_in_balance() {
  return {
      {{"balance", "The washing line"},
       [](Trial& t) {
         const double tension = t.quoted(t.run(1).read("left.tension_a"));
         return choice_if(tension > 2 * g && alike(tension, t.read("right.tension_a")),
                          "More than the weight");
       }},
      {{"balance", "Close the triangle"},
       [](Trial& t) {
         const auto gap = [&] {
           t.run(1);
           return std::abs(pull_towards(t, "left_hook", "left") + pull_towards(t, "right_hook", "right") +
                           pull_towards(t, "load", "hanger"));
         };
         const double at_first = gap();
         for (const char* rope : {"left", "right", "hanger"}) t.quoted(t.read(text(rope, ".tension_a")));
         t.vary(0.8).vary(0.1, 1);
         return choice_if(at_first < 0.02 && gap() < 0.02, "The three arrows make a closed triangle");
       }},
      {{"balance", "Split a tension"},
       [](Trial& t) {
         t.quoted(t.run(1).read("slant.tension_a"));
         t.quoted(t.read("level.tension_a"));
         Series table;
         for (const double aside : {0.1, 0.4, 0.8, 1.2}) {
           t.vary(aside).run(t.step().display().suggest().to());
           EXPECT_PRED2(alike, t.read("knot.y"), 0.75);
           t.quoted(t.read("slant.tension_a") * std::cos(slant_from_vertical(t)));
           table.add(std::tan(slant_from_vertical(t)), t.read("level.tension_a"));
         }
         return table.slope();
       }},
      {{"balance", "Weigh an unknown load"},
       [](Trial& t) {
         const double tension = t.quoted(t.run(1).read("level.tension_a"));
         t.quoted(slant_from_vertical(t) * 180 / pi, 2);
         return t.quoted(tension / std::tan(slant_from_vertical(t))) / g;
       }},
      {{"balance", "The safe load"},
       [](Trial& t) {
         EXPECT_GT(t.quoted(t.run(1).read("left.tension_a")), t.quoted(t.read("right.tension_a"), 2));
         return least(2, 6, [&](double mass) { return something_breaks(t.vary(mass)); });
       }},
  };
}

Point puck_velocity(const Trial& t) { return {t.read("puck.vx"), t.read("puck.vy")}; }

// Across the string, wherever it is.
Trial& cut_string(Trial& t) { return t.cut(t.at("puck") * Point(0.5, -0.2), t.at("puck") * Point(0.5, 0.2)); }

Checks circular_motion() {
  return {
      {{"circles", "Cut the string"},
       [](Trial& t) {
         const Point place = t.run(1.3).at("puck");
         const Point velocity = puck_velocity(t);
         return choice_if(std::abs(cut_string(t).run(0.5).at("puck") - place - 0.5 * velocity) < 0.002,
                          "Straight on, the way it was moving");
       }},
      {{"circles", "Which way is the force?"},
       [](Trial& t) {
         t.until([&] { return t.read("puck.y") >= 0; });
         t.quoted(t.read("puck.a"));
         const double off_line =
             std::arg(Point(t.read("puck.net_fx"), t.read("puck.net_fy")) / -t.at("puck"));
         EXPECT_GT(t.read("puck.x"), 0);
         EXPECT_PRED2(alike, cut_string(t).run(0.5).read("puck.vy"), 1);
         return choice_if(std::abs(off_line) < 0.01, "Towards the peg");
       }},
      {{"circles", "Speed, radius and tension"},
       [](Trial& t) {
         Series table;
         const auto record = [&] {
           const double tension = t.run(1).read("string.tension_a");
           table.add(std::norm(puck_velocity(t)) / t.read("string.length"), tension);
           return tension;
         };
         for (const double speed : {1, 2}) {
           t.vary(speed);
           t.quoted(record());
         }
         t.vary(4);
         for (const double length : {0.3, 0.5, 0.8}) {
           t.vary(length, 1);
           EXPECT_PRED2(alike, record(), 0.5 * 16 / length);
         }
         return table.slope();
       }},
      {{"circles", "Weigh a puck by whirling it"},
       [](Trial& t) {
         const double speed = t.quoted(t.run(1).read("mystery.speed"), 2);
         return t.quoted(t.read("string.tension_a")) / (speed * speed / t.quoted(t.read("string.length"), 2));
       }},
      {{"circles", "How fast before it breaks?"},
       [](Trial& t) { return least(2, 5, [&](double speed) { return something_breaks(t.vary(speed)); }); }},
      {{"circles", "The roundabout"},
       [](Trial& t) {
         EXPECT_PRED2(alike, t.graph("inner.x", 8).period(), t.graph("outer.x", 8).period());
         return choice_if(alike(t.quoted(t.read("long_string.tension_a")),
                                2 * t.quoted(t.read("short_string.tension_a"), 2)),
                          "Twice as large");
       }},
  };
}

}  // namespace

Checks force_checks() {
  Checks all = forces_in_balance();
  all.merge(circular_motion());
  return all;
}

}  // namespace ropelab
