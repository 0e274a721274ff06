// Finding a seat again, clearing seats out, and screens that only watch.
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using testing::Not;

class ComingBack : public Planned {
 protected:
  // Ana has answered, and has closed her tab.
  void SetUp() override {
    host = &open_plan("steps { question { text: '?' } scene { " + gear_train +
                      " } } steps { question { text: '!' } }");
    ana = &student("Ana");
    must(*ana, "respond { value: 1 }");
    shard->disconnect(ana->session);
  }

  Guest *host{}, *ana{};
};

TEST_F(ComingBack, APersonalCodeOpensItsSeatInALockedLessonUnderAnyCode) {
  EXPECT_EQ(host->roster().seats(1).personal_code(), ana->welcome().personal_code());
  EXPECT_THAT(student("Bo").roster().DebugString(), Not(HasSubstr(ana->welcome().personal_code())));
  EXPECT_THAT(join("nickname: 'Ana' personal_code: 'QQQQQQ'").goodbye().text(), HasSubstr("personal code"));
  must(*host, "lock { on: true }");
  must(*host, "change_code {}");
  crash();
  std::string typed = " " + ana->welcome().personal_code();
  for (char& letter : typed) letter = static_cast<char>(std::tolower(letter));
  EXPECT_EQ(join("personal_code: '" + typed + "'").place().response(), 1);
}

TEST_F(ComingBack, ANicknameTakesNoSeatButTheTeachersTapGivesItBackWithAllItsAnswers) {
  go(*host, 1);
  Guest& again = student("ana");
  EXPECT_NE(again.seat(), ana->seat());
  EXPECT_EQ(again.place().namesake(), ana->welcome().seat());
  must(again, "respond { step: 1 value: 2 }");
  must(again, "ask_for_seat { mine: true }");
  EXPECT_EQ(host->roster().seats(2).asks_for(), ana->welcome().seat());

  must(*host, "give_seat_back { seat: " + again.seat() + " to: " + ana->seat() + " }");
  EXPECT_EQ(again.goodbye().cause(), proto::Goodbye::RESTARTING);
  crash();
  for (Guest* device : {&again, ana}) EXPECT_EQ(rejoin(*device).seat(), ana->seat());
  host = &teacher();
  EXPECT_EQ(host->roster().seats_size(), 2);
  const proto::Responses all = must(*host, "read_responses {}").responses();
  ASSERT_EQ(all.responses_size(), 2);
  for (const auto& each : all.responses()) EXPECT_EQ(each.nickname(), "Ana");
  EXPECT_THAT(refusal(*host, "give_seat_back { seat: " + student("Bo").seat() + " to: " + ana->seat() + " }"),
              HasSubstr("Somebody is in that seat"));
}

TEST_F(ComingBack, AStudentWhoseWelcomeWasLostGetsThatSeatAndNoSecond) {
  const std::string hello = "nickname: 'Bo' ticket: 'made up for one joining'";
  const std::string seat = join(hello).seat();
  EXPECT_EQ(join(hello).seat(), seat);
  must(*host, "lock { on: true }");
  crash();
  Guest& bo = join(hello);
  EXPECT_EQ(bo.seat(), seat);
  EXPECT_EQ(rejoin(bo).seat(), seat);

  host = &teacher();
  EXPECT_EQ(host->roster().seats_size(), 3);
  must(*host, "lock { on: false }");
  EXPECT_NE(join("nickname: 'Bo' ticket: 'made up for another'").seat(), seat);
  EXPECT_THAT(join("nickname: 'Cy' ticket: '1'").goodbye().text(), HasSubstr("at least 16 characters"));
}

TEST_F(ComingBack, AFloodOfSeatsShowsAsOneSourceAndGoesInOneCommand) {
  std::string seats;
  for (int i = 1; i < limits::seats; ++i) {
    Guest& twin = greet(code, "nickname: 'X' device: 'tablet'");
    ask(twin, "respond { value: 7 }");
    seats += " seats: " + twin.seat();
  }
  EXPECT_THAT(student("Bo").goodbye().text(), HasSubstr("full"));
  const auto& listed = host->roster().seats();
  EXPECT_EQ(std::ranges::count(listed, listed.rbegin()->source(), &proto::Seat::source), limits::seats - 1);
  must(*host, "remove_student {" + seats + " }");
  EXPECT_THAT(host->poll().values(), testing::ElementsAre(1));
  EXPECT_FALSE(student("Bo").closed);
}

TEST_F(ComingBack, TheProjectorsTokenCanOnlyProject) {
  const std::string token = host->classroom().projector_token();
  EXPECT_EQ(ana->classroom().projector_token(), "");
  EXPECT_TRUE(join("projector_token: 'x'").closed);
  EXPECT_TRUE(join("teacher_key: '" + token + "'").closed);
  EXPECT_TRUE(greet("desk", "projector_token: '" + token + "'").closed);
  crash();
  Guest& screen = join("role: TEACHER projector_token: '" + token + "'");
  EXPECT_EQ(screen.welcome().role(), proto::PROJECTOR);
  EXPECT_NE(refusal(screen, "play {}"), "");
}

TEST_F(ComingBack, TheLinkForAbsentStudentsLetsNobodyJoin) {
  must(*host, "share_replay { on: true }");
  const std::string url = host->classroom().replay_url();
  EXPECT_THAT(url, Not(HasSubstr(code)));
  const std::string linked = url.substr(url.find("/j/") + 3, code.size());
  EXPECT_THAT(greet(linked, "nickname: 'Eve'").goodbye().text(), HasSubstr("No lesson has that code"));
  crash();
  EXPECT_EQ(greet(linked, "replay_token: '" + url.substr(url.find('=') + 1) + "'").welcome().role(),
            proto::GUEST);
}

TEST_F(ComingBack, TheClassReturnsFromAReplayWhenItsTeacherLeaves) {
  Guest& bo = student("Bo");
  must(*host, "show_replay { on: true }");
  shard->disconnect(teacher().session);
  next_frame();
  EXPECT_TRUE(bo.classroom().replay().on());
  shard->disconnect(host->session);
  next_frame();
  EXPECT_FALSE(bo.classroom().replay().on());
}

TEST_F(ComingBack, ALiveBenchWaitsWhileAllWhoAreAtItWatchAReplay) {
  must(*host, "play {}");
  must(*host, "watch_replay { on: true }");
  const std::uint64_t step = host->frame().step();
  pass(3s);
  EXPECT_EQ(host->frame().step(), step);
  student("Bo");
  pass(1s);
  EXPECT_NEAR(host->frame().step(), step + 240, 16);
}

TEST_F(ComingBack, ABenchThatNobodyTouchesPausesUntilSomebodyDoes) {
  const auto wait = [&](std::chrono::minutes time) {
    now += time;
    next_frame();
  };
  must(*host, "play {}");
  wait(29min);
  must(*host, "set_speed { speed: 0.5 }");
  wait(29min);
  EXPECT_TRUE(host->frame().playing());
  wait(2min);
  EXPECT_FALSE(host->frame().playing());
  EXPECT_THAT(host->notice(), HasSubstr("30 minutes"));
  must(*host, grab("middle", 0.1, 1.04));
  EXPECT_TRUE(host->frame().playing());
}

}  // namespace
}  // namespace ropelab
