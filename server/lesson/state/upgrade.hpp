#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// Brings what an earlier format stored up to date. The database and lesson files both hold it as it was
// written.
void upgrade(Lesson& lesson);

}  // namespace ropelab
