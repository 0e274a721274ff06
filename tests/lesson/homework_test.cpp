// Homework: a bench each, feedback, handing in, lateness, and no sight of classmates.
#include "lessons/library.hpp"
#include "scene/questions.hpp"
#include "tests/lesson/papered.hpp"
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;

class Homework : public Papered {
 protected:
  Homework() : school_class(new_class(2)) {}

  proto::SchoolClass new_class(int size) {
    std::string names = "new_students: ['Ada Byron', 'Bo Tanaka']";
    for (int i = 2; i < size; ++i) names += " new_students: 'Student " + std::to_string(i) + "'";
    return must(desk(), "keep_class { name: '9b' " + names + " }").school_class();
  }

  std::string terms(const std::string& feedback, std::int64_t due_in = 3600) const {
    return "homework { due: " + std::to_string(date + due_in) + " " + feedback + " }";
  }
  std::string setting(const std::string& plan_name, const std::string& homework) const {
    return "open_lesson { plan: '" + plan_name + "' class_code: '" + school_class.code() + "' " + homework +
           " }";
  }
  Guest& set(const std::string& feedback, const std::string& plan = quiz) {
    Guest& at_desk = desk();
    const std::string name =
        must(at_desk, "keep_plan { plan { version: 1 title: 'Plan' " + plan + " } }").plan_name();
    code = must(at_desk, setting(name, terms(feedback))).code();
    return teacher();
  }
  Guest& pupil(int index) {
    return join("personal_code: '" + school_class.students(index).personal_code() + "'");
  }
  void wait(std::int64_t seconds) {
    date += seconds;
    pass(0.5s);
  }

  proto::SchoolClass school_class;
};

TEST_F(Homework, BadTermsAreRefusedWithTheirCause) {
  const std::pair<std::string, std::string> cases[] = {{"feedback: AFTER_DUE", "homework_without_due"},
                                                       {"tries: 11", "homework_tries_unsound"},
                                                       {"due: -1", "homework_due_unsound"},
                                                       {"due: 1800000000000", "homework_due_unsound"},
                                                       {"feedback: 7", "homework_feedback_unknown"}};
  Guest& host = set("");
  for (const auto& [bad, cause] : cases) {
    EXPECT_EQ(why_not(desk(), setting("atwood", "homework { " + bad + " }")), cause);
    EXPECT_EQ(why_not(host, "change_homework { homework { " + bad + " } }"), cause);
  }
  EXPECT_EQ(host.classroom().homework().tries(), 3);
}

TEST_F(Homework, EverybodyHasARowFromTheStartAndABenchFromFirstComing) {
  Guest& host = set("");
  must(host, "watch_marks { on: true }");
  ASSERT_EQ(host.marks().rows_size(), 2);
  EXPECT_FALSE(host.marks().rows(0).standing().started() || host.marks().rows(0).standing().has_points());
  go(host, 1);
  const proto::Report blank =
      must(host, "read_report { seat: " + std::to_string(host.marks().rows(0).seat()) + " }").report();
  EXPECT_EQ(blank.class_name(), "9b");
  EXPECT_TRUE(blank.apparatus().empty() && blank.table().columns().empty());

  Guest& bo = pupil(1);
  EXPECT_EQ(bo.place().step(), 0);
  EXPECT_EQ(bo.table().columns_size(), 1);
  EXPECT_EQ(row_of(host, bo).bench(), 1);
  EXPECT_TRUE(row_of(host, bo).standing().started());
  must(bo, "play {}");  // Though the demonstration withheld it.

  school_class =
      must(desk(), "keep_class { code: '" + school_class.code() + "' new_students: 'Cy' }").school_class();
  pass(1s);
  EXPECT_EQ(host.marks().rows_size(), 3);
  EXPECT_EQ(pupil(2).place().bench(), 2);
}

