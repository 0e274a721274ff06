#include "world/capture.hpp"

#include "equipment/rope_state.hpp"

namespace ropelab::engine {
namespace {

void overwrite(const Rig& rig, bool in_motion, proto::Snapshot& snapshot) {
  snapshot.set_step(rig.steps());
  rig.watching.write(snapshot);
  for (int piece = 0; piece < rig.size(); ++piece) {
    proto::PieceState& state = *snapshot.mutable_pieces(piece);
    state.clear_bodies();
    for (const Body& body : rig.pieces[piece]->bodies) {
      proto::BodyState& written = *state.add_bodies();
      written.set_x(body.x.position);
      written.set_y(body.y.position);
      written.set_angle(body.angle.position);
      written.set_vx(body.x.velocity);
      written.set_vy(body.y.velocity);
      written.set_omega(body.angle.velocity);
    }
    if (const Cord* cord = rig.cord(piece)) {
      CordState cord_state = cord->state();
      if (in_motion && !cord_state.route.loop) cord_state.slack = {cord->trace()};
      write_state(cord_state, rig.scene, *state.mutable_rope());
    }
  }
}

proto::Snapshot write(const Rig& rig, bool in_motion) {
  proto::Snapshot snapshot;
  *snapshot.mutable_scene() = rig.scene;
  for (int piece = 0; piece < rig.size(); ++piece) snapshot.add_pieces()->set_id(rig.id(piece));
  overwrite(rig, in_motion, snapshot);
  return snapshot;
}

}  // namespace

proto::Snapshot capture(const Rig& rig) { return write(rig, false); }
proto::Snapshot capture_in_motion(const Rig& rig) { return write(rig, true); }
void recapture(const Rig& rig, proto::Snapshot& earlier) { overwrite(rig, false, earlier); }

bool can_be_saved(const Rig& rig) {
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (const Cord* cord = rig.cord(piece); cord != nullptr && !cord->can_be_saved()) return false;
  }
  return std::isfinite(rig.mechanics.top_speed());
}

proto::Scene describe(const Rig& rig) {
  const double most_spin = schema::facts_of(proto::FieldFacts::SPIN).most();
  const double most_speed = schema::facts_of(proto::FieldFacts::SPEED).most();
  const proto::Snapshot now = capture(rig);
  std::vector<bool> tethered(rig.pieces.size());
  for (const Link& link : rig.links) {
    for (const auto& [own, other] : {std::pair(link.a, link.b), std::pair(link.b, link.a)}) {
      const Flexible* flexible = rig.flexible(other.piece);
      if (flexible == nullptr || flexible->strut() == nullptr) tethered[own.piece] = true;
    }
  }
  proto::Scene scene = rig.scene;
  for (int index = 0; index < rig.size(); ++index) {
    proto::Piece& piece = *scene.mutable_equipment(index);
    if (const Flexible* flexible = rig.flexible(index)) {
      flexible->describe(rig.scene, piece);
      continue;
    }
    const Body& body = rig.pieces[index]->bodies.front();
    *piece.mutable_at() = origin_of(piece, now.pieces(index));
    piece.set_angle_deg(rig.pieces[index]->frame().angle.position * 180 / pi);
    piece.set_omega(std::clamp(body.angle.velocity, -most_spin, most_spin));
    piece.clear_velocity();
    if (body.velocity() != Vec{})
      *piece.mutable_velocity() = to_proto(at_most(body.velocity(), 0.999 * most_speed));
    rig.pieces[index]->restate(piece, tethered[index]);
    *piece.mutable_at() = on_bench(to_vec(piece.at()), scene);
  }
  return scene;
}

}  // namespace ropelab::engine
