// Format 1 of a frame's delta: its snapshot, readings and hands, quantised and predicted from the
// deltas before. It leaves out the scene. client/web/net/delta.ts reads the same format.
#pragma once

#include <optional>

#include "proto/messages.pb.h"
#include "sync/predictor.hpp"

namespace ropelab {

inline constexpr std::uint32_t delta_format = 1;

class DeltaCoder {
 public:
  void forget() { predictor_.reset(); }  // The next delta written needs none before it.

  // Empty if the format cannot hold the frame, as when a number is huge. The frame keeps its values.
  std::optional<std::string> write(proto::Frame& frame);

  // Fills in the pieces, readings and hands, or throws a Refusal.
  void read(std::string_view delta, const proto::Scene& scene, proto::Frame& frame);

 private:
  std::optional<Predictor> predictor_;
};

}  // namespace ropelab
