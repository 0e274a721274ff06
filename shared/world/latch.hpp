// One mechanism for hooks, ties, slides, meshes and shafts: find the nearest port, check it, and snap to it.
#pragma once

#include "world/carrying.hpp"

namespace ropelab::engine {

// Of the given ports, the one that is nearest to a port of another piece, if that is within reach.
// `why_not` gets the phrase of its refusal. The pieces `left_out` are in rising order.
std::optional<proto::Latch> find_latch(const Rig& rig, const std::vector<PortOf>& ports, bool carried,
                                       Phrase* why_not = nullptr, const Pieces& left_out = {});

// A mesh, or a hook on a toothed wheel's axle, that the piece can make without moving.
std::optional<proto::Connection> find_fit(const Rig& rig, int piece);

// How far a's piece must move for the two to fit.
Vec gap(const Rig& rig, PortOf a, PortOf b);

struct Hooking {
  proto::Snapshot snapshot;
  bool moved_a_mount = false;
};

// The bench with that connection made, and its pieces snapped into place. Teeth that go `into_gap` go to
// where they meet their other neighbours too.
Hooking hook(const Rig& rig, const proto::Connection& connection, bool into_gap = false);

// The same for a piece that was pulled there, which the solver draws on to its hook past whatever is near.
// Refuses a connection that something keeps from closing, such as a rope that is too short.
proto::Snapshot draw_together(const Rig& rig, const proto::Connection& connection);

bool connected(const Rig& rig, PortOf port);

}  // namespace ropelab::engine
