// Each edit, made on a draft. One that throws a Refusal may leave the draft half done.
#pragma once

#include <map>

#include "edit/draft.hpp"
#include "proto/edits.pb.h"
#include "scene/rule_names.hpp"

namespace ropelab::edit {

// Never gives an id twice, so that a removed piece can always come back under its own; nor one that a rule
// names.
class Names {
 public:
  void take_note_of(const Draft& bench);
  // "weight1", "weight2", ... from "weight" or "weight7".
  std::string next_like(const std::string& id);

 private:
  void take_note_of(const std::string& id);

  std::map<std::string, unsigned> highest_;
};

// Leaves the draft checked, and with a state for every piece.
void apply_edit(Draft& bench, const proto::Edit& edit, Names& names);

// Keeps the rules with their pieces, as follow_pieces() does.
void follow_rules(const proto::Scene& before, Draft& bench, const Originals& originals = {});

// placing.cpp
void place(Draft& bench, const proto::PlacePiece& edit, Names& names);
// The same piece at the nearest place that is clear both on the bench and in its set-up.
proto::Piece given_room(const proto::Piece& piece, const Draft& bench, const Draft& setup);
void move(Draft& bench, const proto::MovePiece& edit);
void move_together(Draft& bench, const proto::MoveTogether& edit);
void connect(Draft& bench, const proto::Connection& ports);

// copying.cpp
void duplicate(Draft& bench, const proto::DuplicatePieces& edit, Names& names);
void paste(Draft& bench, const proto::PastePieces& edit, Names& names);
// Gives an edit that looks for a clear place one which is clear in the set-up too.
void find_room(proto::Edit& edit, const Draft& bench, const Draft& setup);

// changing.cpp
void change(Draft& bench, const proto::ChangePiece& edit);

// pinning.cpp
void pin(Draft& bench, const proto::PinPieces& edit, Names& names);
// Takes away the points that pins gave a piece, and that hold nothing now.
void drop_unused_pins(Draft& bench, const std::string& id);
// The same for both sides of each connection that has gone, and for a pin in the board that it leaves bare.
void clear_up_pins(const Draft& before, Draft& bench);

// drawing.cpp
void draw_rope(Draft& bench, const proto::DrawRope& edit, Names& names);

// ropes.cpp
void set_length(Draft& bench, const proto::SetRopeLength& edit);
void set_turns(Draft& bench, const proto::SetRopeTurns& edit);

}  // namespace ropelab::edit
