#pragma once

#include <stdexcept>

namespace ropelab {

// The server could not be reached, or went away. Trying again may help.
class ConnectionLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ropelab
