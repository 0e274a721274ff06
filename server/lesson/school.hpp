#pragma once

#include <mutex>
#include <unordered_map>

#include "server/lesson/archive/archivist.hpp"
#include "server/lesson/metrics.hpp"
#include "server/lesson/pass.hpp"
#include "storage/store.hpp"

namespace ropelab {

inline std::chrono::sys_seconds system_date() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// What all of a server's wings share. Any thread may use it.
class School {
 public:
  // `class_url` is the server's address as the class reaches it, such as http://10.0.0.5:8080.
  // `node`, unless it is 0, starts every new code.
  School(Store& store, std::vector<TeacherRecord> teachers, std::string class_url, char node = 0);

  Store& store() { return store_; }
  Archivist& archivist() { return archivist_; }
  Metrics& metrics() { return metrics_; }
  std::string join_url(const std::string& code) const { return class_url_ + "/j/" + code; }
  const std::string& code_start() const { return code_start_; }

  void tick(Time now);  // Has the database's thread look after the disk, about once a second.

  struct KeyHolder {
    TeacherId teacher;
    bool expired;
    std::string tab_pass;  // To give from now on. One never leads to a later one.
  };
  std::optional<KeyHolder> holder_of(std::string_view key_or_pass);
  void set_teachers(std::vector<TeacherRecord> teachers);  // The command line may have changed them.

  // A whole class may share one address, so guessing slows an address down but never locks it out.
  void note_wrong_guess(const std::string& address, Time now);
  bool is_guessing(const std::string& address, Time now);

  std::function<std::chrono::sys_seconds()> date = system_date;  // A test may have its own.

 private:
  Store& store_;
  std::vector<TeacherRecord> teachers_;
  std::string class_url_;
  std::string code_start_;
  Archivist archivist_{store_, code_start_};
  Metrics metrics_;
  std::mutex mutex_;
  Time next_look_;
  Time next_tidying_;
  std::unordered_map<std::string, Allowance> guesses_;
};

}  // namespace ropelab
