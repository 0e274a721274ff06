// Plans as files. Whether their scenes make sense is for World to say.
#pragma once

#include <string>
#include <string_view>

#include "proto/plan.pb.h"

namespace ropelab {

inline constexpr unsigned plan_version = 1;

// Throws a Refusal that names the line, the field and the cause. What it returns has passed check_plan.
proto::Plan parse_plan(std::string_view bytes);

// JSON with the schema's own names, a text or a piece to a line. Parsing it gives the same plan exactly.
std::string print_plan(const proto::Plan& plan);

// Refuses a plan of bad shape or size, and names the step, counting from 1.
void check_plan(const proto::Plan& plan);
void check_question(const proto::Question& question);

proto::Plan without_ids(proto::Plan plan);  // They mean something only in the lesson that gave them.
// A file may give two columns one label. The second becomes "Force 2".
void number_twin_columns(proto::Plan& plan);

}  // namespace ropelab
