// Changes of structure that the motion itself brings about. Each leaves the pieces in their order, and adds
// any new ones at the end.
#pragma once

#include <initializer_list>

#include "world/changes.hpp"

namespace ropelab::engine {

struct Event {
  proto::Snapshot snapshot;  // It must make a rig: an event that would pass a limit does not happen.
  Ledger ledger;
  std::vector<Load> blows;  // Impulses that the snapshot's velocities include, on the present rig's bodies.
  std::vector<Offcut> offcuts;
  std::map<std::string, double> work;  // The pieces' shares of the ledger's.
};

using EventFinder = std::optional<Event>(const Rig& rig);

EventFinder stick_pieces;
EventFinder find_breaks;
EventFinder find_shot;  // Before a step, so that a flight starts with the clock.

inline const std::initializer_list<EventFinder*> events_after_step{find_breaks, stick_pieces};

}  // namespace ropelab::engine
