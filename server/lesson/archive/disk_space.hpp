// For work that takes room on the disk, or gives it back.
#pragma once

#include "say/saving.hpp"
#include "server/lesson/work/disk_work.hpp"

namespace ropelab {

// Throws a Refusal if that teacher's lessons fill their quota.
void check_quota(Database& database, TeacherId teacher, Phrase (*why)(Filling megabytes) = say::quota_full);

// It works on a full disk too, and is answered once what it deleted is gone from the files.
DiskWork deleting(std::function<void(Database&)> work);

}  // namespace ropelab
