#pragma once

#include <map>

#include "equipment/watcher.hpp"

namespace ropelab::engine {

// Shows each step to a rig's watchers. It costs nothing if there are none.
class Watching {
 public:
  // Once the pieces are finished. The states are by piece, and may be null.
  void start(const std::vector<std::unique_ptr<Equipment>>& pieces,
             const std::vector<const proto::PieceState*>& states, double seconds,
             const std::function<Check(int)>& check_of);
  void begin_step();
  void finish_step(double start_seconds, bool jolted);
  void write(proto::Snapshot& snapshot) const;

 private:
  std::map<int, Watcher*> watchers_;  // By piece.
  std::vector<Stride> strides_;
};

}  // namespace ropelab::engine
