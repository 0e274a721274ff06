// How a lesson holds its answers back until the disk has what they answer.
#include "server/lesson/lesson.hpp"

namespace ropelab {
namespace {

constexpr std::size_t most_damage_told = 4;
const std::string quota_warning =
    "Recording has stopped, since your lessons fill their quota. Rows, answers and benches are still saved. "
    "To record again, export and delete old lessons at the desk.";

std::string damage_warning(const std::vector<std::string>& damage) {
  std::string text = "The server's disk has damaged this lesson: " + damage.front();
  for (std::size_t i = 1; i < std::min(damage.size(), most_damage_told); ++i) text += "; " + damage[i];
  if (damage.size() > most_damage_told)
    text += "; and " + std::to_string(damage.size() - most_damage_told) + " more";
  return text + ". The rest is as it was.";
}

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
    const bool kept = !written.failure && written.recorded != Recorded::over_quota;
    for (auto& [id, station] : room_.stations) station.recorder.note_save(kept);
  }
  note_quota(written.recorded);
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
  tell_teachers(save_warning_.value_or("Saving works again."));
  if (!failure) return;
  for (const Seat& seat : room_.seats.all()) {
    for (const auto& [number, unsaved] : seat.unsaved_answers) tell_unsaved(*seat.peer, unsaved.answer);
  }
}

void Lesson::note_quota(Recorded recorded) {
  if (recorded == Recorded::nothing_new || over_quota_ == (recorded == Recorded::over_quota)) return;
  over_quota_ = !over_quota_;
  tell_teachers(over_quota_ ? quota_warning : "Recording has started again.");
}

void Lesson::tell_teachers(const std::string& text) {
  for (const Seat& seat : room_.seats.all()) {
    if (seat.is_teacher() && seat.peer && !arrivals_.contains(seat.peer)) seat.peer->notify(text);
  }
}

void Lesson::tell_troubles(Peer& teacher) const {
  if (!damage_.empty()) teacher.notify(damage_warning(damage_));
  if (over_quota_) teacher.notify(quota_warning);
  if (save_warning_) teacher.notify(*save_warning_);
}

}  // namespace ropelab
