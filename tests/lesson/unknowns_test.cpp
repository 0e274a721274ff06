// Each group's own value of an unknown, the answers that follow from it, and what is refused.
#include "scene/unknowns.hpp"

#include "lessons/library.hpp"
#include "scene/scene_file.hpp"
#include "server/lesson/commands/plans.hpp"
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

const std::string loads_to_weigh = R"(version: 1 gravity: 10
    equipment { id: 'load' at { y: 0.02 } weight { mass: 0.25 } }
    equipment { id: 'other' at { x: 1 y: 0.02 } weight { mass: 3 } }
    equipment { id: 'gate' at { x: 2 y: 1 } photogate {} } )";
const std::string unknown_mass = "unknowns { value: 'load.weight.mass' least: 1 most: 5 step: 0.1 } ";
const std::string weighing_scene = "scene { " + loads_to_weigh + unknown_mass + "} ";
const std::string follows_mass = "unknown: 'load.weight.mass' ";
const std::string weight_question =
    "question { text: 'Its weight?' unit: 'N' solution { number: 2.5 tolerance: 0.25 " + follows_mass +
    "} } ";
const std::string weighing_step = "steps { setting: GROUPS " + weighing_scene + weight_question + "} ";

class Unknowns : public Archive {
 protected:
  // Ada, Bo and Cy each have a bench.
  void begin(const std::string& steps = weighing_step) {
    host = &open_plan("steps { title: 'Join' } " + steps);
    for (const char* name : {"Ada", "Bo", "Cy"}) people.push_back(&student(name));
    must(*host, "form_groups { size: 1 }");
    go(1);
  }
  void go(int step) { must(*host, "go_to_step { step: " + std::to_string(step) + " }"); }

  static double mass_in(const proto::Frame& frame) {
    return frame.snapshot().scene().equipment(0).weight().mass();
  }
  double mass_at(int bench) {
    must(*host, "visit { bench: " + std::to_string(bench) + " }");
    return mass_in(host->frame());
  }
  std::vector<double> masses() { return {mass_at(1), mass_at(2), mass_at(3), mass_at(0)}; }

  void answer(int who, double value, std::uint32_t question = 0) {
    must(*people[who], "respond { step: " + std::to_string(people[who]->place().step()) + " question: " +
                           std::to_string(question) + " value: " + std::to_string(value) + " }");
  }
  std::vector<bool> verdicts() {
    const proto::Responses all = must(*host, "read_responses {}").responses();
    std::vector<bool> right;
    for (const auto& each : all.others().empty() ? all.responses() : all.others(0).responses())
      right.push_back(each.right());
    return right;
  }

  std::string refused_scene(const std::string& more) {
    return refusal(desk(), "open_lesson { scene { " + loads_to_weigh + more + " } }");
  }

  Guest* host = nullptr;
  std::vector<Guest*> people;
};

TEST(DrawnValues, TakeEveryValueOnceBeforeAnyIsRepeated) {
  const auto unknown = from_text<proto::Unknown>("value: 'a.b' least: 0.1 most: 0.75 step: 0.1");
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    std::multiset<double> drawn;
    for (std::uint32_t group = 1; group <= 7; ++group) drawn.insert(drawn_value(unknown, seed, group));
    EXPECT_THAT(drawn, ElementsAre(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7));
  }
}

TEST(DrawnValues, AreEvenOverSeedsAndUnrelatedBetweenUnknowns) {
  const auto one = from_text<proto::Unknown>("value: 'a.b' least: 0 most: 4 step: 1");
  const auto other = from_text<proto::Unknown>("value: 'a.c' least: 0 most: 4 step: 1");
  std::map<std::pair<double, double>, int> counts;
  for (std::uint64_t seed = 1; seed <= 2500; ++seed)
    ++counts[{drawn_value(one, seed << 32, 3), drawn_value(other, seed << 32, 3)}];
  ASSERT_EQ(counts.size(), 25);
  double chi_squared = 0;
  for (const auto& [pair, count] : counts) chi_squared += (count - 100.0) * (count - 100.0) / 100;
  EXPECT_LT(chi_squared, 51.2);  // Chance passes it one time in a thousand.
}

