#include "server/lesson/live/commits.hpp"

#include <utility>

#include "server/lesson/news/viewers.hpp"

namespace ropelab {
namespace {

void tell_unsaved(Peer& peer, const proto::Answer& answer) {
  peer.send(packed(&proto::ServerMessage::mutable_unsaved, answer));
}

}  // namespace

std::uint64_t Commits::want() {
  answered_ = true;
  return wanted_ = taken_ + 1;
}

void Commits::answer_when_saved(Seat& seat, const proto::Answer& answer) const {
  if (!seat.peer) return;
  if (is_written(wanted_)) return seat.peer->answer(answer);
  seat.unsaved_answers.try_emplace(answer.number(), Seat::UnsavedAnswer{answer, wanted_});
  if (disk_fails_) tell_unsaved(*seat.peer, answer);
}

std::optional<Commits::Changes> Commits::take_answered() {
  if (!std::exchange(answered_, false)) return std::nullopt;
  taken_ = wanted_;
  return Changes{lesson_.take_unsaved(Lesson::Scope::work).value_or(LessonRecord{.heading = lesson_.heading}),
                 taken_};
}

void Commits::note_write(const Written& written) {
  const bool failed_before = std::exchange(disk_fails_, written.failure.has_value());
  if (disk_fails_ && !failed_before) tell_what_is_unsaved();
  if (!disk_fails_ && std::exchange(written_, written.commit) != written.commit) send_saved_answers();
}

void Commits::send_saved_answers() {
  for (Seat& seat : lesson_.seats.all()) {
    std::erase_if(seat.unsaved_answers, [&](const auto& entry) {
      const auto& [answer, commit] = entry.second;
      if (is_written(commit)) seat.peer->answer(answer);
      return is_written(commit);
    });
  }
}

void Commits::tell_what_is_unsaved() const {
  for (const Seat& seat : lesson_.seats.all()) {
    for (const auto& [number, unsaved] : seat.unsaved_answers) tell_unsaved(*seat.peer, unsaved.answer);
  }
}

}  // namespace ropelab
