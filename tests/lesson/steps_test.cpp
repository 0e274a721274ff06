// Plans: their steps, their questions, and a teacher's own.
#include "lessons/library.hpp"
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using Steps = Classroom;
using testing::ElementsAre;
using testing::Not;

const std::string predict =
    "steps { title: 'Predict' task: 'Guess it' notes: 'a note' scene { " + atwood + R"( }
    question { text: 'Tension?' unit: 'N' solution { number: 26.1 tolerance: 0.2 explanation: 'because' } } })";
const std::string measure =
    "steps { title: 'Measure' task: 'Count turns' setting: GROUPS play: true scene { " + gear_train +
    " } columns { label: 'turns' } }";
const std::string vote = R"(steps { title: 'Vote' setting: TOGETHER
    question { text: 'Which way?' choices: 'Left' choices: 'Right' } })";
const std::string three_steps = "sheet: 'the sheet' " + predict + measure + vote;

TEST_F(Steps, MoveTheClassBetweenTheDemonstrationAndTheGroups) {
  Guest& host = open_plan(three_steps);
  std::vector<Guest*> four;
  for (const char* name : {"Ada", "Bo", "Cy", "Di"}) four.push_back(&student(name));
  Guest& di = *four.back();
  EXPECT_EQ(di.classroom().title(), "Plan");
  EXPECT_THAT(piece_ids(di.frame()), testing::Contains("heavy"));
  EXPECT_FALSE(di.place().may_touch());

  must(host, "go_to_step { step: 1 }");
  EXPECT_EQ(di.place().bench(), 2);
  EXPECT_TRUE(di.place().may_run() && di.frame().playing());
  EXPECT_EQ(di.plan().steps(1).task(), "Count turns");
  for (int i = 0; i < 2; ++i) student();
  Guest& late = student();
  EXPECT_EQ(late.place().bench(), 3);
  EXPECT_TRUE(late.frame().playing());
  EXPECT_EQ(late.table().columns(0).label(), "turns");
  must(di, "remove { piece: 'last' }");

  must(host, "go_to_step { step: 2 }");
  EXPECT_EQ(di.place().bench(), 0);
  EXPECT_TRUE(di.place().may_touch() && !di.place().may_run());
  must(host, "go_to_step { step: 1 keep_benches: true }");
  EXPECT_THAT(piece_ids(di.frame()), ElementsAre("first", "middle"));
  EXPECT_EQ(di.table().columns_size(), 1);
  EXPECT_THAT(refusal(host, "go_to_step { step: 3 }"), HasSubstr("no step 4"));
}

TEST_F(Steps, ShowTheSpreadWithoutNamesAndThenTheSolution) {
  Guest& host = open_plan(three_steps);
  Guest& ada = student("Ada");
  Guest& bo = student("Bo");
  must(ada, "respond { value: 10 }");
  must(ada, "respond { value: 39.2 }");
  must(bo, "respond { value: 26.3 }");
  must(join("teacher_key: 'key' role: PREVIEW"), "respond { value: 1 }");
  EXPECT_EQ(ada.place().response(), 39.2);
  EXPECT_EQ(ada.poll().DebugString(), "responded: 2\n");
  EXPECT_THAT(ada.plan().DebugString(),
              Not(testing::ContainsRegex("26|because|note|sheet|Measure|Count|scene")));
  EXPECT_EQ(host.poll().solution().number(), 26.1);

  must(host, "set_poll { phase: SPREAD }");
  EXPECT_THAT(ada.poll().values(), ElementsAre(26.3, 39.2));
  EXPECT_FALSE(ada.poll().has_solution());
  must(host, "set_poll { phase: REVEALED }");
  EXPECT_EQ(ada.poll().solution().explanation(), "because");
  EXPECT_THAT(refusal(ada, "respond { value: 26.1 }"), HasSubstr("has been shown"));

  must(host, "go_to_step { step: 2 }");
  EXPECT_THAT(refusal(ada, "respond { value: 26.1 }"), HasSubstr("moved on"));
  for (const std::string bad : {"2", "-1", "0.5", "nan"})
    EXPECT_NE(refusal(ada, "respond { step: 2 value: " + bad + " }"), "");
  must(ada, "respond { step: 2 value: 1 }");
  pass(1s);
  crash();
  proto::Responses responses = must(teacher(), "read_responses {}").responses();
  EXPECT_EQ(responses.responses(2).question(), ada.plan().steps(2).question().id());
  for (auto& each : *responses.mutable_responses()) each.clear_question();
  EXPECT_EQ(responses.DebugString(), from_text<proto::Responses>(R"(
      responses { nickname: 'Ada' value: 39.2 right: false }
      responses { nickname: 'Bo' value: 26.3 right: true }
      responses { nickname: 'Ada' step: 2 value: 1 })")
                                         .DebugString());
}

