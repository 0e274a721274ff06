#include "server/lesson/state/paper_records.hpp"

#include "scene/unknowns.hpp"
#include "server/lesson/state/own_values.hpp"

namespace ropelab {
namespace {

void note_step(const Lesson& lesson, Seat& seat, Time now) {
  const StepId step = lesson.id_of_step(lesson.step_at(lesson.bench_of(seat)));
  if (!seat.stay || seat.stay->step != step) seat.stay = {step, now};
  if (seat.memory.paper().started() == 0) change_paper(seat).set_started(unix_seconds_now(lesson));
  if (!has_been_at(seat, step)) change_paper(seat).add_reached(step);
}

// A poll's reveal is not noted, since the teacher may ask the class again.
void note_solutions(const Lesson& lesson, const Papers& papers, Seat& seat) {
  if (!lesson.is_homework() && !seat.memory.paper().returned()) return;
  if (papers.shows_all_solutions(candidate_in(seat))) {
    if (!seat.memory.paper().solutions_shown()) change_paper(seat).set_solutions_shown(true);
    return;
  }
  for (const Papers::Item& item : papers.items()) {
    const Candidate who = candidate_in(seat);
    const std::uint32_t id = item.question->id();
    if (item.question->has_solution() && !who.entry(id).solution_shown() && papers.shows_solution(who, item))
      change_entry(seat, id).set_solution_shown(true);
  }
}

template <typename Map>
void move_number(Map& numbers, SeatId from, SeatId to) {
  if (!numbers.contains(from)) return;
  const double number = numbers.at(from);
  numbers.erase(from);
  numbers[to] = number;
}

}  // namespace

proto::PaperRecord& change_paper(Seat& seat) {
  seat.unsaved = true;
  return *seat.memory.mutable_paper();
}

proto::PaperRecord::Entry& change_entry(Seat& seat, std::uint32_t question) {
  return (*change_paper(seat).mutable_entries())[question];
}

bool has_been_at(const Seat& seat, StepId step) {
  return std::ranges::count(seat.memory.paper().reached(), step) > 0;
}

proto::Paper own_paper(const Lesson& lesson, const Papers& papers, const Seat& seat, Reader reader) {
  proto::Paper paper = papers.paper_of(candidate_in(seat), reader);
  auto item = papers.items().begin();
  for (proto::Paper::Entry& entry : *paper.mutable_entries()) {
    const proto::Question& question = *(item++)->question;
    if (const auto own = entry.has_solution() ? right_number(lesson, question, seat) : std::nullopt)
      *entry.mutable_solution() = with_number(question.solution(), *own);
  }
  return paper;
}

void note_asked(Lesson& lesson, std::uint32_t question) { (*lesson.state.mutable_tallies())[question]; }

proto::PaperRecord::Entry& note_answer(Lesson& lesson, Seat& seat, std::uint32_t question) {
  note_asked(lesson, question);
  proto::PaperRecord::Entry& entry = change_entry(seat, question);
  entry.clear_points();
  entry.set_answered(unix_seconds_now(lesson));
  // Not another group's that they were brought to, which they could not replay.
  entry.set_bench(lesson.bench_of(seat) == demonstration_bench ? demonstration_bench : seat.record.bench);
  entry.clear_ms();
  if (const auto ms = lesson.bench(entry.bench()).recorder.place()) entry.set_ms(*ms);
  seat.answered_in[question] = lesson.version();
  seat.stay.reset();
  lesson.changed();
  return entry;
}

void note_solved(Lesson& lesson, BenchId bench, StepId step) {
  for (Seat& seat : lesson.seats.all()) {
    if (!seat.answers() || !seat.peer || seat.record.bench != bench || step == 0) continue;
    if (candidate_in(seat).entry(step).answered() == 0 && why_paper_is_closed(seat.memory.paper()).empty())
      note_answer(lesson, seat, step);
  }
}

void note_what_is_seen(Lesson& lesson, Time now) {
  if (lesson.plan.steps().empty()) return;
  const Papers papers = papers_of(lesson);
  for (Seat& seat : lesson.seats.all()) {
    if (!seat.peer) seat.stay.reset();
    if (!seat.peer || !seat.answers()) continue;
    if (!lesson.heading.ended) note_step(lesson, seat, now);
    note_solutions(lesson, papers, seat);
  }
}

void move_paper(Lesson& lesson, Seat& from, Seat& to) {
  for (auto& [question, tally] : *lesson.state.mutable_tallies()) {
    move_number(*tally.mutable_responses(), from.id(), to.id());
    move_number(*tally.mutable_expected(), from.id(), to.id());
  }
  const proto::PaperRecord later = std::exchange(change_paper(from), {});
  proto::PaperRecord& paper = change_paper(to);
  for (auto [question, entry] : later.entries()) {
    proto::PaperRecord::Entry& earlier = change_entry(to, question);
    if (entry.answered() == 0) {
      earlier.MergeFrom(entry);
      continue;
    }
    entry.set_tries(entry.tries() + earlier.tries());
    entry.set_solution_shown(entry.solution_shown() || earlier.solution_shown());
    if (entry.comment().empty()) entry.set_comment(earlier.comment());
    earlier = entry;
  }
  for (const StepId step : later.reached()) {
    if (!has_been_at(to, step)) paper.add_reached(step);
  }
  if (paper.started() == 0) paper.set_started(later.started());
  if (!later.mark().empty()) paper.set_mark(later.mark());
  if (!later.comment().empty()) paper.set_comment(later.comment());
  paper.set_returned(paper.returned() || later.returned());
}

void clear_paper(Lesson& lesson, Seat& seat) {
  for (auto& [question, tally] : *lesson.state.mutable_tallies()) {
    tally.mutable_responses()->erase(seat.id());
    tally.mutable_expected()->erase(seat.id());
  }
  change_paper(seat).Clear();
  lesson.changed();
}

}  // namespace ropelab
