#include "server/lesson/live/command_runner.hpp"

#include "say/commands.hpp"
#include "server/lesson/commands/commands.hpp"
#include "server/lesson/common/phrases.hpp"

namespace ropelab {

void CommandRunner::run(Seat& seat, const proto::Command& command) {
  const std::uint64_t number = command.number();
  const bool remembered = number > 0 && !only_reads(command);
  if (seat.pending_commands.contains(number)) return;
  if (const auto given = remembered ? seat.answer_to(number) : std::nullopt) {
    return given->refusal().empty() ? commits_.answer_when_saved(seat, *given) : seat.peer->answer(*given);
  }

  ++metrics_.commands;
  Request request{command, seat, lesson_, clock_()};
  request.answer.set_number(number);
  try {
    if (number == 0) throw Refusal(say::command_unnumbered());
    seat.record.last_command = std::max(seat.record.last_command, number);
    seat.budget.admit(seat.heard);
    if (seat.unsaved_answers.size() >= limits::remembered_answers && !command.has_release())
      throw Refusal(say::too_much_unsaved(limits::remembered_answers));
    apply_command(request);
  } catch (const Refusal& refusal) {
    set_refusal(request.answer, refusal.phrase());
    request.disk_task.reset();
  }
  const Time end = clock_();
  seat.budget.charge(end, seconds_between(request.now, end));
  if (!request.disk_task) return answer(seat, request.answer, remembered, request.is_work);
  seat.pending_commands.insert(number);
  pending_.push_back({seat.id(), number, remembered, std::move(*request.disk_task)});
}

void CommandRunner::finish(const PendingCommand& command, proto::Answer outcome, double task_seconds) {
  if (!lesson_.seats.find(command.seat)) return;
  Seat& seat = lesson_.seats.at(command.seat);
  if (seat.pending_commands.erase(command.number) == 0) return;  // The seat has since gone to somebody else.
  const Time start = clock_();
  try {
    if (command.task.then && outcome.refusal().empty()) command.task.then(lesson_, outcome);
  } catch (const Refusal& refusal) {
    outcome = refusing(refusal.phrase());
  }
  // Reading is only slowed down, since a refusal would break a replay off.
  if (command.remembered) seat.budget.charge(clock_(), task_seconds + seconds_between(start, clock_()));
  outcome.set_number(command.number);
  answer(seat, outcome, command.remembered, command.remembered);
}

void CommandRunner::answer(Seat& seat, const proto::Answer& answer, bool remembered, bool is_work) {
  if (remembered) {
    seat.remember(answer);
    commits_.note_command();
  }
  if (is_work && answer.refusal().empty()) {
    commits_.want();
    commits_.answer_when_saved(seat, answer);
  } else if (seat.peer) {
    seat.peer->answer(answer);
  }
}

}  // namespace ropelab
