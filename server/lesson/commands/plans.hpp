// The plans that a teacher can start a lesson from: the library's, and their own.
#pragma once

#include "server/lesson/work/disk_work.hpp"

namespace ropelab {

void check_whole_plan(const proto::Plan& plan);  // Its scenes too. Throws a Refusal that names the step.

void list_plans(Disk& disk, TeacherId teacher, proto::Desk& desk);
struct FoundPlan {
  proto::Plan plan;
  std::string revision;  // Only a teacher's own has one.
};
FoundPlan find_plan(Disk& disk, TeacherId teacher, const std::string& name);
proto::Answer answer_with(const proto::Plan& plan, const std::string& revision);

enum class Twins { are_two, are_one };  // What comes of adding the plan that was added last.
DiskWork keep_plan(const proto::KeepPlan& request, TeacherId teacher, Twins twins = Twins::are_two);
DiskWork delete_plan(const proto::DeletePlan& request, TeacherId teacher);
DiskWork read_plan(const proto::ReadPlan& request, TeacherId teacher);
DiskWork read_scene(const proto::ReadScene& request);

}  // namespace ropelab
