#pragma once

#include <sys/resource.h>

namespace ropelab {

// The usual limit of 1,024 open files is less than a school's connections.
inline void allow_many_connections() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace ropelab
