#pragma once

#include "server/lesson/commands/request.hpp"

namespace ropelab {

// Keeps the rows that tables hold already in step with what a teacher's command hides or reveals.
class TableWatch {
 public:
  explicit TableWatch(const Request& request);  // Before the command is applied,
  void follow();                                // and after.

 private:
  struct Before {
    Bench& bench;
    proto::Snapshot snapshot;
    bool is_groups;
  };
  std::vector<Before> watched_;
};

}  // namespace ropelab
