#pragma once

#include "storage/parts.hpp"

namespace ropelab {

// The lessons of a database, each as a whole. Only those that are kept can be found, loaded or saved. One
// that is arriving from a file, or has been discarded, may be too large for one transaction.
//
// A lesson whose own row is damaged is kept, under a title that says so.
class PastLessons {
 public:
  explicit PastLessons(Sqlite& sqlite) : sqlite_(sqlite) {}

  std::optional<LessonHeading> heading(LessonId lesson);
  std::optional<LessonId> with_code(const std::string& code);                // By an old code too.
  std::optional<LessonId> find(TeacherId teacher, const std::string& code);  // The same, if it is kept.
  // The code of the lesson that a command has opened already, if it is homework or nobody has been in it.
  std::optional<std::string> opened_by(TeacherId teacher, const std::string& opening);
  bool is_kept(LessonId lesson);

  // The last to be opened or imported comes first. `wanted` is given a lesson's title, code and names of
  // saves, one to a line. Without it, homework is left out.
  using Filter = std::function<bool(const std::string&)>;
  std::vector<LessonHeading> list(TeacherId teacher, std::size_t most, const Filter& wanted = nullptr);
  std::uint64_t bytes_of_lesson(LessonId lesson) { return LessonParts(sqlite_, lesson).bytes(); }
  std::uint64_t bytes_of_teacher(TeacherId teacher);

  LessonId add(const LessonHeading& heading);
  void add_old_code(LessonId lesson, const std::string& code);
  void change_code(LessonId lesson, const std::string& code);
  void rename(LessonId lesson, const std::string& title);
  void note_use(LessonId lesson, bool ended);
  void hold_back(LessonId lesson);  // It is arriving.
  void keep(LessonId lesson);
  void discard(LessonId lesson);
  void discard_arriving();
  std::vector<LessonId> discard_unused(int days);  // By the Calendar. A class's stay.

  bool sweep();       // Erases a little of what is discarded, and frees its room. False if nothing was left.
  void wipe_later();  // The tables that can hold names, or anything else that a class typed.

 private:
  struct Entry {
    LessonHeading heading;
    std::int64_t used = 0;
    std::string standing = "kept";
  };

  std::optional<Entry> entry(LessonId lesson);
  Entry mend(const Statement& row);
  void write(const Entry& entry);
  void change(LessonId lesson, const std::function<void(Entry&)>& action);
  std::vector<LessonId> with_standing(const std::string& standing, std::int64_t used_before = INT64_MAX);
  void erase_some_of(LessonId lesson);

  Sqlite& sqlite_;
};

}  // namespace ropelab