TEST_F(Homework, GoesOnFromAnotherDeviceAfterACrash) {
  set("tries: 2");
  Guest& ada = pupil(0);
  answer(ada, tension, 1);
  must(ada, place_anchor("mine"));
  go(ada, 1);
  write(ada, how, "Half a sen");
  EXPECT_EQ(pupil(1).place().step(), 0);
  restart();

  Guest& at_home = pupil(0);
  EXPECT_EQ(at_home.paper().DebugString(), ada.paper().DebugString());
  EXPECT_EQ(at_home.place().step(), 1);
  go(at_home, 0);
  EXPECT_THAT(piece_ids(at_home.frame()), testing::Contains("mine"));
  answer(at_home, tension, 2);
  EXPECT_TRUE(entry(at_home, tension).closed());
}

TEST_F(Homework, FeedbackAtOnceGivesTheSolutionWithARightTryOrTheLast) {
  Guest& host = set("tries: 2");
  Guest& ada = pupil(0);
  const std::string& heard = overhear(ada);
  answer(ada, tension, 20);
  answer(ada, tension, 20);
  EXPECT_EQ(entry(ada, tension).verdict(), proto::WRONG);
  EXPECT_EQ(entry(ada, tension).tries(), 1);
  for (const int choice : {0, 1, 0}) answer(ada, sure, choice);
  for (const char* draft : {"A", "An", "And"}) write(ada, why, draft);
  report_on(ada, ada);
  EXPECT_FALSE(mentions(heard, "BECAUSE"));

  answer(ada, tension, 30);
  EXPECT_EQ(entry(ada, tension).solution().number(), 26);
  EXPECT_EQ(why_not(ada, answering(ada, tension, 26)), "tries_used_up");
  EXPECT_TRUE(row_of(host, ada).cells(tension).stuck());
  answer(ada, which_falls, 1);
  answer(ada, which_falls, 1);
  EXPECT_EQ(entry(ada, which_falls).verdict(), proto::RIGHT);
  EXPECT_EQ(why_not(ada, answering(ada, which_falls, 0)), "response_already_right");
  EXPECT_FALSE(entry(ada, which_falls).has_points());

  must(host, "change_homework { " + terms("tries: 5") + " }");
  restart();
  EXPECT_EQ(why_not(pupil(0), answering(ada, tension, 26)), "response_after_solution");
}

TEST_F(Homework, AChoiceCannotBeHadByTryingThemAll) {
  set("tries: 5");
  Guest& ada = pupil(0);
  answer(ada, which_falls, 0);
  EXPECT_FALSE(entry(ada, which_falls).closed());
  answer(ada, which_falls, 2);
  EXPECT_EQ(why_not(ada, answering(ada, which_falls, 1)), "tries_used_up");
}

TEST_F(Homework, EachStudentHasTheirOwnUnknownAndAnswersOnlyWhereTheyHaveBeen) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  Guest& bo = pupil(1);
  EXPECT_EQ(why_not(ada, answering(ada, its_weight, 1)), "step_not_opened");
  for (Guest* each : {&ada, &bo}) go(*each, 1);
  const double weight = own_weight(host, ada);
  go(ada, 0);
  for (Guest* each : {&ada, &bo}) answer(*each, its_weight, weight);
  EXPECT_EQ(entry(ada, its_weight).verdict(), proto::RIGHT);
  EXPECT_EQ(entry(bo, its_weight).verdict(), proto::WRONG);
}

