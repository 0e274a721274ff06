// Everybody's steps on one bench, and which of them each seat would undo or redo next.
#pragma once

#include <list>

#include "edit/editor.hpp"
#include "edit/patch.hpp"

namespace ropelab::edit {

class History {
 public:
  // A whole bench that is not the live one. Steps belong to the bench that they were made on, by its era.
  struct Shelved {
    proto::Snapshot setup;
    proto::Snapshot now;
    unsigned era = 0;
  };

  struct Step {
    Actor by;
    Patch bench;
    Patch setup;
    bool was_setup = false;  // The bench was its own set-up, so the patches are the same.
    bool sets_rules = false;
    std::optional<Shelved> other;  // For a load, in place of patches: what flipping it swaps the bench for.
    bool undone = false;
    bool barred = false;  // From its own seat.
    unsigned era = 0;
  };

  void record(Step step);
  void flip(Step& step);
  void drop(const Step& step);
  void forget_experiment();
  // Another seat's undo could change what has just been locked, or bring back a copy of what is now hidden.
  void bar_all_but(SeatId seat);
  void hand_over(Step& step, SeatId seat);  // An undone step becomes the next that this seat would redo.

  Step* next_to_undo(SeatId seat);
  Step* next_to_redo(SeatId seat);
  Step* last_of_students();
  bool others_have_built_since(const Step& step) const;

 private:
  bool is_open_to(const Step& step, SeatId seat) const;
  Step* last_done(const auto& wanted);

  std::list<Step> steps_;  // Oldest first. A seat's undone steps follow its others.
  unsigned era_ = 0;
  unsigned last_era_ = 0;
};

}  // namespace ropelab::edit
