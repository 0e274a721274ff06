#pragma once

#include <utility>

#include "server/lesson/errand.hpp"
#include "server/lesson/room/audience.hpp"
#include "server/lesson/room/waiting_messages.hpp"

namespace ropelab {

// A room with its connections. It has no socket, disk, timer or thread: call tick() at every frame, store
// what take_answered() and take_unsaved() give, say how that went, and run the tasks' errands.
//
// Work takes effect at once, but is answered only when its commit is on the disk. So is a new seat welcomed.
class Lesson {
 public:
  // An errand, and the command that waits for it.
  struct Task {
    SeatId seat;
    std::uint64_t number;
    bool remembered;
    Errand errand;
  };

  struct Changes {
    LessonRecord record;
    std::uint64_t commit;  // Rises when somebody waits for them.
  };
  struct Written {
    std::uint64_t commit;  // And all before it.
    bool with_recordings;
    std::optional<std::string> failure;
    Recorded recorded = Recorded::nothing_new;
  };

  Lesson(const LessonRecord& record, std::string join_url_start, Clock clock, Metrics& metrics);
  Lesson(const Lesson&) = delete;
  Lesson& operator=(const Lesson&) = delete;

  Room& room() { return room_; }
  const LessonHeading& heading() const { return room_.heading; }

  // Whether somebody who gave that code, which may be an old one, is to learn of this lesson.
  bool knows(const proto::Hello& hello, proto::Role role, const std::string& code);
  // The caller has checked any key. It may throw a Refusal. The peer must stay alive until leave().
  void join(Peer& peer, const proto::Hello& hello, proto::Role role, const std::string& address);
  bool is_present(Peer& peer) { return seat_of(peer) != nullptr; }
  void receive(Peer& peer, const proto::ClientMessage& message, Time arrival);
  void finish(const Task& task, proto::Answer answer, double errand_seconds);
  void leave(Peer& peer);
  void tick(Time now);            // Every message that arrived before `now` has been received.
  Ticks idle_until() const;       // Unless it is told something, the ticks before this can be left out.
  void charge_since(Time start);  // Its benches then have that much less time.

  std::vector<Task> take_tasks() { return std::exchange(tasks_, {}); }
  std::optional<LessonRecord> take_unsaved() { return room_.take_unsaved(); }
  std::optional<Changes>
  take_answered();  // The same without motion, if a command has come since the last call.
  void note_write(const Written& written);

 private:
  struct Arrival {
    SeatId seat;
    bool reads_deltas;
    std::uint64_t commit;
    WaitingMessages early;
  };

  Seat* seat_of(Peer& peer);
  Seat& new_seat(const proto::Hello& hello, proto::Role role, const std::string& address);
  void welcome_arrivals();
  void welcome(Peer& peer, Arrival arrival);
  std::uint64_t want_commit();
  void answer_when_saved(Seat& seat, const proto::Answer& answer);
  void note_disk(const std::optional<std::string>& failure);
  void note_quota(Recorded recorded);
  void tell_teachers(const std::string& text);
  void tell_troubles(Peer& teacher) const;
  void take_waiting(Seat& seat);
  void take(Seat& seat, const proto::ClientMessage& message);
  void obey(Seat& seat, const proto::Command& command);
  void answer(Seat& seat, const proto::Answer& answer, bool remembered, bool is_work);
  void usher();
  void free_silent_hands(Time now);
  void tell_lost_holds(Bench& bench);

  Clock clock_;
  Metrics& metrics_;
  Room room_;
  Audience audience_{room_, metrics_};
  std::map<Peer*, Arrival> arrivals_;
  std::map<SeatId, WaitingMessages> waiting_;  // None is empty.
  Allowance share_{limits::lesson_seconds_at_once, limits::lesson_seconds_per_second};
  std::uint64_t ushered_version_ = 0;
  Ticks tick_;
  std::vector<Task> tasks_;
  bool answered_ = false;
  // The last commit that somebody waits for, that has been taken, and that is on the disk.
  std::uint64_t wanted_commit_ = 0;
  std::uint64_t taken_commit_ = 0;
  std::uint64_t written_commit_ = 0;
  std::optional<std::string> save_warning_;
  bool over_quota_ = false;
  std::vector<std::string> damage_;
};

}  // namespace ropelab
