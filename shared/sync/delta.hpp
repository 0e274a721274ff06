// A frame's delta: its snapshot, readings and hands, quantised and predicted from the deltas before. It
// leaves out the scene. client/web/net/delta.ts reads the same format.
//
// Format 2 is format 1 and then the ledger. Format 3 goes on with the gates' timings, the hefts and the
// instants. Each part is predicted apart, so a reader of an earlier format reads a later one too, and never
// comes to the rest. A delta that needs none before it says which format follows: it ends in a zero byte for
// each format after the first. No other delta ends in one.
#pragma once

#include <optional>

#include "proto/messages.pb.h"
#include "sync/predictor.hpp"

namespace ropelab {

inline constexpr std::uint32_t delta_format = 3;

class DeltaCoder {
 public:
  void forget() { predictors_.reset(); }  // The next delta written needs none before it.

  // Empty if the format cannot hold the frame, as when a number is huge. The frame keeps its values.
  std::optional<std::string> write(proto::Frame& frame);

  // Fills in the pieces, readings, hands and instants, or throws a Refusal.
  void read(std::string_view delta, const proto::Scene& scene, proto::Frame& frame);

 private:
  struct Predictors {
    void walk(BitCoder& bits, const proto::Scene& scene, proto::Frame& frame);

    std::size_t format = delta_format;
    Predictor state;
    Predictor ledger;
    Predictor additions;
    Predictor instants;
  };

  std::optional<Predictors> predictors_;
};

}  // namespace ropelab
