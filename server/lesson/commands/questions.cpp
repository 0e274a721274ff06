#include "server/lesson/commands/questions.hpp"

#include <cmath>

#include "base/characters.hpp"
#include "say/papers.hpp"
#include "say/steps.hpp"
#include "scene/plan_file.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/paper_records.hpp"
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
void check_has_been_asked(const Request& r, const proto::Question& question) {
  const std::optional<std::uint32_t> place = place_of_question(r.lesson.plan, question.id());
  if (r.lesson.is_homework()) {
    if (!place || !has_been_at(r.seat, r.lesson.id_of_step(*place))) throw Refusal(say::step_not_opened());
  } else if (!r.lesson.state.tallies().contains(question.id()) && place > r.lesson.step_at(r.bench_id())) {
    throw Refusal(say::question_not_reached());
  }
}

void check_is_open(const Request& r, const proto::Question& question) {
  const Papers papers = papers_of(r.lesson);
  if (const Papers::Item* item = papers.find(question.id())) {
    if (const Phrase why = papers.why_closed(candidate_in(r.seat), *item); !why.empty()) throw Refusal(why);
  } else if (tally_of(r.lesson.state, question.id()).phase() == proto::Poll::REVEALED) {
    throw Refusal(say::response_after_solution());
  }
}

void respond_in_writing(Request& r, const proto::Question& question) {
  const proto::Respond& response = r.command.respond();
  if (response.value() != 0) throw Refusal(say::response_not_written());
  if (const std::size_t count = count_characters(response.text()); count > limits::written_characters)
    throw Refusal(say::written_too_long(limits::written_characters, count));
  const std::string text = tidied(response.text()).empty() ? "" : response.text();
  const std::string& before = candidate_in(r.seat).entry(question.id()).text();
  if (text == before) return;
  check_is_open(r, question);
  std::size_t bytes = text.size();
  for (const auto& [id, entry] : r.seat.memory.paper().entries()) bytes += entry.text().size();
  if (text.size() > before.size() && bytes - before.size() > limits::paper_bytes)
    throw Refusal(say::paper_full(limits::paper_bytes));

  proto::PaperRecord::Entry& entry = note_answer(r.lesson, r.seat, question.id());
  entry.set_text(text);
  if (!text.empty()) return;
  entry.clear_answered();
  entry.clear_ms();
}

void respond_with_value(Request& r, const proto::Question& question) {
  const double value = r.command.respond().value();
  const int choices = question.choices_size();
  if (!r.command.respond().text().empty()) throw Refusal(say::response_written());
  if (!std::isfinite(value)) throw Refusal(say::response_not_finite());
  if (choices > 0 && (value != std::floor(value) || value < 0 || value >= choices))
    throw Refusal(say::response_not_a_choice());
  const auto& given = tally_of(r.lesson.state, question.id()).responses();
  const bool is_repeat = given.contains(r.seat.id()) && given.at(r.seat.id()) == value;
  if (is_repeat && r.lesson.is_homework()) return;
  check_is_open(r, question);

  const std::optional<double> own = right_number_now(r.lesson, question, r.seat);
  Tally& tally = (*r.lesson.state.mutable_tallies())[question.id()];
  (*tally.mutable_responses())[r.seat.id()] = value;
  if (own) (*tally.mutable_expected())[r.seat.id()] = *own;
  if (is_repeat || tally.quick()) return;
  proto::PaperRecord::Entry& entry = note_answer(r.lesson, r.seat, question.id());
  entry.set_tries(entry.tries() + 1);
}

void list_responses(const Lesson& lesson, const proto::Question& question, std::uint32_t step,
                    ResponseList& list) {
  const auto& given = tally_of(lesson.state, question.id()).responses();
  for (const Seat& seat : lesson.seats.all()) {
    const std::string& text = candidate_in(seat).entry(question.id()).text();
    if (seat.role() != proto::STUDENT || (text.empty() && !given.contains(seat.id()))) continue;
    proto::Responses::Response& response = *list.Add();
    response.set_nickname(seat.record.nickname);
    response.set_group(seat.record.bench);
    response.set_step(step);
    response.set_question(question.id());
    response.set_removed(seat.record.removed);
    response.set_text(text);
    if (!text.empty()) continue;
    response.set_value(given.at(seat.id()));
    const std::optional<double> own = right_number(lesson, question, seat);
    if (own) response.set_expected(*own);
    if (question.has_solution()) response.set_right(is_right(question, own, response.value()));
  }
}

}  // namespace

void ask_question(Request& r) {
  const proto::AskQuestion& ask = r.command.ask_question();
  if (!ask.has_question()) return close_quick_question(r.lesson);
  if (ask.question().written()) throw Refusal(say::quick_question_written());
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
  if (r.seat.is_teacher()) throw Refusal(say::response_from_teacher());
  if (response.question() == 0 && response.step() != r.lesson.step_at(r.bench_id()))
    throw Refusal(say::response_after_step());
  const proto::Question& question = named_question(r.lesson, response);
  check_has_been_asked(r, question);
  question.written() ? respond_in_writing(r, question) : respond_with_value(r, question);
}

void set_poll(Request& r) {
  const proto::SetPoll& poll = r.command.set_poll();
  const std::uint32_t question = named_question(r.lesson, poll).id();
  if (!proto::Poll::Phase_IsValid(poll.phase())) throw Refusal(say::poll_phase_unknown());
  (*r.lesson.state.mutable_tallies())[question].set_phase(poll.phase());
}

void read_responses(Request& r) {
  proto::Responses all;
  for (const auto& [place, question] : questions_of(r.lesson.plan))
    list_responses(r.lesson, question, place, *all.mutable_responses());
  const auto& tallies = r.lesson.state.tallies();
  for (const auto& [id, tally] : std::map(tallies.begin(), tallies.end())) {
    if (!tally.has_question()) continue;
    proto::Responses::Other& other = *all.add_others();
    *other.mutable_question() = tally.question();
    other.set_quick(tally.quick());
    list_responses(r.lesson, tally.question(), 0, *other.mutable_responses());
    if (other.responses().empty()) all.mutable_others()->RemoveLast();
  }
  if (all.ByteSizeLong() > largest_answer_bytes)
    throw Refusal(say::responses_too_large(largest_answer_bytes));
  *r.answer.mutable_responses() = std::move(all);
}

void set_questions_aside(Lesson& lesson, const proto::Plan& next) {
  auto& tallies = *lesson.state.mutable_tallies();
  const std::vector<PlannedQuestion> asked = questions_of(lesson.plan);
  const auto leaves = [&](const PlannedQuestion& planned) {
    return tallies.contains(planned.question.id()) && !place_of_question(next, planned.question.id());
  };
  check_room_for_questions(lesson, static_cast<int>(std::ranges::count_if(asked, leaves)));
  revise_right_numbers(lesson, next);
  for (const PlannedQuestion& planned : asked) {
    if (leaves(planned)) *tallies.at(planned.question.id()).mutable_question() = planned.question;
  }
  for (const PlannedQuestion& planned : questions_of(next)) {
    const auto back = tallies.find(planned.question.id());
    if (back == tallies.end()) continue;
    back->second.clear_question();
    back->second.clear_quick();
    if (lesson.state.quick_question() == back->first) close_quick_question(lesson);
  }
}

}  // namespace ropelab
