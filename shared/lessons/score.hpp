// What solving a puzzle takes: the cuts made, and how far hands have moved rope.
#pragma once

#include <complex>
#include <cstdint>
#include <map>

#include "proto/readings.pb.h"
#include "proto/scene.pb.h"

namespace ropelab {

// Counts through one run of a bench.
class Scorer {
 public:
  explicit Scorer(const proto::Score& so_far = {}) : rope_(so_far.rope()), cuts_(so_far.cuts()) {}

  // Give it each frame's hands.
  void follow(const google::protobuf::RepeatedPtrField<proto::Hand>& hands, const proto::Scene& scene);
  void let_go(std::uint32_t seat);  // So that a hand's jump to a new hold does not count.
  void add_cuts(std::uint32_t cuts) { cuts_ += cuts; }

  proto::Score score() const;  // To the centimetre.

 private:
  struct Hold {
    std::complex<double> counted_to;
    std::complex<double> at;
  };

  std::map<std::uint32_t, Hold> holds_;  // By seat.
  double rope_;
  std::uint32_t cuts_;
};

bool within_par(const proto::Score& score, const proto::Score& par);

// It meets more of the par's two figures; or as many with fewer cuts; or else uses less rope.
bool is_better(const proto::Score& score, const proto::Score& than, const proto::Score& par);

}  // namespace ropelab
