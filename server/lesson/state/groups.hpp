// Who works at which bench.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

// What comes of groups' earlier benches if the teacher has built something since there were last groups.
enum class OldBenches { follow_the_teacher, stay };

// Those who are away are placed when they come back. New benches start as copies of the handout.
void form_groups(Lesson& lesson, std::uint32_t size, OldBenches old_benches = OldBenches::follow_the_teacher);
void place_latecomer(Lesson& lesson, Seat& seat);
void move_student(Lesson& lesson, Seat& seat, BenchId group);  // To 0 for a new one.

// The next bench, with a blank group, for the step at that place.
void add_bench(Lesson& lesson, BenchId id, const proto::KeptBench::State& start, std::uint32_t place);
std::vector<BenchId> benches_in_use(const Lesson& lesson);  // The demonstration bench first.
// Puts one bench's set-up on every other that is in use, and keeps it for groups to come.
void hand_out(Lesson& lesson, BenchId from, SeatId by);

void gather(Lesson& lesson,
            std::optional<BenchId> bench);  // Without one, to where the class's step has them.
void freeze(Lesson& lesson, bool on);
// A bench that is playing or is to `play` does so; in a frozen class, from the thaw.
void start_or_hold(Lesson& lesson, BenchId id, bool play);

}  // namespace ropelab
