// What a teacher does outside any lesson. A lesson is opened in the database alone; its wing loads
// it when somebody comes.
#pragma once

#include "server/lesson/errand.hpp"
#include "server/lesson/school.hpp"

namespace ropelab {

inline constexpr std::string_view desk_code = "DESK";

proto::Desk desk_of(Disk& disk, TeacherId teacher);

// Throws a Refusal if it is no command of the desk. A `device` that sends the same command again opens no
// second lesson.
Errand::Work desk_work(const proto::Command& command, TeacherId teacher, const std::string& device,
                       School& school);
bool changes_desk(const proto::Command& command);  // If so, the Desk is sent again after its Answer.

}  // namespace ropelab
