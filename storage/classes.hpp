#pragma once

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

// The classes of a database, their students, and which lessons are theirs.
//
// A damaged class or student stays, under a name that says so. Such a student has no personal code and no
// token, since either may be one that was reset. A lesson whose tie to its class is damaged is of no class.
//
// A `command` names the one that made a class or added students, so that it can be told if it comes again.
class Classes {
 public:
  struct Tie {
    ClassId school_class = 0;
    bool homework = false;
  };

  explicit Classes(Sqlite& sqlite) : sqlite_(sqlite) {}

  std::optional<ClassRecord> read(ClassId id);
  std::optional<ClassRecord> with_code(const std::string& code);
  std::optional<ClassRecord> made_by(TeacherId teacher, const std::string& command);
  std::vector<ClassRecord> of_teacher(TeacherId teacher);  // Oldest first.

  ClassId add(const ClassRecord& school_class, const std::string& command);  // Without its students.
  void rename(ClassId id, const std::string& name);
  void erase(ClassId id);  // With its students. Its lessons are then of no class.

  bool has_students_of(ClassId id, const std::string& command);
  bool ever_had(ClassId id, StudentId student);
  void add_student(ClassId id, const StudentRecord& student, const std::string& command);  // With a new id.
  void change_student(ClassId id, const StudentRecord& student);
  void erase_student(ClassId id, StudentId student);

  void tie(LessonId lesson, Tie tie);
  std::optional<Tie> tie_of(LessonId lesson);
  std::vector<LessonId> lessons(ClassId id);  // Those that are kept, oldest first.

  void wipe_later();

 private:
  std::vector<StudentRecord> students(ClassId id);
  void seal(ClassId id);  // After a change to its row.

  Sqlite& sqlite_;
};

}  // namespace ropelab