TEST_F(Unknowns, DifferBetweenGroupsAndStayThroughAllThatReplacesABench) {
  begin(weighing_step + weighing_step);
  const std::vector<double> drawn = masses();
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 4);
  EXPECT_THAT(std::span(drawn).first(3), Each(testing::AllOf(testing::Ge(1), testing::Le(5))));
  EXPECT_EQ(drawn.back(), 0.25);
  for (const char* command :
       {"reset_all {}", "start_afresh {}", "send_scene {}", "put_benches_back {}", "go_to_step { step: 2 }",
        "form_groups { size: 3 }", "form_groups { size: 1 }"}) {
    must(*host, command);
    EXPECT_EQ(masses(), drawn) << command;
  }
  for (const std::string& command : {std::string("send_scene {}"), "load_scene { " + weighing_scene + "}",
                                     std::string("carry_on { bench: 1 ms: 100000 }")}) {
    mass_at(2);
    must(*host, command);
    EXPECT_EQ(masses(), drawn) << command;
  }

  pass(2s);
  crash();
  host = &teacher();
  must(*host, "start_afresh {}");
  EXPECT_EQ(masses(), drawn);
  EXPECT_EQ(student("Di").place().bench(), 4);
  EXPECT_THAT(drawn, Not(testing::Contains(mass_at(4))));
}

TEST_F(Unknowns, DifferBetweenLessons) {
  std::set<std::vector<double>> lessons;
  for (int lesson = 0; lesson < 3; ++lesson) {
    begin();
    lessons.insert(masses());
  }
  EXPECT_GT(lessons.size(), 1);
}

TEST_F(Unknowns, AreWhatTheEngineRunsOn) {
  begin();
  const double mass = mass_at(2);
  must(*host, "play {}");
  pass(1s);
  EXPECT_NEAR(host->read("load.normal"), 10 * mass, 0.01 * mass);
}

TEST_F(Unknowns, AreKeptFromStudentsWithTheirRanges) {
  begin();
  Guest& ada = *people[0];
  must(ada, "edit { duplicate { pieces: 'load' } }");
  must(ada, "play {}");
  pass(1s);
  std::vector<std::pair<std::uint64_t, proto::Frame>> seen = replay(ada, 1);
  seen.emplace_back(0, ada.frame());
  for (const auto& [ms, frame] : seen) {
    for (const proto::Piece& piece : frame.snapshot().scene().equipment())
      EXPECT_EQ(piece.weight().mass(), piece.id() == "other" ? 3 : 0) << piece.id();
    for (const proto::Unknown& unknown : frame.snapshot().scene().unknowns())
      EXPECT_EQ(unknown.ShortDebugString(), "value: \"load.weight.mass\"");
  }
  EXPECT_EQ(ada.frame().snapshot().scene().equipment_size(), 4);
  EXPECT_THAT(refusal(ada, "export_scene {}"), HasSubstr("hid"));
  EXPECT_THAT(refusal(ada, "watch_overview { on: true }"), HasSubstr("teacher"));
  EXPECT_THAT(refusal(ada, "edit { settings { uncertainty {} } }"), HasSubstr("Only the teacher"));
}

TEST_F(Unknowns, JudgeEachAnswerByItsOwnBenchWithTheToleranceInProportion) {
  begin();
  const std::vector<double> mass = masses();
  answer(0, 10.99 * mass[0]);
  answer(1, 11.01 * mass[1]);
  answer(2, 2.5);
  EXPECT_THAT(verdicts(), ElementsAre(true, false, false));
  must(*host, "move_student { seat: " + people[0]->seat() + " group: 2 }");
  must(*host, "set_poll { step: 1 phase: SPREAD }");
  EXPECT_EQ(people[0]->poll().values_size(), 3);
  EXPECT_THAT(people[0]->poll().expected(), IsEmpty());
  EXPECT_FALSE(people[0]->poll().has_solution());
  EXPECT_EQ(host->poll().expected_size(), 3);

  must(*host, "set_poll { step: 1 phase: REVEALED }");
  for (int who = 0; who < 3; ++who) {
    EXPECT_NEAR(people[who]->poll().solution().number(), 10 * mass[who], 1e-9);
    EXPECT_NEAR(people[who]->poll().solution().tolerance(), mass[who], 1e-9);
  }
  EXPECT_EQ(host->poll().solution().number(), 2.5);
  EXPECT_EQ(host->poll().values(0), 2.5);
  EXPECT_NEAR(host->poll().expected(0), 10 * mass[2], 1e-9);

  pass(2s);
  code = import(desk(), exported()).code();
  host = &teacher();
  EXPECT_THAT(verdicts(), ElementsAre(true, false, false));
  EXPECT_NEAR(must(*host, "read_responses {}").responses().responses(0).expected(), 10 * mass[0], 1e-9);
  must(*host, "start_afresh {}");
  EXPECT_EQ(masses(), mass);
}

