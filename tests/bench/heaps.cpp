// The first second of a falling heap of 4 cm weights: on a bench, and on Box2D with nothing round it.
#include <benchmark/benchmark.h>
#include <box2d/box2d.h>

#include "mechanics/vec.hpp"
#include "tests/support/rig.hpp"
#include "world/world.hpp"

namespace ropelab {
namespace {

using engine::Vec;

Vec place_of(int weight) {
  const auto [row, column] = std::div(weight, 25);
  return {0.05 * column + 0.021 * (row % 2), 0.025 + 0.05 * row};
}

int degrees_of(int weight) { return weight % 7; }

void heap_on_a_bench(benchmark::State& state) {
  Rig rig(9.81);
  for (int i = 0; i < state.range(0); ++i)
    rig.add("w" + std::to_string(i), place_of(i).x, place_of(i).y, "angle_deg: $ weight { mass: 0.1 }",
            degrees_of(i));
  for ([[maybe_unused]] const auto second : state) {
    World world(rig.scene);
    for (int step = 0; step < steps_per_second; ++step) world.step();
  }
}
BENCHMARK(heap_on_a_bench)->Arg(300)->Arg(1000)->Unit(benchmark::kMillisecond);

// At ten units a metre.
void heap_on_box2d(benchmark::State& state) {
  for ([[maybe_unused]] const auto second : state) {
    b2World world({0, -98.1F});
    const auto add_box = [&](b2BodyType type, Vec at, double degrees, Vec half) {
      b2BodyDef definition;
      definition.type = type;
      definition.position.Set(static_cast<float>(10 * at.x), static_cast<float>(10 * at.y));
      definition.angle = static_cast<float>(degrees * engine::pi / 180);
      b2PolygonShape box;
      box.SetAsBox(static_cast<float>(10 * half.x), static_cast<float>(10 * half.y));
      world.CreateBody(&definition)->CreateFixture(&box, 1)->SetFriction(0.4F);
    };
    add_box(b2_staticBody, {0, -0.5}, 0, {30, 0.5});
    for (int i = 0; i < state.range(0); ++i)
      add_box(b2_dynamicBody, place_of(i), degrees_of(i), {0.02, 0.02});
    for (int step = 0; step < steps_per_second; ++step) world.Step(1.0F / steps_per_second, 8, 3);
  }
}
BENCHMARK(heap_on_box2d)->Arg(300)->Arg(1000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ropelab
