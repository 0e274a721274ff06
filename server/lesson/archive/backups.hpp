#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "proto/messages.pb.h"
#include "server/lesson/work/disk.hpp"

namespace ropelab {

// The copy of the database that waits to be downloaded. It holds all that was ever to be private, so it is
// given once, and does not wait long. Any thread may use it.
class Backups {
 public:
  static constexpr std::string_view route = "/backup/";

  explicit Backups(std::string code_start) : code_start_(std::move(code_start)) {}

  // Takes the place of any that waits. A damaged one is given too, with a refusal that says where.
  proto::Answer make(Disk& disk);
  // The caller removes the file.
  std::optional<std::filesystem::path> take(std::string_view token);
  void clear_abandoned(const Database& database, Time now);  // Also what a crash left.

 private:
  struct Waiting {
    std::string token;
    std::filesystem::path file;
    bool taken = false;
    std::optional<Time> since;
  };

  const std::string code_start_;
  std::mutex making_;
  std::mutex mutex_;
  std::optional<Waiting> waiting_;
};

}  // namespace ropelab
