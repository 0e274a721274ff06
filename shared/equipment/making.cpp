// Everything that is asked of a kind through the catalogue.
#include "equipment/catalogue.hpp"
#include "equipment/dimensions.hpp"
#include "say/engine.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

const CatalogueRow& row_of(const proto::Piece& piece, const Check& check) {
  const auto* row = std::ranges::find(catalogue, piece.kind_case(), &CatalogueRow::kind);
  if (row == catalogue.end()) check.refuse(say::piece_without_kind());
  return *row;
}

// From its main body. Teeth and hooks take room though they meet nothing.
Bounds room_of(const Equipment& piece) {
  Bounds room;
  const Vec middle = piece.bodies.empty() ? Vec{} : piece.bodies.front().position();
  const auto take_in = [&](Vec at, double radius = 0) {
    for (const double side : {-radius, radius}) room.include(at - middle + Vec{side, side});
  };
  take_in(middle, piece.teeth.pitch_radius());
  for (const Body& body : piece.bodies) {
    const Vec words = piece.lettering;
    for (const Vec side : {words, -words, Vec{words.x, -words.y}, Vec{-words.x, words.y}}) {
      if (words != Vec{}) take_in(body.pose().to_world(side));
    }
    for (const Port& port : piece.ports) {
      if (port.point.body != &body) continue;
      for (const double side : {-1, 1})
        take_in(port.point.position() + side * port.half_length * body.pose().facing);
    }
    if (!body.outline) continue;
    const Outline& outline = *body.outline;
    const Vec corner = outline.half_size;
    const double radius = outline.round() && body.turns() ? body.angle.reach : outline.radius;
    for (const Vec side : {corner, -corner, Vec{corner.x, -corner.y}, Vec{-corner.x, corner.y}})
      take_in(body.pose().to_world(outline.centre + side), radius);
  }
  return room;
}

}  // namespace

std::unique_ptr<Equipment> make_equipment(const Order& order) {
  const CatalogueRow& row = row_of(order.piece, order.check);
  order.check.fields(order.piece);
  proto::Piece whole = order.piece;
  schema::fill_in_defaults(schema::spec_of(whole));
  check_name("name", whole.name(), order.check);
  std::unique_ptr<Equipment> made = row.make({whole, order.check, order.index, order.gravity, order.seconds});
  add_points(order, *made);
  add_drag(order, *made);
  return made;
}

Dimensions dimensions_of(proto::Piece piece, double angle) {
  piece.clear_at();
  piece.set_angle_deg(std::remainder(angle, full_turn) * 180 / pi);
  const std::unique_ptr<Equipment> made = make_equipment({piece, Check()});
  return {.room = room_of(*made),
          .rim_radius = made->find_port("rim") != nullptr ? made->wheels.front().radius : 0,
          .teeth = made->teeth,
          .is_writing = made->lettering != Vec{}};
}

proto::Vec origin_of(const proto::Piece& piece, const proto::PieceState& state) {
  OriginFinder* find = row_of(piece, Check()).find_origin;
  return to_proto(find != nullptr ? find(piece, state) : Vec{state.bodies(0).x(), state.bodies(0).y()});
}

void lay_ends(proto::Piece& piece) { row_of(piece, Check()).lay_ends(piece); }

}  // namespace ropelab::engine
