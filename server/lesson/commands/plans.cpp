#include "server/lesson/commands/plans.hpp"

#include <charconv>

#include "base/characters.hpp"
#include "base/limits.hpp"
#include "edit/sliders.hpp"
#include "lessons/library.hpp"
#include "say/desk.hpp"
#include "say/steps.hpp"
#include "scene/plan_file.hpp"
#include "scene/scene_file.hpp"
#include "server/lesson/archive/disk_space.hpp"
#include "server/lesson/bench/bench.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/common/stored.hpp"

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

PlanRecord record_of(const proto::Plan& plan) {
  proto::PlanSummary summary = summary_of(plan);
  if (summary.picture().ByteSizeLong() > own_picture_bytes) summary.clear_picture();
  return {0, summary.SerializeAsString(), plan.SerializeAsString()};
}

PlanRecord record_of_copy(proto::Plan plan) {
  const std::string title = say::title_of_other_version(plan.title()).sentence;
  if (count_characters(title) <= limits::title_characters) plan.set_title(title);
  return record_of(plan);
}

// Nothing if it must go beside that plan instead.
std::optional<std::int64_t> replace_plan(Teachers teachers, TeacherId teacher, const proto::KeepPlan& request,
                                         PlanRecord record) {
  record.id = own_id(request.name());
  const auto there = teachers.plan(teacher, record.id);
  if (!there && request.revision().empty()) throw Refusal(say::no_own_plan(request.name()));
  const bool unchanged = there && (request.revision().empty() || request.revision() == digest(*there));
  return unchanged || there == record.plan ? teachers.put_plan(teacher, record) : std::nullopt;
}

std::int64_t add_plan(Teachers teachers, TeacherId teacher, const PlanRecord& record, Twins twins) {
  const std::vector<PlanRecord> own = teachers.summaries(teacher);
  if (twins == Twins::are_one && !own.empty() && !own.front().damaged &&
      teachers.plan(teacher, own.front().id) == record.plan)
    return own.front().id;
  if (own.size() >= limits::own_plans) throw Refusal(say::too_many_own_plans(limits::own_plans));
  return teachers.put_plan(teacher, record).value();
}

}  // namespace

void check_whole_plan(const proto::Plan& plan) {
  check_plan(plan);
  for (int i = 0; i < plan.steps_size(); ++i) try {
      const proto::Step& step = plan.steps(i);
      if (!step.has_scene()) continue;
      check_scene(step.scene());
      for (const proto::Slider& slider : step.display().vary()) check_slider_ends(slider, step.scene());
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_scene_of_step(i + 1, refusal.phrase()));
    }
}

void list_plans(Disk& disk, TeacherId teacher, proto::Desk& desk) {
  static const proto::Desk built_in = library_summaries();
  desk.MergeFrom(built_in);
  for (const PlanRecord& own :
       disk.ask([&](Database& database) { return database.teachers().summaries(teacher); })) {
    proto::PlanSummary& listed = *desk.add_plans() = stored<proto::PlanSummary>(own.summary);
    if (own.damaged) listed.set_title(say::title_of_damaged_plan().sentence);
    listed.set_name(own_name(own.id));
    listed.set_own(true);
  }
}

FoundPlan find_plan(Disk& disk, TeacherId teacher, const std::string& name) {
  if (!name.starts_with(own_prefix)) return {library_plan(name)};
  const auto bytes =
      disk.ask([&](Database& database) { return database.teachers().plan(teacher, own_id(name)); });
  if (!bytes) throw Refusal(say::no_own_plan(name));
  FoundPlan found{stored<proto::Plan>(*bytes), digest(*bytes)};
  number_twin_columns(found.plan);  // Format 1 allowed them.
  return found;
}

proto::Answer answer_with(const proto::Plan& plan, const std::string& revision) {
  proto::Answer answer;
  *answer.mutable_plan() = plan;
  answer.set_file(print_plan(plan));
  answer.set_revision(revision);
  return answer;
}

DiskWork keep_plan(const proto::KeepPlan& request, TeacherId teacher, Twins twins) {
  return [request, teacher, twins](Disk& disk) {
    const proto::Plan plan = request.has_file() ? parse_plan(request.file()) : without_ids(request.plan());
    check_whole_plan(plan);
    PlanRecord record = record_of(plan);
    proto::Answer answer;
    std::optional<std::int64_t> id;
    if (!request.name().empty()) {
      bool deleted = false;
      id = disk.ask([&](Database& database) {
        deleted = !database.teachers().plan(teacher, own_id(request.name()));
        return replace_plan(database.teachers(), teacher, request, record);
      });
      answer.set_kept_beside(!id && !deleted);
    }
    if (answer.kept_beside()) record = record_of_copy(plan);
    if (!id) {
      const Twins adding = answer.kept_beside() ? Twins::are_one : twins;
      id = disk.ask(
          [&](Database& database) { return add_plan(database.teachers(), teacher, record, adding); });
    }
    answer.set_plan_name(own_name(*id));
    answer.set_revision(digest(record.plan));
    return answer;
  };
}

DiskWork delete_plan(const proto::DeletePlan& request, TeacherId teacher) {
  return deleting([name = request.name(), teacher](Database& database) {
    if (!database.teachers().delete_plan(teacher, own_id(name))) throw Refusal(say::no_own_plan(name));
  });
}

DiskWork read_plan(const proto::ReadPlan& request, TeacherId teacher) {
  return [name = request.name(), teacher](Disk& disk) {
    const auto [plan, revision] = find_plan(disk, teacher, name);
    return answer_with(plan, revision);
  };
}

DiskWork read_scene(const proto::ReadScene& request) {
  return [file = request.file()](Disk& /*disk*/) {
    proto::Answer answer;
    *answer.mutable_scene() = parse_scene(file);
    return answer;
  };
}

}  // namespace ropelab
