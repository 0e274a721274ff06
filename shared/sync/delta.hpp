// A frame's delta: its snapshot, readings and hands, quantised and predicted from the deltas before. It
// leaves out the scene. client/web/net/delta.ts reads the same format.
//
// Format 2 is format 1 and then the ledger, which is predicted apart. So a reader of format 1 reads it too,
// and never comes to the ledger. A delta that needs none before it says which format follows: in format 2 it
// ends in a zero byte, as no other delta does.
#pragma once

#include <optional>

#include "proto/messages.pb.h"
#include "sync/predictor.hpp"

namespace ropelab {

inline constexpr std::uint32_t delta_format = 2;

class DeltaCoder {
 public:
  void forget() { predictors_.reset(); }  // The next delta written needs none before it.

  // Empty if the format cannot hold the frame, as when a number is huge. The frame keeps its values.
  std::optional<std::string> write(proto::Frame& frame);

  // Fills in the pieces, readings and hands, or throws a Refusal.
  void read(std::string_view delta, const proto::Scene& scene, proto::Frame& frame);

 private:
  struct Predictors {
    Predictor state;
    std::optional<Predictor> ledger;  // None in format 1.
  };

  std::optional<Predictors> predictors_;
};

}  // namespace ropelab
