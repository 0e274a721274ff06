#include "scene/plan_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/limits.hpp"
#include "base/numbered.hpp"
#include "base/refusal.hpp"
#include "scene/json_file.hpp"
#include "scene/scene_file.hpp"
#include "scene/text.hpp"

namespace ropelab {
namespace {

void check_count(const std::string& field, std::size_t count, std::size_t limit, const std::string& what) {
  if (count <= limit) return;
  throw Refusal(field + " has " + std::to_string(count) + " " + what + ", and the limit is " +
                std::to_string(limit));
}

void check_text(const std::string& field, const std::string& text, std::size_t limit) {
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  check_count(field, std::ranges::count_if(text, starts_character), limit, "characters");
}

bool blank(const std::string& text) { return text.find_first_not_of(" \t\r\n") == std::string::npos; }

void check_step(const proto::Step& step) {
  check_text("the title", step.title(), limits::title_characters);
  check_text("the task", step.task(), limits::paragraph_characters);
  check_text("the note for the teacher", step.notes(), limits::paragraph_characters);
  if (!proto::Step::Setting_IsValid(step.setting())) {
    throw Refusal("the setting must be DEMONSTRATION, TOGETHER or GROUPS");
  }
  check_version("scene", step.scene().version(), scene_version);
  check_count("the table", step.columns_size(), limits::table_columns, "columns");
  for (const proto::Column& column : step.columns()) {
    if (blank(column.label())) throw Refusal("a column has no label");
    check_text("a column's label", column.label(), limits::table_text_characters);
    check_text("a column's unit", column.unit(), limits::table_text_characters);
    check_text("a column's source", column.source(), limits::table_text_characters);
  }
  if (step.has_question()) check_question(step.question());
}

// Formulas name a column by its label, so a label means one column throughout a plan. Calls `clash` with each
// column that says otherwise, and its step's place. It may change the label.
template <class Steps>
void find_clashes(Steps& steps, const auto& clash) {
  std::map<std::string, std::pair<std::string, std::string>> meanings;
  for (int index = 0; index < steps.size(); ++index) {
    std::set<std::string> in_step;
    for (int place = 0; place < steps[index].columns_size(); ++place) {
      const proto::Column& column = steps[index].columns(place);
      const std::pair meaning(column.unit(), column.source());
      const auto clashes = [&](const std::string& label) {
        return in_step.contains(label) || (meanings.contains(label) && meanings.at(label) != meaning);
      };
      if (clashes(column.label())) clash(index, place, clashes);
      meanings[column.label()] = meaning;
      in_step.insert(column.label());
    }
  }
}

// The fields of a message that are set, as JSON, each followed by a comma and a new line.
template <class Message>
std::string field_lines(const Message& message, const std::string& indent) {
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  Message::GetReflection()->ListFields(message, &fields);
  Message rest = message;
  std::string lines;
  for (const auto* field : fields) {
    Message alone;
    Message::GetReflection()->SwapFields(&rest, &alone, {field});
    const std::string json = one_line(alone);
    lines += indent + json.substr(1, json.size() - 2) + ",\n";
  }
  return lines;
}

std::string without_last_comma(std::string lines) {
  if (lines.ends_with(",\n")) lines.erase(lines.size() - 2, 1);
  return lines;
}

std::string print_step(proto::Step step) {
  std::string scene;
  if (step.has_scene()) {
    scene = "   \"scene\":";
    for (const char letter : print_scene(step.scene())) {
      scene += scene.ends_with('\n') ? std::string("   ") + letter : std::string(1, letter);
    }
    step.clear_scene();
  }
  return "  {\n" + without_last_comma(field_lines(step, "   ") + scene) + "  },\n";
}

}  // namespace

proto::Plan parse_plan(std::string_view bytes) {
  proto::Plan plan;
  read_json_file(bytes, "plan", plan_version, plan);
  plan = without_ids(std::move(plan));
  check_count("the plan", plan.steps_size(), limits::plan_steps, "steps");
  number_twin_columns(plan);
  check_plan(plan);
  return plan;
}

void number_twin_columns(proto::Plan& plan) {
  const auto too_wide = [](const proto::Step& step) { return step.columns_size() > limits::table_columns; };
  if (std::ranges::any_of(plan.steps(), too_wide)) return;  // It is refused as it stands.
  find_clashes(plan.steps(), [&](int step, int place, const auto& clashes) {
    proto::Column& twin = *plan.mutable_steps(step)->mutable_columns(place);
    if (!blank(twin.label()))
      twin.set_label(numbered_if_taken(twin.label(), limits::table_text_characters, clashes));
  });
}

proto::Plan without_ids(proto::Plan plan) {
  for (proto::Step& step : *plan.mutable_steps()) {
    step.clear_id();
    if (step.has_question()) step.mutable_question()->clear_id();
    for (proto::Column& column : *step.mutable_columns()) {
      column.clear_id();
      column.clear_planned();
    }
  }
  return plan;
}

std::string print_plan(const proto::Plan& plan) {
  proto::Plan heading = without_ids(plan);
  std::string steps;
  for (const proto::Step& step : heading.steps()) steps += print_step(step);
  heading.clear_steps();
  return "{\n" + field_lines(heading, " ") + " \"steps\":[\n" + without_last_comma(steps) + " ]\n}\n";
}

void check_question(const proto::Question& question) {
  if (blank(question.text())) throw Refusal("the question has no text");
  check_text("the question", question.text(), limits::paragraph_characters);
  check_text("the question's unit", question.unit(), limits::table_text_characters);
  check_count("the question", question.choices_size(), limits::choices, "choices");
  if (question.choices_size() == 1) throw Refusal("the question needs two choices or more, or none");
  for (const std::string& choice : question.choices()) {
    if (blank(choice)) throw Refusal("a choice has no text");
    check_text("a choice", choice, limits::title_characters);
  }

  const proto::Solution& solution = question.solution();
  check_text("the explanation", solution.explanation(), limits::paragraph_characters);
  if (!std::isfinite(solution.number())) throw Refusal("the solution must be a finite number");
  if (!std::isfinite(solution.tolerance()) || solution.tolerance() < 0) {
    throw Refusal("the tolerance must be a finite number, 0 or more");
  }
  if (solution.choice() > 0 && solution.choice() >= static_cast<unsigned>(question.choices_size())) {
    throw Refusal("the solution is choice " + std::to_string(solution.choice()) +
                  ", counting from 0, but the question has " + std::to_string(question.choices_size()) +
                  " choices");
  }
}

void check_plan(const proto::Plan& plan) {
  check_version("plan", plan.version(), plan_version);
  check_text("the title", plan.title(), limits::title_characters);
  check_text("the topic", plan.topic(), limits::title_characters);
  check_text("the summary", plan.summary(), limits::paragraph_characters);
  check_text("the teacher's sheet", plan.sheet(), limits::sheet_characters);
  if (plan.steps().empty()) throw Refusal("a plan needs at least one step");
  check_count("the plan", plan.steps_size(), limits::plan_steps, "steps");
  for (int index = 0; index < plan.steps_size(); ++index) {
    try {
      check_step(plan.steps(index));
    } catch (const Refusal& refusal) {
      throw Refusal("step " + std::to_string(index + 1) + ": " + refusal.what());
    }
  }
  find_clashes(plan.steps(), [&](int step, int place, const auto&) {
    throw Refusal("step " + std::to_string(step + 1) + ": two columns are named " +
                  in_quotes(plan.steps(step).columns(place).label()) + "; rename one");
  });
  // The file counts too, so that whatever is kept can be exported and imported again.
  check_count("the plan", without_ids(plan).ByteSizeLong(), limits::plan_bytes, "bytes");
  check_count("the plan's file", print_plan(plan).size(), limits::plan_bytes, "bytes");
}

}  // namespace ropelab