TEST_F(Homework, AfterTheDueTimeSolutionsComeByThemselvesToThoseWhoHaveHandedIn) {
  Guest& host = set("feedback: AFTER_DUE");
  Guest& ada = pupil(0);
  Guest& bo = pupil(1);
  const std::string& ada_heard = overhear(ada);
  const std::string& bo_heard = overhear(bo);
  for (Guest* each : {&ada, &bo}) answer(*each, tension, 26);
  must(ada, "hand_in {}");
  wait(3600);
  report_on(ada, ada);
  EXPECT_EQ(entry(ada, tension).verdict(), proto::ANSWERED);
  EXPECT_FALSE(mentions(ada_heard, "BECAUSE"));

  wait(1);
  EXPECT_EQ(entry(ada, tension).verdict(), proto::RIGHT);
  EXPECT_TRUE(mentions(ada_heard, "BECAUSE 5"));
  EXPECT_FALSE(ada.paper().standing().late() || ada.paper().standing().has_points());
  EXPECT_EQ(why_not(ada, "hand_in { take_back: true }"), "take_back_too_late");
  const double told = entry(ada, its_weight).solution().number();
  go(ada, 1);
  EXPECT_NEAR(told, own_weight(host, ada), 1e-9);

  answer(bo, which_falls, 1);
  report_on(bo, bo);
  EXPECT_EQ(entry(bo, tension).verdict(), proto::ANSWERED);
  EXPECT_FALSE(mentions(bo_heard, "BECAUSE"));

  must(host, "change_homework { " + terms("feedback: AFTER_DUE") + " }");
  EXPECT_EQ(why_not(ada, "hand_in { take_back: true }"), "take_back_too_late");
}

TEST_F(Homework, ChangingOnesMindBeforeFeedbackWasSwitchedOnUsedNoTries) {
  Guest& host = set("feedback: AFTER_DUE");
  Guest& ada = pupil(0);
  for (const int value : {1, 2, 3}) answer(ada, tension, value);
  must(host, "change_homework { " + terms("tries: 2") + " }");
  EXPECT_FALSE(entry(ada, tension).has_solution());
  answer(ada, tension, 26);
}

TEST_F(Homework, HandingInClosesAnswersTableAndBenchUntilItIsTakenBack) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  const std::string changes[] = {answering(ada, tension, 1),
                                 writing(ada, why, "x"),
                                 "play {}",
                                 place_anchor("a"),
                                 "change_table { put_column { label: 'm' } }",
                                 "save_as { name: 'x' }"};
  must(ada, "hand_in {}");
  EXPECT_EQ(ada.paper().standing().handed_in(), date);
  EXPECT_EQ(ada.place().phrase().code(), "paper_handed_in");
  for (const std::string& change : changes) EXPECT_EQ(why_not(ada, change), "paper_handed_in") << change;
  for (const int step : {1, 0}) go(ada, step);
  must(ada, "hand_in { take_back: true }");
  for (const std::string& change : changes) must(ada, change);

  must(ada, "hand_in {}");
  must(host, returning(ada));
  EXPECT_EQ(why_not(ada, "hand_in { take_back: true }"), "take_back_too_late");
  must(host, returning(ada, true));
  EXPECT_EQ(why_not(ada, "hand_in { take_back: true }"), "take_back_too_late");
}

TEST_F(Homework, WorkThatIsReturnedUnfinishedCanBeGoneOnWith) {
  Guest& host = set("feedback: AFTER_DUE");
  Guest& ada = pupil(0);
  answer(ada, tension, 1);
  must(host, returning(ada));
  EXPECT_TRUE(entry(ada, tension).has_solution());
  EXPECT_FALSE(entry(ada, which_falls).has_solution());
  EXPECT_EQ(why_not(ada, answering(ada, which_falls, 1)), "paper_returned");
  must(host, returning(ada, true));
  answer(ada, which_falls, 1);
  EXPECT_EQ(why_not(ada, answering(ada, tension, 26)), "response_after_solution");
}

TEST_F(Homework, LateWorkIsTakenAndMarkedLateByTheDueTimeAsItIsNow) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  Guest& bo = pupil(1);
  answer(ada, tension, 26);
  must(bo, "hand_in {}");
  wait(4000);
  EXPECT_TRUE(ada.paper().standing().late());
  write(ada, why, "Sorry");
  for (Guest* each : {&ada, &bo}) must(*each, "hand_in {}");
  const proto::Marks::Row row = row_of(host, ada);
  EXPECT_TRUE(row.standing().late() && row.cells(why).late() && !row.cells(tension).late());
  EXPECT_FALSE(bo.paper().standing().late());

  must(host, "change_homework { " + terms("", 60) + " }");
  wait(100);
  EXPECT_FALSE(ada.paper().standing().late() || entry(ada, why).late());
  EXPECT_EQ(ada.classroom().homework().due(), date - 40);
}

