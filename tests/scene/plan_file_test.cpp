#include "scene/plan_file.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "lessons/library.hpp"

namespace ropelab {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string with_step(const std::string& fields) { return "{\"steps\": [{},\n{" + fields + "}]}"; }
std::string with_question(const std::string& fields) {
  return with_step(R"("question": {"text": "Why?", )" + fields + "}");
}
std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST(PlanFile, ReadsAFileAsNotepadSavesIt) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : std::string_view("{\r\n\"steps\": [{\"setting\": \"GROUPS\"}]\r\n}\r\n")) {
    bytes += {letter, '\0'};
  }
  EXPECT_EQ(parse_plan(bytes).steps(0).setting(), proto::Step::GROUPS);
}

TEST(PlanFile, CountsCharactersAndNotBytes) {
  const auto titled = [](std::size_t length) {
    return with_step(R"("title": ")" + repeated("李", length) + '"');
  };
  EXPECT_NO_THROW(parse_plan(titled(limits::title_characters)));
  EXPECT_THAT([&] { parse_plan(titled(limits::title_characters + 1)); },
              ThrowsMessage<Refusal>("step 2: the title has 201 characters, and the limit is 200"));
}

TEST(PlanFile, RefusesWithPlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "the file is empty"},
      {"{}", "at least one step"},
      {R"({"version": 2, "films": []})", "this plan is of version 2"},
      {R"({"equipment": []})", R"(unknown field "equipment" (Plan has version, title)"},
      {R"({"steps": [)" + repeated("{},", limits::plan_steps) + "{}]}", "101 steps, and the limit is 100"},
      {with_step(R"("setting": "PAIRS")"),
       R"(line 2, column 19: steps[1].setting: expected "DEMONSTRATION" or "TOGETHER" or "GROUPS")"},
      {with_step(R"("scene": {"version": 2})"), "step 2: version: this scene is of version 2"},
      {with_step(R"("scene": {"rules": {"withheld": ["SAW"]}})"), R"(withheld[0]: expected "PULL_ROPES" or)"},
      {with_step(R"("hints": [)" + repeated(R"("a",)", 10) + R"("b"])"), "11 hints, and the limit is 10"},
      {with_step(R"("hints": [")" + repeated("a", 2001) + R"("])"), "step 2: a hint has 2001 characters"},
      {with_step(R"("hints": ["a", " "])"), "step 2: a hint has no text"},
      {with_step(R"("columns": [{"unit": "m"}])"), "step 2: a column has no label"},
      {with_step(R"("question": {"text": " "})"), "step 2: the question has no text"},
      {with_question(R"("choices": ["Yes"])"), "two choices or more"},
      {with_question(R"("choices": ["Yes", ""])"), "a choice has no text"},
      {with_question(R"("choices": ["Yes", 2])"), "choices[1]: expected text in quotes"},
      {with_question(R"("choices": [)" + repeated(R"("a",)", limits::choices) + R"("b"])"), "11 choices"},
      {with_question(R"("choices": ["Yes", "No"], "solution": {"choice": 2})"),
       "is choice 2, counting from 0"},
      {with_question(R"("solution": {"tolerance": -1})"), "step 2: the tolerance must be"},
      {with_question(R"("written": true, "unit": "N")"), "step 2: a written question can have no"},
      {with_question(R"("written": true, "solution": {"number": 1})"), "its solution only an explanation"},
      {with_question(R"("points": 101)"), "step 2: a question's points must be from 0 to 100"},
      {with_step(R"("more_questions": [{"text": "Why?"}])"), "step 2: it has more_questions but no question"},
      {with_step(R"("question": {"text": "a"}, "more_questions": [{"text": "b"}, {}])"),
       "step 2: question 3: the question has no text"},
      {with_step(R"("question": {"text": "a"}, "more_questions": [)" + repeated(R"({"text": "b"},)", 9) +
                 "{}]"),
       "step 2: it asks 11 questions, and the limit is 10"},
  };
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { parse_plan(refused.first); }, ThrowsMessage<Refusal>(HasSubstr(refused.second)));
  }
}

