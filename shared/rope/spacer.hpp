#pragma once

#include "rope/route.hpp"

namespace ropelab::engine {

// Keeps the wheels at a span's two ends apart. Those that are hooked together don't collide, but no span
// could run between them if they overlapped.
class Spacer {
 public:
  void gather(const Node& from, const Node& to, Gathering& step);
  void measure(const Node& from, const Node& to);

 private:
  bool close_ = false;
  double spacing_ = 0;
  Row row_{Row::Law::stop};
};

}  // namespace ropelab::engine
