#pragma once

#include <cstdio>

#include "storage/past_lessons.hpp"
#include "storage/recordings.hpp"
#include "storage/teachers.hpp"

namespace ropelab {

// The one database of a data folder. Every call blocks, is durable once it returns, and changes
// nothing if it throws a StorageError.
class Database {
 public:
  // Makes the folder if need be, and keeps other servers out of it.
  explicit Database(const std::filesystem::path& folder);

  static std::filesystem::path file_in(const std::filesystem::path& folder);
  // For a change from the command line, whether a server uses the folder or not.
  static Sqlite open_beside_server(const std::filesystem::path& folder);

  Teachers teachers() { return Teachers(sqlite_); }
  PastLessons past_lessons() { return PastLessons(sqlite_); }
  Recordings recordings(LessonId lesson, BenchId bench) { return {sqlite_, lesson, bench}; }
  void transaction(const std::invocable auto& work) { sqlite_.transaction(work); }

  bool add_lesson(LessonRecord& lesson);                       // Fills in its id. False if its code is taken.
  bool change_code(LessonId lesson, const std::string& code);  // The same. The old one stays taken.
  bool add_old_code(LessonId lesson, const std::string& code);  // The same, for one that it never goes by.
  std::optional<LessonRecord> load_lesson(const std::string& code);  // By an old code too.
  std::optional<LessonRecord> load_lesson(LessonId id);              // Even if it is not listed.
  void save(
      const std::vector<LessonRecord>& lessons);  // In one transaction. It skips those that are deleted.

 private:
  std::optional<LessonId> lesson_with(const std::string& code);
  void write_contents(const LessonRecord& lesson);

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_;
  Sqlite sqlite_;
};

}  // namespace ropelab
