// The lesson on impulse, measured as a group would.
#include "trial.hpp"

namespace ropelab {
namespace {

struct Bump {
  double area;
  double peak;
  double seconds;
};

// The first bump of a force after a reset, at the 240 points a second that a quick event has.
Bump bump_of(Trial& t, const std::string& force) {
  const auto size = [&] { return std::abs(t.read(force)); };
  const double begins = t.reset().until([&] { return size() > 1e-3; });
  double peak = 0;
  const double ends = t.until([&] {
    peak = std::max(peak, size());
    return size() < 1e-3;
  });
  return {t.reset().area(force, ends + 0.05), peak, ends - begins};
}

}  // namespace

Checks impulse_checks() {
  return {
      {{"impulse", "Soft and hard"},
       [](Trial& t) {
         const Bump soft = bump_of(t, "upper.net_fx");
         const Bump hard = bump_of(t, "lower.net_fx");
         for (const Bump& bump : {soft, hard}) {
           for (const double figure : {bump.area, bump.peak, bump.seconds}) t.quoted(figure, 2);
         }
         return choice_if(alike(soft.area, hard.area), "The areas are equal");
       }},
      {{"impulse", "Area and momentum"},
       [](Trial& t) {
         t.quoted(bump_of(t, "cart.net_fx").area, 2);
         Series table;
         for (const auto& [mass, stiffness] : {std::pair(0.5, 1000), {1.2, 300}, {2, 100}}) {
           t.vary(mass).vary(stiffness, 1);
           const double before = t.read("cart.px");
           const double area = bump_of(t, "cart.net_fx").area;
           table.add(t.read("cart.px") - before, area);
         }
         return table.slope();
       }},
      {{"impulse", "Protect the egg"},
       [](Trial& t) {
         t.quoted(bump_of(t, "bumper.force").peak, 2);
         return least(100, 2000, [&](double stiffness) {
           const Bump bump = bump_of(t.vary(stiffness), "bumper.force");
           t.quoted(bump.area, 2);
           return bump.peak > 12;
         });
       }},
      {{"impulse", "Bounce or stop"},
       [](Trial& t) {
         const double clay = t.quoted(bump_of(t, "clay.net_fx").area, 1);
         const double rubber = t.quoted(bump_of(t, "rubber.net_fx").area, 1);
         // The clay's force begins with a jump, which a graph's points catch to within 4 %.
         return choice_if(std::abs(rubber / clay - 2) < 0.08, "The rubber, twice as large");
       }},
      {{"impulse", "Weigh a cart with a bump"},
       [](Trial& t) {
         const double before = t.read("mystery.vx");
         const double impulse = t.quoted(bump_of(t, "bumper.force").area);
         return impulse / t.quoted(t.read("mystery.vx") - before, 2);
       }},
  };
}

}  // namespace ropelab
