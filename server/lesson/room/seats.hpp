#pragma once

#include <deque>
#include <map>
#include <ranges>
#include <set>

#include "base/limits.hpp"
#include "server/lesson/clock.hpp"
#include "server/lesson/peer.hpp"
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

  SeatRecord record;  // Its bench is a student's group, or the one that anybody else is visiting.
  bool unsaved = false;
  Peer* peer = nullptr;
  Time heard;
  Time acted;  // When it last pointed, or sent a command.
  CommandBudget budget;
  std::deque<proto::Answer> answers;  // The latest, for commands that are sent again.
  std::set<std::uint64_t> errands;    // The numbers of commands that wait for the database.

  // These last as long as the connection.
  bool wants_overview = false;
  std::string replay_token;
};

class Seats {
 public:
  Seats(const std::vector<SeatRecord>& records, Time now);

  auto all() { return std::views::values(seats_); }
  auto all() const { return std::views::values(seats_); }
  Seat& at(std::uint32_t id) { return seats_.at(id); }
  const Seat* find(std::uint32_t id) const;
  Seat* with_token(proto::Role role, std::string_view token);

  // Each of these may throw a Refusal.
  Seat& student(std::uint32_t id);
  Seat& add(proto::Role role, const std::string& typed_nickname, Time now);
  void rename(Seat& seat, const std::string& typed_nickname);

 private:
  Seat* spare(proto::Role role, bool full, Time now);
  void give_nickname(Seat& seat, const std::string& wanted);

  std::map<std::uint32_t, Seat> seats_;
};

}  // namespace ropelab
