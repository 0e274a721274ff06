#include <set>

#include "base/refusal.hpp"
#include "lessons/judge.hpp"
#include "lessons/library.hpp"
#include "scene/named_values.hpp"
#include "scene/unknowns.hpp"
#include "tests/lesson/classroom.hpp"
#include "tests/support/guard_watch.hpp"
#include "trial.hpp"

namespace ropelab {
namespace {

using testing::Not;

std::vector<std::string> lesson_names() {
  std::vector<std::string> names;
  for (const LibraryPlan& entry : library()) {
    if (entry.plan.steps(0).scene().goals().empty()) names.push_back(entry.name);
  }
  return names;
}

void expect_solution(const proto::Question& question, const Finding& finding) {
  const proto::Solution& solution = question.solution();
  EXPECT_NE(solution.explanation(), "");
  if (question.choices().empty()) {
    // The stated number is rounded to three digits, and the tolerance is left for the students.
    EXPECT_NEAR(std::get<double>(finding), solution.number(), 0.006 * std::abs(solution.number()));
    EXPECT_GT(solution.tolerance(), 0.01 * std::abs(solution.number()));
  } else {
    EXPECT_EQ(std::get<std::string>(finding), question.choices(static_cast<int>(solution.choice())));
  }
}

// The same measurement must give a group's own answer, at both ends of the range that it draws from.
void expect_own_answers(const proto::Step& step, proto::Scene scene, const Checks::mapped_type& check) {
  const proto::Solution& solution = step.question().solution();
  const proto::Unknown* unknown = find_unknown(scene, solution.unknown());
  if (!unknown) return;
  const NamedValue value(scene, unknown->value());
  const double own = value.in(scene);
  for (const double end : {unknown->least(), unknown->most()}) {
    SCOPED_TRACE(text(unknown->value(), " = ", end));
    value.set(scene, end);
    Trial trial(step, scene);
    trial.drawn = true;
    const double right = number_at_ratio(solution, end / own);
    EXPECT_NEAR(std::get<double>(check(trial)), right, 0.006 * std::abs(right));
  }
}

class LibraryLesson : public Classroom, public testing::WithParamInterface<std::string> {
 protected:
  const proto::Plan& plan = library_plan(GetParam());
};

TEST_P(LibraryLesson, StatesWhatTheEngineGives) {
  Checks checks;
  for (const auto more : {kinematics_checks, force_checks, energy_checks, impulse_checks, motion_checks,
                          machine_checks, recoil_checks, rotation_checks, wave_checks, linkage_checks})
    checks.merge(more());
  proto::Scene scene;
  proto::Display display;
  for (proto::Step step : plan.steps()) {
    SCOPED_TRACE(step.title());
    if (step.has_scene()) scene = step.scene();
    // A step that goes on from the last may ask about the rows that its sliders gave.
    if (!step.has_scene() && step.display().vary().empty())
      *step.mutable_display()->mutable_vary() = display.vary();
    display = step.display();
    if (!step.question().has_solution()) continue;
    const auto check = checks.find({GetParam(), step.title()});
    ASSERT_NE(check, checks.end()) << "this question has a solution but no check";
    const GuardWatch guards;
    Trial trial(step, scene);
    try {
      expect_solution(step.question(), check->second(trial));
      expect_own_answers(step, scene, check->second);
    } catch (const Refusal& refusal) {
      ADD_FAILURE() << refusal.what();
    }
    EXPECT_THAT(guards.fired(), testing::IsEmpty());
  }
}

TEST_P(LibraryLesson, RunsThroughOnTheServer) {
  code = must(greet("desk", "teacher_key: 'key'"), "open_lesson { plan: '" + GetParam() + "' }").code();
  Guest& host = teacher();
  Guest& pupil = student();
  for (int number = 0; const proto::Step& step : plan.steps()) {
    SCOPED_TRACE(step.title());
    must(host, text("go_to_step { step: ", number++, " }"));
    if (step.has_scene()) {
      EXPECT_EQ(pupil.frame().snapshot().scene().title(), step.scene().title());
    }
    if (step.setting() == proto::Step::GROUPS) must(pupil, "play {}");
  }
}

TEST_P(LibraryLesson, NeedsNoPreparation) {
  for (const char* heading : {"Aims: ", "Timing for 45 minutes: ", "Pitfalls: "}) {
    EXPECT_THAT(plan.sheet(), HasSubstr(heading));
  }
  EXPECT_TRUE(plan.steps(0).has_scene());
  for (const proto::Step& step : plan.steps()) {
    EXPECT_THAT((std::array{step.title(), step.task(), step.notes()}), Not(testing::Contains("")));
  }
}

INSTANTIATE_TEST_SUITE_P(, LibraryLesson, testing::ValuesIn(lesson_names()),
                         [](const auto& lesson) { return lesson.param; });

TEST(Library, OffersEachPlanOnceByName) {
  std::set<std::string> names;
  for (const LibraryPlan& entry : library()) EXPECT_TRUE(names.insert(entry.name).second) << entry.name;
  EXPECT_THAT(lesson_names(), testing::IsSupersetOf({"atwood", "tackle", "gears", "belts", "springs"}));
  EXPECT_THAT([] { library_plan("magnets"); },
              testing::ThrowsMessage<Refusal>(HasSubstr(R"(no plan "magnets" (it has )")));
}

TEST(Library, IsInTheOrderOfACourse) {
  const std::vector<std::string> units = {
      "Motion", "Forces", "Energy", "Momentum", "Rotation", "Oscillations and waves", "Machines"};
  auto unit = units.begin();
  for (const std::string& name : lesson_names()) {
    unit = std::find(unit, units.end(), library_plan(name).topic());
    ASSERT_NE(unit, units.end()) << name << " has a topic that is no unit, or the number of a later unit";
  }
}

// A slip in an id would leave a value open, or a column empty, with no complaint.
TEST(Library, NamesOnlyPiecesThatAreThere) {
  for (const LibraryPlan& entry : library()) {
    std::set<std::string> known;
    for (const proto::Step& step : entry.plan.steps()) {
      SCOPED_TRACE(entry.name + ": " + step.title());
      const proto::Scene& scene = step.scene();
      check_goals(scene);
      if (step.has_scene()) known = {"", "*", "scene"};
      for (const proto::Piece& piece : scene.equipment()) known.insert(piece.id());
      std::vector<std::string> names(scene.rules().locked().begin(), scene.rules().locked().end());
      names.insert(names.end(), scene.rules().hidden().begin(), scene.rules().hidden().end());
      for (const proto::Column& column : step.columns()) {
        if (!column.source().starts_with('=')) names.push_back(column.source());
      }
      for (const std::string& name : names)
        EXPECT_THAT(known, testing::Contains(name.substr(0, name.find('.'))));
    }
  }
}

}  // namespace
}  // namespace ropelab
