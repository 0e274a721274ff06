// How a class's list of students bears on the seats of one of its lessons.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// The one whose personal code or, without any, whose token it gives. Or null.
const StudentRecord* student_named_by(const ClassRecord& school_class, const proto::Hello& hello);
const StudentRecord* listed_student_at(const Lesson& lesson, const Seat& seat);  // Or null.

std::map<StudentId, std::string> names_of_seats(const ClassRecord& school_class);  // Namesakes are numbered.

// Gives every listed student a seat, unless the lesson has ended, and each such seat its student's name and
// personal code. Returns the seats whose code was reset: no earlier token or code opens them any more.
std::vector<SeatId> follow_class_list(Lesson& lesson);

// One who was removed gets it back, unless the lesson is locked; after its end, only to read returned work.
// It may throw a Refusal.
Seat& admit_listed_student(Lesson& lesson, const StudentRecord& student);
// Throws a Refusal unless a Hello that claims no seat may have a new one.
void check_may_join_by_nickname(const Lesson& lesson, const proto::Hello& hello);

}  // namespace ropelab
