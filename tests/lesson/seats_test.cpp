#include "server/lesson/common/names.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using Seats = Classroom;
using proto::Goodbye;

std::vector<std::string> nicknames(Guest& guest) {
  std::vector<std::string> names;
  for (const proto::Seat& seat : guest.roster().seats()) names.push_back(seat.nickname());
  return names;
}

TEST_F(Seats, TheDeskShowsReadyScenesAndOnlyOwnLessons) {
  open(atwood);
  Guest& own = greet("desk", "teacher_key: 'key'");
  ASSERT_EQ(own.desk().lessons_size(), 1);
  EXPECT_EQ(own.desk().lessons(0).code(), code);
  EXPECT_EQ(own.desk().lessons(0).title(), "Atwood");
  EXPECT_EQ(own.desk().scenes_size(), ready_scenes().size());
  EXPECT_EQ(must(own, "open_lesson { ready_scene: 'playground' }").code().size(), 6);

  Guest& other = greet("desk", "teacher_key: 'other key'");
  EXPECT_EQ(other.desk().lessons_size(), 0);
  EXPECT_THAT(greet(code, "teacher_key: 'other key'").goodbye().text(), HasSubstr("another teacher"));
}

TEST_F(Seats, ALessonIsListedUnderItsScenesLatestTitle) {
  must(open(atwood), "edit { settings { title: 'Class 7B' } }");
  pass(1s);
  EXPECT_EQ(greet("desk", "teacher_key: 'key'").desk().lessons(0).title(), "Class 7B");
}

TEST_F(Seats, AWrongKeyOpensNothing) {
  open(atwood);
  EXPECT_THAT(greet("desk", "").goodbye().text(), HasSubstr("key is wrong"));
  EXPECT_THAT(greet("desk", "teacher_key: 'ke'").goodbye().text(), HasSubstr("key is wrong"));
  EXPECT_THAT(greet(code, "teacher_key: 'kez'").goodbye().text(), HasSubstr("key is wrong"));
}

TEST_F(Seats, ATeachersTokenWithoutTheKeyIsNoTeacher) {
  Guest& host = open(atwood);
  Guest& finder = join("nickname: 'Ada' seat_token: '" + host.welcome().seat_token() + "'");
  EXPECT_EQ(finder.welcome().role(), proto::STUDENT);
  EXPECT_FALSE(host.closed);
}

TEST_F(Seats, AnUnknownTokenAloneTakesNoSeat) {
  open(atwood);
  EXPECT_THAT(greet(code, "seat_token: 'f00d'").goodbye().text(), HasSubstr("not in the lesson"));
  EXPECT_THAT(greet(code, "projector_token: 'f00d'").goodbye().text(), HasSubstr("projector's link"));
}

TEST_F(Seats, ACodeMayBeTypedLoosely) {
  open(atwood);
  std::string loose = code.substr(0, 3) + "- " + code.substr(3);
  std::ranges::transform(loose, loose.begin(), [](unsigned char c) { return std::tolower(c); });
  Guest& ada = greet(loose, "nickname: 'Ada'");
  EXPECT_EQ(ada.welcome().code(), code);
  EXPECT_EQ(ada.welcome().join_url(), "http://lab.example/j/" + code);
}

TEST(Codes, HaveNoLookAlikes) {
  for (int i = 0; i < 1000; ++i) EXPECT_THAT(random_code(), testing::MatchesRegex("[^0OQ1IL2Z5S8BUG]{6}"));
}

TEST_F(Seats, NicknamesStayLiteralAndTwinsAreToldApart) {
  Guest& host = open(atwood);
  for (const char* name : {"<b>x</b>", "A & B", "Zoë", "李雷", "Zoë", " Zoë\\t\\342\\200\\256"})
    student(name);
  EXPECT_THAT(nicknames(host),
              testing::ElementsAre("Teacher", "<b>x</b>", "A & B", "Zoë", "李雷", "Zoë 2", "Zoë 3"));
}

TEST_F(Seats, ANicknameIsLimitedInCharactersNotBytes) {
  Guest& host = open(atwood);
  std::string longest;
  for (int i = 0; i < 32; ++i) longest += "李";
  student(longest);
  student(longest);
  EXPECT_THAT(nicknames(host), testing::ElementsAre("Teacher", longest, longest.substr(6) + " 2"));
  EXPECT_THAT(student(std::string(5000, 'x')).goodbye().text(), HasSubstr("at most 32 characters"));
  EXPECT_THAT(student("  ").goodbye().text(), HasSubstr("Type a nickname"));
  EXPECT_EQ(host.roster().seats_size(), 3);
}

