// A uniform polygon. Its body is at its centre of mass.
#include "base/limits.hpp"
#include "equipment/catalogue.hpp"
#include "mechanics/polygon.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_width = 0.001;

class Plate : public Equipment {
 public:
  explicit Plate(std::optional<double> mounted_weight) : mounted_weight_(mounted_weight) {}

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    if (mounted_weight_) readings.set_force(mount_force(loads, *mounted_weight_));
  }

 private:
  std::optional<double> mounted_weight_;
};

Corners corners_of(const proto::Plate& plate) {
  Corners corners;
  std::ranges::transform(plate.corners(), std::back_inserter(corners), to_vec);
  return corners;
}

Corners checked_corners(const proto::Plate& plate, const Check& check) {
  check.range(say::the_number_of_corners, plate.corners_size(), 3, limits::corners);
  const Corners corners = corners_of(plate);
  const proto::FieldFacts& offset = schema::facts_of(proto::FieldFacts::OFFSET);
  double perimeter = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::string field = "plate.corners[" + std::to_string(i) + "]";
    check.range(field + ".x", corners[i].x, offset.least(), offset.most(), "m");
    check.range(field + ".y", corners[i].y, offset.least(), offset.most(), "m");
    perimeter += distance(corners[i], corners[(i + 1) % corners.size()]);
  }
  if (const auto edges = find_crossing(corners))
    check.refuse(say::plate_crosses_itself(edges->first + 1, edges->second + 1));
  if (!(4 * std::abs(sheet_of(corners).area) > least_width * perimeter)) check.refuse(say::plate_too_thin());
  return tidied(corners);
}

}  // namespace

std::unique_ptr<Equipment> make_plate(const Order& order) {
  const proto::Plate& plate = order.piece.plate();
  Corners corners = checked_corners(plate, order.check);
  if (plate.mass() == 0 && !plate.fixed()) order.check.refuse(say::loose_plate_without_mass());
  const Sheet sheet = sheet_of(corners);
  for (Vec& corner : corners) corner -= sheet.centre;

  auto piece =
      std::make_unique<Plate>(plate.fixed() ? std::optional(plate.mass() * order.gravity) : std::nullopt);
  Body& body = piece->add_body(order, sheet.centre);
  body.launch(to_vec(order.piece.velocity()));
  body.outline = Outline::polygon(corners);
  piece->add_port("centre", body).takes_many = true;
  if (plate.fixed()) return piece;
  set_loose(body, plate.mass(), order.gravity);
  body.let_swing(plate.mass() * sheet.spread, body.outline->outer_radius());
  return piece;
}

Vec origin_of_corners(const proto::Piece& piece, const proto::PieceState& state) {
  const proto::BodyState& body = state.bodies(0);
  return Pose{{body.x(), body.y()}, heading(body.angle())}.to_world(
      -sheet_of(corners_of(piece.plate())).centre);
}

}  // namespace ropelab::engine
