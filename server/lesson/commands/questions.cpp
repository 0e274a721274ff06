#include "server/lesson/commands/questions.hpp"

#include <cmath>

#include "scene/plan_file.hpp"
#include "server/lesson/room/plan_ids.hpp"

namespace ropelab {
namespace {

using Tally = proto::ClassState::Tally;
using ResponseList = google::protobuf::RepeatedPtrField<proto::Responses::Response>;

void check_room_for_questions(const Room& room, int more) {
  const auto others = std::ranges::count_if(room.state.tallies(),
                                            [](const auto& each) { return each.second.has_question(); });
  if (more == 0 || others + more <= limits::other_questions) return;
  throw Refusal("A lesson can keep the answers to at most " + std::to_string(limits::other_questions) +
                " questions outside its steps.");
}

// By its id, or else by its step.
template <typename Command>
const proto::Question& named_question(const Room& room, const Command& command) {
  if (command.question() != 0) {
    const proto::Question* question = find_question(room, command.question());
    if (question && (place_of_question(room.plan, command.question()) ||
                     room.state.tallies().at(command.question()).quick()))
      return *question;
    throw Refusal("The teacher has changed that question. Read it again.");
  }
  if (room.id_of_step(command.step()) == 0)
    throw Refusal("This lesson has no step " + std::to_string(command.step() + 1ULL) + ".");
  const proto::Step& step = room.plan.steps(static_cast<int>(command.step()));
  if (!step.has_question()) throw Refusal("That step asks no question.");
  return step.question();
}

// An answer may have waited for the network while the class moved on.
bool has_been_asked(const Request& r, const proto::Question& question) {
  return r.room.state.tallies().contains(question.id()) ||
         place_of_question(r.room.plan, question.id()) <= r.room.step_at(r.bench_id());
}

bool is_right(const proto::Question& question, double value) {
  const proto::Solution& solution = question.solution();
  if (!question.choices().empty()) return value == solution.choice();
  // 26.3 is within 0.2 of 26.1, though not in binary.
  const double rounding = 1e-12 * std::abs(solution.number());
  return std::abs(value - solution.number()) <= solution.tolerance() + rounding;
}

void list_responses(const Room& room, const proto::Question& question, std::uint32_t step,
                    ResponseList& list) {
  const auto tally = room.state.tallies().find(question.id());
  if (tally == room.state.tallies().end()) return;
  const auto& given = tally->second.responses();
  for (const auto& [id, value] : std::map(given.begin(), given.end())) {
    const Seat* seat = room.seats.find(id);
    if (!seat || seat->role() != proto::STUDENT) continue;
    proto::Responses::Response& response = *list.Add();
    response.set_nickname(seat->record.nickname);
    response.set_group(seat->record.bench);
    response.set_step(step);
    response.set_value(value);
    if (question.has_solution()) response.set_right(is_right(question, value));
    response.set_question(question.id());
    response.set_removed(seat->record.removed);
  }
}

}  // namespace

void ask_question(Request& r) {
  const proto::AskQuestion& ask = r.command.ask_question();
  if (!ask.has_question()) return close_quick_question(r.room);
  check_question(ask.question());
  check_room_for_questions(r.room, 1);
  const std::uint32_t id = new_plan_id(r.room);
  Tally& tally = (*r.room.state.mutable_tallies())[id];
  (*tally.mutable_question() = ask.question()).set_id(id);
  tally.set_quick(true);
  r.room.state.set_quick_question(id);
}

void close_quick_question(Room& room) { room.state.clear_quick_question(); }

void respond(Request& r) {
  const proto::Respond& response = r.command.respond();
  const double value = response.value();
  if (r.seat.is_teacher()) throw Refusal("Only students can answer. Open the preview to try it.");
  if (response.question() == 0 && response.step() != r.room.step_at(r.bench_id()))
    throw Refusal("Too late: the lesson has moved on to another step.");
  const proto::Question& question = named_question(r.room, response);
  if (!has_been_asked(r, question)) throw Refusal("The lesson has gone back to before that question.");
  const int choices = question.choices_size();
  if (!std::isfinite(value)) throw Refusal("An answer must be a finite number.");
  if (choices > 0 && (value != std::floor(value) || value < 0 || value >= choices)) {
    throw Refusal("That is not one of the choices.");
  }
  Tally& tally = (*r.room.state.mutable_tallies())[question.id()];
  if (tally.phase() == proto::Poll::REVEALED) throw Refusal("Too late: the solution has been shown.");
  (*tally.mutable_responses())[r.seat.id()] = value;
}

void set_poll(Request& r) {
  const proto::SetPoll& poll = r.command.set_poll();
  const std::uint32_t question = named_question(r.room, poll).id();
  if (!proto::Poll::Phase_IsValid(poll.phase())) throw Refusal("A poll has no such phase.");
  (*r.room.state.mutable_tallies())[question].set_phase(poll.phase());
}

void read_responses(Request& r) {
  proto::Responses& all = *r.answer.mutable_responses();
  for (int step = 0; step < r.room.plan.steps_size(); ++step) {
    list_responses(r.room, r.room.plan.steps(step).question(), step, *all.mutable_responses());
  }
  const auto& tallies = r.room.state.tallies();
  for (const auto& [id, tally] : std::map(tallies.begin(), tallies.end())) {
    if (!tally.has_question() || tally.responses().empty()) continue;
    proto::Responses::Other& other = *all.add_others();
    *other.mutable_question() = tally.question();
    other.set_quick(tally.quick());
    list_responses(r.room, tally.question(), 0, *other.mutable_responses());
  }
}

void set_questions_aside(Room& room, const proto::Plan& next) {
  auto& tallies = *room.state.mutable_tallies();
  const auto leaves = [&](const proto::Step& step) {
    return tallies.contains(step.question().id()) && !place_of_question(next, step.question().id());
  };
  check_room_for_questions(room, static_cast<int>(std::ranges::count_if(room.plan.steps(), leaves)));
  for (const proto::Step& step : room.plan.steps()) {
    if (leaves(step)) *tallies.at(step.question().id()).mutable_question() = step.question();
  }
  for (const proto::Step& step : next.steps()) {
    const auto back = tallies.find(step.question().id());
    if (back == tallies.end()) continue;
    back->second.clear_question();
    back->second.clear_quick();
    if (room.state.quick_question() == back->first) close_quick_question(room);
  }
}

}  // namespace ropelab
