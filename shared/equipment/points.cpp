// What people add to a piece of any kind: its name, more ports, and drag.
#include "base/characters.hpp"
#include "base/limits.hpp"
#include "equipment/equipment.hpp"
#include "mechanics/drag.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {

void check_name(const std::string& what, const std::string& name, const Check& check) {
  if (count_characters(name) > limits::id_characters)
    check.refuse(say::piece_name_too_long(what, limits::id_characters));
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }))
    check.refuse(say::name_with_control(what));
}

void add_drag(const Order& order, Equipment& equipment) {
  const proto::Drag& drag = order.piece.drag();
  if (drag.linear() == 0 && drag.quadratic() == 0) return;
  if (schema::is(order.piece, schema::Trait::BEADED)) {
    double mass = 0;
    for (const Body& bead : equipment.bodies) mass += bead.x.mass;
    for (Body& bead : equipment.bodies) {
      const double share = bead.x.mass / mass;
      if (share > 0) equipment.add_constraint<Drag>(bead, share * drag.linear(), share * drag.quadratic());
    }
    return;
  }
  if (schema::is(order.piece, schema::Trait::FLEXIBLE)) order.check.refuse(say::drag_without_body());
  // The main body of a movable wheel, too, is the one with its mass.
  if (Body& body = equipment.bodies.front(); body.slides())
    equipment.add_constraint<Drag>(body, drag.linear(), drag.quadratic());
}

void add_points(const Order& order, Equipment& equipment) {
  const proto::Piece& piece = order.piece;
  const Check& check = order.check;
  if (schema::is(piece, schema::Trait::FLEXIBLE)) {
    if (!piece.points().empty()) check.refuse(say::points_without_body());
    return;
  }
  check.range(say::the_number_of_points, piece.points_size(), 0, limits::points);
  Body& body = equipment.bodies.front();
  equipment.origin = body.pose().to_local(to_vec(piece.at()));
  for (int i = 0; i < piece.points_size(); ++i) {
    const proto::NamedPoint& point = piece.points(i);
    const std::string field = "points[" + std::to_string(i) + "].";
    check_name(field + "name", point.name(), check);
    if (point.name().empty() || point.name().find('.') != std::string::npos)
      check.refuse(say::point_name_malformed(i));
    if (equipment.find_port(point.name()) != nullptr) check.refuse(say::point_name_taken(i, point.name()));
    check.fields(point, field);
    Port& port = equipment.add_port(point.name(), body, equipment.origin + to_vec(point.at()));
    port.takes_many = true;
    port.clamp = point.clamp();
  }
}

}  // namespace ropelab::engine
