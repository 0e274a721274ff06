#pragma once

#include <chrono>

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

struct LinkRecord {
  std::int64_t id = 0;
  std::string token;
  TeacherId teacher = 0;
  std::string title;
  std::int64_t made_unix_seconds = 0;
  std::string source;
  bool is_plan = false;
  std::string digest;  // Of all that it shares, by which the same is not shared twice.
};

// Teachers' shared links. What one shares is in a table of its own, so that a list needn't read it.
class Links {
 public:
  explicit Links(Sqlite& sqlite) : sqlite_(sqlite) {}

  // A damaged link is none, since it may have been somebody else's.
  std::vector<LinkRecord> of_teacher(TeacherId teacher);  // Newest first.
  std::optional<LinkRecord> with_token(const std::string& token);

  std::string content(const LinkRecord& link);             // A Plan. It throws Damage.
  void put(LinkRecord& link, const std::string& content);  // Fills in the id of a new one.
  void erase(std::int64_t id);
  void wipe_later();

  // The sound plans of a teacher's homework that is not ended, and was set or worked on within that time.
  std::vector<std::string> plans_of_homework(TeacherId teacher, std::chrono::seconds within);

 private:
  Sqlite& sqlite_;
};

}  // namespace ropelab
