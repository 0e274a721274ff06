#pragma once

#include "server/lesson/room/room.hpp"

namespace ropelab {

// Brings what an earlier format stored up to date. The database and lesson files both hold it as it was
// written.
void upgrade(Room& room);

}  // namespace ropelab
