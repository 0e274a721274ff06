#include "server/lesson/commands/desk.hpp"

#include <ctime>

#include "say/classes.hpp"
#include "say/desk.hpp"
#include "scene/plan_file.hpp"
#include "server/lesson/archive/class_views.hpp"
#include "server/lesson/archive/disk_space.hpp"
#include "server/lesson/archive/own_lessons.hpp"
#include "server/lesson/commands/colleague_commands.hpp"
#include "server/lesson/commands/plans.hpp"
#include "server/lesson/commands/requested_scene.hpp"
#include "server/lesson/commands/steps.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/state/homework.hpp"

namespace ropelab {
namespace {

proto::Desk pictured_scenes() {
  proto::Desk desk;
  for (const ReadyScene& ready : ready_scenes()) {
    proto::ReadyScene& listed = *desk.add_scenes();
    listed.set_name(ready.id);
    listed.set_topic(ready.topic);
    listed.set_summary(ready.summary);
    *listed.mutable_snapshot() = World(ready.scene).capture();
  }
  return desk;
}

LessonRecord first_record(const proto::Scene& scene, bool play) {
  check_scene(scene);
  BenchRecord bench = first_bench_record(demonstration_bench, start_of(scene));
  bench.playing |= play;
  return {.heading = {.title = scene.title()}, .benches = {bench}};
}

LessonRecord first_record(const proto::OpenLesson& request, const FoundPlan& found) {
  proto::Scene empty;
  empty.set_version(scene_version);
  Lesson lesson(first_record(empty, false), "", Time());
  begin_plan(lesson, without_ids(request.has_homework() ? without_steps_for_two(found.plan) : found.plan));
  if (!found.revision.empty()) lesson.state.set_kept_as(request.plan());
  lesson.state.set_kept_revision(found.revision);
  lesson.state.mutable_spotlight()->set_on(proto::Spotlight::CODE);
  if (request.has_homework()) make_homework(lesson, request.homework());
  lesson.mark_unsaved();
  return *lesson.take_unsaved();
}

DiskWork open_lesson(const proto::OpenLesson& request, TeacherId teacher, const std::string& opening,
                     const std::string& code_start, ClassEvents& class_events) {
  return [request, teacher, opening, code_start, &class_events](Disk& disk) {
    if (request.has_homework() && (request.class_code().empty() || !request.has_plan()))
      throw Refusal(say::homework_needs_class_and_plan());
    LessonRecord lesson =
        request.has_plan() ? first_record(request, find_plan(disk, teacher, request.plan()))
                           : first_record(requested_scene(request), request.play() || opens_running(request));
    LessonHeading& heading = lesson.heading;
    heading.teacher = teacher;
    heading.opened_unix_seconds = std::time(nullptr);
    if (!request.title().empty())
      heading.title = clean_name(request.title(), "title", limits::title_characters);
    if (heading.title.empty()) heading.title = say::untitled_lesson().sentence;
    heading.opening = opening;
    proto::Answer answer;
    answer.set_code(disk.ask([&](Database& database) {
      if (const auto code = database.past_lessons().opened_by(teacher, opening)) return *code;
      if (!request.class_code().empty())
        lesson.school_class = own_class(database, teacher, request.class_code());
      check_quota(database, teacher);
      do {
        heading.code = random_code(code_start);
      } while (!database.add_lesson(lesson, request.has_homework()));
      if (lesson.school_class) class_events.announce({lesson.school_class->id, lesson.school_class});
      return heading.code;
    }));
    return answer;
  };
}

}  // namespace

proto::Desk desk_of(Disk& disk, TeacherId teacher) {
  static const proto::Desk pictured = pictured_scenes();
  proto::Desk desk = pictured;
  desk.set_teacher(teacher);
  list_plans(disk, teacher, desk);
  disk.run([&](Database& database) {
    list_lessons(database, teacher, "", *desk.mutable_lessons());
    list_classes(database, teacher, desk);
    list_colleagues(database, desk);
    desk.set_used_bytes(database.past_lessons().bytes_of_teacher(teacher));
    desk.set_quota_bytes(database.quota());
  });
  return desk;
}

std::string name_of_command(const proto::Command& command, const std::string& device) {
  return device.empty() ? "" : digest(digest(device) + command.SerializeAsString());
}

DiskWork desk_work(const proto::Command& command, TeacherId teacher, const std::string& device,
                   const std::string& code_start, ClassEvents& class_events) {
  switch (command.action_case()) {
    case proto::Command::kOpenLesson:
      return open_lesson(command.open_lesson(), teacher, name_of_command(command, device), code_start,
                         class_events);
    case proto::Command::kReadPlan:
      return read_plan(command.read_plan(), teacher);
    case proto::Command::kReadScene:
      return read_scene(command.read_scene());
    case proto::Command::kKeepPlan:
      return keep_plan(command.keep_plan(), teacher);
    case proto::Command::kDeletePlan:
      return delete_plan(command.delete_plan(), teacher);
    default:
      return nullptr;
  }
}

bool changes_desk(const proto::Command& command) {
  return command.has_keep_plan() || command.has_delete_plan() || command.has_delete_lesson() ||
         command.has_keep_class() || command.has_delete_class() || command.has_delete_student() ||
         command.has_add_colleague() || command.has_revoke_colleague() || command.has_share() ||
         command.has_revoke_link() || command.import_lesson().last();
}

}  // namespace ropelab
