// How a class's students get to their home and their seats, and nobody else does.
#include "tests/classes/school.hpp"

namespace ropelab {
namespace {

using Doors = School;

TEST_F(Doors, EachStudentGetsTheirOwnHomeByCodeOrToken) {
  set_homework();
  Guest& first = at_home(bo);
  const proto::Home home = home_seen_by(first);
  EXPECT_EQ(home.name(), "Bo");
  EXPECT_EQ(home.class_name(), "9a");
  ASSERT_EQ(home.lessons_size(), 1);
  EXPECT_EQ(home.lessons(0).code(), code);
  EXPECT_EQ(home.lessons(0).own().questions(), 2);
  EXPECT_NE(home_seen_by(at_home(ada)).student_token(), home.student_token());
  crash();
  EXPECT_EQ(home_seen_by(greet(list.code(), student_token(home.student_token()))).DebugString(),
            home.DebugString());
}

TEST_F(Doors, AtHomeAStudentCanOnlyReadTheirOwn) {
  const std::string other = at_desk("keep_class { name: '9b' }").school_class().code();
  Guest& student = at_home(bo);
  for (const std::string& command :
       {"read_gradebook " + of_class(), "delete_class " + of_class(),
        "change_student " + of_student(ada, "reset_code: true"), std::string("play {}")})
    EXPECT_EQ(ask(student, command).phrase().code(), "home_only_reads");
  EXPECT_FALSE(must(student, "read_class { code: '" + other + "' }").has_school_class());
  EXPECT_EQ(student.counts[proto::ServerMessage::kHome], 2);
  EXPECT_EQ(home_seen_by(student).code(), list.code());
  EXPECT_EQ(why_sent_away(greet(other, personal_code(bo))), "personal_code_wrong");
  EXPECT_EQ(why_sent_away(greet(other, student_token(home_seen_by(student).student_token()))),
            "personal_code_wrong");
}

TEST_F(Doors, SayWhatIsNeeded) {
  const std::string values = "(class: '9a', code: '" + list.code() + "')";
  EXPECT_EQ(spelled(greet(list.code(), "nickname: 'Bo'").goodbye().phrase()),
            "personal_code_needed" + values);
  teach();
  EXPECT_EQ(spelled(student("Bo").goodbye().phrase()), "personal_code_or_nickname" + values);
  set_homework();
  EXPECT_EQ(spelled(join("nickname: 'Bo' unlisted: true").goodbye().phrase()),
            "personal_code_needed" + values);
  for (const char* hello :
       {"personal_code: 'AAAAAA'", "student_token: 'x'", "seat_token: 'x' nickname: 'Bo'"}) {
    EXPECT_EQ(why_sent_away(join(hello)), "personal_code_wrong");
    EXPECT_EQ(why_sent_away(greet(list.code(), hello)), "personal_code_wrong");
  }
}

TEST_F(Doors, AStudentHasOneSeatFromAnyDevice) {
  teach();
  Guest& school = in_lesson(bo);
  const proto::Welcome welcome = school.welcome();
  EXPECT_EQ(welcome.student(), list.students(bo).id());
  EXPECT_EQ(welcome.personal_code(), list.students(bo).personal_code());
  EXPECT_EQ(school.classroom().class_name(), "9a");
  EXPECT_THAT(students_seen_by(school), ElementsAre("Bo"));
  EXPECT_EQ(join(student_token(welcome.student_token())).welcome().seat(), welcome.seat());
  EXPECT_EQ(why_sent_away(school), "seat_open_elsewhere");
  crash();
  EXPECT_EQ(rejoin(school).welcome().seat(), welcome.seat());

  const std::string leftover = " seat_token: '" + in_lesson(ada).welcome().seat_token() + "'";
  EXPECT_EQ(join(student_token(welcome.student_token()) + leftover).welcome().seat(), welcome.seat());
  EXPECT_EQ(teacher().roster().seats(bo).student(), welcome.student());
}

TEST_F(Doors, ALockKeepsOutStrangersAndWhoeverWasRemoved) {
  teach();
  Guest& host = teacher();
  Guest& rowdy = in_lesson(bo);
  must(host, "lock { on: true }");
  must(host, "remove_student { seat: " + rowdy.seat() + " }");
  EXPECT_FALSE(in_lesson(ada).closed);
  EXPECT_EQ(why_sent_away(join("nickname: 'Eve' unlisted: true")), "lesson_locked");
  EXPECT_EQ(why_sent_away(in_lesson(bo)), "lesson_locked");
  must(host, "lock {}");
  EXPECT_EQ(why_sent_away(rejoin(rowdy)), "removed_from_lesson");
  EXPECT_EQ(in_lesson(bo).welcome().seat(), rowdy.welcome().seat());
  EXPECT_THAT(students_seen_by(host), ElementsAre("Ada Quillfeather", "Bo", "Cy"));
}

TEST_F(Doors, OnlyTheTeacherJoinsAnUnlistedSeatToAListedOne) {
  teach();
  Guest& host = teacher();
  Guest& forgetful = join("nickname: 'Bo' unlisted: true");
  answer(forgetful, 2, "Because");
  must(forgetful, "ask_for_seat { mine: true }");
  const std::string own = std::to_string(forgetful.place().namesake());
  const std::string giving = "give_seat_back { seat: " + forgetful.seat() + " to: " + own + " }";
  EXPECT_THAT(refusal(forgetful, giving), HasSubstr("Only the teacher"));
  EXPECT_EQ(forgetful.welcome().student_token(), "");
  EXPECT_EQ(
      ask(host, "give_seat_back { seat: " + in_lesson(ada).seat() + " to: " + own + " }").phrase().code(),
      "listed_student_keeps_seat");
  EXPECT_EQ(ask(host, "rename_student { nickname: 'x' seat: " + own + " }").phrase().code(),
            "rename_on_class_list");

  must(host, giving);
  EXPECT_EQ(rejoin(forgetful).welcome().student(), list.students(bo).id());
  EXPECT_EQ(gradebook().rows(bo).standings(0).answered(), 2);

  at_desk("change_student " + of_student(bo, "reset_code: true"));
  EXPECT_TRUE(rejoin(forgetful).closed);
  EXPECT_TRUE(join("personal_code: '" + forgetful.welcome().personal_code() + "'").closed);
}

TEST_F(Doors, AResetShutsOutEveryOldWayInAtOnce) {
  set_homework();
  Guest& cold = in_lesson(bo);
  answer(cold, 2, "Because");
  const std::string cold_code = code;
  crash();
  teach();
  Guest& live = in_lesson(bo);
  Guest& home = at_home(bo);
  Guest& classmate = in_lesson(ada);
  const std::string old_code = personal_code(bo);
  list = at_desk("change_student " + of_student(bo, "reset_code: true")).school_class();
  EXPECT_EQ(why_sent_away(live), "personal_code_wrong");
  EXPECT_EQ(why_sent_away(home), "personal_code_wrong");
  EXPECT_FALSE(classmate.closed);

  for (const std::string& door : {list.code(), code, cold_code}) {
    for (const std::string& hello : {old_code, student_token(live.welcome().student_token()),
                                     "seat_token: '" + live.welcome().seat_token() + "'",
                                     "seat_token: '" + cold.welcome().seat_token() + "'"})
      EXPECT_EQ(why_sent_away(greet(door, hello)), "personal_code_wrong") << hello;
  }
  code = cold_code;
  EXPECT_EQ(in_lesson(bo).paper().entries(1).text(), "Because");
}

TEST_F(Doors, ChangesToTheListReachEveryShard) {
  Shard elsewhere(
      *services, [this] { return now; }, thread.post(), thread.post());
  const auto greet_elsewhere = [&](const std::string& door, const std::string& hello) -> Guest& {
    Guest& guest = guests.emplace_back();
    elsewhere.receive(
        elsewhere.connect(borrowed(guest), door, "10.0.0.9"),
        from_text<proto::ClientMessage>("hello { protocol: 1 " + hello + " }").SerializeAsString());
    settle();
    return guest;
  };
  Guest& home = greet_elsewhere(list.code(), personal_code(bo));
  teach();
  EXPECT_EQ(home_seen_by(home).lessons_size(), 1);
  Guest& host = greet_elsewhere(code, "teacher_key: 'key'");
  at_desk("keep_class " + of_class("name: '10a' new_students: 'Di'"));
  at_desk("change_student " + of_student(bo, "name: 'Bodhi'"));
  elsewhere.tick();
  settle();
  EXPECT_EQ(home_seen_by(home).name(), "Bodhi");
  EXPECT_EQ(home_seen_by(home).class_name(), "10a");
  EXPECT_EQ(host.classroom().class_name(), "10a");
  EXPECT_THAT(students_seen_by(host), ElementsAre("Ada Quillfeather", "Bodhi", "Cy", "Di"));
  at_desk("delete_class " + of_class());
  EXPECT_EQ(why_sent_away(home), "this_class_deleted");
  EXPECT_EQ(why_sent_away(host), "this_lesson_deleted");
}

TEST_F(Doors, AnEndedLessonIsAtHomeOnlyOnceItsWorkIsReturned) {
  teach();
  Guest& host = teacher();
  const std::string seat = in_lesson(bo).seat();
  must(host, "end_lesson {}");
  EXPECT_THAT(home_seen_by(at_home(bo)).lessons(), IsEmpty());
  must(host, "return_papers { seats: " + seat + " }");
  EXPECT_EQ(home_seen_by(at_home(bo)).lessons_size(), 1);

  list = at_desk("keep_class " + of_class("new_students: 'Di'")).school_class();
  EXPECT_EQ(why_sent_away(in_lesson(3)), "lesson_ended");
  must(host, "end_lesson { resume: true }");
  EXPECT_FALSE(in_lesson(3).closed);
}

class Guessing : public School {
 protected:
  Guest& try_from(const std::string& address, const std::string& door, const std::string& hello) {
    Guest& guest = connect(door, address);
    say(guest, "hello { protocol: 1 " + hello + " }");
    return guest;
  }

