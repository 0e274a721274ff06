#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "server/lesson/common/clock.hpp"
#include "storage/records.hpp"

namespace ropelab {

// Tells which teacher a key or a pass belongs to. Any thread may use it.
class TeacherKeys {
 public:
  struct Holder {
    TeacherId teacher;
    bool expired;
    std::string tab_pass;  // To give from now on. One never leads to a later one.
  };

  TeacherKeys(std::vector<TeacherRecord> teachers, char node, const DateSource& date);

  std::optional<Holder> holder_of(std::string_view key_or_pass);
  std::string as_handed_out(const std::string& key) const { return prefix_ + key; }
  std::string pass_for_link(const std::string& key) const;
  bool has_key(TeacherId teacher);
  void set_teachers(std::vector<TeacherRecord> teachers);  // The command line may have changed them.

 private:
  const std::string prefix_;
  const DateSource& date_;
  std::mutex mutex_;
  std::vector<TeacherRecord> teachers_;
};

}  // namespace ropelab
