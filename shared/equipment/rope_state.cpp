#include "equipment/rope_state.hpp"

#include "base/limits.hpp"
#include "rope/laying.hpp"

namespace ropelab::engine {
namespace {

void write_slack(const std::vector<Particle>& stretch, proto::Slack& slack) {
  const auto count = static_cast<int>(stretch.size());
  slack.mutable_along()->Reserve(count);
  for (auto* list : {slack.mutable_x(), slack.mutable_y(), slack.mutable_vx(), slack.mutable_vy()})
    list->Reserve(count);
  for (const Particle& particle : stretch) {
    slack.add_along(particle.along);
    slack.add_x(static_cast<float>(particle.at.x));
    slack.add_y(static_cast<float>(particle.at.y));
    slack.add_vx(static_cast<float>(particle.velocity.x));
    slack.add_vy(static_cast<float>(particle.velocity.y));
  }
}

std::vector<Particle> read_slack(const proto::Slack& slack, const Check& check) {
  const int count = slack.along_size();
  if (count < 2 || slack.x_size() != count || slack.y_size() != count || slack.vx_size() != count ||
      slack.vy_size() != count) {
    check.refuse(say::slack_malformed());
  }
  std::vector<Particle> stretch;
  for (int i = 0; i < count; ++i) {
    const Particle particle{slack.along(i), {slack.x(i), slack.y(i)}, {slack.vx(i), slack.vy(i)}};
    check.range(say::a_slack_place, std::abs(particle.along) + norm(particle.at), 0, limits::saved_metres,
                "m");
    check.range(say::a_slack_speed, norm(particle.velocity), 0, limits::saved_speed, "m/s");
    stretch.push_back(particle);
  }
  return stretch;
}

// A wheel that is gone leaves a point, for the rope to be drawn tight from.
Node read_wrap(const proto::Bend& bend, const Surroundings& around) {
  const Vec centre{bend.x(), bend.y()};
  const Wheel* wheel = find_wheel(around, bend.piece(), bend.corner());
  const int sense = bend.radius() > 0 ? 1 : -1;
  if (wheel == nullptr)
    return Node::point(centre + std::abs(bend.radius()) * heading(bend.arrive() + sense * bend.sweep() / 2));
  Node node = Node::wrap(*wheel, sense);
  node.centre = centre;
  node.sweep = bend.sweep();
  node.knot = bend.knot();
  node.along = bend.along();
  return node;
}

void fasten_end(Node& end, const Node& next, const Fastening& fastening) {
  end.tie = fastening.tie;
  end.block = fastening.block;
  if (fastening.rim == nullptr) return;
  const Vec wheel_moved = next.wheel == fastening.rim ? fastening.rim->now - next.centre : Vec{};
  const Vec was_at = end.centre;
  end.centre += wheel_moved;
  tie_to_rim(end, *fastening.rim);
  end.centre = next.wheel == fastening.rim ? end.centre - wheel_moved : was_at;
}

double whole_turns(const Node& node) {
  return std::clamp(std::floor((node.sweep + 1e-4) / full_turn), 0.0, double{limits::turns});
}

// The route that a scene's reader will lay: on the bench, and round tables that this one was dragged through.
Route as_laid(const Route& route, const proto::Scene& scene) {
  std::vector<Node> nodes = route.nodes;
  for (Node& node : nodes) {
    node.sweep = full_turn * whole_turns(node);
    if (node.tie.body != nullptr) node.centre = node.tie.position();
    const Body* body = node.wheel != nullptr ? &node.wheel->body() : node.tie.body;
    const Vec placed = body != nullptr && node.rim == nullptr ? body->position() : node.centre;
    node.centre += to_vec(on_bench(placed, scene)) - placed;
  }
  return lay_route(route.scenery(), std::move(nodes), route.loop);
}

// Nothing for a taut rope whose path gives its length.
std::optional<double> length_to_state(const Route& route, const proto::Scene& scene) {
  const Route laid = as_laid(route, scene);
  bool stated = route.length > route.path() + 1e-6 || laid.length < 2 * limits::least_rope_metres;
  for (std::size_t i = 0; i < laid.span_count(); ++i) {
    const Node& from = laid.nodes[i];
    stated = stated || (from.out.length < 1e-3 && !wound_together(from, laid.nodes[laid.after(i)]));
  }
  if (!stated) return std::nullopt;
  return std::max({route.length, laid.length, limits::least_rope_metres});
}

}  // namespace

const Wheel* find_wheel(const Surroundings& around, const std::string& id, unsigned corner) {
  for (const Wheel& wheel : around.scenery.wheels) {
    if (wheel.corner == static_cast<int>(corner) && around.scene.equipment(wheel.piece()).id() == id)
      return &wheel;
  }
  return nullptr;
}

void write_state(const CordState& state, const proto::Scene& scene, proto::RopeState& written) {
  const Route& route = state.route;
  written.Clear();
  written.set_length(route.length);
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    const Node& node = route.nodes[i];
    proto::Bend& bend = *written.add_route();
    bend.set_x(node.centre.x);
    bend.set_y(node.centre.y);
    bend.set_along(node.along);
    if (node.wheel == nullptr) continue;
    bend.set_piece(scene.equipment(node.wheel->piece()).id());
    bend.set_corner(node.wheel->corner);
    bend.set_radius(node.radius());
    bend.set_arrive(angle_of(route.arriving(i).to - node.centre));
    bend.set_sweep(std::max(0.0, node.sweep));
    bend.set_knot(node.knot);
  }
  for (const std::vector<Particle>& stretch : state.slack) write_slack(stretch, *written.add_slack());
  for (const int piece : route.in_front_of) written.add_in_front_of(scene.equipment(piece).id());
}

