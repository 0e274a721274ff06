// A teacher at the desk, with a class of three and a plan of two questions.
#pragma once

#include "tests/archive/archive.hpp"

namespace ropelab {

using testing::ElementsAre;
using testing::IsEmpty;

inline std::string why_sent_away(Guest& guest) { return guest.goodbye().phrase().code(); }
inline const proto::Home& home_seen_by(Guest& guest) {
  return guest.latest[proto::ServerMessage::kHome].home();
}

inline std::vector<std::string> students_seen_by(Guest& guest) {
  std::vector<std::string> names;
  for (const proto::Seat& seat : guest.roster().seats()) {
    if (seat.role() == proto::STUDENT) names.push_back(seat.nickname());
  }
  return names;
}

class School : public Archive {
 protected:
  static constexpr int ada = 0, bo = 1, cy = 2;  // Their places on the list.

  School() {
    list = at_desk("keep_class { name: '9a' new_students: ['Ada Quillfeather', 'Bo', 'Cy'] }").school_class();
    plan =
        at_desk(
            "keep_plan { plan { version: 1 title: 'Pulleys' steps { title: 'One' setting: GROUPS scene { " +
            atwood + R"( }
                      question { text: 'How many?' solution { number: 2 tolerance: 0.1 } }
                      more_questions { text: 'Why?' written: true points: 3 } } } })")
            .plan_name();
  }

  proto::Answer at_desk(const std::string& command) { return must(desk(), command); }
  std::string of_class(const std::string& more = "") const {
    return "{ code: '" + list.code() + "' " + more + " }";
  }
  std::string of_student(int place, const std::string& more = "") const {
    return of_class("student: " + std::to_string(list.students(place).id()) + " " + more);
  }
  std::string personal_code(int place) const {
    return "personal_code: '" + list.students(place).personal_code() + "'";
  }
  static std::string student_token(const std::string& token) { return "student_token: '" + token + "'"; }

  // Each of these two makes its lesson the one that join() goes to.
  void teach(const std::string& more = "") {
    code =
        at_desk("open_lesson { class_code: '" + list.code() + "' plan: '" + plan + "' " + more + " }").code();
  }
  void set_homework(const std::string& terms = "") { teach("homework { " + terms + " }"); }

  Guest& at_home(int place) { return greet(list.code(), personal_code(place)); }
  Guest& in_lesson(int place) { return join(personal_code(place)); }

  void answer(Guest& student, int number, const std::string& text) {
    const proto::Step step = student.plan().steps(0);
    must(student, "respond { question: " + std::to_string(step.question().id()) +
                      " value: " + std::to_string(number) + " }");
    must(student,
         "respond { question: " + std::to_string(step.more_questions(0).id()) + " text: '" + text + "' }");
  }

  proto::SchoolClass read_class() { return at_desk("read_class " + of_class()).school_class(); }
  proto::Gradebook gradebook() { return at_desk("read_gradebook " + of_class()).gradebook(); }

  proto::SchoolClass list;
  std::string plan;
};

}  // namespace ropelab
