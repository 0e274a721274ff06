// A bench belongs to a step: it is kept when the step is left, and found again on coming back. Nothing here
// replaces what people have built without keeping it.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

using BenchState = proto::KeptBench::State;

BenchState fresh_bench(const proto::Snapshot& setup, bool play);
BenchState empty_bench();
// A step's scene; or else what the nearest step before it left on that bench, or started from. Without a
// bench, for a group that has done nothing yet.
std::optional<BenchState> start_of_step(const Lesson& lesson, std::optional<BenchId> bench,
                                        std::uint32_t place);

void offer_columns(Lesson& lesson, BenchId bench, const proto::Step& step);
void bring_to_step(Lesson& lesson, BenchId bench, std::uint32_t place);
void bring_back_into_use(Lesson& lesson, BenchId bench, const BenchState& start);  // For the class's step.
// It has been given the set-up that `source` holds, for the step that it is at.
void note_start(Lesson& lesson, BenchId bench, const BenchState& source);
void note_use(Lesson& lesson, BenchId bench, bool built);
void follow_plan(Lesson& lesson,
                 BenchId bench);  // If its step has gone, it is that of the step it is now at.

// Each of these two is one action, which put_benches_back() undoes.
void replace_benches(Lesson& lesson, const std::vector<BenchId>& benches, const BenchState& with, SeatId by);
void start_afresh(Lesson& lesson, const std::vector<BenchId>& benches, SeatId by);
bool can_put_benches_back(const Lesson& lesson);
void put_benches_back(Lesson& lesson);

}  // namespace ropelab
