#pragma once

#include "equipment/edges.hpp"
#include "equipment/equipment.hpp"
#include "proto/snapshot.pb.h"
#include "rope/cord.hpp"

namespace ropelab::engine {

// Where one end of a rope or spring is.
struct Fastening {
  Point tie;  // No body if the end is loose,
  Vec at;     // or if it is wound on a rim and its turns will place it.
  const Wheel* rim = nullptr;
  int block = -1;      // Of the wheel whose axle or hook it is tied to.
  bool alone = false;  // It has no connection.
};

// The rest of the bench, as a rope needs it.
struct Surroundings {
  Scenery& scenery;
  const proto::Scene& scene;
  bool refit = false;  // Pieces are being carried; see Rope.
};

// A rope, spring or chain. Its ports a and b are ends, which take on the place of whatever they are tied to,
// and so it is finished only once the connections are known.
class Flexible : public Equipment {
 public:
  // Where an end lies if no body places it.
  virtual std::optional<Vec> lies_at(std::size_t end, const proto::Piece& piece,
                                     const proto::PieceState* state) const = 0;
  virtual void fasten(const std::array<Fastening, 2>& ends, const Order& order,
                      const proto::PieceState* state, const Surroundings& around) = 0;
  virtual Vec end_position(std::size_t end) const = 0;
  virtual std::size_t end_body(std::size_t end) const { return end; }  // If it has bodies.
  // Rewrites the piece so that it would start as it is now.
  virtual void describe(const proto::Scene& scene, proto::Piece& piece) const = 0;
  // If it can push as well as pull: the row that does so.
  virtual const Row* strut() const { return nullptr; }
  virtual Cord* cord() const { return nullptr; }
};

}  // namespace ropelab::engine
