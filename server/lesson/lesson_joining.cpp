// How people come into a lesson, and leave it.
#include "server/lesson/lesson.hpp"
#include "server/lesson/names.hpp"
#include "server/lesson/room/groups.hpp"
#include "server/lesson/room/news.hpp"

namespace ropelab {

bool Lesson::knows(const proto::Hello& hello, proto::Role role, const std::string& code) {
  if (role == proto::GUEST) return same_secret(hello.replay_token(), room_.state.replay_token());
  if (!hello.teacher_key().empty()) return true;
  if (role == proto::PROJECTOR) return same_secret(hello.projector_token(), room_.state.projector_token());
  return room_.seats.claimed_by(hello, role) || (code == heading().code && hello.personal_code().empty());
}

void Lesson::join(Peer& peer, const proto::Hello& hello, proto::Role role, const std::string& address) {
  Seat* const known = room_.seats.claimed_by(hello, role);
  Seat& seat = known ? *known : new_seat(hello, role, address);
  seat.replay_token = hello.replay_token();
  if (const std::string why = room_.why_barred(seat); !why.empty()) throw Refusal(why);
  if (Peer* older = seat.peer) {
    leave(*older);
    older->dismiss(proto::Goodbye::SUPERSEDED, "This seat is now open in another tab or window.");
  }
  place_latecomer(room_, seat);
  seat.peer = &peer;
  seat.heard = clock_();
  seat.wants_overview = seat.in_replay = false;
  room_.changed();
  arrivals_[&peer] = {seat.id(), hello.delta_format() > 0, seat.unsaved ? want_commit() : wanted_commit_};
  welcome_arrivals();
}

Seat& Lesson::new_seat(const proto::Hello& hello, proto::Role role, const std::string& address) {
  if (role == proto::STUDENT && !hello.seat_token().empty() && hello.nickname().empty())
    throw Refusal("That seat is not in the lesson with this code. Join with a nickname.");
  if (role == proto::STUDENT && heading().ended) throw Refusal("The teacher has ended this lesson.");
  if (role == proto::STUDENT && room_.state.locked()) {
    throw Refusal("This lesson is locked. Ask your teacher to let you in.");
  }
  return room_.seats.add(hello, role, address, clock_());
}

// A failing disk keeps nobody out.
void Lesson::welcome_arrivals() {
  const auto is_due = [this](const auto& entry) {
    return entry.second.commit <= written_commit_ || save_warning_;
  };
  for (auto due = arrivals_.end(); (due = std::ranges::find_if(arrivals_, is_due)) != arrivals_.end();) {
    auto arrival = arrivals_.extract(due);
    welcome(*arrival.key(), std::move(arrival.mapped()));
  }
}

void Lesson::welcome(Peer& peer, Arrival arrival) {
  Seat& seat = room_.seats.at(arrival.seat);
  if (audience_.empty()) tick_ = frame_at(clock_());  // An empty lesson need not be ticked.
  audience_.add(peer, seat, arrival.reads_deltas);
  room_.changed();

  proto::ServerMessage message;
  *message.mutable_welcome() = welcome_for(room_, seat);
  peer.send(pack(message));
  if (seat.is_teacher()) tell_troubles(peer);
  while (!arrival.early.empty()) receive(peer, arrival.early.pop(), clock_());
}

Seat* Lesson::seat_of(Peer& peer) {
  if (Seat* seat = audience_.seat_of(peer)) return seat;
  return arrivals_.contains(&peer) ? &room_.seats.at(arrivals_.at(&peer).seat) : nullptr;
}

void Lesson::leave(Peer& peer) {
  Seat* seat = seat_of(peer);
  if (!seat) return;
  audience_.remove(peer);
  arrivals_.erase(&peer);
  waiting_.erase(seat->id());
  seat->peer = nullptr;
  seat->heard = clock_();
  seat->unsaved_answers.clear();
  room_.station(room_.bench_of(*seat)).bench.withdraw(seat->id());
  if (room_.showing && room_.showing->by == seat->id()) room_.showing.reset();
  room_.changed();
}

// Sees out whoever may no longer be here, and takes hands off benches that they may no longer touch.
void Lesson::usher() {
  for (Seat& seat : room_.seats.all()) {
    Peer* peer = seat.peer;
    if (const std::string why = peer ? room_.why_barred(seat) : ""; !why.empty()) {
      leave(*peer);
      const bool moved = seat.memory.moved_to() != 0;
      peer->dismiss(moved ? proto::Goodbye::RESTARTING : proto::Goodbye::REFUSED,
                    moved ? "The teacher has given you your seat back." : why);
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

}  // namespace ropelab
