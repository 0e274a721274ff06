#include "server/lesson/commands/questions.hpp"

#include <cmath>

#include "say/steps.hpp"
#include "scene/plan_file.hpp"
#include "scene/unknowns.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/plan_ids.hpp"

namespace ropelab {
namespace {

using Tally = proto::ClassState::Tally;
using ResponseList = google::protobuf::RepeatedPtrField<proto::Responses::Response>;

void check_room_for_questions(const Lesson& lesson, int more) {
  const auto others = std::ranges::count_if(lesson.state.tallies(),
                                            [](const auto& each) { return each.second.has_question(); });
  if (more == 0 || others + more <= limits::other_questions) return;
  throw Refusal(say::too_many_other_questions(limits::other_questions));
}

// By its id, or else by its step.
template <typename Command>
const proto::Question& named_question(const Lesson& lesson, const Command& command) {
  if (command.question() != 0) {
    const proto::Question* question = find_question(lesson, command.question());
    if (question && (place_of_question(lesson.plan, command.question()) ||
                     lesson.state.tallies().at(command.question()).quick()))
      return *question;
    throw Refusal(say::question_changed());
  }
  if (lesson.id_of_step(command.step()) == 0) throw Refusal(say::no_such_step(command.step() + 1ULL));
  const proto::Step& step = lesson.plan.steps(static_cast<int>(command.step()));
  if (!step.has_question()) throw Refusal(say::step_without_question());
  return step.question();
}

// An answer may have waited for the network while the class moved on.
bool has_been_asked(const Request& r, const proto::Question& question) {
  return r.lesson.state.tallies().contains(question.id()) ||
         place_of_question(r.lesson.plan, question.id()) <= r.lesson.step_at(r.bench_id());
}

bool is_right(const proto::Question& question, std::optional<double> own, double value) {
  const proto::Solution solution = own ? with_number(question.solution(), *own) : question.solution();
  if (!question.choices().empty()) return value == solution.choice();
  // 26.3 is within 0.2 of 26.1, though not in binary.
  const double rounding = 1e-12 * std::abs(solution.number());
  return std::abs(value - solution.number()) <= solution.tolerance() + rounding;
}

void list_responses(const Lesson& lesson, const proto::Question& question, std::uint32_t step,
                    ResponseList& list) {
  const auto tally = lesson.state.tallies().find(question.id());
  if (tally == lesson.state.tallies().end()) return;
  const auto& given = tally->second.responses();
  for (const auto& [id, value] : std::map(given.begin(), given.end())) {
    const Seat* seat = lesson.seats.find(id);
    if (!seat || seat->role() != proto::STUDENT) continue;
    proto::Responses::Response& response = *list.Add();
    response.set_nickname(seat->record.nickname);
    response.set_group(seat->record.bench);
    response.set_step(step);
    response.set_value(value);
    const std::optional<double> own = right_number(lesson, question, *seat);
    if (own) response.set_expected(*own);
    if (question.has_solution()) response.set_right(is_right(question, own, value));
    response.set_question(question.id());
    response.set_removed(seat->record.removed);
  }
}

}  // namespace

void ask_question(Request& r) {
  const proto::AskQuestion& ask = r.command.ask_question();
  if (!ask.has_question()) return close_quick_question(r.lesson);
  check_question(ask.question());
  check_room_for_questions(r.lesson, 1);
  Tally tally;
  tie_quick_question(r.bench().editor.setup().scene(), ask.question().solution(), tally);
  const std::uint32_t id = new_plan_id(r.lesson);
  (*tally.mutable_question() = ask.question()).set_id(id);
  tally.set_quick(true);
  (*r.lesson.state.mutable_tallies())[id] = tally;
  r.lesson.state.set_quick_question(id);
}

void close_quick_question(Lesson& lesson) { lesson.state.clear_quick_question(); }

void respond(Request& r) {
  const proto::Respond& response = r.command.respond();
  const double value = response.value();
  if (r.seat.is_teacher()) throw Refusal(say::response_from_teacher());
  if (response.question() == 0 && response.step() != r.lesson.step_at(r.bench_id()))
    throw Refusal(say::response_after_step());
  const proto::Question& question = named_question(r.lesson, response);
  if (!has_been_asked(r, question)) throw Refusal(say::question_not_reached());
  const int choices = question.choices_size();
  if (!std::isfinite(value)) throw Refusal(say::response_not_finite());
  if (choices > 0 && (value != std::floor(value) || value < 0 || value >= choices))
    throw Refusal(say::response_not_a_choice());
  const std::optional<double> own = right_number_now(r.lesson, question, r.seat);
  Tally& tally = (*r.lesson.state.mutable_tallies())[question.id()];
  if (tally.phase() == proto::Poll::REVEALED) throw Refusal(say::response_after_solution());
  (*tally.mutable_responses())[r.seat.id()] = value;
  if (own) (*tally.mutable_expected())[r.seat.id()] = *own;
}

void set_poll(Request& r) {
  const proto::SetPoll& poll = r.command.set_poll();
  const std::uint32_t question = named_question(r.lesson, poll).id();
  if (!proto::Poll::Phase_IsValid(poll.phase())) throw Refusal(say::poll_phase_unknown());
  (*r.lesson.state.mutable_tallies())[question].set_phase(poll.phase());
}

void read_responses(Request& r) {
  proto::Responses& all = *r.answer.mutable_responses();
  for (int step = 0; step < r.lesson.plan.steps_size(); ++step) {
    list_responses(r.lesson, r.lesson.plan.steps(step).question(), step, *all.mutable_responses());
  }
  const auto& tallies = r.lesson.state.tallies();
  for (const auto& [id, tally] : std::map(tallies.begin(), tallies.end())) {
    if (!tally.has_question() || tally.responses().empty()) continue;
    proto::Responses::Other& other = *all.add_others();
    *other.mutable_question() = tally.question();
    other.set_quick(tally.quick());
    list_responses(r.lesson, tally.question(), 0, *other.mutable_responses());
  }
}

void set_questions_aside(Lesson& lesson, const proto::Plan& next) {
  auto& tallies = *lesson.state.mutable_tallies();
  const auto leaves = [&](const proto::Step& step) {
    return tallies.contains(step.question().id()) && !place_of_question(next, step.question().id());
  };
  check_room_for_questions(lesson, static_cast<int>(std::ranges::count_if(lesson.plan.steps(), leaves)));
  revise_right_numbers(lesson, next);
  for (const proto::Step& step : lesson.plan.steps()) {
    if (leaves(step)) *tallies.at(step.question().id()).mutable_question() = step.question();
  }
  for (const proto::Step& step : next.steps()) {
    const auto back = tallies.find(step.question().id());
    if (back == tallies.end()) continue;
    back->second.clear_question();
    back->second.clear_quick();
    if (lesson.state.quick_question() == back->first) close_quick_question(lesson);
  }
}

}  // namespace ropelab