TEST_F(Unknowns, FollowAPowerInALaterStepAndAMendedSolution) {
  begin(weighing_step + "steps { question { text: 'Frequency?' solution { number: 8 tolerance: 0.01 " +
        follows_mass + "power: -0.5 } } }");
  const std::vector<double> mass = masses();
  go(2);
  answer(0, 4 / std::sqrt(mass[0]));
  answer(1, 3 / mass[1]);
  EXPECT_THAT(verdicts(), ElementsAre(true, false));

  must(*host, "move_student { seat: " + people[1]->seat() + " group: 3 }");
  proto::Command mend;
  *mend.mutable_change_plan()->mutable_plan() = must(*host, "read_plan {}").plan();
  proto::Solution& solution =
      *mend.mutable_change_plan()->mutable_plan()->mutable_steps(2)->mutable_question()->mutable_solution();
  solution.set_number(12);
  solution.set_power(-1);
  EXPECT_EQ(ask(*host, mend).refusal(), "");
  EXPECT_THAT(verdicts(), ElementsAre(false, true));
}

TEST_F(Unknowns, LeaveADemonstrationsQuestionToTheDemonstration) {
  begin(weighing_step + "steps { " + weighing_scene + weight_question + "}");
  go(2);
  answer(0, 2.5);
  EXPECT_THAT(verdicts(), ElementsAre(true));
}

TEST_F(Unknowns, CanBeSetOnARunningLessonAndAskedForAtOnce) {
  begin("steps { setting: GROUPS scene { " + loads_to_weigh + "} }");
  EXPECT_THAT(refusal(*host, "ask_question { " + weight_question + "}"),
              HasSubstr("none of the scene's unknowns"));
  const std::string set = "edit { settings { uncertainty { " + unknown_mass + "} } }";
  must(*host, set);
  must(*host, "undo {}");
  EXPECT_FALSE(host->frame().snapshot().scene().has_rules());
  must(*host, set);
  must(*host, "send_scene {}");
  const std::vector<double> mass = masses();
  EXPECT_EQ(mass_in(people[0]->frame()), 0);

  must(*host, "ask_question { " + weight_question + "}");
  must(*host, "edit { change { piece { id: 'load' weight { mass: 9 } } fields: 'weight.mass' } }");
  const std::uint32_t question = host->quick_poll().question().id();
  answer(0, 10 * mass[0], question);
  answer(1, 2.5, question);
  EXPECT_THAT(verdicts(), ElementsAre(true, false));
  must(*host, "set_poll { question: " + std::to_string(question) + " phase: REVEALED }");
  EXPECT_NEAR(people[2]->quick_poll().solution().number(), 10 * mass[2], 1e-9);

  mass_at(2);
  must(*host, "ask_question { " + weight_question + "}");
  must(*host, "set_poll { question: " + std::to_string(question + 1) + " phase: REVEALED }");
  EXPECT_EQ(people[1]->quick_poll().solution().number(), 2.5);
  EXPECT_NEAR(people[0]->quick_poll().solution().number(), 2.5 * mass[0] / mass[1], 1e-9);
}

TEST_F(Unknowns, OfARemovedPieceStayOutOfAnExport) {
  host = &open(loads_to_weigh + unknown_mass + "accuracies { source: 'load.y' scatter: 1 }" +
               "accuracies { source: 'other.y' scatter: 1 }");
  must(*host, "remove { piece: 'load' }");
  const proto::Scene scene = parse_scene(must(*host, "export_scene {}").file());
  EXPECT_THAT(scene.unknowns(), IsEmpty());
  EXPECT_EQ(scene.accuracies_size(), 1);
}

