#include "server/lesson/room/seats.hpp"

#include "base/refusal.hpp"
#include "server/lesson/names.hpp"

namespace ropelab {
namespace {

constexpr auto abandoned_after = std::chrono::minutes(1);

std::string nickname_for(proto::Role role, const std::string& typed) {
  if (role == proto::STUDENT || (role == proto::TEACHER && !typed.empty())) return clean_nickname(typed);
  return role == proto::TEACHER ? "Teacher" : role == proto::PREVIEW ? "Preview" : "";
}

}  // namespace

void CommandBudget::admit(Time now) {
  if (!commands_.take(now)) {
    throw Refusal("Too fast: the limit is " + std::to_string(limits::commands_per_second) +
                  " commands a second.");
  }
  if (seconds_.left(now) <= 0) {
    throw Refusal(
        "Too fast for so large a bench: one seat may take a quarter of the server's time. Wait a moment.");
  }
}

Seats::Seats(const std::vector<SeatRecord>& records, Time now) {
  for (const SeatRecord& record : records) seats_[record.id] = {.record = record, .heard = now};
}

const Seat* Seats::find(std::uint32_t id) const {
  const auto found = seats_.find(id);
  return found == seats_.end() ? nullptr : &found->second;
}

Seat* Seats::with_token(proto::Role role, std::string_view token) {
  if (token.empty()) return nullptr;
  for (Seat& seat : all()) {
    if (seat.role() == role && same_secret(seat.record.token, token)) return &seat;
  }
  return nullptr;
}

Seat& Seats::student(std::uint32_t id) {
  if (const Seat* seat = find(id); !seat || !seat->is_student()) {
    throw Refusal("That student is not in this lesson.");
  }
  return at(id);
}

Seat& Seats::add(proto::Role role, const std::string& typed_nickname, Time now) {
  const std::string nickname = nickname_for(role, typed_nickname);
  const auto taken = [&](const Seat& seat) { return seat.role() == role && !seat.record.removed; };
  const bool full = std::ranges::count_if(all(), taken) >= limits::seats;
  Seat* seat = spare(role, full, now);
  if (!seat) {
    if (full) throw Refusal("This lesson is full: the limit is " + std::to_string(limits::seats) + " seats.");
    const std::uint32_t id = seats_.empty() ? 1 : seats_.rbegin()->first + 1;
    seat = &seats_[id];
    seat->record = {.id = id, .role = role};
  }
  seat->record.token = random_secret();
  give_nickname(*seat, nickname);
  return *seat;
}

void Seats::rename(Seat& seat, const std::string& typed_nickname) {
  give_nickname(seat, clean_nickname(typed_nickname));
}

// A teacher comes back from many tabs and tools, and should not leave a seat behind each time.
// A student's seat is given away only in a full lesson, and only if it never did anything.
Seat* Seats::spare(proto::Role role, bool full, Time now) {
  for (Seat& seat : all()) {
    if (seat.role() != role || seat.peer || seat.record.removed) continue;
    const bool abandoned = seat.record.last_command == 0 && now - seat.heard >= abandoned_after;
    if (role != proto::STUDENT || (full && abandoned)) return &seat;
  }
  return nullptr;
}

void Seats::give_nickname(Seat& seat, const std::string& wanted) {
  std::string& nickname = seat.record.nickname = wanted;
  const auto has_it = [&](const Seat& other) { return &other != &seat && other.record.nickname == nickname; };
  for (int twin = 2; !wanted.empty() && std::ranges::any_of(all(), has_it); ++twin) {
    nickname = numbered_nickname(wanted, twin);
  }
  seat.unsaved = true;
}

}  // namespace ropelab