TEST_F(Seats, TheNewestConnectionWinsTheSeat) {
  Guest& host = open(weights_on_the_floor());
  Guest& old_tab = student();
  must(old_tab, grab("w0", 0, 0.02));
  Guest& new_tab = rejoin(old_tab);
  EXPECT_EQ(new_tab.welcome().seat(), old_tab.welcome().seat());
  EXPECT_EQ(new_tab.welcome().last_command(), 1);
  EXPECT_EQ(old_tab.goodbye().cause(), Goodbye::SUPERSEDED);
  EXPECT_TRUE(old_tab.closed);
  EXPECT_EQ(holding_hands(host.frame()), 0);

  shard->disconnect(old_tab.session);
  next_frame();
  ASSERT_EQ(host.roster().seats_size(), 2);
  EXPECT_TRUE(host.roster().seats(1).present());
  shard->disconnect(new_tab.session);
  next_frame();
  EXPECT_FALSE(host.roster().seats(1).present());
}

TEST_F(Seats, AFullLessonNamesItsLimitButAdmitsItsOwn) {
  open(weights_on_the_floor());
  Guest& first = student();
  Guest& passer_by = student();
  must(first, "release {}");
  for (int i = 2; i < limits::seats; ++i) greet(code, "nickname: 'S" + std::to_string(i) + "'");
  shard->disconnect(first.session);
  shard->disconnect(passer_by.session);
  EXPECT_THAT(student().goodbye().text(), HasSubstr("the limit is 200 seats"));
  EXPECT_EQ(teacher().welcome().role(), proto::TEACHER);

  now += 1min;
  EXPECT_EQ(student("Late").welcome().seat(), passer_by.welcome().seat());
  EXPECT_TRUE(student("Later").closed);
  EXPECT_EQ(rejoin(first).welcome().seat(), first.welcome().seat());
}

TEST_F(Seats, GuessingIsSlowedWithoutLockingTheClassOut) {
  open(weights_on_the_floor());
  const Time start = now;
  for (int guess = 0; guess < 1000; ++guess) {
    Guest& guesser = greet("Q" + std::to_string(guess), "nickname: 'x'");
    if (!guesser.closed) now += 1s;
    pass(Ticks(1));
    ASSERT_THAT(guesser.goodbye().text(), HasSubstr("No lesson has that code"));
    ASSERT_EQ(guesser.counts.size(), 1);
  }
  EXPECT_GT(now - start, 10min);

  Guest& neighbour = greet(code, "nickname: 'Ada'");
  Guest& stranger = connect(code, "10.0.0.2");
  say(stranger, "hello { protocol: 1 nickname: 'Bo' }");
  EXPECT_EQ(stranger.welcome().code(), code);
  pass(1s);
  EXPECT_EQ(neighbour.welcome().code(), code);
}

TEST_F(Seats, AClassThatMistypesIsNotSlowed) {
  open(weights_on_the_floor());
  for (int i = 0; i < 120; ++i) {
    for (int slip = 0; i < 15 && slip < 2; ++slip) EXPECT_TRUE(greet("QQQQQQ", "nickname: 'x'").closed);
    EXPECT_EQ(greet(code, "nickname: 'S" + std::to_string(i) + "'").welcome().code(), code);
  }
}

TEST_F(Seats, AConnectionMustBeginWithAKnownHello) {
  open(atwood);
  Guest& hasty = connect(code);
  say(hasty, "command { number: 1 play {} }");
  EXPECT_THAT(hasty.goodbye().text(), HasSubstr("must be a Hello"));

  Guest& future = connect(code);
  say(future, "hello { protocol: 99 nickname: 'Ada' }");
  EXPECT_THAT(future.goodbye().text(), HasSubstr("protocol 1, not 99"));

  Guest& mute = connect(code);
  pass(9s);
  EXPECT_EQ(mute.bytes, 0);
  pass(1.1s);
  EXPECT_TRUE(mute.closed);
}

TEST_F(Seats, CommandsSentAheadOfTheWelcomeWaitForIt) {
  open(atwood);
  crash();
  Guest& eager = connect(code);
  for (const char* text : {"hello { protocol: 1 teacher_key: 'key' }", "command { number: 1 play {} }"}) {
    shard->receive(eager.session, from_text<proto::ClientMessage>(text).SerializeAsString());
  }
  settle();
  next_frame();
  EXPECT_TRUE(eager.frame().playing());
}

}  // namespace
}  // namespace ropelab
