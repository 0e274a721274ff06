// The plans that a teacher can start a lesson from: the library's, and their own.
#pragma once

#include "server/lesson/errand.hpp"

namespace ropelab {

void check_whole_plan(const proto::Plan& plan);  // Its scenes too. Throws a Refusal that names the step.

void list_plans(Disk& disk, TeacherId teacher, proto::Desk& desk);
proto::Plan find_plan(Disk& disk, TeacherId teacher, const std::string& name);
proto::Answer answer_with(const proto::Plan& plan);

Errand::Work keep_plan(const proto::KeepPlan& request, TeacherId teacher);
Errand::Work delete_plan(const proto::DeletePlan& request, TeacherId teacher);
Errand::Work read_plan(const proto::ReadPlan& request, TeacherId teacher);

}  // namespace ropelab
