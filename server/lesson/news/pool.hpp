#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// The numbers in every group's table; the last column is the group. A plan's column is one in all of them,
// and so are those that groups gave the same label and unit. Columns and rows keep their ids from call to
// call.
proto::DataTable pool_of(const Lesson& lesson, bool for_teacher);

}  // namespace ropelab
