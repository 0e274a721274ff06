// A lesson's record to its rows, and back.
#pragma once

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

void write_contents(Sqlite& sqlite, const LessonRecord& lesson);  // Without its heading and its recordings.

// A damaged row that the lesson can do without is set aside, and named in `damage`. Any other throws Damage,
// and stays as it is.
LessonRecord load_contents(Sqlite& sqlite, const LessonHeading& heading);
LessonRecord load_contents_without_benches(Sqlite& sqlite, const LessonHeading& heading);

}  // namespace ropelab
