#pragma once

#include "rope/route.hpp"

namespace ropelab::engine {

// Keeps a rope's tied end out of the two nearest wheels and the nearest table. What it is tied to, such as
// an anchor or a pulley's strap, may well collide with nothing.
class Fender {
 public:
  void gather(const Scenery& scenery, const Route& route, const Node& end, Gathering& step);
  void measure();

 private:
  struct OffWheel {
    const Wheel* wheel = nullptr;
    double kept_distance = 0;  // An end that was already too close is not thrown out.
    Row row{Row::Law::stop};
  };

  Point end_;
  std::array<OffWheel, 2> off_wheels_;
  const Body* table_ = nullptr;
  Vec table_normal_;  // In the table's frame. It is kept while the end is inside.
  Row off_table_{Row::Law::stop};
};

}  // namespace ropelab::engine
