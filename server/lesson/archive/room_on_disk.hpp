// Errands that take room on the disk, or give it back.
#pragma once

#include "server/lesson/errand.hpp"

namespace ropelab {

// Throws a Refusal, which finishes with `end`, if that teacher's lessons fill their quota.
void check_quota(Database& database, TeacherId teacher, const std::string& end = ".");

// It works on a full disk too, and is answered once what it deleted is gone from the files.
Errand::Work deleting(std::function<void(Database&)> work);

}  // namespace ropelab
