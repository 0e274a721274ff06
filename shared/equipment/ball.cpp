// A round body whose moment of inertia is k m r^2, with k set by its build. Nothing resists its rolling.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr std::array inertia_shares{2.0 / 5, 2.0 / 3, 1.0 / 2, 1.0};  // In the order of Ball.Build.
static_assert(inertia_shares.size() == proto::Ball::Build_ARRAYSIZE);

}  // namespace

std::unique_ptr<Equipment> make_ball(const Order& order) {
  const proto::Ball& ball = order.piece.ball();
  const double radius = ball.radius();

  auto piece = std::make_unique<Equipment>();
  piece->rolling_radius = radius;
  Body& body = piece->add_body(order);
  set_loose(body, ball.mass(), order.gravity);
  body.let_turn(inertia_shares.at(ball.build()) * ball.mass() * radius * radius, radius);
  body.outline = Outline::disc(radius);
  piece->add_port("centre", body);
  piece->add_port("top", body, {0, radius});
  piece->add_port("bottom", body, {0, -radius});
  return piece;
}

}  // namespace ropelab::engine
