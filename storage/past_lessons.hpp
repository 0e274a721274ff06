#pragma once

#include <functional>

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

// The lessons of a database, each as a whole. Only those that are kept can be found, loaded or saved. One
// that is arriving from a file, or has been discarded, may be too large for one transaction.
class PastLessons {
 public:
  explicit PastLessons(Sqlite& sqlite) : sqlite_(sqlite) {}

  std::optional<LessonHeading> heading(LessonId lesson);
  std::optional<LessonId> find(TeacherId teacher, const std::string& code);  // By an old code too.
  bool is_kept(LessonId lesson);

  // Newest first. `wanted` is given a lesson's title, code and names of saves, one to a line.
  using Filter = std::function<bool(const std::string&)>;
  std::vector<LessonHeading> list(TeacherId teacher, std::size_t most, const Filter& wanted = nullptr);

  void rename(LessonId lesson, const std::string& title);
  void hold_back(LessonId lesson);  // It is arriving.
  void keep(LessonId lesson);
  void discard(LessonId lesson);
  void discard_arriving();
  std::vector<LessonId> discard_unused(int days);

  bool sweep();  // Erases a little of what is discarded, and frees its room. False if nothing was left.

 private:
  Sqlite& sqlite_;
};

}  // namespace ropelab
