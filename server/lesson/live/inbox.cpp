#include "server/lesson/live/inbox.hpp"

#include "server/lesson/state/rights.hpp"

namespace ropelab {

void Inbox::receive(Seat& seat, const proto::ClientMessage& message, Time arrival) {
  seat.heard = arrival;
  if (!message.has_ping() && !message.has_translate()) seat.acted = arrival;
  if (!waiting_.contains(seat.id()) && !must_wait(seat, message)) return deliver(seat, message);
  waiting_[seat.id()].push(message);
  deliver_waiting(seat);
}

bool Inbox::must_wait(const Seat& seat, const proto::ClientMessage& message) const {
  return message.has_command() && lesson_.bench(lesson_.bench_of(seat)).hands.catching_up(seat.id());
}

void Inbox::deliver_waiting() {
  if (empty()) return;
  for (Seat& seat : lesson_.seats.all()) deliver_waiting(seat);
}

void Inbox::deliver_waiting(Seat& seat) {
  while (waiting_.contains(seat.id())) {
    WaitingMessages& waiting = waiting_.at(seat.id());
    if (must_wait(seat, waiting.front()) && !waiting.overfull()) return;
    const proto::ClientMessage message = waiting.pop();
    if (waiting.empty()) waiting_.erase(seat.id());
    seat.heard = clock_();
    deliver(seat, message);
  }
}

void Inbox::deliver(Seat& seat, const proto::ClientMessage& message) {
  if (message.has_command()) run_(seat, message.command());
  if (message.has_pointer()) point(seat, message.pointer());
}

void Inbox::point(Seat& seat, const proto::Pointer& pointer) try {
  const BenchId bench = lesson_.bench_of(seat);
  if (why_hands_off(lesson_, seat).empty() && (!pointer.has_bench() || pointer.bench() == bench))
    lesson_.bench(bench).hands.point(seat.id(), pointer);
} catch (const Refusal& refusal) {
  seat.peer->notify(refusal.phrase());
}

}  // namespace ropelab
