#include "server/lesson/live/attendance.hpp"

#include "say/benches.hpp"
#include "say/connections.hpp"
#include "say/joining.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/news/news.hpp"
#include "server/lesson/state/class_list.hpp"
#include "server/lesson/state/groups.hpp"
#include "server/lesson/state/homework.hpp"
#include "server/lesson/state/paper_records.hpp"
#include "server/lesson/state/rights.hpp"

namespace ropelab {

bool Attendance::knows(const Applicant& applicant) {
  const proto::Hello& hello = applicant.hello;
  const proto::Role role = applicant.role();
  if (role == proto::GUEST) return same_secret(hello.replay_token(), lesson_.state.replay_token());
  if (!hello.teacher_key().empty()) return true;
  if (role == proto::PROJECTOR) return same_secret(hello.projector_token(), lesson_.state.projector_token());
  return listed_student(applicant) || lesson_.seats.claimed_by(hello, role) ||
         (applicant.code == lesson_.heading.code && hello.personal_code().empty());
}

void Attendance::join(Peer& peer, const Applicant& applicant) {
  if (applicant.teacher && *applicant.teacher != lesson_.heading.teacher)
    throw Refusal(say::another_teachers_lesson());
  const proto::Hello& hello = applicant.hello;
  Seat* const known = known_seat(applicant);
  Seat& seat = known ? *known : new_seat(applicant);
  seat.replay_token = hello.replay_token();
  if (const Phrase why = why_barred(lesson_, seat); !why.empty()) throw Refusal(why);
  if (Peer* older = seat.peer) {
    leave(*older);
    older->dismiss(proto::Goodbye::SUPERSEDED, say::seat_open_elsewhere());
  }
  // A preview's seat is used again, but its tries must not be.
  if (!known && seat.role() == proto::PREVIEW && lesson_.is_homework()) clear_paper(lesson_, seat);
  if (lesson_.is_homework()) {
    give_own_bench(lesson_, seat);  // After the end too, or they would be at the teacher's.
  } else if (!lesson_.heading.ended) {
    place_latecomer(lesson_, seat);
  }
  if (seat.memory.student() != 0 && seat.memory.source() == 0)
    lesson_.seats.note_source(seat, hello, applicant.address);
  seat.peer = &peer;
  seat.heard = clock_();
  seat.wants_overview = seat.wants_marks = seat.in_replay = false;
  lesson_.changed();
  arrivals_[&peer] = {seat.id(), hello.delta_format() > 0,
                      seat.unsaved ? commits_.want() : commits_.last_wanted()};
  welcome_arrivals();
}

const StudentRecord* Attendance::listed_student(const Applicant& applicant) const {
  if (!lesson_.school_class || applicant.role() != proto::STUDENT) return nullptr;
  return student_named_by(*lesson_.school_class, applicant.hello);
}

// On a shared device, a seat token may be left over from whoever had it before.
Seat* Attendance::known_seat(const Applicant& applicant) {
  if (const StudentRecord* student = listed_student(applicant))
    return &admit_listed_student(lesson_, *student);
  return lesson_.seats.claimed_by(applicant.hello, applicant.role());
}

void Attendance::follow(ClassRecord school_class) {
  lesson_.school_class = std::move(school_class);
  for (const SeatId reset : follow_class_list(lesson_)) {
    Peer* peer = lesson_.seats.at(reset).peer;
    if (!peer) continue;
    leave(*peer);
    peer->dismiss(proto::Goodbye::REFUSED, say::personal_code_wrong());
  }
  commits_.want();
}

Seat& Attendance::new_seat(const Applicant& applicant) {
  const proto::Hello& hello = applicant.hello;
  if (applicant.role() == proto::STUDENT) {
    check_may_join_by_nickname(lesson_, hello);
    if (!hello.seat_token().empty() && hello.nickname().empty()) throw Refusal(say::seat_token_unknown());
    if (lesson_.heading.ended) throw Refusal(say::lesson_ended());
    if (lesson_.state.locked()) throw Refusal(say::lesson_locked());
  }
  return lesson_.seats.add(hello, applicant.role(), applicant.address, clock_());
}

// A failing disk keeps nobody out.
void Attendance::welcome_arrivals() {
  const auto is_due = [this](const auto& entry) {
    return commits_.is_written(entry.second.commit) || commits_.disk_fails();
  };
  for (auto due = arrivals_.end(); (due = std::ranges::find_if(arrivals_, is_due)) != arrivals_.end();) {
    auto arrival = arrivals_.extract(due);
    welcome(*arrival.key(), std::move(arrival.mapped()));
  }
}

void Attendance::welcome(Peer& peer, Arrival arrival) {
  Seat& seat = lesson_.seats.at(arrival.seat);
  if (viewers_.empty()) events_.first_viewer_comes();
  viewers_.add(peer, seat, arrival.reads_deltas);
  lesson_.changed();

  peer.send(packed(&proto::ServerMessage::mutable_welcome, welcome_for(lesson_, seat)));
  if (seat.is_teacher()) events_.teacher_welcomed(peer);
  while (!arrival.early.empty()) receive(peer, arrival.early.pop(), clock_());
}

void Attendance::receive(Peer& peer, const proto::ClientMessage& message, Time arrival) {
  if (Seat* seat = viewers_.seat_of(peer)) return inbox_.receive(*seat, message, arrival);
  const auto arriving = arrivals_.find(&peer);
  if (arriving == arrivals_.end()) return;
  if (arriving->second.early.overfull()) throw Refusal(say::too_much_before_welcome());
  arriving->second.early.push(message);
}

Seat* Attendance::seat_of(Peer& peer) {
  if (Seat* seat = viewers_.seat_of(peer)) return seat;
  return arrivals_.contains(&peer) ? &lesson_.seats.at(arrivals_.at(&peer).seat) : nullptr;
}

void Attendance::leave(Peer& peer) {
  Seat* seat = seat_of(peer);
  if (!seat) return;
  viewers_.remove(peer);
  arrivals_.erase(&peer);
  inbox_.forget(*seat);
  seat->peer = nullptr;
  seat->heard = clock_();
  seat->unsaved_answers.clear();
  lesson_.bench(lesson_.bench_of(*seat)).hands.withdraw(seat->id());
  if (lesson_.showing && lesson_.showing->by == seat->id()) lesson_.showing.reset();
  lesson_.changed();
}

void Attendance::enforce_rights() {
  if (enforced_version_ == lesson_.version()) return;
  dismiss_the_barred();
  withdraw_forbidden_hands();
  enforced_version_ = lesson_.version();
}

void Attendance::dismiss_the_barred() {
  for (Seat& seat : lesson_.seats.all()) {
    Peer* peer = seat.peer;
    const Phrase why = peer ? why_barred(lesson_, seat) : Phrase();
    if (why.empty()) continue;
    leave(*peer);
    const bool moved = seat.memory.moved_to() != 0;
    peer->dismiss(moved ? proto::Goodbye::RESTARTING : proto::Goodbye::REFUSED,
                  moved ? say::seat_given_back() : why);
  }
}

void Attendance::withdraw_forbidden_hands() {
  for (auto& [id, bench] : lesson_.benches) {
    for (const SeatId hand : bench.hands.seats()) {
      const Seat& seat = lesson_.seats.at(hand);
      const Phrase why =
          lesson_.bench_of(seat) == id ? why_hands_off(lesson_, seat) : say::at_another_bench();
      if (!seat.peer || !why.empty()) bench.hands.withdraw(hand, why);
    }
  }
}

}  // namespace ropelab
