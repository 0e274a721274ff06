#pragma once

#include <functional>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "proto/messages.pb.h"
#include "say/commands.hpp"
#include "server/lesson/work/disk.hpp"

namespace ropelab {

// The part of a command that needs the database. It runs on a worker, and may throw a Refusal.
using DiskWork = std::function<proto::Answer(Disk&)>;

// For work that is nothing but reading and writing.
inline DiskWork on_disk(std::function<proto::Answer(Database&)> work) {
  return [work = std::move(work)](Disk& disk) { return disk.ask(work); };
}

inline void check_disk_queue(std::size_t waiting) {
  if (waiting >= limits::disk_tasks) throw Refusal(say::disk_queue_full(limits::disk_tasks));
}

}  // namespace ropelab
