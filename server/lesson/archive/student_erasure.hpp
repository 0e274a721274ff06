#pragma once

#include "server/lesson/archive/lesson_events.hpp"
#include "storage/database.hpp"

namespace ropelab {

// Takes a student out of one stored lesson: their name, answers, paper and saves, and in homework their
// bench. A live copy is dropped as in a restart, so that it cannot save them again.
void erase_from_lesson(Database& database, LessonId lesson, const StudentRecord& student,
                       LessonEvents& events);

}  // namespace ropelab
