// What a teacher does outside any lesson. A lesson is opened in the database alone; its shard loads it when
// somebody comes.
#pragma once

#include "server/lesson/archive/lesson_events.hpp"
#include "server/lesson/work/disk_work.hpp"

namespace ropelab {

inline constexpr std::string_view desk_code = "DESK";

proto::Desk desk_of(Disk& disk, TeacherId teacher);

// Opens a lesson, or works on the teacher's own plans; null for any other command. A `device` that sends the
// same command again opens no second lesson.
DiskWork desk_work(const proto::Command& command, TeacherId teacher, const std::string& device,
                   const std::string& code_start, ClassEvents& class_events);
// The same whenever that device sends that command. Empty without a device.
std::string name_of_command(const proto::Command& command, const std::string& device);
bool changes_desk(const proto::Command& command);  // If so, the Desk is sent again after its Answer.

}  // namespace ropelab
