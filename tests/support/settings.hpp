#pragma once

#include <cstdlib>
#include <string>

namespace ropelab {

// A number from the environment, by which a seeded test is made to run for longer or from elsewhere.
inline int setting(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

}  // namespace ropelab
