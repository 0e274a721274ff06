// How a lesson holds its answers back until the disk has what they answer.
#include "server/lesson/lesson.hpp"

namespace ropelab {
namespace {

void tell_unsaved(Peer& peer, const proto::Answer& answer) {
  proto::ServerMessage message;
  *message.mutable_unsaved() = answer;
  peer.send(pack(message));
}

}  // namespace

std::uint64_t Lesson::want_commit() {
  answered_ = true;
  return wanted_commit_ = taken_commit_ + 1;
}

void Lesson::answer_when_saved(Seat& seat, const proto::Answer& answer) {
  if (!seat.peer) return;
  if (wanted_commit_ <= written_commit_) return seat.peer->answer(answer);
  seat.unsaved_answers.try_emplace(answer.number(), Seat::UnsavedAnswer{answer, wanted_commit_});
  if (save_warning_) tell_unsaved(*seat.peer, answer);
}

std::optional<Lesson::Changes> Lesson::take_answered() {
  if (!std::exchange(answered_, false)) return std::nullopt;
  taken_commit_ = wanted_commit_;
  return Changes{room_.take_unsaved(Room::Scope::work).value_or(LessonRecord{.heading = heading()}),
                 taken_commit_};
}

void Lesson::note_write(const Written& written) {
  if (written.with_recordings) {
    for (auto& [id, station] : room_.stations) station.recorder.note_save(!written.failure);
  }
  note_disk(written.failure);
  if (!written.failure && std::exchange(written_commit_, written.commit) != written.commit) {
    for (Seat& seat : room_.seats.all()) {
      std::erase_if(seat.unsaved_answers, [&](const auto& entry) {
        const auto& [answer, commit] = entry.second;
        if (commit <= written_commit_) seat.peer->answer(answer);
        return commit <= written_commit_;
      });
    }
  }
  welcome_arrivals();
}

void Lesson::note_disk(const std::optional<std::string>& failure) {
  if (failure.has_value() == save_warning_.has_value()) return;
  save_warning_.reset();
  if (failure) {
    save_warning_ = "The server cannot save: " + *failure +
                    ". The lesson goes on, and will be saved as soon as the disk allows.";
  }
  for (const Seat& seat : room_.seats.all()) {
    if (!seat.peer || arrivals_.contains(seat.peer)) continue;
    if (seat.is_teacher()) seat.peer->notify(save_warning_.value_or("Saving works again."));
    if (!failure) continue;
    for (const auto& [number, unsaved] : seat.unsaved_answers) tell_unsaved(*seat.peer, unsaved.answer);
  }
}

}  // namespace ropelab