CordState read_state(const proto::RopeState& state, const std::array<Fastening, 2>& ends, bool loop,
                     const Surroundings& around, const Check& check) {
  const int count = state.route_size();
  check.range(say::the_number_of_bends, count, 2, limits::saved_bends);
  std::vector<Node> nodes;
  for (int i = 0; i < count; ++i) {
    const proto::Bend& bend = state.route(i);
    check.range(say::a_bend_place, norm({bend.x(), bend.y()}), 0, limits::saved_metres,
                say::metres_from_origin);
    check.range(
        say::a_bend_winding,
        std::abs(bend.radius()) + std::abs(bend.arrive()) + std::abs(bend.sweep()) + std::abs(bend.along()),
        0, limits::saved_winding);
    const bool end = !loop && (i == 0 || i == count - 1);
    // Between two wraps on one axle, nothing else says which way the rope runs.
    if (i > 0) nodes.back().out.direction = (bend.radius() > 0 ? 1 : -1) * left_of(heading(bend.arrive()));
    nodes.push_back(end ? Node::point({bend.x(), bend.y()}) : read_wrap(bend, around));
    if (loop && nodes.back().wheel == nullptr) check.refuse(say::bend_of_no_wheel(bend.piece()));
    if (loop) nodes.back().centre = nodes.back().wheel->now;
  }
  if (!loop) {
    fasten_end(nodes.front(), nodes[1], ends[0]);
    fasten_end(nodes.back(), nodes[count - 2], ends[1]);
  }

  CordState read{{around.scenery, std::move(nodes), loop}, {}};
  Route& route = read.route;
  route.length = check.range(say::the_saved_length, state.length(), 1e-6, 2 * limits::rope_metres, "m");
  // The geometry gives each sweep, but for its whole turns.
  for (std::size_t i = 0; i < route.nodes.size(); ++i) {
    Node& node = route.nodes[i];
    const double turn = node.sense * angle_between(route.arriving(i).direction, node.out.direction);
    const double error = std::remainder(turn - node.sweep, full_turn);
    if (std::abs(error) > 1e-9) node.sweep += error;
  }
  if (loop) check.range(say::the_belt_path, route.path(), 1e-6, 2 * limits::rope_metres, "m");
  for (int piece = 0; piece < around.scene.equipment_size() && !state.in_front_of().empty(); ++piece) {
    if (std::ranges::count(state.in_front_of(), around.scene.equipment(piece).id()) > 0)
      route.in_front_of.push_back(piece);
  }
  for (std::size_t i = 1; i + 1 < route.nodes.size(); ++i) {
    if (route.nodes[i].wheel != nullptr) continue;
    route.let_go(i);
    i = 0;
  }
  for (const proto::Slack& slack : state.slack()) read.slack.push_back(read_slack(slack, check));
  return read;
}

void describe_route(const Route& route, const proto::Scene& scene, proto::Rope& rope) {
  rope.clear_around();
  for (const Node& node : route.nodes) {
    if (node.wheel == nullptr) continue;
    proto::Around& around = *rope.add_around();
    around.set_wheel(scene.equipment(node.wheel->piece()).id());
    around.set_corner(node.wheel->corner);
    around.set_way(node.sense > 0 ? proto::CCW : proto::CW);
    around.set_turns(static_cast<unsigned>(whole_turns(node)));
  }
  rope.set_loop(route.loop);
  rope.clear_length();
  rope.clear_a_at();
  rope.clear_b_at();
  const std::optional<double> length = rope.has_stiffness()
                                           ? std::max(route.length, limits::least_rope_metres)
                                           : length_to_state(route, scene);
  if (length) rope.set_length(*length);
  if (route.loop) return;
  *rope.mutable_a_at() = on_bench(route.nodes.front().centre, scene);
  *rope.mutable_b_at() = on_bench(route.nodes.back().centre, scene);
}

}  // namespace ropelab::engine
