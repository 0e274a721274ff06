// Keeping the papers of a running lesson: where students have been, and what they have done and been shown.
#pragma once

#include "server/lesson/state/lesson.hpp"
#include "server/lesson/state/papers.hpp"

namespace ropelab {

inline Papers papers_of(const Lesson& lesson) { return {lesson.plan, lesson.state, lesson.date()}; }
inline Candidate candidate_in(const Seat& seat) {
  return {seat.id(), seat.record.bench, seat.memory.paper()};
}
inline std::int64_t unix_seconds_now(const Lesson& lesson) {
  return lesson.date().time_since_epoch().count();
}

proto::PaperRecord& change_paper(Seat& seat);                                 // And have it saved.
proto::PaperRecord::Entry& change_entry(Seat& seat, std::uint32_t question);  // The same.
bool has_been_at(const Seat& seat, StepId step);

// With the solutions for the seat's own bench.
proto::Paper own_paper(const Lesson& lesson, const Papers& papers, const Seat& seat, Reader reader);

// Its step then counts towards everybody's total, and the question is kept should it leave the plan.
void note_asked(Lesson& lesson, std::uint32_t question);
// The seat has just changed that answer. The teacher's points were for the old one, and go.
proto::PaperRecord::Entry& note_answer(Lesson& lesson, Seat& seat, std::uint32_t question);
void note_solved(Lesson& lesson, BenchId bench, StepId step);
// Call this before those who are present are told of a change, since what they are shown can't be taken back.
void note_what_is_seen(Lesson& lesson, Time now);

void move_paper(Lesson& lesson, Seat& from, Seat& to);  // As ever, a later answer replaces an earlier one.
void clear_paper(Lesson& lesson, Seat& seat);

}  // namespace ropelab
