// A fixed slab. To a rope its corners are very small posts.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr double thickness = 0.04;
constexpr double corner_radius = 0.001;

}  // namespace

std::unique_ptr<Equipment> make_table(const Order& order) {
  const proto::Table& table = order.piece.table();
  const double length = table.length();
  const double friction = table.friction();

  auto piece = std::make_unique<Equipment>();
  Body& body = piece->add_body(order);
  body.outline = Outline::box(length, thickness, {0, -thickness / 2});
  const double right = length / 2 - corner_radius;
  const double bottom = corner_radius - thickness;
  for (const Vec corner :
       {Vec{right, -corner_radius}, Vec{-right, -corner_radius}, Vec{-right, bottom}, Vec{right, bottom}}) {
    piece->wheels.push_back({{&body, corner},
                             corner_radius,
                             friction,
                             Wheel::Kind::corner,
                             static_cast<int>(piece->wheels.size())});
  }
  return piece;
}

}  // namespace ropelab::engine
