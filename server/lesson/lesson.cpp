#include "server/lesson/lesson.hpp"

#include <utility>

#include "server/lesson/commands/commands.hpp"
#include "server/lesson/names.hpp"
#include "server/lesson/room/groups.hpp"
#include "server/lesson/room/news.hpp"

namespace ropelab {
namespace {

constexpr auto longest_silent_hold = std::chrono::seconds(4);
constexpr Ticks longest_idle{20};  // Less than a bench makes up for.
constexpr std::size_t remembered_answers = 2 * limits::commands_per_second;

}  // namespace

Lesson::Lesson(const LessonRecord& record, std::string join_url_start, Clock clock, Metrics& metrics)
    : clock_(std::move(clock)),
      metrics_(metrics),
      room_(record, std::move(join_url_start), clock_()),
      tick_(frame_at(clock_())) {}

bool Lesson::knows(const proto::Hello& hello, proto::Role role, const std::string& code) {
  if (role == proto::GUEST) return same_secret(hello.replay_token(), room_.state.replay_token());
  return role != proto::STUDENT || code == heading().code || room_.seats.with_token(role, hello.seat_token());
}

bool Lesson::join(Peer& peer, const proto::Hello& hello, proto::Role role) {
  Seat* const known = room_.seats.with_token(role, hello.seat_token());
  Seat& seat = known ? *known : new_seat(hello, role);
  seat.replay_token = hello.replay_token();
  if (const std::string why = room_.why_barred(seat); !why.empty()) throw Refusal(why);
  if (Peer* older = seat.peer) {
    leave(*older);
    older->dismiss(proto::Goodbye::SUPERSEDED, "This seat is now open in another tab or window.");
  }
  if (audience_.empty()) tick_ = frame_at(clock_());  // An empty lesson need not be ticked.
  place_latecomer(room_, seat);
  seat.peer = &peer;
  seat.heard = clock_();
  seat.wants_overview = false;
  audience_.add(peer, seat, hello.delta_format() > 0);
  room_.changed();

  proto::ServerMessage message;
  *message.mutable_welcome() = welcome_for(room_, seat);
  peer.send(pack(message));
  if (save_warning_ && seat.is_teacher()) peer.notify(*save_warning_);
  return known == nullptr;
}

Seat& Lesson::new_seat(const proto::Hello& hello, proto::Role role) {
  if (role == proto::STUDENT && heading().ended) throw Refusal("The teacher has ended this lesson.");
  if (role == proto::STUDENT && room_.state.locked()) {
    throw Refusal("This lesson is locked. Ask your teacher to let you in.");
  }
  Seat& seat = room_.seats.add(role, hello.nickname(), clock_());
  answered_ = true;
  return seat;
}

void Lesson::leave(Peer& peer) {
  Seat* seat = audience_.seat_of(peer);
  if (!seat) return;
  audience_.remove(peer);
  waiting_.erase(seat->id());
  seat->peer = nullptr;
  seat->heard = clock_();
  room_.station(room_.bench_of(*seat)).bench.withdraw(seat->id());
  room_.changed();
}

void Lesson::receive(Peer& peer, const proto::ClientMessage& message, Time arrival) {
  Seat* seat = audience_.seat_of(peer);
  if (!seat) return;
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
  const Repeat repeat = repeat_of(command);
  const bool remembered = repeat != Repeat::runs_again;
  Request request{command, seat, room_, clock_()};
  request.answer.set_number(number);

  if (seat.errands.contains(number)) return;
  if (remembered && number > 0 && number <= seat.record.last_command) {
    const auto given = std::ranges::find(seat.answers, number, &proto::Answer::number);
    if (given != seat.answers.end() || repeat == Repeat::is_answered) {
      return seat.peer->answer(given == seat.answers.end() ? request.answer : *given);
    }
  }

  ++metrics_.commands;
  try {
    if (number == 0) throw Refusal("Commands are numbered from 1.");
    seat.record.last_command = std::max(seat.record.last_command, number);
    seat.unsaved |= remembered;
    seat.budget.admit(seat.heard);
    apply_command(request);
  } catch (const Refusal& refusal) {
    request.answer.set_refusal(refusal.what());
    request.errand.reset();
  }
  const Time end = clock_();
  seat.budget.charge(end, seconds_between(request.now, end));
  if (!request.errand) return answer(seat, request.answer, remembered);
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
  answer(seat, outcome, task.remembered);
}

void Lesson::answer(Seat& seat, const proto::Answer& answer, bool remembered) {
  if (seat.peer) seat.peer->answer(answer);
  answered_ |= remembered;
  if (remembered) seat.answers.push_back(answer);
  if (seat.answers.size() > remembered_answers) seat.answers.pop_front();
  if (ushered_version_ != room_.version()) usher();
}

// Sees out whoever may no longer be here, and takes hands off benches that they may no longer touch.
void Lesson::usher() {
  for (Seat& seat : room_.seats.all()) {
    Peer* peer = seat.peer;
    if (const std::string why = peer ? room_.why_barred(seat) : ""; !why.empty()) {
      leave(*peer);
      peer->dismiss(proto::Goodbye::REFUSED, why);
    }
  }
  for (auto& [id, station] : room_.stations) {
    for (const SeatId hand : station.bench.hands()) {
      const Seat& seat = room_.seats.at(hand);
      const std::string why =
          room_.bench_of(seat) == id ? room_.why_hands_off(seat) : "You are at another bench now.";
      if (!seat.peer || !why.empty()) station.bench.withdraw(hand, why);
    }
  }
  ushered_version_ = room_.version();
}

void Lesson::tick(Time now) {
  const Ticks before = std::exchange(tick_, std::max(tick_, frame_at(now)));
  if (tick_ == before || audience_.empty()) return;

  const Time start = clock_();
  const bool may_borrow = share_.left(start) > 0;
  for (const BenchId id : audience_.watched())
    room_.station(id).advance(tick_ - before, clock_, share_, may_borrow);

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
  audience_.broadcast(now, tick_);
  charge_since(stepped);
  metrics_.tick_microseconds += microseconds(clock_() - start);
}

Ticks Lesson::idle_until() const {
  if (!audience_.settled(tick_) || !waiting_.empty()) return tick_;
  Ticks until = tick_ + longest_idle;
  for (const BenchId id : audience_.watched()) {
    const Station& station = room_.stations.at(id);
    const Bench& bench = station.bench;
    const auto holds = [&](SeatId hand) { return bench.holding(hand); };
    if (bench.in_motion() || std::ranges::any_of(bench.hands(), holds)) return tick_;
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

std::optional<LessonRecord> Lesson::take_answered() {
  return std::exchange(answered_, false) ? room_.take_unsaved(Room::Recorded::not_yet) : std::nullopt;
}

void Lesson::note_save(const std::optional<std::string>& failure) {
  for (auto& [id, station] : room_.stations) station.recorder.note_save(!failure);
  if (failure.has_value() == save_warning_.has_value()) return;
  save_warning_.reset();
  if (failure) {
    save_warning_ = "The server cannot save: " + *failure +
                    ". The lesson goes on, and will be saved as soon as the disk allows.";
  }
  for (const Seat& seat : room_.seats.all()) {
    if (seat.peer && seat.is_teacher()) seat.peer->notify(save_warning_.value_or("Saving works again."));
  }
}

}  // namespace ropelab
