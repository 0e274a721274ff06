#include "server/lesson/state/seats.hpp"

#include <array>

#include "base/numbered.hpp"
#include "say/classes.hpp"
#include "say/classroom.hpp"
#include "say/commands.hpp"
#include "say/joining.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/common/stored.hpp"

namespace ropelab {
namespace {

constexpr auto abandoned_after = std::chrono::minutes(1);
constexpr std::size_t shortest_ticket = 16;

std::string nickname_for(proto::Role role, const std::string& typed) {
  if (role == proto::STUDENT || (role == proto::TEACHER && !typed.empty())) return clean_nickname(typed);
  if (role == proto::TEACHER) return say::teachers_nickname().sentence;
  return role == proto::PREVIEW ? say::previews_nickname().sentence : "";
}

}  // namespace

// The token follows from the ticket, so that nothing more has to be stored.
std::string token_for_ticket(const proto::Hello& hello, proto::Role role) {
  if (role != proto::STUDENT || hello.ticket().empty()) return "";
  if (hello.ticket().size() < shortest_ticket) throw Refusal(say::ticket_too_short(shortest_ticket));
  return digest(hello.ticket());
}

void CommandBudget::admit(Time now) {
  if (!commands_.take(now)) throw Refusal(say::commands_too_fast(limits::commands_per_second));
  if (seconds_.left(now) <= 0) throw Refusal(say::commands_too_heavy());
}

void Seat::remember(const proto::Answer& answer) {
  *memory.add_answers() = answer;
  unsaved = true;
  if (memory.answers().size() <= static_cast<int>(limits::remembered_answers)) return;
  memory.set_forgotten(std::max(memory.forgotten(), memory.answers(0).number()));
  memory.mutable_answers()->erase(memory.answers().begin());
}

std::optional<proto::Answer> Seat::answer_to(std::uint64_t number) const {
  const auto given = std::ranges::find(memory.answers(), number, &proto::Answer::number);
  if (given != memory.answers().end()) return *given;
  if (number > memory.forgotten()) return std::nullopt;
  proto::Answer bare;
  bare.set_number(number);
  return bare;
}

Seats::Seats(const std::vector<SeatRecord>& records, Time now) {
  for (const SeatRecord& record : records) {
    Seat& seat = seats_[record.id] = {
        .record = record, .memory = stored<proto::SeatMemory>(record.memory), .heard = now};
    seat.record.memory.clear();
    last_source_ = std::max(last_source_, seat.memory.source());
  }
  for (Seat& seat : all()) {
    if (seat.is_student() && seat.memory.personal_code().empty()) give_personal_code(seat);
  }
}

const Seat* Seats::find(std::uint32_t id) const {
  const auto found = seats_.find(id);
  return found == seats_.end() ? nullptr : &found->second;
}

Seat* Seats::claimed_by(const proto::Hello& hello, proto::Role role) {
  const std::string code = typed_code(hello.personal_code());
  const std::array tokens{hello.seat_token(), token_for_ticket(hello, role)};
  const auto is_claimed = [&](const Seat& seat) {
    if (seat.role() != role) return false;
    if (!code.empty()) return same_secret(seat.memory.personal_code(), code);
    return std::ranges::any_of(tokens, [&](const std::string& token) {
      return !token.empty() && same_secret(seat.record.token, token);
    });
  };
  const auto seats = all();
  const auto found = std::ranges::find_if(seats, is_claimed);
  return found == seats.end() ? nullptr : &at(final_seat_of(*found).id());
}

const Seat& Seats::final_seat_of(const Seat& seat) const {
  const Seat* next = find(seat.memory.moved_to());
  return next ? final_seat_of(*next) : seat;
}

Seat* Seats::of_student(StudentId student) {
  const auto seats = all();
  const auto found =
      std::ranges::find(seats, student, [](const Seat& seat) { return seat.memory.student(); });
  return found == seats.end() ? nullptr : &*found;
}

const Seat* Seats::empty_namesake_of(const Seat& seat) const {
  const Seat* namesake = find(seat.memory.namesake());
  return namesake && namesake->is_student() && !namesake->peer ? namesake : nullptr;
}

Seat& Seats::student(std::uint32_t id) {
  if (const Seat* seat = find(id); !seat || !seat->is_student()) throw Refusal(say::no_such_student());
  return at(id);
}

Seat& Seats::marked(std::uint32_t id) {
  if (const Seat* seat = find(id); !seat || !seat->is_marked()) throw Refusal(say::no_such_student());
  return at(id);
}

Seat& Seats::add(const proto::Hello& hello, proto::Role role, const std::string& address, Time now) {
  const std::string nickname = nickname_for(role, hello.nickname());
  const std::string token = token_for_ticket(hello, role);
  const auto taken = [&](const Seat& seat) { return seat.role() == role && !seat.record.removed; };
  const bool full = std::ranges::count_if(all(), taken) >= limits::seats;
  Seat* seat = spare(role, full, now);
  if (!seat) {
    if (full) throw Refusal(say::lesson_full(limits::seats));
    if (seats_.size() >= limits::seats_ever) throw Refusal(say::seats_used_up(limits::seats_ever));
    seat = &append(role);
  }
  seat->record.token = token.empty() ? random_secret() : token;
  give_nickname(*seat, nickname);
  if (role != proto::STUDENT) return *seat;
  give_personal_code(*seat);
  note_source(*seat, hello, address);
  note_namesake(*seat, nickname);
  return *seat;
}

// Strangers who have filled the lesson keep no listed student out.
Seat& Seats::add_listed(const StudentRecord& student) {
  Seat& seat = append(proto::STUDENT);
  seat.record.token = random_secret();
  seat.memory.set_student(student.id);
  seat.memory.set_personal_code(student.personal_code);
  seat.unsaved = true;
  return seat;
}

Seat& Seats::append(proto::Role role) {
  const std::uint32_t id = seats_.empty() ? 1 : seats_.rbegin()->first + 1;
  return seats_[id] = {.record = {.id = id, .role = role}};
}

void Seats::give_personal_code(Seat& seat) {
  const auto has_it = [&](const Seat& other) {
    return &other != &seat && other.memory.personal_code() == seat.memory.personal_code();
  };
  do {
    seat.memory.set_personal_code(random_code());
  } while (std::ranges::any_of(all(), has_it));
  seat.unsaved = true;
}

void Seats::note_source(Seat& seat, const proto::Hello& hello, const std::string& address) {
  std::uint32_t& source = sources_[digest(hello.device().empty() ? address : hello.device())];
  if (source == 0) source = ++last_source_;
  seat.memory.set_source(source);
  seat.unsaved = true;
}

// A nickname never takes a seat, but the teacher can give it back to whoever lost it.
void Seats::note_namesake(Seat& seat, const std::string& nickname) {
  seat.memory.clear_namesake();
  const std::wstring wanted = lower_case(nickname);
  for (const Seat& other : all()) {
    if (&other != &seat && other.is_student() && lower_case(other.record.nickname) == wanted)
      return seat.memory.set_namesake(other.id());
  }
}

void Seats::rename(Seat& seat, const std::string& typed_nickname) {
  if (seat.memory.student() != 0) throw Refusal(say::rename_on_class_list());
  give_nickname(seat, clean_nickname(typed_nickname));
}

// A teacher comes back from many tabs and tools, and should not leave a seat behind each time.
// A student's seat is given away only in a full lesson, and only if it never did anything.
Seat* Seats::spare(proto::Role role, bool full, Time now) {
  for (Seat& seat : all()) {
    if (seat.role() != role || seat.peer || seat.record.removed || seat.memory.student() != 0) continue;
    const bool abandoned = seat.record.last_command == 0 && now - seat.heard >= abandoned_after;
    if (role != proto::STUDENT || (full && abandoned)) return &seat;
  }
  return nullptr;
}

void Seats::give_nickname(Seat& seat, const std::string& wanted) {
  const auto is_taken = [&](const std::string& nickname) {
    return !nickname.empty() && std::ranges::any_of(all(), [&](const Seat& other) {
      return &other != &seat && !other.record.removed && other.record.nickname == nickname;
    });
  };
  seat.record.nickname = numbered_if_taken(wanted, limits::nickname_characters, is_taken);
  seat.unsaved = true;
}

}  // namespace ropelab
