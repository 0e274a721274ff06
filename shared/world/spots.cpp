#include "world/spots.hpp"

namespace ropelab::engine {
namespace {

constexpr double edge_margin = 0.01;
constexpr double bare_port_radius = 0.03;  // A piece with no outline is drawn round its ports.

bool lies_on(const Equipment& piece, Vec local) {
  const Teeth& teeth = piece.teeth;
  if (teeth.pitch_radius() > 0) return norm(local) <= teeth.pitch_radius() + 4 * teeth.module;
  const std::optional<Outline>& outline = piece.bodies.front().outline;
  return outline && distance(outline->nearest(local), local) <= edge_margin;
}

}  // namespace

std::optional<Spot> find_spot(const Rig& rig, int piece, Vec at, double reach, bool clamp) {
  if (rig.flexible(piece) != nullptr) Check().refuse(say::pin_without_body(rig.id(piece)));
  const Equipment& equipment = *rig.pieces[piece];
  const Body& body = equipment.bodies.front();
  const bool bare = !body.outline && equipment.teeth.count == 0;

  const Port* nearest = nullptr;
  double least = bare ? std::max(reach, bare_port_radius) : reach;
  for (const Port& port : equipment.ports) {
    if (port.kind != Port::Kind::point && port.kind != Port::Kind::slide) continue;
    // A clamp must hold the main body, and a plain hook must leave it free.
    if (clamp ? port.point.body != &body : port.clamp) continue;
    const double apart = distance(port.nearest(at), at) - (port.clamp ? 1e-9 : 0);
    if (apart >= least) continue;
    least = apart;
    nearest = &port;
  }
  if (nearest != nullptr) at = nearest->nearest(at);
  const Vec local = body.pose().to_local(at);
  if (nearest == nullptr && !lies_on(equipment, local)) return std::nullopt;
  return Spot{to_proto(at), to_proto(local - equipment.origin), nearest != nullptr ? nearest->name : ""};
}

}  // namespace ropelab::engine
