#include "scene/accuracies.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/refusal.hpp"
#include "equipment/port_motion.hpp"
#include "say/uncertainty.hpp"
#include "scene/unknowns.hpp"
#include "schema/readings.hpp"

namespace ropelab {
namespace {

constexpr int most_accuracies = 100;
constexpr double finest_accuracy = 1e-9;
constexpr double coarsest_accuracy = 1e6;

// As the page knows them. tests/page/accuracy.test.js holds the two together.
constexpr auto instrument_sources = std::to_array<std::string_view>({".stopwatch", ".ruler", ".protractor"});
constexpr auto interval_aspects = std::to_array<std::string_view>(
    {"slope", "area", "parabola", "mean", "change", "max", "min", "amplitude", "frequency", "period"});
constexpr int aspects_against_any = 3;

bool shows_reading(const proto::Piece& piece, std::string key) {
  // "tension" stands for both ends and every strand.
  const bool is_strand =
      key.starts_with("strand") && key.size() > 6 && key.find_first_not_of("0123456789", 6) == key.npos;
  if (key == "tension" || is_strand) key = "tension_a";
  if (const std::size_t dot = key.rfind('.'); dot != key.npos) {
    return schema::port_readings().contains(key.substr(dot + 1)) &&
           std::ranges::count(engine::port_names(piece), key.substr(0, dot)) > 0;
  }
  if ((key == "x" || key == "y") && schema::is(piece, schema::Trait::MOUNTED)) return true;
  const auto row = schema::piece_readings().find(key);
  return row != schema::piece_readings().end() &&
         std::ranges::any_of(row->second.shown_for(), [&](int trait) {
           return schema::is(piece, static_cast<schema::Trait::Trait>(trait));
         });
}

// "PIECE.KEY", "PIECE.PORT.KEY" or ".KEY", where "*" is any piece.
bool names_reading(const std::string& source, const proto::Scene& scene) {
  const std::size_t dot = source.find('.');
  if (dot == source.npos) return false;
  const std::string id = source.substr(0, dot);
  const std::string key = source.substr(dot + 1);
  if (id.empty()) return schema::bench_readings().contains(key);
  if (key.starts_with("set.")) throw Refusal(say::accuracy_of_typed_value());
  if (id != "*" && std::ranges::count(scene.equipment(), id, &proto::Piece::id) == 0)
    throw Refusal(say::accuracy_of_no_piece(id));
  return std::ranges::any_of(scene.equipment(), [&](const proto::Piece& piece) {
    return (id == "*" || piece.id() == id) && shows_reading(piece, key);
  });
}

// Also an instrument, "READING.ASPECT" or "READING.ASPECT@READING".
void check_measurable(const std::string& source, const proto::Scene& scene) {
  const std::size_t at = source.find('@');
  const std::string up = source.substr(0, at);
  const std::size_t dot = up.rfind('.');
  const auto aspects = at == source.npos ? interval_aspects.size() : aspects_against_any;
  const bool of_interval =
      dot != up.npos &&
      std::count(interval_aspects.begin(), interval_aspects.begin() + aspects, up.substr(dot + 1)) > 0 &&
      names_reading(up.substr(0, dot), scene);
  const bool known = at != source.npos ? of_interval && names_reading(source.substr(at + 1), scene)
                                       : of_interval || std::ranges::count(instrument_sources, source) > 0 ||
                                             names_reading(source, scene);
  if (!known) throw Refusal(say::accuracy_of_no_reading());
}

bool is_idle(const proto::Accuracy& accuracy, const proto::Scene& scene) try {
  check_measurable(accuracy.source(), scene);
  return false;
} catch (const Refusal&) {
  return true;
}

}  // namespace

void check_accuracies(const proto::Scene& scene) {
  if (scene.accuracies_size() > most_accuracies) throw Refusal(say::too_many_accuracies(most_accuracies));
  std::set<std::string> named;
  for (const proto::Accuracy& accuracy : scene.accuracies()) try {
      check_measurable(accuracy.source(), scene);
      if (!named.insert(accuracy.source()).second) throw Refusal(say::accuracy_twice());
      for (const double amount : {accuracy.resolution(), accuracy.scatter()}) {
        if (amount != 0 && !(amount >= finest_accuracy && amount <= coarsest_accuracy))
          throw Refusal(say::accuracy_unsound(finest_accuracy, coarsest_accuracy));
      }
      if (accuracy.resolution() == 0 && accuracy.scatter() == 0) throw Refusal(say::accuracy_empty());
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_accuracy(accuracy.source(), refusal.phrase()));
    }
}

void drop_idle_uncertainty(proto::Scene& scene) {
  if (scene.accuracies().empty() && scene.unknowns().empty()) return;
  const proto::Scene whole = scene;
  scene.clear_accuracies();
  scene.clear_unknowns();
  for (const proto::Accuracy& accuracy : whole.accuracies()) {
    if (!is_idle(accuracy, whole)) *scene.add_accuracies() = accuracy;
  }
  for (const proto::Unknown& unknown : whole.unknowns()) {
    if (value_of_unknown(whole, unknown.value())) *scene.add_unknowns() = unknown;
  }
}

}  // namespace ropelab
