// The edges of the bench: bodies may fly beyond them, but a scene names no place there.
#pragma once

#include "base/limits.hpp"
#include "equipment/vectors.hpp"

namespace ropelab::engine {

inline bool has_floor_edge(const proto::Scene& scene) { return scene.view() == proto::Scene::SIDE; }
inline double lowest_place(const proto::Scene& scene) {
  return has_floor_edge(scene) ? 0 : -limits::bench_height;
}

// The nearest place that a scene may name.
inline proto::Vec on_bench(Vec place, const proto::Scene& scene) {
  return to_proto({std::clamp(place.x, -limits::bench_half_width, limits::bench_half_width),
                   std::clamp(place.y, lowest_place(scene), limits::bench_height)});
}

}  // namespace ropelab::engine
