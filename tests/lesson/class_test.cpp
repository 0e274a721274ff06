// Groups, control, and the teacher's hold on who is in the lesson.
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using proto::ServerMessage;
using testing::ElementsAre;

class Class : public Classroom {
 protected:
  // Ada and Bo at bench 1, and Cy at bench 2.
  void SetUp() override {
    host = &open(atwood);
    ada = &student("Ada");
    bo = &student("Bo");
    cy = &student("Cy");
    must(*host, "form_groups { size: 2 }");
    must(*host, "move_student { seat: " + cy->seat() + " }");
  }

  std::vector<int> benches() { return {bench(*ada), bench(*bo), bench(*cy)}; }
  static int bench(Guest& guest) { return static_cast<int>(guest.place().bench()); }

  static std::string set_mass(double mass) {
    return "edit { change { piece { id: 'heavy' weight { mass: " + std::to_string(mass) +
           " } } fields: 'weight.mass' } }";
  }
  static double mass(Guest& guest) { return guest.frame().snapshot().scene().equipment(2).weight().mass(); }

  Guest *host{}, *ada{}, *bo{}, *cy{};
};

TEST_F(Class, EachGroupHasItsOwnCopyOfTheBench) {
  EXPECT_THAT(benches(), ElementsAre(1, 1, 2));
  must(*ada, set_mass(6));
  must(*bo, "play {}");
  pass(1s);
  EXPECT_NEAR(ada->read("light.vy"), 0.98 * (6 - 2) / (6 + 2) * ada->frame().step() / 240, 1e-3);
  EXPECT_GE(ada->frame().step(), 240);
  for (Guest* other : {cy, host}) {
    EXPECT_EQ(other->frame().step(), 0);
    EXPECT_EQ(mass(*other), 4);
  }
}

TEST_F(Class, LatecomersFillTheSmallestGroupAndThenStartOneWithWhatWasHandedOut) {
  must(*host, set_mass(5));
  must(*host, "send_scene {}");
  must(*host, "load_scene { ready_scene: 'gears' }");
  must(*cy, set_mass(7));
  EXPECT_EQ(mass(student("Di")), 7);
  student("Ed");
  Guest& last = student("Flo");
  EXPECT_EQ(bench(last), 3);
  EXPECT_EQ(mass(last), 5);
}

TEST_F(Class, SomebodyWhoSleptThroughARegroupingIsPlacedOnWaking) {
  shard->disconnect(ada->session);
  must(*host, "form_groups { size: 1 }");
  EXPECT_EQ(host->classroom().groups_size(), 2);
  EXPECT_EQ(bench(rejoin(*ada)), 3);
}

TEST_F(Class, AMovedStudentLetsGoAndTheirLateCommandsMissTheNewBench) {
  must(*ada, grab("heavy", 0.1, 10));
  must(*host, "move_student { seat: " + ada->seat() + " group: 2 }");
  EXPECT_THAT(benches(), ElementsAre(2, 1, 2));
  EXPECT_EQ(bo->frame().hands_size(), 0);
  EXPECT_THAT(refusal(*ada, "bench: 1 remove { piece: 'heavy' }"), HasSubstr("no longer at that bench"));
  say(*ada, "pointer { at { y: 1 } bench: 1 }");
  next_frame();
  EXPECT_EQ(cy->frame().hands_size(), 0);

  must(*host, "move_student { seat: " + ada->seat() + " }");
  EXPECT_EQ(bench(*ada), 3);
  EXPECT_THAT(refusal(*host, "move_student { seat: " + ada->seat() + " group: 9 }"), HasSubstr("no group 9"));
}

TEST_F(Class, DissolvingTheGroupsKeepsTheirBenches) {
  must(*cy, set_mass(7));
  must(*host, "form_groups {}");
  EXPECT_THAT(benches(), ElementsAre(0, 0, 0));
  EXPECT_TRUE(ada->place().may_touch());
  EXPECT_FALSE(ada->place().may_run());
  must(*host, "visit { bench: 2 }");
  EXPECT_EQ(mass(*host), 7);
}

TEST_F(Class, TooManyBenchesAreRefusedAndLatecomersThenShare) {
  must(*host, "form_groups { size: 1 }");
  for (int i = 3; i < 63; ++i) greet(code, "nickname: 'S'");
  EXPECT_EQ(bench(student("Last")), 1);
  EXPECT_THAT(refusal(*host, "form_groups { size: 1 }"), HasSubstr("at most 64 benches"));
  EXPECT_EQ(host->classroom().groups_size(), 63);
}

TEST_F(Class, ResetAllReturnsEachBenchToItsOwnSetUp) {
  must(*ada, set_mass(6));
  for (Guest* each : {ada, cy}) must(*each, "play {}");
  pass(0.5s);
  must(*host, "reset_all {}");
  for (Guest* each : {ada, cy}) {
    EXPECT_EQ(each->frame().step(), 0);
    EXPECT_FALSE(each->frame().playing());
  }
  EXPECT_EQ(mass(*ada), 6);
}

