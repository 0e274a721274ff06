#pragma once

#include <stdexcept>

namespace ropelab {

// Bad input. The text is one line for the user that names the place and the cause, and whatever
// threw it has changed nothing.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ropelab
