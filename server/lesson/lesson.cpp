#include "server/lesson/lesson.hpp"

#include <utility>

#include "server/lesson/commands/commands.hpp"

namespace ropelab {
namespace {

constexpr auto longest_silent_hold = std::chrono::seconds(4);
constexpr Ticks longest_idle{20};  // Less than a bench makes up for.

}  // namespace

Lesson::Lesson(const LessonRecord& record, std::string join_url_start, Clock clock, Metrics& metrics)
    : clock_(std::move(clock)),
      metrics_(metrics),
      room_(record, std::move(join_url_start), clock_()),
      tick_(frame_at(clock_())),
      damage_(record.damage) {
  room_.open();
  want_commit();
}

void Lesson::receive(Peer& peer, const proto::ClientMessage& message, Time arrival) {
  Seat* seat = audience_.seat_of(peer);
  if (!seat) {
    const auto arriving = arrivals_.find(&peer);
    if (arriving == arrivals_.end()) return;
    if (arriving->second.early.overfull()) throw Refusal("Too much was sent before the Hello was answered.");
    return arriving->second.early.push(message);
  }
  seat->heard = arrival;
  if (!message.has_ping()) seat->acted = arrival;
  if (waiting_.contains(seat->id()) ||
      (message.has_command() && room_.station(room_.bench_of(*seat)).bench.catching_up(seat->id()))) {
    waiting_[seat->id()].push(message);
    take_waiting(*seat);
  } else {
    take(*seat, message);
  }
}

// A command acts where the hand was when it was given, and later pointers come after it.
void Lesson::take_waiting(Seat& seat) {
  while (waiting_.contains(seat.id())) {
    WaitingMessages& waiting = waiting_.at(seat.id());
    const bool early =
        waiting.front().has_command() && room_.station(room_.bench_of(seat)).bench.catching_up(seat.id());
    if (early && !waiting.overfull()) return;
    const proto::ClientMessage message = waiting.pop();
    if (waiting.empty()) waiting_.erase(seat.id());
    seat.heard = clock_();
    take(seat, message);
  }
}

void Lesson::take(Seat& seat, const proto::ClientMessage& message) {
  if (message.has_command()) {
    obey(seat, message.command());
  } else if (message.has_pointer() && room_.why_hands_off(seat).empty()) {
    const proto::Pointer& pointer = message.pointer();
    const BenchId bench = room_.bench_of(seat);
    try {
      if (!pointer.has_bench() || pointer.bench() == bench)
        room_.station(bench).bench.point(seat.id(), pointer);
    } catch (const Refusal& refusal) {
      seat.peer->notify(refusal.what());
    }
  }
}

void Lesson::obey(Seat& seat, const proto::Command& command) {
  audience_.stir(tick_);
  const std::uint64_t number = command.number();
  const bool remembered = number > 0 && !only_reads(command);
  if (seat.errands.contains(number)) return;
  if (const auto given = remembered ? seat.answer_to(number) : std::nullopt) {
    return given->refusal().empty() ? answer_when_saved(seat, *given) : seat.peer->answer(*given);
  }

  ++metrics_.commands;
  Request request{command, seat, room_, clock_()};
  request.answer.set_number(number);
  try {
    if (number == 0) throw Refusal("Commands are numbered from 1.");
    seat.record.last_command = std::max(seat.record.last_command, number);
    seat.budget.admit(seat.heard);
    if (seat.unsaved_answers.size() >= limits::remembered_answers && !command.has_release()) {
      throw Refusal("The server's disk has yet to take your last " +
                    std::to_string(limits::remembered_answers) + " changes. Tell your teacher.");
    }
    apply_command(request);
  } catch (const Refusal& refusal) {
    request.answer.set_refusal(refusal.what());
    request.errand.reset();
  }
  const Time end = clock_();
  seat.budget.charge(end, seconds_between(request.now, end));
  if (!request.errand) return answer(seat, request.answer, remembered, request.is_work);
  seat.errands.insert(number);
  tasks_.push_back({seat.id(), number, remembered, std::move(*request.errand)});
}

void Lesson::finish(const Task& task, proto::Answer outcome, double errand_seconds) {
  audience_.stir(tick_);
  if (!room_.seats.find(task.seat)) return;
  Seat& seat = room_.seats.at(task.seat);
  if (seat.errands.erase(task.number) == 0) return;  // The seat has since gone to somebody else.
  const Time start = clock_();
  try {
    if (task.errand.then && outcome.refusal().empty()) task.errand.then(room_, outcome);
  } catch (const Refusal& refusal) {
    outcome.Clear();
    outcome.set_refusal(refusal.what());
  }
  // Reading is only slowed down, since a refusal would break a replay off.
  if (task.remembered) seat.budget.charge(clock_(), errand_seconds + seconds_between(start, clock_()));
  charge_since(start);
  outcome.set_number(task.number);
  answer(seat, outcome, task.remembered, task.remembered);
}

void Lesson::answer(Seat& seat, const proto::Answer& answer, bool remembered, bool is_work) {
  if (remembered) seat.remember(answer);
  answered_ |= remembered;
  if (is_work && answer.refusal().empty()) {
    want_commit();
    answer_when_saved(seat, answer);
  } else if (seat.peer) {
    seat.peer->answer(answer);
  }
  if (ushered_version_ != room_.version()) usher();
}

void Lesson::tick(Time now) {
  const Ticks before = std::exchange(tick_, std::max(tick_, frame_at(now)));
  if (tick_ == before || audience_.empty()) return;

  const Time start = clock_();
  const bool may_borrow = share_.left(start) > 0;
  for (const BenchId id : audience_.watched()) {
    if (audience_.is_seen_live(id)) room_.station(id).advance(tick_ - before, clock_, share_, may_borrow);
  }

  const Time stepped = clock_();
  if (!waiting_.empty()) {
    for (Seat& seat : room_.seats.all()) take_waiting(seat);
  }
  free_silent_hands(now);
  for (auto& [id, station] : room_.stations) {
    tell_lost_holds(station.bench);
    if (const auto notice = station.take_notice()) audience_.notify(id, *notice);
    if (const auto mishap = station.bench.take_mishap()) {
      ++metrics_.rollbacks;
      audience_.notify(id, *mishap);
    }
  }
  const std::uint64_t version = room_.version();
  audience_.broadcast(now, tick_);
  if (room_.version() != version) want_commit();  // A puzzle is solved.
  charge_since(stepped);
  metrics_.tick_microseconds += microseconds(clock_() - start);
}

Ticks Lesson::idle_until() const {
  if (!audience_.settled(tick_) || !waiting_.empty()) return tick_;
  Ticks until = tick_ + longest_idle;
  for (const BenchId id : audience_.watched()) {
    const Station& station = room_.stations.at(id);
    const Bench& bench = station.bench;
    if (bench.in_motion() || bench.is_held()) return tick_;
    until = std::min(until, station.clock_due());
  }
  return until;
}

void Lesson::charge_since(Time start) {
  const Time now = clock_();
  share_.spend_up_to_a_burst_of_debt(now, seconds_between(start, now));
}

void Lesson::tell_lost_holds(Bench& bench) {
  for (const auto& [seat, text] : bench.take_lost_holds()) {
    if (Peer* peer = room_.seats.at(seat).peer) peer->notify(text);
  }
}

void Lesson::free_silent_hands(Time now) {
  for (const BenchId id : audience_.watched()) {
    Bench& bench = room_.station(id).bench;
    for (const SeatId hand : bench.hands()) {
      if (bench.holding(hand) && now - room_.seats.at(hand).heard >= longest_silent_hold)
        bench.withdraw(hand, "Nothing was heard from this device for 4 s.");
    }
  }
}

}  // namespace ropelab
