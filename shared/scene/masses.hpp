// What follows from the masses of some bodies and their motion.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "proto/readings.pb.h"
#include "proto/snapshot.pb.h"

namespace ropelab {

class Masses {
 public:
  // It points into the state, which may be null, as the readings may.
  void add(const proto::Piece& piece, const proto::PieceState* state, const proto::PieceReadings* own,
           const proto::Rules& rules);

  // The `moving` and the `all` terms of proto/reading_table.proto. Empty if a mass is hidden.
  std::optional<double> of_piece(std::string_view term) const;
  std::optional<double> of_bench(std::string_view term) const;

 private:
  struct Lump {
    const proto::BodyState* body;
    double mass;
    double inertia;
  };

  double sum(const auto& of_lump) const;
  std::optional<double> about(double x, double y, std::string_view term) const;

  std::vector<Lump> lumps_;
  bool masses_known_ = true;
  bool inertias_known_ = true;
};

}  // namespace ropelab
