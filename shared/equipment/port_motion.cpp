#include "equipment/port_motion.hpp"

#include "base/refusal.hpp"
#include "equipment/flexible.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

// No port's place depends on a value that can be hidden, so any that is allowed will do for a blank.
std::unique_ptr<Equipment> make_likeness(proto::Piece piece) try {
  for (const schema::Field* field : schema::fields_of_kind(piece)) {
    const proto::FieldFacts& facts = schema::facts_of(*field);
    schema::Message& spec = schema::spec_of(piece);
    if (facts.secret() && facts.least() > 0 && !field->has_presence() && schema::number_in(spec, *field) == 0)
      spec.GetReflection()->SetDouble(&spec, field, facts.least());
  }
  return make_equipment({piece, Check()});
} catch (const Refusal&) {
  return nullptr;  // Of a kind that only a newer server knows.
}

// A port, on a piece whose bodies are where the snapshot has them.
struct PosedPort {
  PosedPort(const proto::Snapshot& snapshot, const std::string& name) {
    const std::string id = name.substr(0, name.find('.'));
    const auto& equipment = snapshot.scene().equipment();
    const auto its_piece = std::ranges::find(equipment, id, &proto::Piece::id);
    const auto its_state = std::ranges::find(snapshot.pieces(), id, &proto::PieceState::id);
    if (its_piece == equipment.end() || its_state == snapshot.pieces().end()) return;
    piece = &*its_piece;
    state = &*its_state;
    made = make_likeness(*piece);
    if (!made) return;
    for (int i = 0; i < std::min<int>(state->bodies_size(), std::ssize(made->bodies)); ++i) {
      const proto::BodyState& body = state->bodies(i);
      made->bodies[i].place({body.x(), body.y()});
      made->bodies[i].angle.position = body.angle();
      made->bodies[i].launch({body.vx(), body.vy()});
      made->bodies[i].spin(body.omega());
    }
    made->placed();
    port = made->find_port(name.substr(id.size() + 1));
  }

  std::size_t end() const { return port->name == "a" ? 0 : 1; }

  std::optional<Vec> position() const {
    if (port->kind != Port::Kind::end) return port->point.position();
    return dynamic_cast<const Flexible&>(*made).lies_at(end(), *piece, state);
  }

  // Of the cord itself, if it is slack at this end.
  std::optional<Vec> slack_velocity() const {
    constexpr double at_end = 0.002;  // Frames round both lengths.
    const auto& stretches = state->rope().slack();
    if (stretches.empty()) return std::nullopt;
    const proto::Slack& slack = end() == 0 ? stretches[0] : *stretches.rbegin();
    const int point = end() == 0 ? 0 : slack.along_size() - 1;
    if (slack.along().empty() ||
        std::abs(slack.along(point) - (end() == 0 ? 0 : state->rope().length())) > at_end)
      return std::nullopt;
    return Vec{slack.vx(point), slack.vy(point)};
  }

  const proto::Piece* piece = nullptr;
  const proto::PieceState* state = nullptr;
  std::unique_ptr<Equipment> made;
  const Port* port = nullptr;
};

// An end moves with whatever holds it, perhaps by way of other ends.
std::optional<Vec> velocity_of_end(const proto::Snapshot& snapshot, const std::string& name, Vec at) {
  std::optional<Vec> of_an_end;
  std::vector<std::string> knot{name};
  for (std::size_t i = 0; i < knot.size(); ++i) {
    const PosedPort each(snapshot, knot[i]);
    if (each.port == nullptr) continue;
    const Point& point = each.port->point;
    if (each.port->kind != Port::Kind::end) return point.body->velocity_at(at);
    if (point.body != nullptr) of_an_end = point.velocity();
    if (!of_an_end) of_an_end = each.slack_velocity();
    for (const proto::Connection& link : snapshot.scene().connections()) {
      if (link.a() != knot[i] && link.b() != knot[i]) continue;
      const std::string& other = link.a() == knot[i] ? link.b() : link.a();
      if (std::ranges::count(knot, other) == 0) knot.push_back(other);
    }
  }
  return of_an_end;
}

}  // namespace

std::optional<PortMotion> motion_of_port(const proto::Snapshot& snapshot, const std::string& piece,
                                         const std::string& port) {
  const std::string name = piece + "." + port;
  const PosedPort posed(snapshot, name);
  const std::optional<Vec> at = posed.port != nullptr ? posed.position() : std::nullopt;
  if (!at) return std::nullopt;
  const std::optional<Vec> velocity = posed.port->kind == Port::Kind::end
                                          ? velocity_of_end(snapshot, name, *at)
                                          : posed.port->point.velocity();
  return PortMotion{to_proto(*at), velocity ? std::optional(to_proto(*velocity)) : std::nullopt};
}

std::vector<std::string> port_names(const proto::Piece& piece) {
  std::vector<std::string> names;
  if (const std::unique_ptr<Equipment> made = make_likeness(piece)) {
    for (const Port& port : made->ports) names.push_back(port.name);
  }
  return names;
}

}  // namespace ropelab::engine
