#include "server/lesson/commands/seat_commands.hpp"

#include "say/classes.hpp"
#include "say/classroom.hpp"
#include "server/lesson/state/paper_records.hpp"

namespace ropelab {
namespace {

// The seat stays, so that its token is turned away instead of taking a new one. Its name stays only for the
// sake of its answers, or if it is from the class's list.
void remove(Lesson& lesson, Seat& seat) {
  const auto has_its_answer = [&](const auto& tally) { return tally.second.responses().contains(seat.id()); };
  const auto is_written = [](const auto& entry) { return !entry.second.text().empty(); };
  if (seat.memory.student() == 0 && std::ranges::none_of(lesson.state.tallies(), has_its_answer) &&
      std::ranges::none_of(seat.memory.paper().entries(), is_written))
    seat.record.nickname.clear();
  seat.memory.clear_answers();
  seat.record.removed = seat.unsaved = true;
}

void forget_namesake(Seat& seat) {
  seat.memory.clear_namesake();
  seat.memory.clear_asks_for_seat();
  seat.unsaved = true;
}

}  // namespace

void rename_student(Request& r) {
  const proto::RenameStudent& rename = r.command.rename_student();
  r.lesson.seats.rename(r.lesson.seats.student(rename.seat()), rename.nickname());
}

void remove_student(Request& r) {
  const proto::RemoveStudent& removal = r.command.remove_student();
  std::set<SeatId> ids(removal.seats().begin(), removal.seats().end());
  if (removal.seat() != 0 || ids.empty()) ids.insert(removal.seat());
  for (const SeatId id : ids) r.lesson.seats.student(id);
  for (const SeatId id : ids) remove(r.lesson, r.lesson.seats.at(id));
}

void ask_for_seat(Request& r) {
  if (!r.command.ask_for_seat().mine()) return forget_namesake(r.seat);
  if (!r.lesson.seats.empty_namesake_of(r.seat)) throw Refusal(say::no_empty_namesake());
  r.seat.memory.set_asks_for_seat(true);
}

void give_seat_back(Request& r) {
  const proto::GiveSeatBack& give = r.command.give_seat_back();
  Seat& newcomer = r.lesson.seats.student(give.seat());
  if (give.to() == 0) return forget_namesake(newcomer);
  Seat& owner = r.lesson.seats.student(give.to());
  if (&owner == &newcomer) throw Refusal(say::seat_is_theirs());
  if (newcomer.memory.student() != 0) throw Refusal(say::listed_student_keeps_seat());
  if (owner.peer) throw Refusal(say::seat_occupied());

  move_paper(r.lesson, newcomer, owner);
  newcomer.memory.set_moved_to(owner.id());
  remove(r.lesson, newcomer);
}

}  // namespace ropelab
