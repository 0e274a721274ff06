#pragma once

#include <memory>
#include <string>
#include <vector>

#include "proto/edits.pb.h"
#include "world/world.hpp"

namespace ropelab {

// Builds on one bench: applies edits to its World, keeps the set-up that a reset returns to, and lets each
// seat undo and redo its own changes. A call that throws a Refusal has changed nothing.
//
// Until the bench has played, the set-up is the bench. After that, typed values and removals reach the
// set-up as they are, and any other edit puts the mechanisms that it touches there as they now stand.
// The bench's ledger goes on through every change, while the set-up's is always zero.
class Editor {
 public:
  // Pieces with no state in the set-up start as authored.
  explicit Editor(const proto::Snapshot& setup);
  Editor(Editor&&) noexcept;
  Editor& operator=(Editor&&) noexcept;
  ~Editor();

  const proto::Snapshot& setup() const;

  // Returns the ids of the pieces that it made.
  std::vector<std::string> apply(World& world, SeatId seat, proto::Edit edit);

  // Takes note of what a seat has just done to the world itself, such as a cut or a hook by hand, so
  // that it can be undone. `before` is a capture with no step since. On a bench that has played, this
  // is part of the experiment and stays out of the set-up.
  void note(const World& world, SeatId seat, const proto::Snapshot& before);
  // The same for carrying `piece`, which is building. `before` is a capture from when it was grabbed.
  void note_carry(World& world, SeatId seat, const std::string& piece, const proto::Snapshot& before);

  // These two replace the world, and so empty every hand. Loading can be undone, and ends other seats'
  // histories, which are of another scene.
  void reset(World& world);
  void load(World& world, SeatId seat, const proto::Snapshot& setup);

  // Other people's later changes stay. If one is in the way, the refusal names it; the step is then
  // dropped, so that earlier ones can still be reached.
  void undo(World& world, SeatId seat);
  void redo(World& world, SeatId seat);
  bool can_undo(SeatId seat) const;
  bool can_redo(SeatId seat) const;
  void forget_all_but(SeatId seat);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

proto::Snapshot start_of(const proto::Scene& scene);

// A scene that starts where the bench is now. Whatever has run off it starts whole, in a clear place at the
// edge.
proto::Scene scene_of(const World& world);

// Takes every velocity away.
void still(proto::Snapshot& snapshot);

}  // namespace ropelab
