#pragma once

#include <optional>
#include <type_traits>

#include "server/lesson/common/clock.hpp"
#include "storage/database_thread.hpp"

namespace ropelab {

// The database, as a worker sees it: a call waits for the database's thread, and throws what was thrown
// there. Every lesson's saves share that thread, so ask it only to read and write.
class Disk {
 public:
  Disk(DatabaseThread& database_thread, Clock clock)
      : database_thread_(database_thread), clock_(std::move(clock)) {}

  template <typename Question>
  auto ask(const Question& question) {
    std::optional<std::invoke_result_t<Question, Database&>> answer;
    run([&](Database& database) { answer.emplace(question(database)); });
    return std::move(*answer);
  }
  void run(const DatabaseThread::Job& job);

  Time::duration waited() const { return waited_; }

 private:
  DatabaseThread& database_thread_;
  Clock clock_;
  Time::duration waited_{};
};

}  // namespace ropelab
