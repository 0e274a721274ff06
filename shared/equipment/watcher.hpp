#pragma once

#include <span>

#include "equipment/equipment.hpp"
#include "equipment/stride.hpp"
#include "proto/snapshot.pb.h"

namespace ropelab::engine {

// An instrument that acts on nothing, but sees how every body moves and keeps what it has seen.
class Watcher : public Equipment {
 public:
  // Once all is in place, at that time of the bench. The strides have no length yet.
  virtual void start(const proto::PieceState* state, double seconds, std::span<const Stride> strides,
                     const Check& check) = 0;
  // After the step that began at that time.
  virtual void watch(double seconds, std::span<const Stride> strides) = 0;
  virtual void write(proto::PieceState& state) const = 0;
};

}  // namespace ropelab::engine
