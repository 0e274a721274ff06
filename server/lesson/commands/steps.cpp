#include "server/lesson/commands/steps.hpp"

#include <cmath>

#include "server/lesson/commands/plans.hpp"
#include "server/lesson/room/groups.hpp"

namespace ropelab {
namespace {

constexpr std::uint32_t usual_group_size = 3;

const proto::Step& step_of(const proto::Plan& plan, std::uint32_t step) {
  if (step >= static_cast<std::uint32_t>(plan.steps_size())) {
    throw Refusal("This lesson has no step " + std::to_string(step + 1ULL) + ".");
  }
  return plan.steps(static_cast<int>(step));
}

const proto::Question& question_of(const proto::Plan& plan, std::uint32_t step) {
  if (!step_of(plan, step).has_question()) throw Refusal("That step asks no question.");
  return step_of(plan, step).question();
}

bool is_right(const proto::Question& question, double value) {
  const proto::Solution& solution = question.solution();
  if (!question.choices().empty()) return value == solution.choice();
  // 26.3 is within 0.2 of 26.1, though not in binary.
  const double rounding = 1e-12 * std::abs(solution.number());
  return std::abs(value - solution.number()) <= solution.tolerance() + rounding;
}

bool same_question(const proto::Question& a, const proto::Question& b) {
  return a.text() == b.text() && a.unit() == b.unit() && a.choices_size() == b.choices_size();
}

void set_up(Bench& bench, const proto::Step& step, bool load, SeatId by) {
  for (const proto::Column& column : step.columns()) bench.offer_column(column);
  if (!load) return;
  bench.load(by, start_of(step.scene()));
  if (step.play()) bench.play(true);
}

}  // namespace

void begin_step(Room& room, std::uint32_t number, bool keep_benches, SeatId by) {
  const proto::Step& step = step_of(room.plan, number);
  const bool load = step.has_scene() && !keep_benches;
  proto::ClassState& state = room.state;
  if (load) Bench::check(step.scene());
  if (step.setting() == proto::Step::GROUPS && state.group_size() == 0) {
    // Even 200 seats then fit the benches.
    const auto students = std::ranges::count_if(room.seats.all(), &Seat::is_student);
    form_groups(room, std::max<std::uint32_t>(usual_group_size, students / (limits::benches - 1) + 1));
  }

  freeze(room, false);
  room.showing.reset();
  state.clear_spotlight();
  state.set_step(number);
  for (proto::Group& group : *state.mutable_groups()) group.set_step(number);
  if (step.setting() == proto::Step::GROUPS) {
    gather(room, std::nullopt);
    if (load) hand_out(room, start_of(step.scene()), step.play(), by, std::nullopt);
    for (const BenchId id : benches_in_use(room)) set_up(room.station(id).bench, step, false, by);
    return;
  }
  gather(room, state.group_size() > 0 ? std::optional(demonstration_bench) : std::nullopt);
  *state.mutable_control() = {};
  state.mutable_control()->set_everybody(step.setting() == proto::Step::TOGETHER);
  set_up(room.station(demonstration_bench).bench, step, load, by);
}

void go_to_step(Request& r) {
  const proto::GoToStep& wanted = r.command.go_to_step();
  if (r.seat.is_teacher()) return begin_step(r.room, wanted.step(), wanted.keep_benches(), r.seat.id());

  proto::Group* group = r.room.group(r.bench_id());
  if (!r.room.plan.self_paced() || !group || r.room.state.has_stage() || !r.room.may_run(r.seat)) {
    throw Refusal("Only the teacher can move on to another step just now.");
  }
  const proto::Step& step = step_of(r.room.plan, wanted.step());
  set_up(r.bench(), step, step.has_scene(), nobody);
  group->set_step(wanted.step());
}

void respond(Request& r) {
  const std::uint32_t step = r.command.respond().step();
  const double value = r.command.respond().value();
  if (r.seat.is_teacher()) throw Refusal("Only students can answer. Open the preview to try it.");
  if (step != r.room.step_at(r.bench_id()))
    throw Refusal("Too late: the lesson has moved on to another step.");
  const int choices = question_of(r.room.plan, step).choices_size();
  if (!std::isfinite(value)) throw Refusal("An answer must be a finite number.");
  if (choices > 0 && (value != std::floor(value) || value < 0 || value >= choices)) {
    throw Refusal("That is not one of the choices.");
  }
  proto::ClassState::Tally& tally = (*r.room.state.mutable_tallies())[step];
  if (tally.phase() == proto::Poll::REVEALED) throw Refusal("Too late: the solution has been shown.");
  (*tally.mutable_responses())[r.seat.id()] = value;
}

void set_poll(Request& r) {
  const proto::SetPoll& poll = r.command.set_poll();
  question_of(r.room.plan, poll.step());
  if (!proto::Poll::Phase_IsValid(poll.phase())) throw Refusal("A poll has no such phase.");
  (*r.room.state.mutable_tallies())[poll.step()].set_phase(poll.phase());
}

void read_responses(Request& r) {
  proto::Responses& all = *r.answer.mutable_responses();
  for (int step = 0; step < r.room.plan.steps_size(); ++step) {
    const auto tally = r.room.state.tallies().find(step);
    if (tally == r.room.state.tallies().end()) continue;
    const proto::Question& question = r.room.plan.steps(step).question();
    for (const Seat& seat : r.room.seats.all()) {
      const auto given = tally->second.responses().find(seat.id());
      if (!seat.is_student() || given == tally->second.responses().end()) continue;
      proto::Responses::Response& response = *all.add_responses();
      response.set_nickname(seat.record.nickname);
      response.set_group(seat.record.bench);
      response.set_step(step);
      response.set_value(given->second);
      if (question.has_solution()) response.set_right(is_right(question, given->second));
    }
  }
}

void change_plan(Request& r) {
  const proto::Plan& plan = r.command.change_plan().plan();
  check_whole_plan(plan);
  const auto& old_steps = r.room.plan.steps();

  // Steps have no ids, so each is followed by its question or else its title; failing that, by its place.
  std::vector<std::optional<std::uint32_t>> places(old_steps.size());
  const auto follow = [&](const auto& alike) {
    for (int from = 0; from < old_steps.size(); ++from) {
      for (int to = 0; to < plan.steps_size() && !places[from]; ++to) {
        if (std::ranges::count(places, to + 0U) == 0 && alike(from, to)) places[from] = to;
      }
    }
  };
  const auto same_asking = [&](int from, int to) {
    return old_steps[from].has_question() &&
           same_question(old_steps[from].question(), plan.steps(to).question());
  };
  follow(same_asking);
  follow([&](int from, int to) {
    return !old_steps[from].title().empty() && old_steps[from].title() == plan.steps(to).title();
  });
  const auto recognised = places;
  follow([](int from, int to) { return from == to; });
  const auto place_of = [&](std::uint32_t step) {
    return step < places.size() ? places[step] : std::nullopt;
  };
  const auto moved = [&](std::uint32_t step) {
    return place_of(step).value_or(std::min<std::uint32_t>(step, plan.steps_size() - 1));
  };

  proto::ClassState& state = r.room.state;
  const auto tallies = state.tallies();
  state.clear_tallies();
  for (const auto& [step, tally] : tallies) {
    const auto to = place_of(step);
    if (to && recognised[step] && plan.steps(*to).has_question() &&
        old_steps[step].question().choices_size() == plan.steps(*to).question().choices_size()) {
      (*state.mutable_tallies())[*to] = tally;
    }
  }
  state.set_step(moved(state.step()));
  for (proto::Group& group : *state.mutable_groups()) {
    group.set_step(moved(group.step()));
    const auto solved = group.solved();
    group.clear_solved();
    for (const std::uint32_t step : solved) {
      if (place_of(step)) group.add_solved(*place_of(step));
    }
  }
  r.room.plan = plan;
  r.room.plan_unsaved = true;
}

}  // namespace ropelab
