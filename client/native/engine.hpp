#pragma once

#include "proto/messages.pb.h"
#include "world/world.hpp"

namespace ropelab {

// A client's own engine: it steps the server's world code between frames, and takes each frame as
// the truth. The frame's hands pull here too, or whatever is held would fall until the next frame.
class Engine {
 public:
  void take(const proto::Frame& frame);  // Complete with its snapshot.

  // Null if the last frame hides values, or could not be made into a world; the client is then a pure player.
  World* world() { return world_ ? &*world_ : nullptr; }

 private:
  std::optional<World> world_;
};

}  // namespace ropelab
