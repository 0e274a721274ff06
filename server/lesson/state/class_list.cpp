#include "server/lesson/state/class_list.hpp"

#include "base/numbered.hpp"
#include "say/classes.hpp"
#include "say/joining.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

// Also those of the seats that the teacher has joined to this one.
void void_tokens_of(Lesson& lesson, Seat& owner) {
  for (Seat& seat : lesson.seats.all()) {
    if (lesson.seats.final_seat_of(seat).id() != owner.id()) continue;
    seat.record.token = random_secret();
    seat.memory.set_personal_code(random_code());
    seat.unsaved = true;
  }
}

}  // namespace

const StudentRecord* student_named_by(const ClassRecord& school_class, const proto::Hello& hello) {
  const std::string code = typed_code(hello.personal_code());
  const auto is_named = [&](const StudentRecord& student) {
    if (!code.empty()) return same_secret(student.personal_code, code);
    return !hello.unlisted() && !student.token.empty() && same_secret(student.token, hello.student_token());
  };
  const auto found = std::ranges::find_if(school_class.students, is_named);
  return found == school_class.students.end() ? nullptr : &*found;
}

const StudentRecord* listed_student_at(const Lesson& lesson, const Seat& seat) {
  if (!lesson.school_class || seat.memory.student() == 0) return nullptr;
  const auto& students = lesson.school_class->students;
  const auto found = std::ranges::find(students, seat.memory.student(), &StudentRecord::id);
  return found == students.end() ? nullptr : &*found;
}

std::map<StudentId, std::string> names_of_seats(const ClassRecord& school_class) {
  std::map<StudentId, std::string> names;
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(std::views::values(names), name) > 0;
  };
  for (const StudentRecord& student : school_class.students)
    names.emplace(student.id, numbered_if_taken(student.name, limits::name_characters, is_taken));
  return names;
}

std::vector<SeatId> follow_class_list(Lesson& lesson) {
  // Only damage leaves such a seat. The teacher can then join it to the right student's.
  for (Seat& seat : lesson.seats.all()) {
    if (seat.memory.student() == 0 || listed_student_at(lesson, seat)) continue;
    seat.memory.clear_student();
    seat.unsaved = true;
  }
  if (!lesson.school_class) return {};

  std::vector<SeatId> reset;
  const auto names = names_of_seats(*lesson.school_class);
  for (const StudentRecord& student : lesson.school_class->students) {
    const std::string& name = names.at(student.id);
    Seat* seat = lesson.seats.of_student(student.id);
    if (!seat && lesson.heading.ended) continue;
    if (!seat) seat = &lesson.seats.add_listed(student);
    if (std::exchange(seat->record.nickname, name) != name) seat->unsaved = true;
    if (seat->memory.personal_code() == student.personal_code) continue;
    void_tokens_of(lesson, *seat);
    seat->memory.set_personal_code(student.personal_code);
    reset.push_back(seat->id());
  }
  lesson.changed();
  return reset;
}

Seat& admit_listed_student(Lesson& lesson, const StudentRecord& student) {
  if (!lesson.seats.of_student(student.id)) follow_class_list(lesson);  // It may have been resumed since.
  Seat* seat = lesson.seats.of_student(student.id);
  if (!seat) throw Refusal(say::lesson_ended());
  if (seat->record.removed && (!lesson.heading.ended || seat->memory.paper().returned())) {
    if (lesson.state.locked() && !lesson.heading.ended) throw Refusal(say::lesson_locked());
    seat->record.removed = false;
    seat->unsaved = true;
  }
  return *seat;
}

void check_may_join_by_nickname(const Lesson& lesson, const proto::Hello& hello) {
  const bool homework = lesson.state.has_homework();
  if (!lesson.school_class) {
    if (homework && !lesson.is_copy) throw Refusal(say::homework_of_no_class());
    return;
  }
  if (hello.unlisted() && !homework) return;
  if (!hello.unlisted() && (!hello.seat_token().empty() || !hello.student_token().empty()))
    throw Refusal(say::personal_code_wrong());
  const ClassRecord& own = *lesson.school_class;
  throw Refusal(homework ? say::personal_code_needed(own.name, own.code)
                         : say::personal_code_or_nickname(own.name, own.code));
}

}  // namespace ropelab
