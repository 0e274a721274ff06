// Finds a teacher's stored lessons. Each call may throw a Refusal.
#pragma once

#include "proto/messages.pb.h"
#include "storage/database.hpp"

namespace ropelab {

LessonId own_lesson(Database& database, TeacherId teacher, const std::string& code);

// The newest in whose title, code or names of saves every word of `search` is found.
void list_lessons(Database& database, TeacherId teacher, const std::string& search,
                  google::protobuf::RepeatedPtrField<proto::LessonSummary>& list);

}  // namespace ropelab
