#pragma once

#include <stdexcept>
#include <system_error>

namespace ropelab {

// The disk or the database failed. The text says how, in words for a person.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The disk is full, or did not take a read or a write. It may work later.
class DiskFailure : public StorageError {
 public:
  using StorageError::StorageError;
};

// What was read is not what was written.
class Damage : public StorageError {
 public:
  using StorageError::StorageError;
};

inline bool means_no_room(int system_error) { return system_error == ENOSPC || system_error == EDQUOT; }

[[noreturn]] inline void throw_system_error(int error, const std::string& before = "",
                                            const std::string& after = "") {
  const std::string cause = before + std::generic_category().message(error) + after;
  if (means_no_room(error)) throw DiskFailure(cause);
  throw StorageError(cause);
}

}  // namespace ropelab
