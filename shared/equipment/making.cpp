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

// From its main body, which is at the origin. Teeth and hooks take room though they meet nothing.
Vec half_size_of(const Equipment& piece) {
  Vec half;
  const auto take_in = [&](Vec at, double radius = 0) {
    half = {std::max(half.x, std::abs(at.x) + radius), std::max(half.y, std::abs(at.y) + radius)};
  };
  take_in({}, piece.teeth.pitch_radius());
  for (const Body& body : piece.bodies) {
    for (const Port& port : piece.ports) {
      if (port.point.body == &body) take_in(port.point.position() + port.half_length * body.pose().facing);
    }
    if (!body.outline) continue;
    const Outline& outline = *body.outline;
    const Vec corner = outline.half_size;
    const double radius = outline.round() && body.turns() ? body.angle.reach : outline.radius;
    for (const Vec side : {corner, -corner, Vec{corner.x, -corner.y}, Vec{-corner.x, corner.y}})
      take_in(body.pose().to_world(outline.centre + side), radius);
  }
  return half;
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
  return made;
}

Dimensions dimensions_of(proto::Piece piece, double angle) {
  piece.clear_at();
  piece.set_angle_deg(std::remainder(angle, full_turn) * 180 / pi);
  const std::unique_ptr<Equipment> made = make_equipment({piece, Check()});
  const Vec half = half_size_of(*made);
  return {.half_width = half.x,
          .half_height = half.y,
          .rim_radius = made->find_port("rim") != nullptr ? made->wheels.front().radius : 0,
          .teeth = made->teeth};
}

proto::Vec origin_of(const proto::Piece& piece, const proto::PieceState& state) {
  OriginFinder* find = row_of(piece, Check()).find_origin;
  return to_proto(find != nullptr ? find(piece, state) : Vec{state.bodies(0).x(), state.bodies(0).y()});
}

void lay_ends(proto::Piece& piece) { row_of(piece, Check()).lay_ends(piece); }

}  // namespace ropelab::engine
