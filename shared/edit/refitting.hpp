// Keeping pieces on the bench, and their ports and teeth together, through an edit that moves or reshapes
// them.
#pragma once

#include "edit/draft.hpp"
#include "world/world.hpp"

namespace ropelab::edit {

// Has a World check the draft and give each piece a state.
void settle(Draft& bench);

// A body may run on for kilometres, but a piece can be authored only within the bench's edges.
bool on_bench(const Draft& bench, Point at);
void check_place(const Draft& bench, Point at);  // Refuses one that is not.
bool all_on_bench(const Draft& bench, const Ids& ids);
// Raises a piece's mechanism until its centre is out of the floor, if nothing fixes it. Returns whether it
// did.
bool lift_out_of_floor(Draft& bench, const Part& part);
// Moves a piece's mechanism onto the bench, if it has run off and nothing fixes it. Returns how far.
Point fetch_back(Draft& bench, const std::string& id);
void shift_states(Draft& bench, const Ids& ids, Point by);

// Drops those pieces' states, and authors them where they are now, with their own starting speeds.
// Refuses one that is off the bench.
void author_in_place(Draft& bench, const Ids& ids);

// Gives back the starting speeds that carrying takes away. False if those pieces have none.
bool give_start_motion(Draft& bench, Ids ids);

// Those pieces, with all that is hooked to them or rests on them.
Ids cargo_in(const World& world, const Ids& ids);

Point port_position(const World& world, const std::string& name);

// How far port a's piece must move for the two ports to fit.
Point gap(const World& world, const proto::Connection& ports);

// The parts that must move for all that stood on something `before` a change to do so still, as they are
// then. That change may have `reshaped` one piece.
std::vector<Part> reseated(const Draft& before, const Draft& bench, const std::string& reshaped = "");

// Moves the cogwheels and racks that this one drives, each by under a tooth, until their teeth interlock.
void interlock(Draft& bench, const std::string& cogwheel);

}  // namespace ropelab::edit
