// Scene files and plan files, through the parser into a running world.
#include "lessons/library.hpp"
#include "scene/plan_file.hpp"
#include "scene/scene_file.hpp"
#include "tests/fuzz/worlds.hpp"

namespace ropelab {
namespace {

template <typename Parse>
auto accepted(const std::string& file, Parse parse) -> std::optional<decltype(parse(file))> try {
  return parse(file);
} catch (const Refusal&) {
  return std::nullopt;
}

void run_scene(const proto::Scene& scene) {
  std::optional<World> world;
  try {
    world.emplace(scene);
  } catch (const Refusal&) {
    return;
  }
  run_a_moment(*world);
}

template <typename Document, typename Print>
std::string changed(const Document& document, Mutator& mutator, Print print) try {
  Document copy = document;
  mutator.learn_from(document);
  if (mutator.one_in(3)) mutator.learn_from(seed_scene(mutator.below(100)));
  mutator.mutate(copy);
  return print(copy);
} catch (const Refusal&) {
  return print(document);
}

}  // namespace

void try_input(const std::string& input) {
  if (const auto scene = accepted(input, parse_scene)) {
    require(parse_scene(print_scene(*scene)).DebugString() == scene->DebugString(),
            "a scene prints as it is");
    run_scene(*scene);
  } else if (const auto plan = accepted(input, parse_plan)) {
    require(parse_plan(print_plan(*plan)).DebugString() == plan->DebugString(), "a plan prints as it is");
    for (const proto::Step& step : plan->steps()) run_scene(step.scene());
  }
}

std::string next_input(const std::string& input, Mutator& mutator) {
  if (input.empty()) {
    return mutator.one_in(4) ? print_plan(library()[mutator.below(library().size())].plan)
                             : print_scene(seed_scene(mutator.below(100)));
  }
  if (mutator.one_in(6)) return mutator.mutate(input);
  if (const auto scene = accepted(input, parse_scene)) return changed(*scene, mutator, print_scene);
  if (const auto plan = accepted(input, parse_plan)) return changed(*plan, mutator, print_plan);
  return mutator.one_in(2) ? mutator.mutate(input) : next_input("", mutator);
}

}  // namespace ropelab
