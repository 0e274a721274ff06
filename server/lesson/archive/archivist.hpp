#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <variant>

#include "server/lesson/archive/lesson_file.hpp"
#include "server/lesson/clock.hpp"
#include "server/lesson/errand.hpp"
#include "storage/store.hpp"

namespace ropelab {

// The teacher's newest lessons in whose title, code or names of saves every word of `search` is found.
void list_lessons(Database& database, TeacherId teacher, const std::string& search,
                  google::protobuf::RepeatedPtrField<proto::LessonSummary>& list);

// Does what the desk asks of whole lessons. It works on the database alone, so a lesson need not be
// in memory, or even be sound; and it tells every event loop, in case one has the lesson live.
class Archivist {
 public:
  struct Change {
    LessonId lesson = 0;
    std::optional<std::string> title;  // Nothing if it was deleted.
  };
  using Listener = std::function<void(const Change&)>;  // Called on the database's thread.

  Archivist(Store& store, std::string code_start) : store_(store), code_start_(std::move(code_start)) {}

  // Any thread may call these.
  void listen(Listener listener);
  void keep_for(int days);  // From now on, clear_out() deletes lessons that have not been used for that long.
  Errand::Work work_for(const proto::Command& command, TeacherId teacher);  // Null if it is not one of these.

  // Deletes old lessons, and ends abandoned transfers. Call it every second or so, on the database's thread.
  void clear_out(Database& database, Time now, std::chrono::sys_seconds date);

 private:
  struct Transfer {
    TeacherId teacher;
    std::variant<Export, Import> file;
    std::string next;
    std::optional<Time> waiting_since;
  };
  using Transfers = std::list<Transfer>;

  proto::Answer rename(Database& database, TeacherId teacher, const proto::RenameLesson& request);
  void remove(Database& database, TeacherId teacher, const proto::DeleteLesson& request);
  proto::Answer export_part(Database& database, TeacherId teacher, const proto::ExportLesson& request);
  proto::Answer import_part(Disk& disk, TeacherId teacher, const proto::ImportLesson& request);

  template <typename File>
  Transfer resume(TeacherId teacher, const std::string& next);
  std::string suspend(Database& database, Transfer transfer);
  void abandon(Database& database, const Transfer& transfer);
  void age_lessons(Database& database, Time now, std::chrono::sys_seconds date);
  void announce(const Change& change);

  Store& store_;
  std::string code_start_;

  // These are for the database's thread.
  Transfers transfers_;  // Those between two parts, oldest first.
  std::optional<Time> last_ageing_;
  std::chrono::sys_seconds date_of_ageing_;

  std::mutex mutex_;
  std::vector<Listener> listeners_;
  std::atomic<int> keep_days_ = 0;
};

}  // namespace ropelab
