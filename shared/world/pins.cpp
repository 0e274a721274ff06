#include "world/pins.hpp"

#include <algorithm>

namespace ropelab::engine {

const proto::NamedPoint* find_point(const proto::Piece& piece, const std::string& name) {
  const auto found = std::ranges::find(piece.points(), name, &proto::NamedPoint::name);
  return found != piece.points().end() ? &*found : nullptr;
}

std::string add_point(proto::Piece& piece, const proto::Vec& at, bool clamp) {
  std::string name;
  for (int number = 1; name.empty() || find_point(piece, name); ++number)
    name = std::string(point_stem) + std::to_string(number);
  proto::NamedPoint& added = *piece.add_points();
  added.set_name(name);
  *added.mutable_at() = at;
  added.set_clamp(clamp);
  return name;
}

}  // namespace ropelab::engine
