#include "server/lesson/state/plan_ids.hpp"

#include "scene/questions.hpp"

namespace ropelab {
namespace {

// An answer is a number in the question's unit, or the place of a choice.
bool takes_the_same_answers(const proto::Question& was, const proto::Question& is) {
  if (was.written() != is.written()) return false;
  if (was.choices().empty()) return is.choices().empty() && was.unit() == is.unit();
  if (is.choices_size() < was.choices_size()) return false;
  for (int place = 0; place < was.choices_size(); ++place) {
    const std::string& choice = was.choices(place);
    if (is.choices(place) != choice && std::ranges::count(is.choices(), choice) > 0) return false;
  }
  return true;
}

std::map<std::uint32_t, std::string> units_of_columns(const proto::Plan& plan) {
  std::map<std::uint32_t, std::string> units;
  for (const proto::Step& step : plan.steps()) {
    for (const proto::Column& column : step.columns()) units[column.id()] = column.unit();
  }
  return units;
}

std::optional<PlannedQuestion> planned_question(const proto::Plan& plan, std::uint32_t id) {
  if (id == 0) return std::nullopt;
  for (const PlannedQuestion& planned : questions_of(plan)) {
    if (planned.question.id() == id) return planned;
  }
  return std::nullopt;
}

}  // namespace

std::uint32_t new_plan_id(Lesson& lesson) {
  lesson.state.set_last_plan_id(lesson.state.last_plan_id() + 1);
  return lesson.state.last_plan_id();
}

proto::Plan with_ids(proto::Plan plan, Lesson& lesson) {
  const std::uint32_t last_given = lesson.state.last_plan_id();
  std::set<std::uint32_t> claimed;
  const auto claim = [&](std::uint32_t id, bool same) {
    return same && id != 0 && id <= last_given && claimed.insert(id).second ? id : 0;
  };
  const auto or_new = [&](std::uint32_t id) { return id != 0 ? id : new_plan_id(lesson); };

  // Steps that repeat a column share its id.
  const std::map<std::uint32_t, std::string> units = units_of_columns(lesson.plan);
  std::map<std::string, std::uint32_t> columns;
  for (const proto::Step& step : plan.steps()) {
    for (const proto::Column& column : step.columns()) {
      std::uint32_t& id = columns[column.label()];
      if (id == 0)
        id = claim(column.id(), units.contains(column.id()) && units.at(column.id()) == column.unit());
    }
  }

  for (proto::Step& step : *plan.mutable_steps()) {
    step.set_id(or_new(claim(step.id(), true)));  // One that was removed finds its benches again.
    for (proto::Column& column : *step.mutable_columns()) {
      column.set_id(columns[column.label()] = or_new(columns[column.label()]));
      column.clear_planned();
    }
    for (proto::Question* question : mutable_questions_of(step)) {
      const proto::Question* was = find_question(lesson, question->id());
      question->set_id(or_new(claim(question->id(), was && takes_the_same_answers(*was, *question))));
    }
  }
  return plan;
}

std::optional<std::uint32_t> place_of_step(const proto::Plan& plan, StepId step) {
  const auto found = std::ranges::find(plan.steps(), step, &proto::Step::id);
  if (step == 0 || found == plan.steps().end()) return std::nullopt;
  return found - plan.steps().begin();
}

std::optional<std::uint32_t> place_of_question(const proto::Plan& plan, std::uint32_t question) {
  const auto planned = planned_question(plan, question);
  return planned ? std::optional<std::uint32_t>(planned->place) : std::nullopt;
}

const proto::Question* find_question(const Lesson& lesson, std::uint32_t id) {
  if (const auto planned = planned_question(lesson.plan, id)) return &planned->question;
  const auto tally = lesson.state.tallies().find(id);
  return tally != lesson.state.tallies().end() && tally->second.has_question() ? &tally->second.question()
                                                                               : nullptr;
}

proto::Column as_planned(proto::Column column) {
  column.set_planned(column.id());
  column.clear_id();
  return column;
}

}  // namespace ropelab
