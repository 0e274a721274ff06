#include "equipment/equipment.hpp"

namespace ropelab::engine {

Vec Port::nearest(Vec place) const {
  if (kind != Kind::slide) return point.position();
  const Pose line = point.body->pose();
  return line.to_world({std::clamp(line.to_local(place).x, -half_length, half_length), 0});
}

Body& Equipment::add_body(const Order& order, Vec offset) {
  const proto::Piece& piece = order.piece;
  Body& body = bodies.emplace_back();
  body.piece = order.index;
  body.angle.position = piece.angle_deg() * pi / 180;
  const Vec arm = turned(offset, heading(body.angle.position));
  body.place(to_vec(piece.at()) + arm);
  body.launch(to_vec(piece.velocity()) + piece.omega() * left_of(arm));
  body.spin(piece.omega());
  return body;
}

Port& Equipment::add_port(std::string name, Body& body, Vec local, Port::Kind kind) {
  return ports.emplace_back(Port{std::move(name), kind, {&body, local}});
}

const Port* Equipment::find_port(std::string_view name) const {
  const auto port = std::ranges::find(ports, name, &Port::name);
  return port != ports.end() ? &*port : nullptr;
}

void set_loose(Body& body, double mass, double gravity) {
  body.let_slide(mass);
  body.y.fall = -gravity;
}

void make_loose_box(Body& body, double mass, double width, double height, double gravity) {
  set_loose(body, mass, gravity);
  body.let_swing(mass * (width * width + height * height) / 12, std::max(width, height) / 2);
  body.outline = Outline::box(width, height);
}

void make_disc(Body& body, double mass, double radius) {
  body.let_turn(mass * radius * radius / 2, radius);
  body.outline = Outline::disc(radius);
}

double mount_force(const std::vector<Load>& loads, double weight) {
  Vec sum{0, -weight};
  for (const Load& load : loads) sum += load.force;
  return norm(sum);
}

double torque_on(const Body& body, const std::vector<Load>& loads) {
  double sum = 0;
  for (const Load& load : loads) {
    if (load.body == &body && load.kind != Load::Kind::teeth)
      sum += cross(load.at - body.position(), load.force) + load.couple;
  }
  return sum;
}

}  // namespace ropelab::engine
