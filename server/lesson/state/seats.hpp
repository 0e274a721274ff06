#pragma once

#include <map>
#include <ranges>
#include <set>

#include "base/limits.hpp"
#include "proto/class_state.pb.h"
#include "server/lesson/common/clock.hpp"
#include "server/lesson/common/peer.hpp"
#include "storage/records.hpp"

namespace ropelab {

// Refuses the commands of a seat or desk that come too fast, or take too long.
class CommandBudget {
 public:
  void admit(Time now);
  void charge(Time now, double seconds) { seconds_.spend(now, seconds); }

 private:
  Allowance commands_{limits::commands_per_second, limits::commands_per_second};
  Allowance seconds_{limits::command_seconds_at_once, limits::command_seconds_per_second};
};

// Somebody's place in a lesson. It outlives their connection.
struct Seat {
  std::uint32_t id() const { return record.id; }
  proto::Role role() const { return static_cast<proto::Role>(record.role); }
  bool is_teacher() const { return role() == proto::TEACHER; }
  bool is_student() const { return role() == proto::STUDENT && !record.removed; }
  bool answers() const { return is_student() || role() == proto::PREVIEW; }  // And so has a paper.
  // A listed student stays in the gradebook even if they are removed from the lesson.
  bool is_marked() const { return is_student() || memory.student() != 0; }

  void remember(const proto::Answer& answer);
  // If that command has been here before.
  std::optional<proto::Answer> answer_to(std::uint64_t number) const;

  SeatRecord record;         // Its bench is a student's group, or the one that anybody else is visiting.
  proto::SeatMemory memory;  // Goes into the record when that is saved.
  bool unsaved = false;
  Peer* peer = nullptr;
  Time heard;
  Time acted;  // When it last pointed, or sent a command.
  CommandBudget budget;
  std::set<std::uint64_t> pending_commands;  // The numbers of those that wait for their DiskTask.
  // The lesson's version when it last answered each question, and when it last read each seat's report.
  std::map<std::uint32_t, std::uint64_t> answered_in;
  std::map<std::uint32_t, std::uint64_t> read_in;

  // These last as long as the connection.
  struct UnsavedAnswer {
    proto::Answer answer;
    std::uint64_t commit;
  };
  std::map<std::uint64_t, UnsavedAnswer> unsaved_answers;  // By number.
  bool wants_overview = false;
  bool wants_marks = false;
  bool asks_for_marks = false;  // And has yet to get them.
  bool in_replay = false;
  struct Stay {
    std::uint32_t step;  // Its id.
    Time since;          // It came to that, or last answered.
  };
  std::optional<Stay> stay;
  std::string replay_token;
};

// That of the seat which its ticket takes, or empty. It may throw a Refusal.
std::string token_for_ticket(const proto::Hello& hello, proto::Role role);

class Seats {
 public:
  Seats(const std::vector<SeatRecord>& records, Time now);

  auto all() { return std::views::values(seats_); }
  auto all() const { return std::views::values(seats_); }
  Seat& at(std::uint32_t id) { return seats_.at(id); }
  const Seat* find(std::uint32_t id) const;
  // With a token, a ticket or a personal code.
  Seat* claimed_by(const proto::Hello& hello, proto::Role role);
  const Seat* empty_namesake_of(const Seat& seat) const;
  const Seat& final_seat_of(const Seat& seat) const;  // The one that its token opens.
  Seat* of_student(StudentId student);                // Or null.

  // Each of these may throw a Refusal.
  Seat& student(std::uint32_t id);
  Seat& marked(std::uint32_t id);
  Seat& add(const proto::Hello& hello, proto::Role role, const std::string& address, Time now);
  Seat& add_listed(const StudentRecord& student);
  void rename(Seat& seat, const std::string& typed_nickname);

  void note_source(Seat& seat, const proto::Hello& hello, const std::string& address);

 private:
  Seat& append(proto::Role role);
  Seat* spare(proto::Role role, bool full, Time now);
  void give_nickname(Seat& seat, const std::string& wanted);
  void give_personal_code(Seat& seat);
  void note_namesake(Seat& seat, const std::string& nickname);

  std::map<std::uint32_t, Seat> seats_;
  std::map<std::string, std::uint32_t> sources_;  // By a digest of the device. It is never stored.
  std::uint32_t last_source_ = 0;
};

}  // namespace ropelab
