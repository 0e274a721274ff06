// What people do to a bench's apparatus. A call that throws a Refusal has changed nothing.
#pragma once

#include "proto/class_state.pb.h"
#include "server/lesson/bench/bench.hpp"

namespace ropelab {

std::vector<std::string> edit_bench(Bench& bench, Actor by,
                                    const proto::Edit& edit);                  // Gives the new pieces.
int cut_along(Bench& bench, Actor by, const std::vector<proto::Vec>& stroke);  // Gives the number of cuts.
void act_by_hand(Bench& bench, Actor by, const std::function<void(World&)>& action);  // A hook or the like.
void still_motion(Bench& bench);

void undo(Bench& bench, SeatId seat);
void redo(Bench& bench, SeatId seat);
void undo_students(Bench& bench, SeatId seat);

// These start a new run. It is paused, unless it is a puzzle or students could not play it again.
void reset_bench(Bench& bench);
void load_setup(Bench& bench, Actor by, const proto::Snapshot& setup, const proto::Snapshot* now = nullptr);

proto::KeptBench::State state_to_keep(Bench& bench);
void restore_kept(Bench& bench, const proto::KeptBench::State& state);  // As a new run, with nothing to undo.

}  // namespace ropelab