TEST_F(Unknowns, AreRefusedWithTheCause) {
  const std::string mass = "value: 'load.weight.mass' ";
  const std::vector<std::pair<std::string, std::string>> ranges{
      {"value: 'laod.weight.mass' least: 1 most: 2 step: 1", "no piece"},
      {"value: 'load.weight.size' least: 1 most: 2 step: 1", "cannot be hidden"},
      {"value: 'load.at.x' least: 1 most: 2 step: 1", "cannot be hidden"},
      {mass + "least: 2 most: 2 step: 1", "least must be below"},
      {mass + "least: 1 most: inf step: 1", "least must be below"},
      {mass + "least: 1 most: 2", "step must be"},
      {mass + "least: 1 most: 2 step: nan", "step must be"},
      {mass + "least: 1 most: 2 step: 3", "step must be"},
      {mass + "least: 0 most: 2 step: 1", "cannot be 0"},
      {mass + "least: 1 most: 200001 step: 1000", "cannot be 200"},
      {"value: 'scene.surfaces.load.floor.restitution' least: 0 most: 2 step: 1", "cannot be 2"},
      {mass + "least: 1 most: 2 step: 1 } unknowns { " + mass, "twice"}};
  for (const auto& [unknown, cause] : ranges) {
    EXPECT_THAT(refused_scene("unknowns { " + unknown + " }"),
                testing::AllOf(HasSubstr("the unknown"), HasSubstr(cause)));
  }
  EXPECT_EQ(refused_scene("unknowns { value: 'scene.gravity' least: 1 most: 2 step: 1 }"), "");

  const std::vector<std::pair<std::string, std::string>> questions{
      {"solution { number: 1 unknown: 'other.weight.mass' }", "none of the scene's unknowns"},
      {"solution { number: 1 power: 2 }", "no unknown"},
      {"solution { " + follows_mass + "}", "cannot follow"},
      {"solution { number: 1 power: 0 " + follows_mass + "}", "cannot follow"},
      {"solution { number: 1 power: 1e9 " + follows_mass + "}", "cannot follow"},
      {"choices: ['a', 'b'] solution { " + follows_mass + "}", "has choices"}};
  const auto keeping = [&](const std::string& question) {
    return "keep_plan { plan { version: 1 steps { " + weighing_scene + "question { text: 'Q' " + question +
           " } } } }";
  };
  for (const auto& [question, cause] : questions)
    EXPECT_THAT(refusal(desk(), keeping(question)), HasSubstr(cause));
}

TEST_F(Unknowns, AndAccuraciesNameWhatCanBeMeasured) {
  for (const std::string source :
       {".ruler", ".stopwatch", ".protractor", ".energy", "load.vy", "*.vy", "load.top.x", "load.vy.slope",
        "load.vy.area@other.x", "gate.period", "gate.y"}) {
    EXPECT_EQ(refused_scene("accuracies { source: '" + source + "' resolution: 0.1 }"), "") << source;
  }
  for (const auto& [accuracy, cause] : std::vector<std::pair<std::string, std::string>>{
           {"source: 'laod.vy' scatter: 1", "no piece \"laod\""},
           {"source: 'load.rpm' scatter: 1", "no such reading"},
           {"source: 'load.side.x' scatter: 1", "no such reading"},
           {"source: 'load.vy.mean@other.x' scatter: 1", "no such reading"},
           {"source: 'ruler' scatter: 1", "no such reading"},
           {"source: 'load.set.mass' scatter: 1", "typed value is exact"},
           {"source: '.ruler'", "needs a resolution or a scatter"},
           {"source: '.ruler' scatter: -1", "must each be"},
           {"source: '.ruler' resolution: nan", "must each be"},
           {"source: '.ruler' scatter: 1 } accuracies { source: '.ruler' scatter: 2", "twice"}}) {
    EXPECT_THAT(refused_scene("accuracies { " + accuracy + " }"),
                testing::AllOf(HasSubstr("the accuracy of"), HasSubstr(cause)));
  }
}

TEST(DrawnValues, OfTheLibraryAreAllOnesThatTheEngineTakes) {
  for (const auto& [name, plan] : library()) EXPECT_NO_THROW(check_whole_plan(plan)) << name;
}

}  // namespace
}  // namespace ropelab
