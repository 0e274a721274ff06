#include "server/lesson/state/rights.hpp"

#include "say/commands.hpp"
#include "say/joining.hpp"
#include "server/lesson/state/papers.hpp"

namespace ropelab {
namespace {

// While there are groups, a preview can try the task at whichever bench it visits.
bool at_own_bench(const Lesson& lesson, const Seat& seat) {
  if (seat.role() == proto::PREVIEW) return lesson.state.group_size() > 0 && !lesson.state.has_stage();
  return lesson.bench_of(seat) == seat.record.bench && seat.record.bench != demonstration_bench;
}

bool was_given_control(const Lesson& lesson, const Seat& seat) {
  return std::ranges::count(lesson.state.control().seats(), seat.id()) > 0;
}

}  // namespace

Phrase why_barred(const Lesson& lesson, const Seat& seat) {
  if (seat.record.removed) return say::removed_from_lesson();
  // A class's students come back to read what has been returned.
  const bool has_work_to_read = lesson.school_class && seat.memory.paper().returned();
  if (seat.role() == proto::STUDENT && lesson.heading.ended && !has_work_to_read) return say::lesson_ended();
  if (seat.role() == proto::GUEST && seat.replay_token != lesson.state.replay_token())
    return say::replay_link_ended();
  return {};
}

Phrase why_hands_off(const Lesson& lesson, const Seat& seat) {
  if (seat.is_teacher() || lesson.is_copy) return {};
  if (seat.role() == proto::PROJECTOR || seat.role() == proto::GUEST) return say::screen_only_watches();
  if (lesson.state.frozen()) return say::class_frozen();
  if (lesson.is_homework()) return why_paper_is_closed(seat.memory.paper());
  if (seat.is_student() && lesson.heading.ended) return say::lesson_ended();
  if (at_own_bench(lesson, seat) || was_given_control(lesson, seat) || lesson.state.control().everybody())
    return {};
  return say::only_watching_bench();
}

bool may_run(const Lesson& lesson, const Seat& seat) {
  return seat.is_teacher() || (why_hands_off(lesson, seat).empty() &&
                               (at_own_bench(lesson, seat) || was_given_control(lesson, seat)));
}

bool may_replay(const Lesson& lesson, const Seat& seat, BenchId id) {
  if (lesson.is_homework()) return seat.is_teacher() || id == seat.record.bench;
  const bool sees_all = seat.role() != proto::STUDENT && seat.role() != proto::PROJECTOR;
  return sees_all || id == demonstration_bench || id == seat.record.bench || id == lesson.bench_of(seat) ||
         (lesson.showing && lesson.showing->cue.bench() == id);
}

}  // namespace ropelab
