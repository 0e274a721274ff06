#pragma once

#include <map>
#include <set>

#include "proto/class_state.pb.h"
#include "server/lesson/common/stored.hpp"
#include "storage/records.hpp"

namespace ropelab {

using StepId = std::uint32_t;  // 0 in a lesson that has no plan.

// What each bench has kept for each step.
class KeptBenches {
 public:
  explicit KeptBenches(const std::vector<StepBenchRecord>& records) {
    for (const StepBenchRecord& record : records)
      kept_[{record.bench, record.step}] = stored<proto::KeptBench>(record.kept);
  }

  const proto::KeptBench& at(BenchId bench, StepId step) const {
    const auto found = kept_.find({bench, step});
    return found == kept_.end() ? proto::KeptBench::default_instance() : found->second;
  }

  proto::KeptBench& change(BenchId bench, StepId step) {
    unsaved_.insert({bench, step});
    return kept_[{bench, step}];
  }

  std::vector<StepBenchRecord> take_unsaved() {
    std::vector<StepBenchRecord> records;
    for (const auto& [bench, step] : std::exchange(unsaved_, {}))
      records.push_back({bench, step, at(bench, step).SerializeAsString()});
    return records;
  }

 private:
  std::map<std::pair<BenchId, StepId>, proto::KeptBench> kept_;
  std::set<std::pair<BenchId, StepId>> unsaved_;
};

}  // namespace ropelab
