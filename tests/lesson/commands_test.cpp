#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using Commands = Classroom;
using testing::ElementsAre;

const std::string place_weight = "edit { place { piece { at { x: 5 y: 1 } weight { mass: 1 } } } }";

TEST_F(Commands, ARepeatIsAnsweredAlikeAndNotApplied) {
  open(weights_on_the_floor());
  Guest& ada = student();
  const proto::Answer placed = must(ada, place_weight);
  const proto::Answer refused = ask(ada, "play {}");

  Guest& again = rejoin(ada);
  again.number = 0;
  EXPECT_EQ(must(again, place_weight).DebugString(), placed.DebugString());
  EXPECT_EQ(ask(again, "play {}").DebugString(), refused.DebugString());
  EXPECT_EQ(piece_ids(again.frame()).size(), 6);
}

TEST_F(Commands, ARepeatIsAnsweredAlikeAfterACrashToo) {
  open(weights_on_the_floor());
  Guest& ada = student();
  const proto::Answer refused = ask(ada, "remove { piece: 'ghost' }");
  const proto::Answer placed = ask(ada, place_weight);
  crash();
  Guest& again = rejoin(ada);
  again.number = 0;
  EXPECT_EQ(ask(again, "remove { piece: 'ghost' }").DebugString(), refused.DebugString());
  EXPECT_EQ(must(again, place_weight).DebugString(), placed.DebugString());
  EXPECT_EQ(piece_ids(again.frame()).size(), 6);
}

TEST_F(Commands, OneThatAnotherDevicesNumbersOvertookIsStillApplied) {
  open(weights_on_the_floor());
  Guest& ada = student();
  ada.number = 4096;
  must(ada, place_weight);
  ada.number = 0;
  must(ada, place_weight);
  EXPECT_EQ(piece_ids(ada.frame()).size(), 7);
}

// Wherever the crash comes, what was answered is there, and an id that was seen goes to no other row.
TEST_F(Commands, WorkIsShownAtOnceAndAnsweredOnlyOnceItIsOnTheDisk) {
  std::set<std::pair<bool, bool>> shown_and_answered;
  for (std::size_t jobs = 0; jobs < 12; ++jobs) {
    open(weights_on_the_floor());
    Guest& ada = student();
    const auto row = from_text<proto::ClientMessage>("command { number: 1 change_table { put_row {} } }");
    shard->receive(ada.session, row.SerializeAsString());
    now += 40ms;
    shard->tick();
    thread.run_only(*database_thread, jobs);
    crash();

    const bool shown = ada.table().rows_size() == 1;
    const bool answered = ada.last_answer().number() == 1;
    shown_and_answered.emplace(shown, answered);
    Guest& bo = student("Bo");
    EXPECT_TRUE(!answered || bo.table().rows_size() == 1) << jobs;
    EXPECT_GT(must(bo, "change_table { put_row {} }").table_id(), shown ? ada.table().rows(0).id() : 0)
        << jobs;
  }
  EXPECT_THAT(shown_and_answered, testing::IsSupersetOf({std::pair(true, false), std::pair(true, true)}));
}

TEST_F(Commands, ASeatIsWelcomedOnlyOnceItIsOnTheDisk) {
  open(weights_on_the_floor());
  bool ever = false;
  for (std::size_t jobs = 0; jobs < 12; ++jobs) {
    Guest& ada = connect(code);
    shard->receive(
        ada.session,
        from_text<proto::ClientMessage>("hello { protocol: 1 nickname: 'Ada' }").SerializeAsString());
    thread.run_only(*database_thread, jobs);
    crash();
    if (ada.welcome().seat() == 0) continue;
    ever = true;
    EXPECT_EQ(rejoin(ada).seat(), ada.seat());
  }
  EXPECT_TRUE(ever);
}

TEST_F(Commands, TooManyAreRefusedWithTheLimit) {
  Guest& host = open(atwood);
  for (int i = 0; i < limits::commands_per_second; ++i) ASSERT_EQ(refusal(host, "pause {}"), "");
  EXPECT_THAT(refusal(host, "pause {}"), HasSubstr("120 commands a second"));
  next_frame();
  must(host, "pause {}");
}

