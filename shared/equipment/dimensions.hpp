// What an editor needs to know of a piece without running it.
#pragma once

#include "equipment/teeth.hpp"
#include "proto/snapshot.pb.h"

namespace ropelab::engine {

struct Dimensions {
  Bounds room;            // That it takes, from its main body.
  double rim_radius = 0;  // At which rope can be wound on it, or 0.
  Teeth teeth;
  bool is_writing = false;  // Its name is all that is seen of it, and it is in nothing's way.
};

// Of a piece that a World has accepted, turned to that angle.
Dimensions dimensions_of(proto::Piece piece, double angle = 0);

// The `at` with which a piece that has bodies would start where its state has it.
proto::Vec origin_of(const proto::Piece& piece, const proto::PieceState& state);

// Gives a flexible piece the ends that it lacks, near its `at`.
void lay_ends(proto::Piece& piece);

// Makes a piece a fixed point on the board, and returns the name of its port.
std::string fix_to_board(proto::Piece& piece);

}  // namespace ropelab::engine
