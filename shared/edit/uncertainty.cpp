#include "edit/uncertainty.hpp"

#include "base/refusal.hpp"
#include "say/uncertainty.hpp"
#include "scene/accuracies.hpp"
#include "scene/named_values.hpp"
#include "scene/rule_names.hpp"
#include "scene/unknowns.hpp"
#include "world/world.hpp"

namespace ropelab::edit {

void check_uncertainty(const proto::Snapshot& bench) {
  check_accuracies(bench.scene());
  check_unknowns(bench.scene());
  for (const proto::Unknown& unknown : bench.scene().unknowns()) {
    // A field that may be 0 has a gap above that, in which the second value would lie first.
    for (const std::uint64_t steps : {std::uint64_t{0}, std::uint64_t{1}, count_values(unknown) - 1}) {
      const double value = value_at(unknown, steps);
      try {
        proto::Snapshot tried = bench;
        NamedValue(bench.scene(), unknown.value()).set(*tried.mutable_scene(), value);
        const World checked(tried);
      } catch (const Refusal& refusal) {
        throw Refusal(say::in_unknown(unknown.value(), say::unknown_out_of_range(value, refusal.phrase())));
      }
    }
  }
}

void set_uncertainty(Draft& bench, const proto::ChangeSettings::Uncertainty& wanted) {
  *bench.settings.mutable_accuracies() = wanted.accuracies();
  *bench.settings.mutable_unknowns() = wanted.unknowns();
  check_uncertainty(bench.snapshot());
  proto::Scene scene = bench.scene();
  hide_unknowns(scene);
  check_rule_count(scene.rules());
  bench.set_rules(scene.rules());
}

}  // namespace ropelab::edit