TEST_F(Commands, BadOnesNameTheCauseAndChangeNothing) {
  Guest& host = open(atwood);
  const std::string before = state();
  const std::pair<std::string, std::string> cases[] = {
      {"", "does not know that command"},
      {grab("ghost", 0, 0), "ghost"},
      {"grab { piece: 'heavy' at { x: nan } }", "finite"},
      {"cut { stroke { x: inf } stroke { x: 1 } }", "stroke"},
      {"hook { a: 'heavy.handle' b: 'light.bottom' }", "handle"},
      {"remove { piece: 'ghost' }", "ghost"},
      {"edit { place { piece { weight { mass: -1 } } } }", "mass"},
      {"undo {}", "undo"},
      {"set_speed { speed: nan }", "from 0.01 to 1"},
      {"set_speed { speed: 2 }", "from 0.01 to 1"},
      {"single_step { steps: 241 }", "at most 240"},
      {"load_scene {}", "names no scene"},
      {"load_scene { ready_scene: '../x' }", "../x"},
      {R"(load_scene { file: '{"version": 1,\n "gravty": 1}' })", "line 2"},
      {R"(load_scene { file: '{"\xff\xfe\xc3": 1}' })", ""},
      {"load_scene { scene { version: 1 equipment { id: 'a' weight { mass: nan } } } }", "mass"},
      {"load_scene { scene { version: 1 equipment { id: 'a' pulley { radius: 0 } } } }", "radius"},
      {"load_scene { scene { version: 1 equipment { id: 'a' table { length: 1e30 } } } }", "length"},
      {"load_scene { scene { version: 1 equipment { id: 'twin' anchor {} } equipment { id: 'twin' anchor {} "
       "} } }",
       "twin"},
  };
  for (const auto& [command, cause] : cases) {
    EXPECT_THAT(refusal(host, command), testing::AllOf(HasSubstr(cause), testing::Ne(""))) << command;
  }
  EXPECT_EQ(state(), before);
  EXPECT_EQ(host.frame().run(), 0);
  EXPECT_FALSE(host.undoable().undo());
}

TEST_F(Commands, ABadSceneOpensNoLesson) {
  Guest& desk = greet("desk", "teacher_key: 'key'");
  EXPECT_THAT(refusal(desk, "open_lesson { scene { " + atwood +
                                " connections { a: 'light.ear' b: 'heavy.bottom' } } }"),
              HasSubstr("ear"));
  EXPECT_THAT(refusal(desk, "play {}"), HasSubstr("open a lesson first"));
  EXPECT_EQ(greet("desk", "teacher_key: 'key'").desk().lessons_size(), 0);
}

TEST_F(Commands, ABadMessageCostsOnlyANotice) {
  Guest& host = open(atwood);
  shard->receive(host.session, "\xff\xff\xff");
  settle();
  EXPECT_THAT(host.notice(), HasSubstr("could not be read"));
  shard->receive(host.session, "");
  settle();
  EXPECT_THAT(host.notice(), HasSubstr("does not know that message"));
  say(host, "hello { protocol: 1 }");
  EXPECT_THAT(host.notice(), HasSubstr("already said"));
  say(host, "pointer { at { y: nan } }");
  next_frame();
  EXPECT_THAT(host.notice(), HasSubstr("finite"));
  say(host, "command { play {} }");
  EXPECT_THAT(host.last_answer().refusal(), HasSubstr("numbered from 1"));
  must(host, "play {}");
}

TEST_F(Commands, ASingleStepPausesAndMovesOn) {
  Guest& host = open(atwood);
  must(host, "single_step {}");
  EXPECT_EQ(host.frame().step(), 4);
  must(host, "single_step { steps: 236 }");
  pass(1s);
  EXPECT_FALSE(host.frame().playing());
  EXPECT_EQ(host.frame().step(), 240);
  EXPECT_NEAR(host.read("light.vy"), atwood_acceleration, 1e-4);
}

TEST_F(Commands, SlowMotionChangesThePaceButNotThePhysics) {
  Guest& host = open(atwood);
  must(host, "set_speed { speed: 0.125 }");
  ask(host, "play {}");
  pass(4s);
  must(host, "pause {}");
  EXPECT_EQ(host.frame().speed(), 0.125);
  EXPECT_EQ(host.frame().step(), 120);
  EXPECT_NEAR(host.read("light.vy"), atwood_acceleration / 2, 1e-4);
}

TEST_F(Commands, StillingKeepsPlacesAndTime) {
  Guest& host = open(atwood);
  must(host, "single_step { steps: 240 }");
  const double height = host.read("heavy.y");
  must(host, "still {}");
  EXPECT_EQ(host.read("heavy.vy"), 0);
  EXPECT_EQ(host.read("wheel.omega"), 0);
  EXPECT_NEAR(host.read("heavy.y"), height, 1e-6);
  EXPECT_EQ(host.frame().step(), 240);
}

