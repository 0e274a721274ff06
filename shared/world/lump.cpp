#include "world/lump.hpp"

namespace ropelab::engine {

Lump::Lump(const Rig& rig, Pieces members, const Displacement& start)
    : move(start), rig_(&rig), members_(std::move(members)) {
  std::ranges::sort(members_);
  for (const int piece : members_) {
    for (const Body& body : rig.pieces[piece]->bodies) {
      if (body.outline && rig.flexible(piece) == nullptr) bodies_.push_back(&body);
    }
  }
}

Figure Lump::figure(const Body& own) const {
  return {&*own.outline, {move.of(own.position()), heading(own.angle.position + move.turn)}};
}

Nearness Lump::from(const Body& other) const {
  Nearness least;
  for (const Body* own : bodies_) {
    const Nearness near = nearness(figure_of(other), figure(*own));
    if (near.gap < least.gap && rig_->surface_between(*own, other)) least = near;
  }
  return least;
}

std::vector<Lump::Meeting> Lump::meetings(double reach) const {
  std::vector<Meeting> found;
  for (const Body* own : bodies_) {
    const Figure placed = figure(*own);
    const auto consider = [&](const Body& other) {
      const double furthest = own->outline->outer_radius() + other.outline->outer_radius() + reach;
      if (!shorter_than(other.position() - placed.pose.origin, furthest)) return;
      if (std::ranges::binary_search(members_, other.piece) || !rig_->surface_between(*own, other)) return;
      const Nearness near = nearness(figure_of(other), placed);
      if (near.gap < reach) found.push_back({own, &other, near});
    };
    for (const Body* other : rig_->solids()) consider(*other);
  }
  return found;
}

}  // namespace ropelab::engine
