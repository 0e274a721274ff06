// The plans that a teacher can start a lesson from: the library's, and their own.
#pragma once

#include "server/lesson/errand.hpp"

namespace ropelab {

void check_whole_plan(const proto::Plan& plan);  // Its scenes too. Throws a Refusal that names the step.

void list_plans(Database& database, TeacherId teacher, proto::Desk& desk);
proto::Plan find_plan(Database& database, TeacherId teacher, const std::string& name);
proto::Answer answer_with(const proto::Plan& plan);

Errand keep_plan(const proto::KeepPlan& request, TeacherId teacher);
Errand delete_plan(const proto::DeletePlan& request, TeacherId teacher);
Errand read_plan(const proto::ReadPlan& request, TeacherId teacher);

}  // namespace ropelab