TEST_F(Commands, EditsSurviveAResetAndACrashButTheExperimentDoesNot) {
  Guest& host = open(atwood, true);
  pass(0.5s);
  must(student(), "edit { change { piece { id: 'light' weight { mass: 1 } } fields: 'weight.mass' } }");
  must(host, "cut { stroke { x: -1 y: 12 } stroke { x: 0 y: 12 } }");
  pass(1s);
  crash();

  Guest& back = teacher();
  EXPECT_EQ(piece_ids(back.frame()).size(), 5);
  must(back, "reset {}");
  EXPECT_THAT(piece_ids(back.frame()), ElementsAre("wheel", "light", "heavy", "cord"));
  EXPECT_NEAR(back.read("heavy.y"), 10, 1e-6);
  must(back, "single_step { steps: 240 }");
  EXPECT_NEAR(back.read("light.vy"), 0.98 * (4 - 1) / (4 + 1), 1e-4);
}

TEST_F(Commands, EachSeatUndoesItsOwn) {
  open(weights_on_the_floor());
  Guest& ada = student();
  Guest& bo = student("Bo");
  must(ada, "remove { piece: 'w0' }");
  EXPECT_TRUE(ada.undoable().undo());
  EXPECT_FALSE(bo.undoable().undo());
  must(bo, "remove { piece: 'w1' }");
  must(ada, "undo {}");
  EXPECT_THAT(piece_ids(bo.frame()), testing::UnorderedElementsAre("w0", "w2", "w3", "w4"));
  EXPECT_TRUE(ada.undoable().redo());
  must(ada, "redo {}");
  EXPECT_THAT(piece_ids(bo.frame()), ElementsAre("w2", "w3", "w4"));
}

TEST_F(Commands, AnExportThatWouldNotOpenIsRefusedWithTheCause) {
  Guest& host = open(
      "equipment { id: 'low' anchor {} } "
      "equipment { id: 'big' at { x: 1 y: 0.1 } weight { mass: 1 size: 0.11 } }");
  must(host, "edit { connect { a: 'big.top' b: 'low.eye' } }");
  EXPECT_THAT(refusal(host, "export_scene { as_it_is_now: true }"),
              testing::AllOf(HasSubstr("would not open"), HasSubstr("big.top")));
}

TEST_F(Commands, AnExportLoadsAgainHoweverItWasSaved) {
  Guest& host = open(atwood);
  const std::string start = state();
  must(host, "single_step { steps: 240 }");
  const std::string file = must(host, "export_scene {}").file();
  const proto::Scene moving = parse_scene(must(host, "export_scene { as_it_is_now: true }").file());
  EXPECT_NEAR(moving.equipment(1).velocity().y(), atwood_acceleration, 1e-4);

  std::string utf16 = "\xff\xfe";
  for (const char c : file) utf16 += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, '\0'};
  for (const std::string& saved : {file, "\xef\xbb\xbf" + file, utf16}) {
    must(host, "load_scene { ready_scene: 'empty' }");
    proto::Command import;
    import.mutable_load_scene()->set_file(saved);
    EXPECT_EQ(ask(host, import).refusal(), "");
    EXPECT_EQ(state(), start);
  }
}

TEST_F(Commands, DeletingACogwheelAsAnotherSeatGrabsIt) {
  Guest& host = open(gear_train, true);
  Guest& ada = student();
  Guest& bo = student("Bo");
  for (int round = 0; round < 1000; ++round) {
    const bool grab_first = round % 2 == 1;
    if (grab_first) {
      ASSERT_EQ(refusal(bo, grab("middle", 0.1, 1.04)), "");
    }
    ASSERT_EQ(refusal(ada, "remove { piece: 'middle' }"), "");
    if (!grab_first) {
      ASSERT_THAT(refusal(bo, grab("middle", 0.1, 1.04)), HasSubstr("middle"));
    }
    point(bo, 0.2, 1.2);
    next_frame();
    ASSERT_EQ(holding_hands(host.frame()), 0);
    ASSERT_EQ(refusal(ada, "undo {}"), "");
    next_frame();
  }
  pass(0.5s);
  must(host, "pause {}");
  EXPECT_NEAR(host.read("middle.omega"), -2 * M_PI, 1e-3);
  EXPECT_NEAR(host.read("last.omega"), M_PI, 1e-3);
}

}  // namespace
}  // namespace ropelab
