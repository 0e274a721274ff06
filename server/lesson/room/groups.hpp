// Who works at which bench.
#pragma once

#include "server/lesson/room/room.hpp"

namespace ropelab {

// What comes of groups' earlier benches if the teacher has built something since there were last groups.
enum class OldBenches { follow_the_teacher, stay };

// Those who are away are placed when they come back. New benches start as copies of the handout.
void form_groups(Room& room, std::uint32_t size, OldBenches old_benches = OldBenches::follow_the_teacher);
void place_latecomer(Room& room, Seat& seat);
void move_student(Room& room, Seat& seat, BenchId group);  // To 0 for a new one.

std::vector<BenchId> benches_in_use(const Room& room);  // The demonstration bench first.
// Puts one bench's set-up on every other that is in use, and keeps it for groups to come.
void hand_out(Room& room, BenchId from, SeatId by);

void gather(Room& room, std::optional<BenchId> bench);  // Without one, to where the class's step has them.
void freeze(Room& room, bool on);
// A bench that is playing or is to `play` does so; in a frozen class, from the thaw.
void start_or_hold(Room& room, BenchId id, bool play);

}  // namespace ropelab