std::string with_display(const std::string& fields) {
  return R"({"steps": [{"scene": {"equipment": [{"id": "cart", "cart": {}}, {"id": "cord", "rope": {}}]}},)"
         R"({"display": {)" +
         fields + "}}]}";
}

TEST(PlanFile, TakesADisplayOfTheSceneThatItsStepGoesOnFrom) {
  const proto::Plan plan = parse_plan(with_display(
      R"("graph": ["cart.x", "cord.strand1", "cart.front.vx", ".energy"], "stacked": true, "select": "cord",)"
      R"("follow": "cart", "show": ["strobe", "ruler"], "match": [{"y": 1}, {"x": 2, "y": -1}])"));
  EXPECT_EQ(plan.steps(1).display().match(1).y(), -1);
  EXPECT_EQ(parse_plan(print_plan(plan)).SerializeAsString(), plan.SerializeAsString());
  EXPECT_NO_THROW(parse_plan(with_step(R"("display": {"graph": ["any.vy"], "follow": "any"})")));
}

TEST(PlanFile, RefusesADisplayThatCouldNotBeShown) {
  const std::string matching = R"("graph": ["cart.x"], "match": [)";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("graph": ["kart.x"])", R"(step 2: display.graph: the step's scene has no piece "kart")"},
      {R"("graph": ["cart.tension_a"])", R"(no reading "cart.tension_a" to graph (there are a, )"},
      {R"("graph": ["cart.vx.slope"])", R"(no reading "cart.vx.slope")"},
      {R"("graph": [".vx"])", "gravitational, kinetic"},
      {R"("graph": ["scene.energy"])", "or as .energy for the whole bench"},
      {R"("graph": [)" + repeated(R"("cart.x",)", 4) + R"("cart.y"])", "5 readings, and the limit is 4"},
      {R"("stacked": true)", "need a reading in graph"},
      {matching + "{}]", "1 point, and needs 2 to 200"},
      {matching + repeated("{},", 200) + "{}]", "201 points"},
      {matching + R"({"x": 1}, {"x": 1}])", "point 2 needs"},
      {matching + R"({"x": -1}, {"x": 1}])", "point 1 needs"},
      {R"("show": ["strobes"])", R"(no switch "strobes" (there are forces, )"},
      {R"("graph": ["cart.x"], "show": ["against"])", "against needs two readings"},
      {R"("select": "kart")", "display.select: the step's scene has no piece"},
      {R"("follow": "kart")", "display.follow: the step's scene has no piece"},
  };
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { parse_plan(with_display(refused.first)); },
                ThrowsMessage<Refusal>(HasSubstr(refused.second)));
  }
}

TEST(PlanFile, RefusesWhatOnlyAMessageCanHold) {
  const auto refusal_after = [](const auto& spoil, const std::string& cause) {
    proto::Plan plan = parse_plan(with_question(R"("solution": {})"));
    spoil(*plan.mutable_steps(1));
    EXPECT_THAT([&] { check_plan(plan); }, ThrowsMessage<Refusal>(HasSubstr(cause)));
  };
  refusal_after([](proto::Step& step) { step.mutable_question()->mutable_solution()->set_number(NAN); },
                "step 2: the solution must be a finite number");
  refusal_after([](proto::Step& step) { step.set_setting(static_cast<proto::Step::Setting>(7)); },
                "step 2: the setting must be");
  refusal_after([](proto::Step& step) { step.mutable_scene()->set_title(std::string(1 << 19, '\n')); },
                "the plan's file has");
}

TEST(PlanFile, PrintsWhatParsesToTheSamePlan) {
  std::vector<proto::Plan> plans = {parse_plan(with_step(R"("task": "a,\n\"b\",\n", "scene": {})"))};
  for (const LibraryPlan& entry : library()) plans.push_back(entry.plan);
  for (const proto::Plan& plan : plans) {
    EXPECT_EQ(parse_plan(print_plan(plan)).SerializeAsString(), plan.SerializeAsString()) << plan.title();
  }
}

}  // namespace
}  // namespace ropelab
