#pragma once

#include "world/carrying.hpp"
#include "world/nearness.hpp"

namespace ropelab::engine {

// Pieces that are tried in other places as one, while the rig stays as it is.
class Lump {
 public:
  struct Meeting {
    const Body* own = nullptr;
    const Body* other = nullptr;
    Nearness near;  // From the other.
  };

  Lump(const Rig& rig, Pieces members, const Displacement& start = {});

  const Pieces& members() const { return members_; }
  Figure figure(const Body& own) const;
  Nearness from(const Body& other) const;
  // With each solid piece, or the floor, that is within reach and that it does not pass.
  std::vector<Meeting> meetings(double reach) const;

  Displacement move;

 private:
  const Rig* rig_;
  Pieces members_;  // In rising order.
  std::vector<const Body*> bodies_;
};

}  // namespace ropelab::engine
