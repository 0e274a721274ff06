#include "server/lesson/news/marks.hpp"

#include "server/lesson/state/paper_records.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::milliseconds marks_interval{250};
constexpr std::chrono::seconds longest_marks_interval{5};  // Time alone makes a student stuck.
constexpr std::chrono::minutes stuck_after{10};

bool is_to_do(const proto::Paper::Entry& entry) {
  return !entry.closed() && (entry.verdict() == proto::UNANSWERED || entry.verdict() == proto::WRONG);
}

bool has_failed(const Lesson& lesson, const proto::Paper::Entry& entry) {
  const proto::Homework& homework = lesson.state.homework();
  const bool has_no_try_left =
      lesson.is_homework() && homework.feedback() == proto::Homework::AT_ONCE && entry.closed();
  return entry.verdict() == proto::WRONG && (entry.tries() >= 2 || has_no_try_left);
}

proto::Marks::Row marks_row(const Lesson& lesson, const Papers& papers, const Seat& seat, Time now) {
  const proto::Paper paper = papers.paper_of(candidate_in(seat), Reader::teacher);
  const BenchId bench = seat.record.bench;
  const bool at_work = !lesson.heading.ended && why_paper_is_closed(seat.memory.paper()).empty();
  proto::Marks::Row row;
  row.set_seat(seat.id());
  row.set_name(seat.record.nickname);
  row.set_bench(bench);
  row.set_present(seat.peer != nullptr);
  row.set_wants_help(bench != demonstration_bench &&
                     lesson.state.groups(static_cast<int>(bench) - 1).wants_help());
  *row.mutable_standing() = paper.standing();

  // That is put down to the first thing that they have still to do in their step.
  bool is_held_up = row.wants_help() || (seat.peer && seat.stay && now - seat.stay->since >= stuck_after);
  auto item = papers.items().begin();
  for (const proto::Paper::Entry& entry : paper.entries()) {
    const bool is_next = (item++)->place == paper.standing().step() && is_to_do(entry);
    const bool holds_up = is_next && std::exchange(is_held_up, false);
    proto::Marks::Cell& cell = *row.add_cells();
    cell.set_verdict(entry.verdict());
    if (entry.has_points()) cell.set_points(entry.points());
    cell.set_tries(entry.tries());
    cell.set_stuck(at_work && (holds_up || has_failed(lesson, entry)));
    cell.set_late(entry.late());
    cell.set_commented(!entry.comment().empty());
  }
  return row;
}

}  // namespace

proto::Marks marks_of(const Lesson& lesson, Time now) {
  const Papers papers = papers_of(lesson);
  proto::Marks marks;
  for (const Papers::Item& item : papers.items()) {
    proto::Marks::Heading& heading = *marks.add_headings();
    heading.set_step(item.place);
    *heading.mutable_question() = *item.question;
  }
  for (const Seat& seat : lesson.seats.all()) {
    if (seat.is_marked()) *marks.add_rows() = marks_row(lesson, papers, seat, now);
  }
  return marks;
}

void MarksSender::send_if_due(Time now) {
  for (Viewer& viewer : viewers_.all()) {
    if (!viewer.seat->is_teacher()) continue;
    const bool has_asked = std::exchange(viewer.seat->asks_for_marks, false);
    if (has_asked) viewer.told.erase(proto::ServerMessage::kMarks);
    if (!viewer.seat->wants_marks || viewer.peer->behind()) continue;
    const bool is_outdated = made_version_ != lesson_.version();
    if (!marks_ || has_asked || now - made_ >= (is_outdated ? marks_interval : longest_marks_interval)) {
      marks_ = packed(&proto::ServerMessage::mutable_marks, marks_of(lesson_, now));
      made_ = now;
      made_version_ = lesson_.version();
    }
    viewer.send_if_new(proto::ServerMessage::kMarks, marks_);
  }
}

}  // namespace ropelab
