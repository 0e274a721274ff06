// What is deleted is gone from the files, and what is not stays.
#include <fstream>
#include <future>

#include "server/lesson/archive/student_erasure.hpp"
#include "tests/classes/school.hpp"

namespace ropelab {
namespace {

class Erasure : public School {
 protected:
  bool on_the_disk(const std::string& text) const {
    return std::ranges::any_of(std::filesystem::directory_iterator(folder.path()), [&](const auto& entry) {
      if (!entry.path().filename().string().starts_with("ropelab.db")) return false;
      std::ostringstream bytes;
      bytes << std::ifstream(entry.path()).rdbuf();
      return bytes.view().find(text) != std::string::npos;
    });
  }

  // Ada and Bo each answer, save, and fill a table. It is all on the disk.
  Guest& work() {
    Guest& student = in_lesson(ada);
    Guest& classmate = in_lesson(bo);
    Guest& host = teacher();
    if (!host.classroom().has_homework()) must(host, "form_groups { size: 1 }");
    answer(classmate, 2, "Bo-wrote-this");
    answer(student, 2, "Ada-wrote-this");
    must(student, "save_as { name: 'Ada-saved-this' }");
    must(classmate, "save_as { name: 'Better than Ada Quillfeather' }");
    must(host, "mark_paper { seat: " + student.seat() + " comment: 'Ada-was-told-this' }");
    if (host.classroom().has_homework())
      must(student, "change_table { put_column { label: 'Ada-measured-this' } }");
    must(student, "play {}");
    pass(1.1s);
    traces = {"Quillfeather",
              "Ada-wrote-this",
              "Ada-saved-this",
              "Ada-was-told-this",
              "Ada-measured-this",
              student.welcome().student_token(),
              student.welcome().personal_code()};
    return student;
  }

  std::vector<std::string> traces;
};

TEST_F(Erasure, AStudentLeavesNoTraceInLiveOrStoredLessons) {
  set_homework();
  work();
  at_desk("change_student " + of_student(ada, "name: 'Ada Q. Quillfeather'"));
  at_desk("change_student " + of_student(ada, "name: 'Ada Quillfeather'"));
  teach();
  work();
  crash();
  set_homework();
  Guest& student = work();
  Guest& home = at_home(ada);
  Guest& classmate = in_lesson(bo);
  for (const std::string& trace : traces) ASSERT_TRUE(on_the_disk(trace)) << trace;

  EXPECT_EQ(at_desk("delete_student " + of_student(ada)).school_class().students_size(), 2);
  for (const std::string& trace : traces) EXPECT_FALSE(on_the_disk(trace)) << trace;
  EXPECT_EQ(why_sent_away(home), "student_deleted");
  EXPECT_TRUE(student.closed);
  EXPECT_EQ(why_sent_away(rejoin(student)), "personal_code_wrong");
  EXPECT_EQ(classmate.goodbye().cause(), proto::Goodbye::RESTARTING);
  EXPECT_EQ(rejoin(classmate).paper().entries(1).text(), "Bo-wrote-this");

  const proto::SchoolClass left = read_class();
  for (const proto::ClassLesson& lesson : left.lessons()) {
    code = lesson.code();
    Guest& host = teacher();
    EXPECT_EQ(host.notice(), "");
    EXPECT_THAT(students_seen_by(host), ElementsAre("Bo", "Cy"));
    EXPECT_EQ(must(host, "read_responses {}").responses().responses_size(), 2);
    EXPECT_THAT(timeline(host, 2).DebugString(), HasSubstr("Better than"));
    // A group's bench is the class's, and stays.
    EXPECT_EQ(timeline(host, 1).length_ms() == 0, lesson.has_homework());
  }
  pass(1.1s);
  for (const std::string& trace : traces) EXPECT_FALSE(on_the_disk(trace)) << trace;
}

TEST_F(Erasure, ASaveThatWasOnItsWayBringsNothingBackAndIsNotAnswered) {
  set_homework();
  const std::array students{&in_lesson(ada), &in_lesson(bo)};
  // The database's thread has the erasure in hand when the lesson's save comes.
  std::promise<void> save_has_come;
  database_thread->submit(
      [&](Database& database) {
        save_has_come.get_future().wait();
        const ClassRecord record = database.classes().with_code(list.code()).value();
        erase_from_lesson(database, database.classes().lessons(record.id).front(), record.students[ada],
                          services->lesson_events);
      },
      DatabaseThread::Priority::urgent);
  for (Guest* student : students) {
    const std::string question = std::to_string(student->plan().steps(0).more_questions(0).id());
    shard->receive(student->session,
                   from_text<proto::ClientMessage>("command { number: 1 respond { question: " + question +
                                                   " text: 'Too-late' } }")
                       .SerializeAsString());
  }
  thread.run_all();
  save_has_come.set_value();
  pass(1.1s);
  EXPECT_FALSE(on_the_disk("Too-late"));
  for (Guest* student : students) {
    EXPECT_EQ(student->last_answer().number(), 0);
    EXPECT_EQ(student->goodbye().cause(), proto::Goodbye::RESTARTING);
  }
}

TEST_F(Erasure, TheirBenchGoesToTheNextStudentAsNew) {
  set_homework();
  const BenchId bench = work().place().bench();
  at_desk("delete_student " + of_student(ada));
  Guest& next = in_lesson(cy);
  EXPECT_EQ(next.place().bench(), bench);
  EXPECT_THAT(piece_ids(next.frame()), ElementsAre("wheel", "light", "heavy", "cord"));
  EXPECT_EQ(next.read("heavy.y"), in_lesson(bo).read("heavy.y"));
  EXPECT_THAT(next.table().columns(), IsEmpty());
  EXPECT_EQ(next.paper().standing().answered(), 0);
  must(next, "play {}");
  pass(1s);
  must(next, "pause {}");
  pass(1s);
  crash();
  EXPECT_NEAR(timeline(in_lesson(cy), bench).length_ms(), 1000, 300);
  EXPECT_EQ(teacher().notice(), "");
}

TEST_F(Erasure, AClassTakesItsStudentsAndLessonsWithIt) {
  at_desk("keep_class " + of_class("name: 'Marigolds'"));
  set_homework();
  work();
  crash();
  teach();
  Guest& student = work();
  const std::string unrelated = at_desk("open_lesson { ready_scene: 'gears' }").code();

  at_desk("delete_class " + of_class());
  traces.insert(traces.end(), {"Marigolds", "Bo-wrote-this"});
  for (const std::string& trace : traces) EXPECT_FALSE(on_the_disk(trace)) << trace;
  EXPECT_EQ(why_sent_away(student), "this_lesson_deleted");
  EXPECT_TRUE(at_home(bo).closed);
  EXPECT_EQ(rows("lessons") + rows("classes") + rows("students") + rows("class_lessons"), 1);
  EXPECT_EQ(desk().desk().lessons(0).code(), unrelated);
}

}  // namespace
}  // namespace ropelab
