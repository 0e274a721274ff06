// Classes on the desk.
#include "tests/classes/school.hpp"

namespace ropelab {
namespace {

using Lists = School;

TEST_F(Lists, AClassIsOnItsTeachersDeskAloneAndOutlastsARestart) {
  crash();
  EXPECT_EQ(read_class().DebugString(), list.DebugString());
  EXPECT_EQ(list.join_url(), "http://lab.example/j/" + list.code());
  ASSERT_EQ(desk().desk().classes_size(), 1);
  EXPECT_EQ(desk().desk().classes(0).students(), 3);
  EXPECT_THAT(desk("other key").desk().classes(), IsEmpty());
}

TEST_F(Lists, AnotherTeacherCanDoNothingWithIt) {
  set_homework();
  const std::string before = read_class().DebugString();
  Guest& stranger = desk("other key");
  for (const std::string& command :
       {"read_class " + of_class(), "read_gradebook " + of_class(), "delete_class " + of_class(),
        "keep_class " + of_class("name: 'Mine' new_students: 'Spy'"),
        "change_student " + of_student(ada, "reset_code: true"), "delete_student " + of_student(ada),
        "open_lesson { ready_scene: 'gears' class_code: '" + list.code() + "' }"}) {
    const proto::Answer answer = ask(stranger, command);
    EXPECT_EQ(answer.phrase().code(), "no_own_class") << command;
    EXPECT_FALSE(answer.has_school_class() || answer.has_gradebook());
  }
  for (const char* command : {"export_lesson ", "delete_lesson ", "read_timeline "})
    EXPECT_EQ(ask(stranger, command + coded()).phrase().code(), "no_own_lesson");
  EXPECT_EQ(why_sent_away(join("teacher_key: 'other key'")), "another_teachers_lesson");
  EXPECT_EQ(why_sent_away(greet(list.code(), "teacher_key: 'other key'")), "personal_code_needed");
  EXPECT_EQ(read_class().DebugString(), before);
}

TEST_F(Lists, ACommandThatComesAgainAddsNothingTwice) {
  const auto twice = [&](const std::string& command) {
    const proto::Answer first = must(greet("desk", "teacher_key: 'key' device: 'laptop'"), command);
    crash();
    proto::Answer second = must(greet("desk", "teacher_key: 'key' device: 'laptop'"), command);
    EXPECT_EQ(second.DebugString(), first.DebugString());
    return second;
  };
  EXPECT_EQ(twice("keep_class { name: '9b' new_students: ['Di', 'Di'] }").school_class().students_size(), 2);
  EXPECT_EQ(desk().desk().classes_size(), 2);
  EXPECT_EQ(twice("keep_class " + of_class("new_students: 'Bo'")).school_class().students_size(), 4);
  EXPECT_EQ(twice("delete_student " + of_student(cy)).school_class().students_size(), 3);

  const std::string setting =
      "open_lesson { class_code: '" + list.code() + "' plan: '" + plan + "' homework {} }";
  code = must(greet("desk", "teacher_key: 'key' device: 'laptop'"), setting).code();
  in_lesson(ada);
  EXPECT_EQ(twice(setting).code(), code);
}

TEST_F(Lists, NamesakesAreKeptApart) {
  Guest& own = greet("desk", "teacher_key: 'key' device: 'laptop'");
  must(own, "keep_class " + of_class("new_students: 'Bo'"));
  list = must(own, "keep_class " + of_class("new_students: 'Bo'")).school_class();
  teach();
  EXPECT_THAT(students_seen_by(teacher()), ElementsAre("Ada Quillfeather", "Bo", "Cy", "Bo 2", "Bo 3"));
  EXPECT_NE(in_lesson(bo).welcome().seat(), in_lesson(3).welcome().seat());
}

TEST_F(Lists, ABadListIsRefusedWholeAndSaysWhere) {
  const std::string too_long(limits::name_characters + 1, 'x');
  EXPECT_THAT(
      refusal(desk(), "keep_class " + of_class("name: 'New' new_students: ['Di', '" + too_long + "']")),
      testing::AllOf(HasSubstr("Name 2"), HasSubstr("at most 64")));
  EXPECT_THAT(refusal(desk(), "keep_class { name: ' ' }"), HasSubstr("Type a name"));
  std::string many = "name: 'New'";
  for (std::size_t i = 0; i + 2 < limits::class_students; ++i) many += " new_students: 'x'";
  EXPECT_THAT(refusal(desk(), "keep_class " + of_class(many)),
              HasSubstr("at most 60 students, and this would make 61"));
  for (const char* command : {"change_student ", "delete_student "})
    EXPECT_EQ(ask(desk(), command + of_class("student: 9")).phrase().code(), "not_on_class_list");
  EXPECT_EQ(read_class().DebugString(), list.DebugString());
}

TEST_F(Lists, HomeworkNeedsAClassAndAPlan) {
  for (const std::string& lacking :
       {"plan: '" + plan + "'", "ready_scene: 'gears' class_code: '" + list.code() + "'"})
    EXPECT_EQ(ask(desk(), "open_lesson { homework {} " + lacking + " }").phrase().code(),
              "homework_needs_class_and_plan");
}

TEST_F(Lists, HomeworkIsAmongPastLessonsOnlyWhenItIsSearchedFor) {
  teach();
  teach("homework {} title: 'Week one'");
  ASSERT_EQ(desk().desk().lessons_size(), 1);
  EXPECT_EQ(desk().desk().lessons(0).class_code(), list.code());
  const proto::Answer found = at_desk("list_lessons { search: 'week' }");
  ASSERT_EQ(found.lessons_size(), 1);
  EXPECT_TRUE(found.lessons(0).homework());
}

TEST_F(Lists, CountsAndGradebookComeFromWhatIsStored) {
  const auto now_is = system_date();
  services->date = [&] { return now_is; };
  at_desk("open_lesson { ready_scene: 'gears' class_code: '" + list.code() + "' }");
  set_homework("due: " + std::to_string(now_is.time_since_epoch().count() + 100));
  Guest& early = in_lesson(ada);
  answer(early, 2, "Because");
  must(early, "hand_in {}");
  answer(in_lesson(bo), 3, "No idea");
  Guest& host = teacher();
  must(host, "mark_answer { seat: " + early.seat() + " question: " +
                 std::to_string(early.plan().steps(0).more_questions(0).id()) + " points: 2.5 }");
  EXPECT_FALSE(home_seen_by(at_home(ada)).lessons(0).own().has_points());
  must(host, "return_papers { seats: " + early.seat() + " }");
  crash();
  services->date = [&] { return now_is + 200s; };
  at_desk("keep_class " + of_class("new_students: 'Di'"));

  const proto::ClassLesson counted = read_class().lessons(0);
  EXPECT_THAT((std::array{counted.started(), counted.handed_in(), counted.late(), counted.to_mark(),
                          counted.returned()}),
              ElementsAre(2, 1, 3, 1, 1));
  const proto::Gradebook book = gradebook();
  ASSERT_EQ(book.lessons_size(), 1);  // The scene has nothing to mark.
  ASSERT_EQ(book.rows_size(), 4);
  EXPECT_EQ(book.rows(ada).standings(0).points(), 3.5);
  EXPECT_TRUE(book.rows(bo).standings(0).has_points());
  EXPECT_FALSE(book.rows(cy).standings(0).has_points());
  EXPECT_EQ(book.rows(3).standings(0).out_of(), 4);
  EXPECT_EQ(home_seen_by(at_home(ada)).lessons(0).own().points(), 3.5);
  EXPECT_FALSE(home_seen_by(at_home(bo)).lessons(0).own().has_points());
  EXPECT_EQ(services->metrics.lessons, 0);
}

TEST_F(Lists, AnExportHasNamesAndWorkButNoWayIn) {
  set_homework();
  Guest& student = in_lesson(ada);
  answer(student, 2, "Because");
  const std::string name(limits::name_characters, 'n');
  crash();
  at_desk("change_student " + of_student(ada, "name: '" + name + "'"));
  const std::string file = exported();
  FileReader reader;
  reader.add(file);
  const std::string lesson = reader.next().value().SerializeAsString();
  for (const std::string& secret : {student.welcome().student_token(), student.welcome().seat_token(),
                                    student.welcome().personal_code(), list.code()})
    EXPECT_EQ(lesson.find(secret), std::string::npos);

  code = import(desk("other key"), file).code();
  Guest& host = join("teacher_key: 'other key'");
  EXPECT_EQ(host.classroom().class_code(), "");
  EXPECT_THAT(students_seen_by(host), ElementsAre(name, "Bo", "Cy"));
  EXPECT_THAT(must(host, "read_report { seat: " + student.seat() + " }").DebugString(), HasSubstr("Because"));
  EXPECT_EQ(why_sent_away(in_lesson(ada)), "personal_code_wrong");
  EXPECT_EQ(why_sent_away(join("nickname: 'Eve'")), "homework_of_no_class");
  EXPECT_EQ(read_class().lessons_size(), 1);
}

TEST_F(Lists, AClassesLessonsDoNotExpire) {
  set_homework();
  at_desk("open_lesson { ready_scene: 'gears' }");
  database_thread->submit([](Database& database) {
    database.calendar().advance(std::chrono::days(400), system_date() + std::chrono::days(400), 0s);
    EXPECT_EQ(database.past_lessons().discard_unused(7).size(), 1);
  });
  settle();
  EXPECT_EQ(read_class().lessons_size(), 1);
}

TEST_F(Lists, ADamagedStudentIsNamedAndGetsInOnlyAfterAReset) {
  set_homework();
  answer(in_lesson(ada), 2, "Because");
  raw().run("UPDATE students SET token = 'flipped' WHERE student = 1");
  crash();
  EXPECT_THAT(desk().notice(), HasSubstr("lists of students"));
  EXPECT_EQ(read_class().students(ada).name(), "Damaged: Ada Quillfeather");
  for (const std::string& hello : {personal_code(ada), student_token("flipped"), student_token("")}) {
    EXPECT_TRUE(join(hello).closed);
    EXPECT_TRUE(greet(list.code(), hello).closed);
  }
  list = at_desk("change_student " + of_student(ada, "reset_code: true")).school_class();
  EXPECT_EQ(in_lesson(ada).paper().entries(1).text(), "Because");
}

TEST_F(Lists, DamageNeverGivesALessonToAnotherClass) {
  const proto::SchoolClass other = at_desk("keep_class { name: '9b' new_students: 'Eve' }").school_class();
  teach();
  in_lesson(ada);
  raw().run("UPDATE class_lessons SET class = 2");
  raw().run("UPDATE classes SET name = '9x' WHERE id = 1");
  crash();
  EXPECT_TRUE(join("personal_code: '" + other.students(0).personal_code() + "'").closed);
  EXPECT_THAT(teacher().notice(), HasSubstr("no longer belongs to its class"));
  EXPECT_EQ(read_class().name(), "Damaged: 9x");
}

TEST_F(Lists, ADamagedLessonHidesNoOther) {
  set_homework();
  raw().run("UPDATE lesson_plans SET plan = x'00'");
  set_homework();
  const proto::Gradebook book = gradebook();
  ASSERT_EQ(book.lessons_size(), 2);
  EXPECT_EQ(book.lessons(0).title(), "Damaged: Pulleys");
  EXPECT_EQ(ask(desk(), "delete_student " + of_student(ada)).phrase().code(), "student_in_damaged_lesson");
}

}  // namespace
}  // namespace ropelab
