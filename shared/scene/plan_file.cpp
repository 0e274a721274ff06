#include "scene/plan_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/characters.hpp"
#include "base/limits.hpp"
#include "base/numbered.hpp"
#include "base/refusal.hpp"
#include "say/papers.hpp"
#include "say/plan_files.hpp"
#include "say/uncertainty.hpp"
#include "scene/json_file.hpp"
#include "scene/pictures.hpp"
#include "scene/plan_display.hpp"
#include "scene/questions.hpp"
#include "scene/scene_file.hpp"
#include "scene/unknowns.hpp"

namespace ropelab {
namespace {

using Subject = Phrase (*)();

void check_count(Subject subject, std::size_t count, std::size_t limit, const char* things) {
  if (count > limit) throw Refusal(say::plan_past_limit(subject, count, things, limit));
}

void check_text(Subject subject, const std::string& text, std::size_t limit) {
  check_count(subject, count_characters(text), limit, "characters");
}

bool blank(const std::string& text) { return text.find_first_not_of(" \t\r\n") == std::string::npos; }

void check_step(const proto::Step& step) {
  check_text(say::plan_title, step.title(), limits::title_characters);
  check_text(say::plan_task, step.task(), limits::paragraph_characters);
  check_text(say::plan_notes, step.notes(), limits::paragraph_characters);
  check_count(say::plan_hints, step.hints_size(), limits::hints, "hints");
  for (const std::string& hint : step.hints()) {
    if (blank(hint)) throw Refusal(say::hint_blank());
    check_text(say::plan_hint, hint, limits::paragraph_characters);
  }
  if (!proto::Step::Setting_IsValid(step.setting())) {
    throw Refusal(say::step_setting_unknown());
  }
  check_version("scene", step.scene().version(), scene_version);
  check_count(say::plan_table, step.columns_size(), limits::table_columns, "columns");
  for (const proto::Column& column : step.columns()) {
    if (blank(column.label())) throw Refusal(say::plan_column_unlabelled());
    check_text(say::plan_column_label, column.label(), limits::table_text_characters);
    check_text(say::plan_column_unit, column.unit(), limits::table_text_characters);
    check_text(say::plan_column_source, column.source(), limits::table_text_characters);
  }
}

void check_unknown_of_solution(const proto::Plan& plan, int place, const proto::Solution& solution) {
  if (solution.unknown().empty()) return;
  const proto::Step* source = step_with_unknown(plan, place, solution.unknown());
  if (source) check_unknowns(source->scene());
  check_solution_follows(solution, source ? source->scene() : proto::Scene::default_instance());
}

void check_questions(const proto::Plan& plan, int place) {
  const std::vector<const proto::Question*> questions = questions_of(plan.steps(place));
  if (!questions.empty() && !plan.steps(place).has_question()) throw Refusal(say::more_questions_alone());
  if (std::ssize(questions) > limits::questions)
    throw Refusal(say::too_many_questions(questions.size(), limits::questions));
  for (std::size_t index = 0; index < questions.size(); ++index) try {
      check_question(*questions[index]);
      check_unknown_of_solution(plan, place, questions[index]->solution());
    } catch (const Refusal& refusal) {
      if (questions.size() == 1) throw;
      throw Refusal(say::in_question(index + 1, refusal.phrase()));
    }
}

bool names_an_answer(const proto::Question& question) {
  proto::Solution solution = question.solution();
  solution.clear_explanation();
  return !question.choices().empty() || !question.unit().empty() || solution.ByteSizeLong() > 0;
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
  check_count(say::plan_itself, plan.steps_size(), limits::plan_steps, "steps");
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
    for (proto::Question* question : mutable_questions_of(step)) question->clear_id();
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
  std::string pictures;  // Last, where they are out of a reader's way.
  for (const proto::Picture& picture : plan.pictures()) pictures += "  " + one_line(picture) + ",\n";
  if (!pictures.empty()) pictures = ",\n \"pictures\":[\n" + without_last_comma(pictures) + " ]";
  heading.clear_steps();
  heading.clear_pictures();
  return "{\n" + field_lines(heading, " ") + " \"steps\":[\n" + without_last_comma(steps) + " ]" + pictures +
         "\n}\n";
}

void check_question(const proto::Question& question) {
  if (blank(question.text())) throw Refusal(say::question_blank());
  check_text(say::plan_question, question.text(), limits::paragraph_characters);
  check_text(say::plan_question_unit, question.unit(), limits::table_text_characters);
  check_count(say::plan_question, question.choices_size(), limits::choices, "choices");
  if (question.written() && names_an_answer(question)) throw Refusal(say::written_with_answer());
  if (!(question.points() >= 0 && question.points() <= limits::question_points))
    throw Refusal(say::question_points_unsound(limits::question_points));
  if (question.choices_size() == 1) throw Refusal(say::question_with_one_choice());
  for (const std::string& choice : question.choices()) {
    if (blank(choice)) throw Refusal(say::choice_blank());
    check_text(say::plan_choice, choice, limits::title_characters);
  }

  const proto::Solution& solution = question.solution();
  check_text(say::plan_explanation, solution.explanation(), limits::paragraph_characters);
  if (!std::isfinite(solution.number())) throw Refusal(say::solution_not_finite());
  if (!std::isfinite(solution.tolerance()) || solution.tolerance() < 0) {
    throw Refusal(say::tolerance_unsound());
  }
  if (solution.choice() > 0 && solution.choice() >= static_cast<unsigned>(question.choices_size())) {
    throw Refusal(say::solution_not_a_choice(solution.choice(), question.choices_size()));
  }
  if (solution.has_power() && solution.unknown().empty()) throw Refusal(say::power_without_unknown());
  if (!solution.unknown().empty() && !question.choices().empty()) throw Refusal(say::choice_with_unknown());
}

void check_plan(const proto::Plan& plan) {
  check_version("plan", plan.version(), plan_version);
  check_text(say::plan_title, plan.title(), limits::title_characters);
  check_text(say::plan_topic, plan.topic(), limits::title_characters);
  check_text(say::plan_summary, plan.summary(), limits::paragraph_characters);
  check_text(say::plan_sheet, plan.sheet(), limits::sheet_characters);
  if (plan.steps().empty()) throw Refusal(say::plan_without_steps());
  check_count(say::plan_itself, plan.steps_size(), limits::plan_steps, "steps");
  for (int index = 0; index < plan.steps_size(); ++index) {
    try {
      check_step(plan.steps(index));
      check_display(plan, index);
      check_questions(plan, index);
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_step(index + 1, refusal.phrase()));
    }
  }
  find_clashes(plan.steps(), [&](int step, int place, const auto&) {
    throw Refusal(say::in_step(step + 1, say::plan_twin_columns(plan.steps(step).columns(place).label())));
  });
  check_pictures(plan);
  // The file counts too, so that whatever is kept can be exported and imported again.
  check_count(say::plan_itself, without_ids(plan).ByteSizeLong(), limits::plan_bytes, "bytes");
  check_count(say::plan_file, print_plan(plan).size(), limits::plan_bytes, "bytes");
}

}  // namespace ropelab
