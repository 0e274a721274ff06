// Who may do what in a lesson. A scene's own rules are in bench/rules.hpp.
#pragma once

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

Phrase why_barred(const Lesson& lesson, const Seat& seat);  // Empty if it may be connected.
Phrase why_hands_off(const Lesson& lesson,
                     const Seat& seat);  // Empty if it may touch the bench that it is at.
bool may_run(const Lesson& lesson, const Seat& seat);
bool may_replay(const Lesson& lesson, const Seat& seat, BenchId id);

}  // namespace ropelab