TEST_F(Class, AFreezeStopsEverythingAndAThawResumesWhatWasPlaying) {
  must(*ada, "play {}");
  must(*bo, grab("heavy", 0.1, 10));
  must(*host, "freeze { on: true }");
  const auto step = ada->frame().step();
  pass(2s);
  crash();
  host = &teacher();
  ada = &rejoin(*ada);
  cy = &rejoin(*cy);
  EXPECT_EQ(ada->frame().step(), step);
  EXPECT_EQ(bo->frame().hands_size(), 0);
  EXPECT_THAT(ada->place().why_not(), HasSubstr("frozen"));

  must(*host, "freeze {}");
  EXPECT_TRUE(ada->frame().playing());
  EXPECT_FALSE(cy->frame().playing());
}

TEST_F(Class, VisitorsWatchAGroupsBenchUntilTheyAreGivenControl) {
  must(*cy, set_mass(7));
  must(*cy, "change_table { put_column { label: 'a' } }");
  must(*host, "gather { bench: 2 }");
  EXPECT_THAT(benches(), ElementsAre(2, 2, 2));
  EXPECT_EQ(mass(*ada), 7);
  EXPECT_EQ(ada->table().columns_size(), 1);
  EXPECT_TRUE(cy->place().may_run());

  point(*ada, 1, 1);
  point(*host, 2, 2);
  next_frame();
  ASSERT_EQ(bo->frame().hands_size(), 1);
  EXPECT_EQ(bo->frame().hands(0).seat(), host->welcome().seat());

  must(*host, "set_control { seats: " + ada->seat() + " }");
  must(*ada, grab("heavy", 0.1, 10));
  EXPECT_THAT(refusal(*bo, grab("light", -0.1, 9)), HasSubstr("You are watching"));
  must(*host, "set_control {}");
  EXPECT_EQ(holding_hands(bo->frame()), 0);

  must(*host, "gather {}");
  EXPECT_THAT(benches(), ElementsAre(1, 1, 2));
  EXPECT_EQ(mass(*ada), 4);
  EXPECT_EQ(ada->table().columns_size(), 0);
}

TEST_F(Class, TheOverviewPicturesOnlyWhatChangesFourTimesASecond) {
  std::map<int, int> pictures;
  double speed = 0;
  host->overheard = [&](const ServerMessage& message) {
    if (!message.has_thumbnail()) return;
    ++pictures[message.thumbnail().bench()];
    if (message.thumbnail().bench() == 2) speed = message.thumbnail().snapshot().pieces(1).bodies(0).vy();
  };
  must(*cy, "play {}");
  must(*cy, "ask_for_help { on: true }");
  must(*host, "watch_overview { on: true }");
  pass(2s);
  EXPECT_EQ(pictures[0], 1);
  EXPECT_EQ(pictures[1], 1);
  EXPECT_NEAR(pictures[2], 8, 1);
  EXPECT_NEAR(speed, 2 * atwood_acceleration, 0.1);
  EXPECT_EQ(ada->counts[ServerMessage::kThumbnail], 0);

  EXPECT_TRUE(host->classroom().groups(1).wants_help());
  must(*host, "ask_for_help { bench: 2 }");
  EXPECT_FALSE(cy->classroom().groups(1).wants_help());
}

TEST_F(Class, RowsPoolByLabelAndReachStudentsOnlyInTheSpotlight) {
  must(*ada, "change_table { put_column { label: 'm' unit: 'kg' } }");
  must(*ada, "change_table { put_row { cells { column: 1 number: 2 } } }");
  must(*cy, "change_table { put_column { label: 'note' } }");
  must(*cy, "change_table { put_column { label: 'm' unit: 'kg' } }");
  must(*cy, "change_table { put_row { cells { column: 1 text: 'by Cy' } cells { column: 2 number: 3 } } }");
  pass(0.3s);
  const proto::DataTable& pool = host->pool();
  ASSERT_EQ(pool.rows_size(), 2);
  for (int i = 0; i < 2; ++i) {
    ASSERT_EQ(pool.rows(i).cells_size(), 2);
    EXPECT_EQ(pool.rows(i).cells(0).column(), pool.columns(0).id());
    EXPECT_EQ(pool.rows(i).cells(0).number(), 2 + i);
    EXPECT_EQ(pool.rows(i).cells(1).number(), 1 + i);
  }
  EXPECT_EQ(bo->counts[ServerMessage::kPool], 0);
  must(*host, "spotlight { on: POOL }");
  pass(0.3s);
  EXPECT_EQ(bo->pool().DebugString(), host->pool().DebugString());
}

