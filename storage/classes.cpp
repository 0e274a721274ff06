#include "storage/classes.hpp"

#include "base/limits.hpp"
#include "say/classes.hpp"
#include "storage/legible.hpp"
#include "storage/parts.hpp"

namespace ropelab {
namespace {

std::string damaged_name(const std::string& remains) {
  return say::name_of_damaged_entry(legible(remains)).sentence.substr(0, limits::name_characters);
}

}  // namespace

void Classes::seal(ClassId id) {
  sqlite_.run(
      "UPDATE classes SET checksum = checksum(id, code, teacher, name, last_student, command) WHERE id = ?",
      id);
}

std::optional<ClassRecord> Classes::read(ClassId id) {
  auto row = sqlite_.query("SELECT * FROM classes WHERE id = ?", id);
  if (!row.next()) return std::nullopt;
  ClassRecord found{id, row.bytes(1), row.integer(2), row.bytes(3), students(id)};
  if (row.sound()) return found;
  if (!can_be_typed(found.code)) found.code = "Z" + std::to_string(id);
  found.teacher = sqlite_.integer("SELECT id FROM teachers ORDER BY id != ?, id", found.teacher);
  found.name = damaged_name(found.name);
  sqlite_.transaction([&] {
    sqlite_.run(R"(UPDATE classes SET code = ?2, teacher = ?3, name = ?4, command = '',
                     last_student = max(0, last_student % 1000000) WHERE id = ?1)",
                id, found.code, found.teacher, found.name);
    seal(id);
  });
  return found;
}

std::vector<StudentRecord> Classes::students(ClassId id) {
  std::vector<StudentRecord> found;
  for (auto row = sqlite_.query("SELECT * FROM students WHERE class = ? ORDER BY student", id); row.next();) {
    const auto student = static_cast<StudentId>(row.integer(1));
    if (row.sound()) {
      found.push_back({student, row.bytes(2), row.bytes(3), row.bytes(4)});
    } else {
      found.push_back({student, damaged_name(row.bytes(2))});
      change_student(id, found.back());
    }
  }
  return found;
}

std::optional<ClassRecord> Classes::with_code(const std::string& code) {
  return read(sqlite_.integer("SELECT id FROM classes WHERE code = ?", code));
}

std::optional<ClassRecord> Classes::made_by(TeacherId teacher, const std::string& command) {
  return read(sqlite_.integer("SELECT id FROM classes WHERE teacher = ? AND command = ? AND command != ''",
                              teacher, command));
}

std::vector<ClassRecord> Classes::of_teacher(TeacherId teacher) {
  std::vector<ClassRecord> found;
  for (auto row = sqlite_.query("SELECT id FROM classes WHERE teacher = ? ORDER BY id", teacher);
       row.next();) {
    if (auto each = read(row.integer(0)); each && each->teacher == teacher) found.push_back(std::move(*each));
  }
  return found;
}

ClassId Classes::add(const ClassRecord& school_class, const std::string& command) {
  ClassId id = 0;
  sqlite_.transaction([&] {
    sqlite_.run("INSERT INTO classes VALUES (NULL, ?, ?, ?, 0, ?, 0)", school_class.code,
                school_class.teacher, school_class.name, command);
    id = sqlite_.integer("SELECT last_insert_rowid()");
    seal(id);
  });
  return id;
}

void Classes::rename(ClassId id, const std::string& name) {
  sqlite_.transaction([&] {
    sqlite_.run("UPDATE classes SET name = ? WHERE id = ?", name, id);
    seal(id);
  });
}

void Classes::erase(ClassId id) {
  sqlite_.run("DELETE FROM classes WHERE id = ?", id);
  wipe_later();
}

bool Classes::has_students_of(ClassId id, const std::string& command) {
  return sqlite_.integer("SELECT 1 FROM students WHERE class = ? AND command = ? AND command != ''", id,
                         command) != 0;
}

bool Classes::ever_had(ClassId id, StudentId student) {
  return student > 0 && student <= sqlite_.integer("SELECT last_student FROM classes WHERE id = ?", id);
}

void Classes::add_student(ClassId id, const StudentRecord& student, const std::string& command) {
  sqlite_.transaction([&] {
    sqlite_.run(R"(UPDATE classes SET last_student = 1 + max(last_student,
                     (SELECT coalesce(max(student), 0) FROM students WHERE class = ?1)) WHERE id = ?1)",
                id);
    seal(id);
    sqlite_.run(R"(INSERT INTO students SELECT id, last_student, ?2, ?3, ?4, ?5,
                     checksum(id, last_student, ?2, ?3, ?4, ?5) FROM classes WHERE id = ?1)",
                id, student.name, student.personal_code, student.token, command);
  });
}

void Classes::change_student(ClassId id, const StudentRecord& student) {
  sqlite_.run(R"(UPDATE students SET name = ?3, personal_code = ?4, token = ?5,
                   checksum = checksum(?1, ?2, ?3, ?4, ?5, command) WHERE class = ?1 AND student = ?2)",
              id, student.id, student.name, student.personal_code, student.token);
}

void Classes::erase_student(ClassId id, StudentId student) {
  sqlite_.run("DELETE FROM students WHERE class = ? AND student = ?", id, student);
  wipe_later();
}

void Classes::tie(LessonId lesson, Tie tie) {
  sqlite_.run("INSERT INTO class_lessons VALUES (?1, ?2, ?3, checksum(?1, ?2, ?3))", lesson, tie.school_class,
              tie.homework);
}

// The wrong class's students would be given these students' seats.
std::optional<Classes::Tie> Classes::tie_of(LessonId lesson) {
  auto row = sqlite_.query("SELECT * FROM class_lessons WHERE lesson = ?", lesson);
  if (!row.next()) return std::nullopt;
  if (row.sound()) return Tie{row.integer(1), row.integer(2) != 0};
  const auto untie = [&] { sqlite_.run("DELETE FROM class_lessons WHERE lesson = ?", lesson); };
  if (sqlite_.integer("SELECT 1 FROM lessons WHERE id = ?", lesson) == 0) {
    untie();
  } else {
    LessonParts(sqlite_, lesson).set_aside(row.remains(), say::lesson_lost_class(), untie);
  }
  return std::nullopt;
}

std::vector<LessonId> Classes::lessons(ClassId id) {
  std::vector<LessonId> found;
  auto row = sqlite_.query(R"(SELECT id FROM class_lessons JOIN lessons ON id = lesson
                              WHERE class = ? AND standing = 'kept' ORDER BY id)",
                           id);
  while (row.next()) found.push_back(row.integer(0));
  std::erase_if(found, [&](LessonId lesson) { return tie_of(lesson).value_or(Tie()).school_class != id; });
  return found;
}

void Classes::wipe_later() {
  sqlite_.wipe_later("classes");
  sqlite_.wipe_later("students");
}

}  // namespace ropelab