TEST_F(Homework, NothingOfAClassmateIsSentOrCanBeAskedFor) {
  Guest& host = set("tries: 1");
  Guest& bo = pupil(1);
  const std::string& heard = overhear(bo);
  Guest& ada = pupil(0);
  const std::string& teacher_heard = overhear(host);
  answer(ada, tension, 12.34375);
  write(ada, why, "PRIVATE words");
  must(ada, place_anchor("PRIVATE_anchor"));
  must(ada, "change_table { put_row { cells { column: " + std::to_string(ada.table().columns(0).id()) +
                " text: 'PRIVATE cell' } } }");
  must(ada, "save_as { name: 'PRIVATE save' }");
  must(ada, "ask_for_help { on: true }");
  must(host, "visit { bench: 2 }");
  for (const std::string& command : std::vector<std::string>{
           "form_groups { size: 2 }", "move_student { seat: " + bo.seat() + " group: 2 }", "send_scene {}",
           "reset_all {}", "freeze { on: true }", "gather { bench: 2 }", "set_control { everybody: true }",
           "give_seat_back { seat: " + bo.seat() + " to: " + ada.seat() + " }", "spotlight { on: POOL }",
           "ask_question { question { text: '?' } }", "set_poll { phase: REVEALED }",
           "show_replay { on: true bench: 2 }", "share_replay { on: true }"})
    EXPECT_EQ(why_not(host, command), "not_in_homework") << command;
  for (const std::string bench : {"0", "2"}) {
    for (const char* command :
         {"read_recording { bench: ", "read_timeline { bench: ", "carry_on { ms: 0 bench: "})
      EXPECT_EQ(why_not(bo, command + bench + " }"), "another_groups_recording") << command;
  }
  for (const char* command : {"read_report {}", "read_timeline { bench: 1 }", "export_scene {}"})
    must(bo, command);
  EXPECT_THAT(timeline(bo, 1).lengths_ms(), testing::Each(testing::Key(1)));
  go(host, 1);
  pass(1s);

  for (const char* secret : {"PRIVATE", "Ada", "BECAUSE"}) {
    EXPECT_TRUE(mentions(teacher_heard, secret)) << secret;
    EXPECT_FALSE(mentions(heard, secret)) << secret;
  }
  EXPECT_TRUE(mentions(teacher_heard, 12.34375));
  EXPECT_FALSE(mentions(heard, 12.34375));
  EXPECT_EQ(bo.poll().responded(), 0);
  EXPECT_EQ(bo.classroom().groups_size(), 1);
  EXPECT_EQ(bo.classroom().students(), 1);
  EXPECT_EQ(bo.place().step(), 0);
  EXPECT_EQ(ada.place().step(), 0);
}

TEST_F(Homework, APreviewDoesItAllAtTheTeachersBenchAndCountsNowhere) {
  Guest& host = set("tries: 1");
  pupil(0);
  Guest& preview = join("teacher_key: 'key' role: PREVIEW");
  must(preview, "play {}");
  answer(preview, tension, 1);
  EXPECT_EQ(entry(preview, tension).verdict(), proto::WRONG);
  go(preview, 1);
  answer(preview, its_weight, 2.5);
  EXPECT_EQ(entry(preview, its_weight).verdict(), proto::RIGHT);
  EXPECT_EQ(why_not(preview, "visit { bench: 1 }"), "preview_stays_at_its_bench");
  must(preview, "hand_in {}");
  EXPECT_EQ(must(preview, "read_report {}").report().apparatus_size(), 2);
  must(host, "watch_marks { on: true }");
  EXPECT_EQ(host.marks().rows_size(), 2);
  EXPECT_TRUE(must(host, "read_responses {}").responses().responses().empty());

  shard->disconnect(preview.session);
  const proto::Standing afresh = join("teacher_key: 'key' role: PREVIEW").paper().standing();
  EXPECT_TRUE(afresh.answered() == 0 && afresh.handed_in() == 0);
}