TEST_F(Class, AProjectorFollowsTheStageAndLearnsNoName) {
  Guest& projector = connect(code);
  projector.overheard = [](const ServerMessage& message) {
    EXPECT_THAT(message.DebugString(), testing::Not(testing::ContainsRegex("Ada|Bo|Cy")));
  };
  say(projector, "hello { protocol: 1 teacher_key: 'key' role: PROJECTOR }");
  must(*host, "gather { bench: 1 }");
  EXPECT_EQ(bench(projector), 1);
  EXPECT_EQ(projector.classroom().students(), 3);
  EXPECT_EQ(projector.classroom().code(), code);
  EXPECT_EQ(join("nickname: 'Di' role: TEACHER").welcome().role(), proto::STUDENT);
}

TEST_F(Class, ARenamedOrRemovedStudentStaysSo) {
  must(*host, "rename_student { seat: " + ada->seat() + " nickname: 'Bo' }");
  EXPECT_THAT(refusal(*host, "rename_student { seat: " + ada->seat() + " }"), HasSubstr("Type a nickname"));
  EXPECT_THAT(refusal(*host, "remove_student { seat: " + host->seat() + " }"),
              HasSubstr("not in this lesson"));
  must(*host, "remove_student { seat: " + cy->seat() + " }");
  EXPECT_THAT(cy->goodbye().text(), HasSubstr("removed you"));
  pass(1s);
  crash();
  EXPECT_THAT(rejoin(*cy).goodbye().text(), HasSubstr("removed you"));
  const proto::Roster roster =
      join("nickname: 'Rude' seat_token: '" + ada->welcome().seat_token() + "'").roster();
  ASSERT_EQ(roster.seats_size(), 3);
  EXPECT_EQ(roster.seats(1).nickname(), "Bo 2");
}

TEST_F(Class, ALockedLessonAdmitsOnlyItsOwn) {
  must(*host, "lock { on: true }");
  EXPECT_THAT(student("Di").goodbye().text(), HasSubstr("locked"));
  EXPECT_EQ(bench(rejoin(*cy)), 2);
  must(*host, "lock {}");
  EXPECT_FALSE(student("Di").closed);
}

TEST_F(Class, AnOldCodeWorksOnlyForThoseWhoWereIn) {
  const std::string fresh = must(*host, "change_code {}").code();
  EXPECT_NE(fresh, code);
  EXPECT_EQ(fresh.substr(0, 2), code.substr(0, 2));
  EXPECT_EQ(ada->classroom().join_url(), "http://lab.example/j/" + fresh);
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(student("Di").goodbye().text(), HasSubstr("No lesson has that code"));
    EXPECT_EQ(rejoin(*cy).welcome().code(), fresh);
    EXPECT_EQ(teacher().welcome().code(), fresh);
    EXPECT_FALSE(greet(fresh, "nickname: 'Di'").closed);
    EXPECT_EQ(services->metrics.lessons, 1);
    crash();
  }
}

TEST_F(Class, AnEndedLessonKeepsItsRigsForNextWeek) {
  must(*cy, set_mass(7));
  must(*host, "end_lesson {}");
  EXPECT_THAT(cy->goodbye().text(), HasSubstr("ended"));
  pass(1s);
  crash();
  EXPECT_TRUE(greet("desk", "teacher_key: 'key'").desk().lessons(0).ended());
  EXPECT_THAT(rejoin(*cy).goodbye().text(), HasSubstr("ended"));
  EXPECT_THAT(student("Di").goodbye().text(), HasSubstr("ended"));
  must(teacher(), "end_lesson { resume: true }");
  EXPECT_EQ(mass(rejoin(*cy)), 7);
}

TEST_F(Class, ALatecomerJoinsAReplayWhereTheClassIs) {
  must(*host, "show_replay { on: true bench: 2 ms: 500 speed: 0.5 }");
  pass(2s);
  const proto::ShowReplay cue = student("Di").classroom().replay();
  EXPECT_EQ(cue.bench(), 2);
  EXPECT_NEAR(cue.ms(), 1500, 50);
  EXPECT_THAT(refusal(*host, "show_replay { on: true speed: nan }"), HasSubstr("from 0.1 to 8"));
}

TEST_F(Class, AReadOnlyLinkShowsNoCodeAndNoBenchAndCanBeRevoked) {
  EXPECT_THAT(join("replay_token: 'x'").goodbye().text(), HasSubstr("no longer works"));
  must(*host, "share_replay { on: true }");
  EXPECT_EQ(ada->classroom().replay_token(), "");
  const std::string hello = "replay_token: '" + host->classroom().replay_token() + "'";
  Guest& absent = join(hello);
  pass(2s);
  EXPECT_EQ(absent.welcome().role(), proto::GUEST);
  EXPECT_EQ(absent.welcome().code() + absent.classroom().code(), "");
  EXPECT_EQ(absent.frames() + absent.counts[ServerMessage::kRoster], 0);

  must(*host, "share_replay {}");
  EXPECT_THAT(absent.goodbye().text(), HasSubstr("no longer works"));
  EXPECT_THAT(join(hello).goodbye().text(), HasSubstr("no longer works"));
}

}  // namespace
}  // namespace ropelab
