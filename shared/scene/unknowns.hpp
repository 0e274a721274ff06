// Values that each group draws for itself from a range, and the answers that follow from them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "proto/plan.pb.h"

namespace ropelab {

// Nothing if the scene has no such unknown, or its piece has been removed.
std::optional<double> value_of_unknown(const proto::Scene& scene, const std::string& name);
const proto::Unknown* find_unknown(const proto::Scene& scene, const std::string& name);

// Their names and ranges. Whether the engine takes those values is for a World to say.
void check_unknowns(const proto::Scene& scene);
void hide_unknowns(proto::Scene& scene);  // By adding to its rules, so that a copy of a piece is hidden too.

std::uint64_t count_values(const proto::Unknown& unknown);
double value_at(const proto::Unknown& unknown, std::uint64_t steps);
// Groups count from 1, and take the values in a shuffled order, so none is repeated before all are taken.
double drawn_value(const proto::Unknown& unknown, std::uint64_t seed, std::uint32_t group);

// The step at that place or the nearest before it whose scene has that unknown.
const proto::Step* step_with_unknown(const proto::Plan& plan, int place, const std::string& unknown);
void check_solution_follows(const proto::Solution& solution, const proto::Scene& scene);

// The right number where the unknown is `ratio` times the scene's own value, and the other way round.
double number_at_ratio(const proto::Solution& solution, double ratio);
double ratio_at_number(const proto::Solution& solution, double number);
proto::Solution with_number(proto::Solution solution, double number);  // Its tolerance grows in proportion.

}  // namespace ropelab
