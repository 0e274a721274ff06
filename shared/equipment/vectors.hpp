#pragma once

#include "mechanics/vec.hpp"
#include "proto/scene.pb.h"

namespace ropelab::engine {

inline Vec to_vec(const proto::Vec& vec) { return {vec.x(), vec.y()}; }

inline proto::Vec to_proto(Vec vec) {
  proto::Vec message;
  message.set_x(vec.x);
  message.set_y(vec.y);
  return message;
}

}  // namespace ropelab::engine