TEST_F(Steps, OfASelfPacedPlanAreEachGroupsOwnAndTheServerJudgesItsPuzzles) {
  Guest& host = open_plan("self_paced: true " + puzzle_step("CCW") + puzzle_step("CW"));
  must(host, "form_groups { size: 1 }");
  Guest& ada = student("Ada");
  Guest& bo = student("Bo");
  must(ada, "go_to_step { step: 1 }");
  pass(3s);
  EXPECT_TRUE(ada.place().solved());
  EXPECT_FALSE(bo.place().solved());
  EXPECT_THAT(host.classroom().groups(0).solved(), ElementsAre(1));
  EXPECT_THAT(host.classroom().groups(1).solved(), ElementsAre());

  must(ada, "reset {}");
  EXPECT_FALSE(ada.place().solved());
  EXPECT_TRUE(ada.frame().playing());
  EXPECT_THAT(host.classroom().groups(0).solved(), ElementsAre(1));
}

TEST_F(Steps, OfALibraryLessonCanBeChangedKeptExportedAndImported) {
  Guest& desk = greet("desk", "teacher_key: 'key'");
  ASSERT_EQ(desk.desk().plans_size(), library().size());
  EXPECT_GT(desk.desk().plans(0).picture().pieces_size(), 0);
  proto::Command keep;
  proto::Plan& plan = *keep.mutable_keep_plan()->mutable_plan() =
      must(desk, "read_plan { name: 'atwood' }").plan();
  plan.set_title("Mine");
  const std::string name = ask(desk, keep).plan_name();
  const std::string named = "{ name: '" + name + "' }";
  EXPECT_EQ(desk.desk().plans().rbegin()->title(), "Mine");

  Guest& other = greet("desk", "teacher_key: 'other key'");
  proto::Command import;
  import.mutable_keep_plan()->set_file("\xef\xbb\xbf" + must(desk, "read_plan " + named).file());
  const std::string copy = ask(other, import).plan_name();
  EXPECT_EQ(must(other, "read_plan { name: '" + copy + "' }").plan().DebugString(), plan.DebugString());

  keep.mutable_keep_plan()->set_name(name);
  EXPECT_THAT(ask(other, keep).refusal(), HasSubstr("no lesson of your own"));
  for (const std::string& command :
       {"read_plan " + named, "delete_plan " + named, "open_lesson { plan: '" + name + "' }"}) {
    EXPECT_THAT(refusal(other, command), HasSubstr("no lesson of your own"));
  }
  must(desk, "delete_plan " + named);
  EXPECT_EQ(desk.desk().plans_size(), library().size());
}

TEST_F(Steps, OfEveryLibraryPlanRun) {
  for (const auto& [name, plan] : library()) {
    SCOPED_TRACE(name);
    code = must(greet("desk", "teacher_key: 'key'"), "open_lesson { plan: '" + name + "' }").code();
    Guest& host = teacher();
    Guest& ada = student();
    for (int step = 0; step < plan.steps_size(); ++step) {
      must(host, "go_to_step { step: " + std::to_string(step) + " }");
      EXPECT_EQ(ada.plan().steps(step).task(), plan.steps(step).task());
      if (!plan.steps(step).has_scene()) continue;
      EXPECT_EQ(piece_ids(ada.frame()).size(), plan.steps(step).scene().equipment_size());
    }
    for (Guest* guest : {&host, &ada}) shard->disconnect(guest->session);
  }
}

TEST_F(Steps, ASceneFileForAStepIsReadHoweverItWasSaved) {
  Guest& desk = greet("desk", "teacher_key: 'key'");
  const auto read = [&](const std::string& bytes) {
    return ask(desk, "read_scene { file: '" + bytes + "' }");
  };
  EXPECT_EQ(read(R"(\xef\xbb\xbf{\r\n"title": "Zo\xc3\xab"\r\n})").scene().title(), "Zoë");
  EXPECT_EQ(read(R"(\377\376{\0"\0t\0i\0t\0l\0e\0"\0:\0"\0\353\0"\0}\0)").scene().title(), "ë");
  EXPECT_THAT(read(R"({"title": "Zo\xeb"})").refusal(), testing::HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(read(R"({"equipment": [{"wieght": {}}]})").refusal(),
              testing::HasSubstr("unknown field \"wieght\""));
  EXPECT_EQ(read(" ").refusal(), "the file is empty");
}

}  // namespace
}  // namespace ropelab
