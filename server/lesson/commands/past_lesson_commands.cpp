#include "server/lesson/commands/past_lesson_commands.hpp"

#include "server/lesson/archive/disk_space.hpp"
#include "server/lesson/archive/own_lessons.hpp"
#include "server/lesson/archive/playback.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

DiskWork search_lessons(const proto::ListLessons& request, TeacherId teacher) {
  return on_disk([request, teacher](Database& database) {
    proto::Answer answer;
    list_lessons(database, teacher, request.search(), *answer.mutable_lessons());
    return answer;
  });
}

DiskWork read_own_recording(const proto::ReadRecording& request, TeacherId teacher) {
  return [request, teacher](Disk& disk) {
    const LessonId lesson =
        disk.ask([&](Database& database) { return own_lesson(database, teacher, request.code()); });
    proto::Answer answer;
    *answer.mutable_recording() = recording_part(disk, lesson, request);
    return answer;
  };
}

DiskWork read_own_timeline(const proto::ReadTimeline& request, TeacherId teacher) {
  return on_disk([request, teacher](Database& database) {
    proto::Answer answer;
    *answer.mutable_timeline() =
        timeline_of(database.recordings(own_lesson(database, teacher, request.code()), request.bench()));
    return answer;
  });
}

DiskWork rename_lesson(const proto::RenameLesson& request, TeacherId teacher, LessonEvents& events) {
  return on_disk([request, teacher, &events](Database& database) {
    const std::string title = clean_name(request.title(), "title", limits::title_characters);
    const LessonId lesson = own_lesson(database, teacher, request.code());
    database.past_lessons().rename(lesson, title);
    events.announce({lesson, title});
    return proto::Answer();
  });
}

DiskWork delete_lesson(const proto::DeleteLesson& request, TeacherId teacher, LessonEvents& events) {
  return deleting([request, teacher, &events](Database& database) {
    const LessonId lesson = own_lesson(database, teacher, request.code());
    database.past_lessons().discard(lesson);
    events.announce({lesson});
  });
}

}  // namespace

DiskWork past_lesson_work(const proto::Command& command, TeacherId teacher, Transfers& transfers,
                          LessonEvents& events) {
  switch (command.action_case()) {
    case proto::Command::kListLessons:
      return search_lessons(command.list_lessons(), teacher);
    case proto::Command::kReadRecording:
      return read_own_recording(command.read_recording(), teacher);
    case proto::Command::kReadTimeline:
      return read_own_timeline(command.read_timeline(), teacher);
    case proto::Command::kRenameLesson:
      return rename_lesson(command.rename_lesson(), teacher, events);
    case proto::Command::kDeleteLesson:
      return delete_lesson(command.delete_lesson(), teacher, events);
    case proto::Command::kExportLesson:
      return on_disk([&transfers, teacher, request = command.export_lesson()](Database& database) {
        return transfers.export_part(database, teacher, request);
      });
    case proto::Command::kImportLesson:
      return [&transfers, teacher, request = command.import_lesson()](Disk& disk) {
        return transfers.import_part(disk, teacher, request);
      };
    default:
      return nullptr;
  }
}

}  // namespace ropelab
