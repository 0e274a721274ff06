#pragma once

#include <memory>
#include <string>
#include <vector>

#include "proto/edits.pb.h"
#include "world/world.hpp"

namespace ropelab {

// Whoever makes a change. The scene's locks bind a student.
struct Actor {
  Actor(SeatId its_seat = 0, bool student = false) : seat(its_seat), is_student(student) {}

  SeatId seat;
  bool is_student;
};

// Builds on one bench: applies edits to its World, keeps the set-up that a reset returns to, and lets each
// seat undo and redo its own changes. A call that throws a Refusal has changed nothing.
//
// Until the bench is played, cut or hooked by hand, the set-up is the bench. After that, typed values and
// removals reach the set-up as they are, and any other edit puts the mechanisms that it touches there as they
// now stand. The bench's ledger goes on through every change, while the set-up's is always zero.
class Editor {
 public:
  // Pieces with no state in the set-up start as authored.
  explicit Editor(const proto::Snapshot& setup);
  Editor(Editor&&) noexcept;
  Editor& operator=(Editor&&) noexcept;
  ~Editor();

  const proto::Snapshot& setup() const;

  // Returns the ids of the pieces that it made.
  std::vector<std::string> apply(World& world, Actor by, proto::Edit edit);

  // These are part of the experiment: they can be undone, and stay out of the set-up.
  int cut(World& world, Actor by, const std::vector<proto::Vec>& stroke);  // Returns the number of cuts.
  // Takes note of a hook or the like that a hand has just made. `before` is a capture with no step since, to
  // which the world goes back if this is refused.
  void note(World& world, Actor by, const proto::Snapshot& before);
  // The same for carrying `piece`, which is building, and is never refused. `before` is a capture from when
  // it was grabbed. A slip of the hand is taken back.
  void note_carry(World& world, Actor by, const std::string& piece, const proto::Snapshot& before,
                  const std::vector<std::string>& along = {});

  // These two replace the world, and so empty every hand. Undoing a load brings back the set-up, the state
  // and everybody's history as they were. Without `now`, the bench starts at its set-up.
  void reset(World& world);
  void load(World& world, Actor by, const proto::Snapshot& setup, const proto::Snapshot* now = nullptr);

  // Other people's later changes stay. If one is in the way, the refusal names it; the step is then
  // dropped, so that earlier ones can still be reached. Each returns whether it replaced the world.
  bool undo(World& world, SeatId seat);
  bool redo(World& world, SeatId seat);
  bool undo_students(World& world, SeatId seat);  // The last change by any student, for `seat` to redo.
  bool can_undo(SeatId seat) const;
  bool can_redo(SeatId seat) const;
  std::optional<SeatId> last_student() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

proto::Snapshot start_of(const proto::Scene& scene);

// A scene that starts where the bench is now. Whatever has run off it starts whole, in a clear place at the
// edge.
proto::Scene scene_of(const World& world);
// Only those pieces, to be pasted: where they are now, at their starting speeds, and with their own rules.
proto::Scene scene_of(const World& world, const std::vector<std::string>& pieces);
proto::Scene pasted_scene(const proto::PastePieces& paste);  // Throws a Refusal if its file is no scene.

// Takes every velocity away.
void still(proto::Snapshot& snapshot);

}  // namespace ropelab