TEST_F(Homework, GroupWorkGoesOnPastADemonstration) {
  set("", "steps { scene { " + gear_train + " } } steps { setting: GROUPS } steps { scene { " + atwood +
              " } } steps {} steps { setting: GROUPS }");
  Guest& ada = pupil(0);
  std::vector<std::string> firsts;
  for (int step = 0; step < 5; ++step) {
    go(ada, step);
    firsts.push_back(piece_ids(ada.frame()).at(0));
  }
  EXPECT_THAT(firsts, ElementsAre("first", "first", "wheel", "wheel", "first"));
}

TEST_F(Homework, APuzzleCountsOnlyForWhoeverSolvedItBeforeHandingIn) {
  Guest& host = set("", "steps {} " + puzzle_step("CW"));
  Guest& ada = pupil(0);
  Guest& bo = pupil(1);
  must(bo, "hand_in {}");
  for (Guest* each : {&ada, &bo}) go(*each, 1);
  pass(2s);
  EXPECT_EQ(entry(ada, 0).verdict(), proto::RIGHT);
  EXPECT_EQ(row_of(host, ada).standing().points(), 1);
  EXPECT_EQ(row_of(host, bo).standing().points(), 0);
}

TEST_F(Homework, ReturnedWorkCanBeReadAfterTheEnd) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  answer(ada, tension, 26);
  must(host, "end_lesson {}");
  EXPECT_EQ(pupil(0).goodbye().phrase().code(), "lesson_ended");
  must(host, returning(ada));
  EXPECT_EQ(pupil(0).paper().standing().points(), 2);
}

TEST_F(Homework, WhoeverFirstComesAfterTheEndIsKeptFromTheTeachersBench) {
  Guest& host = set("");
  must(host, place_anchor("TEACHERS-OWN"));
  must(host, "watch_marks { on: true }");
  must(host, "return_papers { seats: " + std::to_string(host.marks().rows(0).seat()) + " }");
  must(host, "end_lesson {}");
  Guest& ada = pupil(0);
  EXPECT_TRUE(ada.paper().standing().returned());
  EXPECT_FALSE(mentions(ada.frame().DebugString(), "TEACHERS-OWN"));
  EXPECT_EQ(why_not(ada, "read_timeline { bench: 0 }"), "another_groups_recording");
  go(ada, 1);
  EXPECT_EQ(host.place().step(), 0);
}

TEST_F(Homework, WorkThatIsReturnedWithoutHandingInIsLateOnlyIfAnAnswerIs) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  Guest& bo = pupil(1);
  answer(ada, tension, 26);
  must(host, returning(ada));
  wait(4000);
  answer(bo, tension, 26);
  must(host, returning(bo));
  EXPECT_FALSE(row_of(host, ada).standing().late());
  EXPECT_TRUE(row_of(host, bo).standing().late());
  must(host, returning(ada, true));
  EXPECT_TRUE(row_of(host, ada).standing().late());
}

TEST_F(Homework, AStudentWhoseStepIsRemovedGetsTheNextOnesApparatus) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  must(ada, place_anchor("mine"));
  change_plan(host, [](proto::Plan& plan) { plan.mutable_steps()->DeleteSubrange(0, 1); });
  EXPECT_THAT(piece_ids(ada.frame()), ElementsAre("load"));
  answer(ada, 1, own_weight(host, ada));
  EXPECT_EQ(entry(ada, 1).verdict(), proto::RIGHT);
}

TEST_F(Homework, ACorrectedSceneReachesOnlyUntouchedBenches) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  Guest& bo = pupil(1);
  must(ada, place_anchor("mine"));
  change_plan(host, [](proto::Plan& plan) { plan.mutable_steps(0)->mutable_scene()->set_gravity(1.5); });
  EXPECT_EQ(bo.frame().snapshot().scene().gravity(), 1.5);
  EXPECT_THAT(piece_ids(ada.frame()), testing::Contains("mine"));
}

