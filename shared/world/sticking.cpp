// A sticky pair is held by its contact from the instant that it touches. After the step, that becomes a
// clamp.
#include "base/refusal.hpp"
#include "world/capture.hpp"
#include "world/events.hpp"
#include "world/pins.hpp"

namespace ropelab::engine {
namespace {

std::string anchor_at(Vec at, proto::Scene& scene) {
  std::string id;
  for (int number = 1; id.empty() || std::ranges::count(scene.equipment(), id, &proto::Piece::id) > 0;
       ++number)
    id = std::string(board_stem) + std::to_string(number);
  proto::Piece& anchor = *scene.add_equipment();
  anchor.set_id(id);
  *anchor.mutable_at() = on_bench(at, scene);
  return id + "." + fix_to_board(anchor);
}

std::string clamp_at(Vec at, const Rig& rig, int piece, proto::Scene& scene) {
  if (piece < 0) return anchor_at(at, scene);
  const Equipment& equipment = *rig.pieces[piece];
  const Vec local = equipment.bodies.front().pose().to_local(at) - equipment.origin;
  return rig.id(piece) + "." + add_point(*scene.mutable_equipment(piece), to_proto(local), true);
}

}  // namespace

std::optional<Event> stick_pieces(const Rig& rig) {
  std::optional<Event> event;
  std::set<std::pair<int, int>> joined;
  for (Contact* contact : rig.mechanics.contacts()) {
    const std::optional<Vec> at = contact->take_fresh_joint();
    const auto [a, b] = contact->bodies();
    if (!at || !joined.insert(std::minmax(a->piece, b->piece)).second) continue;
    if (!event) event = {capture_in_motion(rig)};
    proto::Scene& scene = *event->snapshot.mutable_scene();
    proto::Connection& joint = *scene.add_connections();
    joint.set_a(clamp_at(*at, rig, a->piece, scene));
    joint.set_b(clamp_at(*at, rig, b->piece, scene));
  }
  try {
    if (event) const Rig trial(event->snapshot);
  } catch (const Refusal&) {
    return std::nullopt;  // Past a limit, their contact goes on holding them, as it does again once restored.
  }
  return event;
}

}  // namespace ropelab::engine
