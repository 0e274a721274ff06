// A lesson to a file and back, a part at a time. Nothing stays open between parts.
#pragma once

#include <deque>
#include <map>

#include "server/lesson/archive/file_framing.hpp"
#include "server/lesson/work/disk.hpp"

namespace ropelab {

// The lesson as it was when the export began, even if it goes on meanwhile.
class Export {
 public:
  Export(Database& database, LessonId lesson);

  std::string next_part(Database& database);
  bool finished() const { return ended_ && writer_.waiting() == 0; }

 private:
  struct Remaining {
    BenchId bench;
    std::optional<std::uint64_t> recorded_ms;
    std::vector<SaveRecord> saves;
    std::uint64_t next_ms = 0;
    std::size_t next_save = 0;
  };

  proto::file::Entry next_entry(Database& database);

  LessonId lesson_;
  std::deque<Remaining> benches_;
  FileWriter writer_;
  bool ended_ = false;
};

// The lesson stays out of sight until the whole file has been checked. After anything is thrown, abandon it.
class Import {
 public:
  Import(TeacherId teacher, std::string code_start) : teacher_(teacher), code_start_(std::move(code_start)) {}

  void add(Disk& disk, const std::string& part);
  std::string finish(Database& database);  // Returns the lesson's code.
  void abandon(Database& database) const;

 private:
  void take(Database& database, const proto::file::Entry& entry);
  void take_lesson(Database& database, LessonRecord& record);

  struct Progress {
    std::uint64_t next_ms = 0;
    int saves = 0;
  };

  TeacherId teacher_;
  std::string code_start_;
  FileReader reader_;
  std::optional<LessonHeading> heading_;
  std::map<BenchId, Progress> benches_;
  std::uint64_t bytes_ = 0;
  bool ended_ = false;
};

}  // namespace ropelab
