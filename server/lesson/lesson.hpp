#pragma once

#include "server/lesson/errand.hpp"
#include "server/lesson/room/audience.hpp"
#include "server/lesson/room/waiting_messages.hpp"

namespace ropelab {

// A room with its connections. It has no socket, disk or timer: call tick() 60 times a second, store what
// take_unsaved() gives, and run the errands.
class Lesson {
 public:
  // An errand, and the command that waits for it.
  struct Task {
    SeatId seat;
    std::uint64_t number;
    bool remembered;
    Errand errand;
  };

  Lesson(const LessonRecord& record, std::string join_url_start, Clock clock, Metrics& metrics);
  Lesson(const Lesson&) = delete;
  Lesson& operator=(const Lesson&) = delete;

  Room& room() { return room_; }
  const LessonHeading& heading() const { return room_.heading; }
  std::optional<Time> empty_since() const;

  // Whether somebody who gave that code, which may be an old one, is to learn of this lesson.
  bool knows(const proto::Hello& hello, proto::Role role, const std::string& code);
  // The caller has checked any key. Throws a Refusal. The peer must stay alive until leave().
  void join(Peer& peer, const proto::Hello& hello, proto::Role role);
  std::vector<Task> receive(Peer& peer, const proto::ClientMessage& message);
  void finish(const Task& task, proto::Answer answer);
  void leave(Peer& peer);
  std::vector<Task> tick();

  bool has_unsaved_seat() const { return unsaved_seat_; }  // A new one, whose token is already out.
  std::optional<LessonRecord> take_unsaved();
  void note_save(const std::optional<std::string>& failure);

 private:
  Seat& seat_for(const proto::Hello& hello, proto::Role role);
  void take_waiting(Seat& seat, std::vector<Task>& tasks);
  void take(Seat& seat, const proto::ClientMessage& message, std::vector<Task>& tasks);
  std::optional<Task> obey(Seat& seat, const proto::Command& command);
  void answer(Seat& seat, const proto::Answer& answer, bool remembered);
  void usher();
  void free_silent_hands(Time now);
  void tell_lost_holds(Bench& bench);

  Clock clock_;
  Metrics& metrics_;
  Room room_;
  Audience audience_{room_, metrics_};
  std::map<SeatId, WaitingMessages> waiting_;  // None is empty.
  Allowance share_{limits::lesson_seconds_at_once, limits::lesson_seconds_per_second};
  std::uint64_t ushered_version_ = 0;
  Ticks tick_;
  Time last_left_;
  bool unsaved_seat_ = false;
  std::optional<std::string> save_warning_;
};

}  // namespace ropelab
