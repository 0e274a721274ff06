#pragma once

#include "base/refusal.hpp"
#include "server/lesson/errand.hpp"
#include "server/lesson/room/room.hpp"

namespace ropelab {

// A command on its way through a lesson. Its handler changes the room and fills in the answer or leaves
// an errand; or it throws a Refusal, and has changed nothing.
struct Request {
  BenchId bench_id() const { return room.bench_of(seat); }
  Station& station() const { return room.station(bench_id()); }
  Bench& bench() const { return station().bench; }
  // Since the sender saw it, the bench has been replaced, or has gone to another step. Run 0 names none.
  bool is_for_another_bench() const {
    return command.has_bench() && command.run() != 0 && command.run() < room.progress(bench_id()).first_run();
  }
  Actor actor() const { return {seat.id(), !seat.is_teacher()}; }

  const proto::Command& command;
  Seat& seat;
  Room& room;
  Time now;
  proto::Answer answer;
  std::optional<Errand> errand;
  bool is_work = true;  // It is answered only once it is on the disk. Motion is not.
};

}  // namespace ropelab