TEST_F(Homework, LeavesOutThePuzzleForTwoPeople) {
  EXPECT_EQ(why_not(desk(), setting("two-people", terms(""))), "homework_for_two_people");
  const int puzzles = library_plan("puzzles").steps_size();
  code = must(desk(), setting("puzzles", terms(""))).code();
  Guest& ada = pupil(0);
  EXPECT_EQ(ada.paper().standing().out_of(), puzzles - 1);
  EXPECT_FALSE(mentions(ada.plan().DebugString(), "It takes two"));
  code = must(desk(), setting("puzzles", "")).code();
  EXPECT_EQ(teacher().plan().steps_size(), puzzles);
}

TEST_F(Homework, AListedStudentWhoWasRemovedIsStillMarkedAndReadsTheMarking) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  write(ada, why, "So");
  must(host, "lock { on: true }");
  must(host, "remove_student { seat: " + ada.seat() + " }");
  must(host, "end_lesson {}");
  EXPECT_EQ(row_of(host, ada).standing().to_mark(), 1);
  EXPECT_EQ(report_on(host, ada).paper().entries(why).text(), "So");
  must(host, marking(ada, why, "points: 3"));
  must(host, "mark_paper { seat: " + ada.seat() + " mark: 'C' }");
  EXPECT_TRUE(pupil(0).closed);
  must(host, returning(ada));
  EXPECT_EQ(pupil(0).paper().standing().points(), 3);
}

TEST_F(Homework, TheGradebookAndTheHomeAgreeWithTheGridAndThePaper) {
  Guest& host = set("");
  Guest& ada = pupil(0);
  answer(ada, tension, 26);
  write(ada, why, "So");
  go(ada, 1);
  wait(4000);
  const proto::Standing in_grid = row_of(host, ada).standing();
  const proto::Gradebook book =
      must(desk(), "read_gradebook { code: '" + school_class.code() + "' }").gradebook();
  EXPECT_EQ(book.rows(0).standings(0).DebugString(), in_grid.DebugString());
  Guest& at_home =
      greet(school_class.code(), "personal_code: '" + school_class.students(0).personal_code() + "'");
  const proto::Home& home = at_home.latest[proto::ServerMessage::kHome].home();
  EXPECT_EQ(home.lessons(0).own().DebugString(), ada.paper().standing().DebugString());
}

TEST_F(Homework, EveryPlanOfTheLibraryCanBeGoneThroughWithFullMarks) {
  for (const auto& [name, plan] : library()) {
    if (name != "puzzles" && plan.steps_size() == 1) continue;
    SCOPED_TRACE(name);
    code = must(desk(), setting(name, terms(""))).code();
    Guest& host = teacher();
    Guest& ada = pupil(0);
    int question = 0;
    for (int step = 0; step < host.plan().steps_size(); ++step) {
      go(ada, step);
      EXPECT_TRUE(ada.place().may_run() && !piece_ids(ada.frame()).empty());
      for (std::size_t left = questions_of(plan.steps(step)).size(); left > 0; --left, ++question) {
        const proto::Solution solution = report_on(host, ada).paper().entries(question).solution();
        answer(ada, question, solution.number() + solution.choice());
      }
    }
    must(ada, "hand_in {}");
    EXPECT_EQ(row_of(host, ada).standing().points(), question);
    for (Guest* each : {&host, &ada}) shard->disconnect(each->session);
  }
}

TEST_F(Homework, TheGridOfThirtyBenchesOpensQuickly) {
  school_class = new_class(30);
  code = must(desk(), setting("atwood", terms(""))).code();
  for (int i = 0; i < 30; ++i) {
    Guest& each = pupil(i);
    answer(each, 0, i);
    for (int step = 1; step < 7; ++step) go(each, step);
    shard->disconnect(each.session);
  }
  restart();
  const std::clock_t start = std::clock();
  Guest& host = teacher();
  must(host, "watch_marks { on: true }");
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  EXPECT_EQ(host.marks().rows_size(), 30);
  if (std::string_view(ROPELAB_SANITIZE).empty()) {
    EXPECT_LT(seconds, 0.2);
  }
  std::cout << "The grid took " << seconds * 1000 << " ms of processor time\n";
}

}  // namespace
}  // namespace ropelab
