#include "server/lesson/commands/plans.hpp"

#include <charconv>

#include "base/limits.hpp"
#include "lessons/library.hpp"
#include "scene/plan_file.hpp"
#include "scene/text.hpp"
#include "server/lesson/bench/bench.hpp"
#include "server/lesson/stored.hpp"

namespace ropelab {
namespace {

constexpr std::string_view own_prefix = "own-";
constexpr std::size_t own_picture_bytes = 4 << 10;  // So that all of a teacher's fit in one Desk.

std::string own_name(std::int64_t id) { return std::string(own_prefix) + std::to_string(id); }

std::int64_t own_id(const std::string& name) {
  std::int64_t id = -1;
  if (name.starts_with(own_prefix))
    std::from_chars(name.data() + own_prefix.size(), name.data() + name.size(), id);
  return id > 0 ? id : -1;
}

[[noreturn]] void refuse_unknown(const std::string& name) {
  throw Refusal("You have no lesson of your own named " + in_quotes(name) + ".");
}

proto::PlanSummary summary_of(const proto::Plan& plan) {
  proto::PlanSummary summary;
  summary.set_title(plan.title());
  summary.set_topic(plan.topic());
  summary.set_summary(plan.summary());
  summary.set_steps(plan.steps_size());
  if (const auto first = std::ranges::find_if(plan.steps(), &proto::Step::has_scene);
      first != plan.steps().end()) {
    *summary.mutable_picture() = World(first->scene()).capture();
    summary.set_puzzle(!first->scene().goals().empty());
  }
  return summary;
}

proto::Desk library_summaries() {
  proto::Desk desk;
  for (const auto& [name, plan] : library()) (*desk.add_plans() = summary_of(plan)).set_name(name);
  return desk;
}

PlanRecord checked_record(const proto::KeepPlan& request) {
  const proto::Plan plan = request.has_file() ? parse_plan(request.file()) : request.plan();
  check_whole_plan(plan);
  proto::PlanSummary summary = summary_of(plan);
  if (summary.picture().ByteSizeLong() > own_picture_bytes) summary.clear_picture();
  return {request.name().empty() ? 0 : own_id(request.name()), summary.SerializeAsString(),
          plan.SerializeAsString()};
}

}  // namespace

void check_whole_plan(const proto::Plan& plan) {
  check_plan(plan);
  for (int i = 0; i < plan.steps_size(); ++i) try {
      if (plan.steps(i).has_scene()) Bench::check(plan.steps(i).scene());
    } catch (const Refusal& refusal) {
      throw Refusal("the scene of step " + std::to_string(i + 1) + ": " + refusal.what());
    }
}

void list_plans(Disk& disk, TeacherId teacher, proto::Desk& desk) {
  static const proto::Desk built_in = library_summaries();
  desk.MergeFrom(built_in);
  for (const PlanRecord& own :
       disk.ask([&](Database& database) { return database.teachers().summaries(teacher); })) {
    proto::PlanSummary& listed = *desk.add_plans() = stored<proto::PlanSummary>(own.summary);
    listed.set_name(own_name(own.id));
    listed.set_own(true);
  }
}

proto::Plan find_plan(Disk& disk, TeacherId teacher, const std::string& name) {
  if (!name.starts_with(own_prefix)) return library_plan(name);
  const auto bytes =
      disk.ask([&](Database& database) { return database.teachers().plan(teacher, own_id(name)); });
  if (!bytes) refuse_unknown(name);
  return stored<proto::Plan>(*bytes);
}

proto::Answer answer_with(const proto::Plan& plan) {
  proto::Answer answer;
  *answer.mutable_plan() = plan;
  answer.set_file(print_plan(plan));
  return answer;
}

Errand::Work keep_plan(const proto::KeepPlan& request, TeacherId teacher) {
  return [request, teacher](Disk& disk) {
    const PlanRecord record = checked_record(request);
    const auto id = disk.ask([&](Database& database) {
      if (request.name().empty() && database.teachers().summaries(teacher).size() >= limits::own_plans) {
        throw Refusal("You can keep at most " + std::to_string(limits::own_plans) + " lessons of your own.");
      }
      return database.teachers().put_plan(teacher, record);
    });
    if (!id) refuse_unknown(request.name());
    proto::Answer answer;
    answer.set_plan_name(own_name(*id));
    return answer;
  };
}

Errand::Work delete_plan(const proto::DeletePlan& request, TeacherId teacher) {
  return on_disk([name = request.name(), teacher](Database& database) {
    if (!database.teachers().delete_plan(teacher, own_id(name))) refuse_unknown(name);
    return proto::Answer();
  });
}

Errand::Work read_plan(const proto::ReadPlan& request, TeacherId teacher) {
  return [name = request.name(), teacher](Disk& disk) { return answer_with(find_plan(disk, teacher, name)); };
}

}  // namespace ropelab
