#include "server/lesson/commands/marking.hpp"

#include "base/characters.hpp"
#include "say/papers.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/state/homework.hpp"
#include "server/lesson/state/paper_records.hpp"

namespace ropelab {
namespace {

void check_is_homework(const Lesson& lesson) {
  if (!lesson.is_homework()) throw Refusal(say::not_homework());
}

void take_paper_back(Request& r) {
  const bool has_seen =
      r.seat.memory.paper().returned() || papers_of(r.lesson).shows_all_solutions(candidate_in(r.seat));
  if (!has_seen) return change_paper(r.seat).clear_handed_in();
  if (r.seat.role() != proto::PREVIEW) throw Refusal(say::take_back_too_late());
  clear_paper(r.lesson, r.seat);
}

void check_comment(const Seat& student, const std::string& comment, const std::string& replaced) {
  if (const std::size_t count = count_characters(comment); count > limits::written_characters)
    throw Refusal(say::comment_too_long(limits::written_characters, count));
  std::size_t bytes = student.memory.paper().comment().size() + comment.size();
  for (const auto& [id, entry] : student.memory.paper().entries()) bytes += entry.comment().size();
  if (bytes - replaced.size() > limits::paper_bytes) throw Refusal(say::comments_full(limits::paper_bytes));
}

bool has_changed_since_read(const Seat& teacher, const Seat& student, std::uint32_t question) {
  return teacher.read_in.contains(student.id()) && student.answered_in.contains(question) &&
         student.answered_in.at(question) >= teacher.read_in.at(student.id());
}

}  // namespace

void change_homework(Request& r) {
  check_is_homework(r.lesson);
  const proto::Homework wanted = checked_homework(r.command.change_homework().homework());
  const proto::Homework before = std::exchange(*r.lesson.state.mutable_homework(), wanted);
  if (wanted.feedback() != proto::Homework::AT_ONCE || before.feedback() == wanted.feedback()) return;
  // Changing one's mind without feedback was no try.
  for (Seat& seat : r.lesson.seats.all()) {
    for (auto& [id, entry] : *change_paper(seat).mutable_entries()) {
      if (!entry.solution_shown()) entry.set_tries(std::min(entry.tries(), 1U));
    }
  }
}

void hand_in(Request& r) {
  if (r.seat.is_teacher()) throw Refusal(say::hand_in_from_teacher());
  check_is_homework(r.lesson);
  if (r.command.hand_in().take_back()) return take_paper_back(r);
  if (r.seat.memory.paper().handed_in() != 0) return;  // A second press must not make it late.
  if (r.seat.memory.paper().returned()) throw Refusal(say::paper_returned());
  change_paper(r.seat).set_handed_in(unix_seconds_now(r.lesson));
  if (r.lesson.is_copy) change_paper(r.seat).set_solutions_shown(true);  // Nobody will return it.
  if (proto::Group* group = r.lesson.group(r.bench_id())) group->set_wants_help(false);
  if (offers(r.bench().scene(), proto::Rules::RUN)) r.bench().simulation.play(false);
}

void watch_marks(Request& r) { r.seat.wants_marks = r.seat.asks_for_marks = r.command.watch_marks().on(); }

void mark_answer(Request& r) {
  const proto::MarkAnswer& mark = r.command.mark_answer();
  Seat& student = r.lesson.seats.marked(mark.seat());
  const Papers papers = papers_of(r.lesson);
  const Papers::Item* item = papers.find(mark.question());
  if (!item) throw Refusal(say::no_such_question());
  const double most = points_of(*item->question);
  if (!(mark.points() >= 0 && mark.points() <= most)) throw Refusal(say::award_out_of_range(most));
  if (mark.has_comment())
    check_comment(student, mark.comment(), candidate_in(student).entry(mark.question()).comment());

  proto::PaperRecord::Entry& entry = change_entry(student, mark.question());
  if (mark.has_points()) {
    entry.set_points(mark.points());
    note_asked(r.lesson, mark.question());
  }
  if (mark.automatic()) entry.clear_points();
  if (mark.has_comment()) entry.set_comment(mark.comment());
  if (mark.has_points() && r.seat.peer && has_changed_since_read(r.seat, student, mark.question()))
    r.seat.peer->notify(say::answer_changed_since_read(student.record.nickname));
}

void mark_paper(Request& r) {
  const proto::MarkPaper& mark = r.command.mark_paper();
  Seat& student = r.lesson.seats.marked(mark.seat());
  const std::string grade = tidied(mark.mark());
  if (count_characters(grade) > limits::mark_characters)
    throw Refusal(say::mark_too_long(limits::mark_characters));
  if (mark.has_comment()) check_comment(student, mark.comment(), student.memory.paper().comment());
  if (mark.has_mark()) change_paper(student).set_mark(grade);
  if (mark.has_comment()) change_paper(student).set_comment(mark.comment());
}

void return_papers(Request& r) {
  const proto::ReturnPapers& wanted = r.command.return_papers();
  if (wanted.seats().empty()) throw Refusal(say::nobody_to_return_to());
  for (const SeatId id : wanted.seats()) r.lesson.seats.marked(id);
  for (const SeatId id : wanted.seats())
    change_paper(r.lesson.seats.at(id)).set_returned(!wanted.take_back());
}

}  // namespace ropelab
