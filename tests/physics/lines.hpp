// A rope's two layers as lines of points, taken from a snapshot as the page takes them.
#pragma once

#include <vector>

#include "equipment/vectors.hpp"
#include "proto/snapshot.pb.h"

namespace ropelab {

using engine::full_turn;
using engine::heading;
using engine::pi;
using engine::to_proto;
using engine::to_vec;
using engine::Vec;

struct Mark {
  double along = 0;
  Vec at;
};
using Line = std::vector<Mark>;

inline Line route_line(const proto::RopeState& rope) {
  Line line;
  for (const proto::Bend& bend : rope.route()) {
    const double radius = std::abs(bend.radius());
    const int pieces = static_cast<int>(std::ceil(bend.sweep() / 0.25));
    for (int i = 0; i <= pieces; ++i) {
      const double turned = bend.sweep() * i / std::max(pieces, 1);
      const Vec arm = radius * heading(bend.arrive() + std::copysign(turned, bend.radius()));
      line.push_back({bend.along() + radius * turned, Vec{bend.x(), bend.y()} + arm});
    }
  }
  // An arc that a tail is too short for ends with the rope.
  for (Mark& mark : line)
    mark.along = rope.route(0).piece().empty() ? std::min(mark.along, rope.length()) : mark.along;
  return line;
}

inline Line shape_line(const proto::RopeState& rope) {
  Line route = route_line(rope);
  if (rope.slack().empty()) return route;
  Line line;
  line.reserve(route.size() + rope.slack(0).along_size());
  auto next = route.begin();
  for (const proto::Slack& slack : rope.slack()) {
    for (; next != route.end() && next->along < slack.along(0) - 1e-9; ++next) line.push_back(*next);
    for (int i = 0; i < slack.along_size(); ++i) line.push_back({slack.along(i), {slack.x(i), slack.y(i)}});
    while (next != route.end() && next->along < line.back().along + 1e-9) ++next;
  }
  line.insert(line.end(), next, route.end());
  return line;
}

inline Vec place_on(const Line& line, double along) {
  const auto next = std::ranges::lower_bound(line.begin() + 1, line.end() - 1, along, {}, &Mark::along);
  const Mark& last = *(next - 1);
  const double share = next->along > last.along ? (along - last.along) / (next->along - last.along) : 0;
  return mix(last.at, next->at, std::clamp(share, 0.0, 1.0));
}

// The angle that a line sweeps round a point. It jumps by a turn if the line passes through the point.
inline double angle_round(const Line& line, Vec centre) {
  const Vec first = line.front().at - centre;
  const Vec last = line.back().at - centre;
  int turns = engine::winding(last, first);
  for (std::size_t i = 0; i + 1 < line.size(); ++i)
    turns += engine::winding(line[i].at - centre, line[i + 1].at - centre);
  return full_turn * turns - angle_between(last, first);
}

// Where rope runs on a pulley, post or cogwheel; zero for anything else.
inline double rope_radius(const proto::Piece& piece) {
  if (!piece.has_cogwheel()) return piece.has_post() ? piece.post().radius() : piece.pulley().radius();
  const proto::Cogwheel& cog = piece.cogwheel();
  if (cog.internal()) return 0;
  return cog.has_hub_radius() ? cog.hub_radius()
                              : cog.teeth() * (cog.has_module() ? cog.module() : 0.005) / 4;
}

inline Vec centre_of(const proto::PieceState& state) { return {state.bodies(0).x(), state.bodies(0).y()}; }

}  // namespace ropelab
