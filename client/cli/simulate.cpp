#include <cmath>
#include <iostream>

#include "base/refusal.hpp"
#include "client/cli/commands.hpp"
#include "say/common.hpp"
#include "scene/readings_csv.hpp"
#include "scene/scene_file.hpp"
#include "world/world.hpp"

namespace ropelab::cli {
namespace {

World load_world(const std::string& path) {
  const proto::Scene scene = load_scene(path);
  try {
    return World(scene);
  } catch (const Refusal& refusal) {
    throw Refusal(say::at_place(path, refusal.phrase()));
  }
}

std::uint64_t nearest_step(double seconds) { return std::llround(seconds * steps_per_second); }

}  // namespace

void simulate(const std::string& scene_path, const ReadingsOptions& readings) {
  World world = load_world(scene_path);
  ReadingsCsv csv(std::cout, readings.names);
  const double every = std::max(readings.every, 1.0 / steps_per_second);
  const std::uint64_t last = nearest_step(readings.seconds);
  for (double row = 0; std::cout; ++row) {
    const std::uint64_t due = std::min(nearest_step(row * every), last);
    while (world.steps() < due) world.step();
    const double time = static_cast<double>(due) / steps_per_second;
    if (!world.finite()) throw std::runtime_error("a number overflowed by t = " + std::to_string(time));
    csv.write(time, world.capture(), world.readings());
    if (due == last) return;
  }
}

}  // namespace ropelab::cli