  void flood(const std::vector<std::string>& doors, int connections,
             const std::string& address = "10.0.0.1") {
    for (int i = 0; i < connections; ++i)
      guessers.push_back(&try_from(address, doors[i % doors.size()], "personal_code: 'AAAAAA'"));
  }
  double answered() const { return static_cast<double>(std::ranges::count_if(guessers, &Guest::closed)); }

  std::vector<Guest*> guessers;
};

TEST_F(Guessing, ManyConnectionsAddressesAndLessonsShareOneRate) {
  teach();
  const std::string taught = code;
  set_homework();
  for (int i = 0; i < 10; ++i) flood({list.code(), taught, code}, 30, "10.0.1." + std::to_string(i));
  EXPECT_EQ(answered(), CodeTries::at_door_at_once);
  pass(3s);
  EXPECT_NEAR(answered(), CodeTries::at_door_at_once + 3 * CodeTries::at_door_per_second, 1);
}

TEST_F(Guessing, ALessonOfNoClassHasTheSameRate) {
  open(atwood);
  const std::string own = student().welcome().personal_code();
  flood({code}, 200);
  Guest& rightful = try_from("10.0.0.1", code, "personal_code: '" + own + "'");
  pass(3s);
  EXPECT_LE(answered(), CodeTries::at_door_at_once + 3 * CodeTries::at_door_per_second);
  EXPECT_FALSE(rightful.welcome().seat());
  pass(7s);
  EXPECT_TRUE(rightful.welcome().seat());
}

TEST_F(Guessing, LocksNobodyOut) {
  set_homework();
  const proto::Welcome known = in_lesson(ada).welcome();
  flood({list.code()}, 200);
  pass(1.5s);
  EXPECT_EQ(home_seen_by(try_from("10.0.0.1", list.code(), student_token(known.student_token()))).student(),
            known.student());
  EXPECT_EQ(try_from("10.0.0.1", code, "seat_token: '" + known.seat_token() + "'").welcome().seat(),
            known.seat());
  EXPECT_EQ(try_from("10.0.0.1", code, "seat_token: 'made up'").bytes, 0);

  Guest& elsewhere = try_from("10.0.0.2", list.code(), personal_code(bo));
  Guest& beside = try_from("10.0.0.1", list.code(), personal_code(cy));
  pass(0.25s);
  EXPECT_EQ(home_seen_by(elsewhere).name(), "Bo");
  pass(4s);
  EXPECT_THAT(beside.notice(), HasSubstr("wait its turn"));
  // Connections that have gone hold no place.
  for (Guest* guesser : guessers) shard->disconnect(guesser->session);
  pass(0.15s);
  EXPECT_EQ(home_seen_by(beside).name(), "Cy");
}

TEST(Tries, OneAddressIsSlowedOverAllDoorsOnceItHasHadMany) {
  CodeTries tries;
  int through = 0;
  const auto go = std::make_shared<Job>([&] { ++through; });
  const Time start{1h};
  for (int i = 0; i < CodeTries::from_address_at_once + 100; ++i)
    tries.wait(std::to_string(i % 400), "school", go, start);
  EXPECT_EQ(through, CodeTries::from_address_at_once);
  tries.let_through(start + 10s);
  EXPECT_EQ(through, CodeTries::from_address_at_once + 10 * CodeTries::from_address_per_second);
}

}  // namespace
}  // namespace ropelab
