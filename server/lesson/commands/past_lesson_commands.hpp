// The desk's commands on whole lessons. They work on the database alone, so a lesson need not be in memory,
// or even be sound.
#pragma once

#include "server/lesson/archive/lesson_events.hpp"
#include "server/lesson/archive/transfers.hpp"
#include "server/lesson/work/disk_work.hpp"

namespace ropelab {

// Null if the command is not one of these.
DiskWork past_lesson_work(const proto::Command& command, TeacherId teacher, Transfers& transfers,
                          LessonEvents& events);

}  // namespace ropelab
