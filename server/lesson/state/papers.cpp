#include "server/lesson/state/papers.hpp"

#include <algorithm>
#include <cmath>

#include "say/papers.hpp"
#include "say/steps.hpp"
#include "scene/goals.hpp"
#include "scene/unknowns.hpp"

namespace ropelab {
namespace {

template <typename Map>
std::optional<double> number_under(const Map& numbers, std::uint32_t key) {
  const auto found = numbers.find(key);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

// 0.1 + 0.2 points are 0.3.
double rounded_points(double points) { return std::round(points * 1e6) / 1e6; }

proto::Verdict verdict_for(double points, double most) {
  if (points >= most) return proto::RIGHT;
  return points > 0 ? proto::PARTLY_RIGHT : proto::WRONG;
}

// The teacher's points count before those of the solution. A vote that has points gives them for taking part.
void award(const proto::Question& question, const proto::PaperRecord::Entry& kept,
           proto::Paper::Entry& entry) {
  const double most = points_of(question);
  if (kept.has_points()) {
    entry.set_points(std::min(kept.points(), most));  // The question may have been made worth less.
    if (entry.verdict() != proto::UNANSWERED && most > 0)
      entry.set_verdict(verdict_for(entry.points(), most));
  } else if (entry.verdict() == proto::RIGHT || entry.verdict() == proto::WRONG) {
    entry.set_points(entry.verdict() == proto::RIGHT ? most : 0);
  } else if (entry.verdict() == proto::ANSWERED && is_vote(question) && most > 0) {
    entry.set_points(most);
  }
}

// A lesson may skip a step, or end before it. A puzzle that nobody solves leaves no answer to go by.
bool was_worked_on(const proto::ClassState& state, const proto::Step& step, std::uint32_t place) {
  const auto has_tally = [&](const auto* part) { return state.tallies().contains(part->id()); };
  if (has_tally(&step) || std::ranges::any_of(questions_of(step), has_tally)) return true;
  const auto has_solved = [&](const auto& bench) {
    return std::ranges::count(bench.second.solved(), step.id()) > 0;
  };
  return has_given_goals(step.scene()) &&
         (place <= state.step() || std::ranges::any_of(state.progress(), has_solved));
}

}  // namespace

const proto::PaperRecord::Entry& Candidate::entry(std::uint32_t question) const {
  const auto found = record.entries().find(question);
  return found == record.entries().end() ? proto::PaperRecord::Entry::default_instance() : found->second;
}

bool is_right(const proto::Question& question, std::optional<double> own, double value) {
  const proto::Solution solution = own ? with_number(question.solution(), *own) : question.solution();
  if (!question.choices().empty()) return value == solution.choice();
  // 26.3 is within 0.2 of 26.1, though not in binary.
  const double rounding = 1e-12 * std::abs(solution.number());
  return std::abs(value - solution.number()) <= solution.tolerance() + rounding;
}

const proto::ClassState::Tally& tally_of(const proto::ClassState& state, std::uint32_t question) {
  const auto found = state.tallies().find(question);
  return found == state.tallies().end() ? proto::ClassState::Tally::default_instance() : found->second;
}

Phrase why_paper_is_closed(const proto::PaperRecord& record) {
  if (record.returned()) return say::paper_returned();
  return record.handed_in() != 0 ? say::paper_handed_in() : Phrase();
}

Papers::Papers(const proto::Plan& plan, const proto::ClassState& state, std::chrono::sys_seconds date)
    : state_(state), date_(date.time_since_epoch().count()) {
  std::uint32_t place = 0;
  for (const proto::Step& step : plan.steps()) {
    const bool counts = state.has_homework() || plan.self_paced() || was_worked_on(state, step, place);
    // One that the class watches or does together is nobody's own work.
    if (has_given_goals(step.scene()) && (step.setting() == proto::Step::GROUPS || state.has_homework())) {
      proto::Question& puzzle = puzzles_.emplace_back();
      puzzle.set_id(step.id());
      puzzle.set_text(step.title());
      puzzle.set_points(1);
      items_.push_back({place, &puzzle, true, counts});
    }
    for (const proto::Question* question : questions_of(step))
      items_.push_back({place, question, false, counts});
    ++place;
  }
}

const Papers::Item* Papers::find(std::uint32_t id) const {
  const auto found = std::ranges::find(items_, id, [](const Item& item) { return item.question->id(); });
  return found == items_.end() ? nullptr : &*found;
}

std::uint32_t Papers::step_of(const Candidate& who) const {
  if (who.bench != 0 && std::cmp_less_equal(who.bench, state_.groups_size()))
    return state_.groups(static_cast<int>(who.bench) - 1).step();
  return state_.has_homework() && who.record.started() == 0 ? 0 : state_.step();
}

bool Papers::is_late(std::int64_t date) const {
  return state_.homework().due() != 0 && date > state_.homework().due();
}

bool Papers::is_late(const Candidate& who, const proto::Paper& paper) const {
  if (who.record.handed_in() != 0) return is_late(who.record.handed_in());
  // Returned work cannot be handed in any more, so time alone does not make it late.
  return who.record.returned() ? std::ranges::any_of(paper.entries(), &proto::Paper::Entry::late)
                               : is_past_due();
}

bool Papers::tells_at_once(const Item& item) const {
  return state_.has_homework() && state_.homework().feedback() == proto::Homework::AT_ONCE &&
         item.question->has_solution() && !item.question->written();
}

// It has been called right, or wrong for the last time.
bool Papers::is_settled(const Candidate& who, const Item& item) const {
  if (!tells_at_once(item)) return false;
  const proto::Verdict verdict = automatic_verdict(who, item);
  std::uint32_t tries = state_.homework().tries();
  // Or the point could be had by trying them all.
  if (const std::uint32_t choices = item.question->choices_size(); choices > 1)
    tries = std::min(tries, choices - 1);
  return verdict == proto::RIGHT ||
         (verdict == proto::WRONG && who.entry(item.question->id()).tries() >= tries);
}

bool Papers::shows_all_solutions(const Candidate& who) const {
  if (who.record.handed_in() == 0) return false;
  return who.record.solutions_shown() || who.record.returned() ||
         (state_.homework().feedback() == proto::Homework::AFTER_DUE && is_past_due());
}

bool Papers::shows_solution(const Candidate& who, const Item& item) const {
  const std::uint32_t id = item.question->id();
  if (who.entry(id).solution_shown() || shows_all_solutions(who) || is_settled(who, item)) return true;
  if (!state_.has_homework() && tally_of(state_, id).phase() == proto::Poll::REVEALED) return true;
  // Work that is returned unfinished gives nothing away of what is still to do.
  const bool is_behind_them = !state_.has_homework() && item.place < step_of(who);
  return who.record.returned() && (is_behind_them || automatic_verdict(who, item) != proto::UNANSWERED);
}

Phrase Papers::why_closed(const Candidate& who, const Item& item) const {
  if (Phrase why = why_paper_is_closed(who.record); !why.empty()) return why;
  if (is_settled(who, item))
    return automatic_verdict(who, item) == proto::RIGHT ? say::response_already_right()
                                                        : say::tries_used_up();
  return shows_solution(who, item) ? say::response_after_solution() : Phrase();
}

// In a taught lesson, whoever joins a group shares in what it has solved.
bool Papers::is_solved(const Candidate& who, const Item& puzzle) const {
  const std::uint32_t step = puzzle.question->id();
  if (who.entry(step).answered() != 0) return true;
  const auto progress = state_.progress().find(who.bench);
  return !state_.has_homework() && who.bench != 0 && progress != state_.progress().end() &&
         std::ranges::count(progress->second.solved(), step) > 0;
}

proto::Verdict Papers::automatic_verdict(const Candidate& who, const Item& item) const {
  const proto::Question& question = *item.question;
  if (item.puzzle) return is_solved(who, item) ? proto::RIGHT : proto::UNANSWERED;
  if (question.written())
    return who.entry(question.id()).text().empty() ? proto::UNANSWERED : proto::ANSWERED;
  const proto::ClassState::Tally& tally = tally_of(state_, question.id());
  const std::optional<double> value = number_under(tally.responses(), who.seat);
  if (!value) return proto::UNANSWERED;
  if (is_vote(question)) return proto::ANSWERED;
  return is_right(question, number_under(tally.expected(), who.seat), *value) ? proto::RIGHT : proto::WRONG;
}

proto::Paper::Entry Papers::entry_of(const Candidate& who, const Item& item, Reader reader) const {
  const proto::Question& question = *item.question;
  const proto::PaperRecord::Entry& kept = who.entry(question.id());
  proto::Paper::Entry entry;
  entry.set_question(question.id());
  if (const auto value = number_under(tally_of(state_, question.id()).responses(), who.seat))
    entry.set_value(*value);
  entry.set_text(kept.text());
  entry.set_tries(kept.tries());
  entry.set_closed(!why_closed(who, item).empty());
  entry.set_answered(kept.answered());
  entry.set_late(is_late(kept.answered()));
  if (kept.has_ms()) entry.set_ms(kept.ms());
  entry.set_bench(kept.answered() != 0 ? kept.bench() : who.bench);

  const bool knows_solution = reader == Reader::teacher || shows_solution(who, item);
  if (knows_solution && question.has_solution()) *entry.mutable_solution() = question.solution();
  const proto::Verdict verdict = automatic_verdict(who, item);
  const bool knows_verdict = knows_solution || tells_at_once(item) || item.puzzle;
  entry.set_verdict(knows_verdict || verdict == proto::UNANSWERED ? verdict : proto::ANSWERED);
  if (reader == Reader::student && !who.record.returned()) return entry;
  award(question, kept, entry);
  entry.set_comment(kept.comment());
  return entry;
}

proto::Standing Papers::standing_of(const Candidate& who, const proto::Paper& paper, Reader reader) const {
  proto::Standing standing;
  double points = 0;
  double out_of = 0;
  bool has_points = false;
  auto item = items_.begin();
  for (const proto::Paper::Entry& entry : paper.entries()) {
    const proto::Question& question = *item->question;
    if ((item++)->counts) out_of += points_of(question);
    points += entry.points();
    has_points |= entry.has_points();
    if (entry.verdict() == proto::UNANSWERED) continue;
    standing.set_answered(standing.answered() + 1);
    if (reader == Reader::teacher && question.written() && !entry.has_points() && points_of(question) > 0)
      standing.set_to_mark(standing.to_mark() + 1);
  }
  standing.set_started(who.record.started() != 0 || standing.answered() > 0);
  standing.set_step(step_of(who));
  standing.set_questions(items_.size());
  standing.set_out_of(rounded_points(out_of));
  standing.set_handed_in(who.record.handed_in());
  standing.set_late(is_late(who, paper));
  standing.set_returned(who.record.returned());
  if (reader == Reader::student && !who.record.returned()) return standing;
  // Somebody who was never there has no points, which is not the same as none of them.
  if (out_of > 0 && (standing.started() || has_points)) standing.set_points(rounded_points(points));
  standing.set_mark(who.record.mark());
  return standing;
}

proto::Paper Papers::paper_of(const Candidate& who, Reader reader) const {
  proto::Paper paper;
  for (const Item& item : items_) *paper.add_entries() = entry_of(who, item, reader);
  *paper.mutable_standing() = standing_of(who, paper, reader);
  if (reader == Reader::teacher || who.record.returned()) paper.set_comment(who.record.comment());
  return paper;
}

}  // namespace ropelab
