#include "rope/belt.hpp"

#include "mechanics/grip.hpp"

namespace ropelab::engine {

Belt::Belt(Scenery& scenery, Route route, double pretension, Fibre fibre)
    : Cord(scenery, std::move(route), pretension, fibre) {
  route_.length = route_.path();
  route_.survey();
  for (Node& node : route_.nodes) node.out.tension = pretension;
}

Belt::Hold& Belt::hold(std::uint32_t hand, double along, double most_force) {
  return holds_[hand] = {.along = along, .target = route_.place(along).at, .most_force = most_force};
}

void Belt::gather(Gathering& step) {
  Cord::gather(step);
  for (auto& [hand, hold] : holds_) {
    hold.row.clear();
    hold.row.add(strands_.flow(0), 1);
    step.rows.push_back(&hold.row);
  }
}

void Belt::measure() {
  constexpr double nudge = 1e-4;
  Cord::measure();
  for (auto& [hand, hold] : holds_) {
    const double lead = Grip::soften(hold.row, hold.most_force);
    const Place place = route_.place(hold.along);
    const Vec pull = hold.target - place.at;
    // Round a wheel, a far pull changes much faster than the hand moves. A step must foresee that.
    const Vec curving = (route_.place(hold.along + nudge).direction - place.direction) / nudge;
    const double steepness = std::max(1.0, 1 - dot(curving, pull));
    hold.row.stiffness *= steepness;
    hold.row.line.gap =
        strands_.flow(0).position - std::clamp(dot(place.direction, pull), -lead, lead) / steepness;
  }
}

void Belt::settle(bool /*rehearsal*/) {
  strands_.record(route_);
  const Freedom& flow = strands_.flow(0);
  speed_ = flow.velocity;
  for (const Node& node : route_.nodes) scenery_.mark_loaded(*node.wheel);
  for (auto& [hand, hold] : holds_) hold.work += hold.row.work;
  route_.nodes[0].along -= flow.position;
  route_.survey();
}

std::vector<Particle> Belt::trace() const {
  std::vector<Particle> cord;
  const auto add = [&](double along) {
    const Place place = route_.place(along);
    cord.push_back({along, place.at, speed_ * place.direction});
  };
  for (const Node& node : route_.nodes) {
    const int pieces = 1 + static_cast<int>(node.sweep / 0.3);
    for (int i = 0; i <= pieces; ++i) add(node.along + node.arc() * i / pieces);
  }
  add(route_.nodes[0].along + route_.length);
  return cord;
}

// Two laps of the belt, as an open route, hold a whole lap from the first cut on.
std::vector<CordState> Belt::parts(const std::vector<double>& cuts) const {
  const double length = route_.length;
  Route laps = route_;
  laps.loop = false;
  std::vector<Particle> cord = trace();
  for (Particle particle : trace()) {
    particle.along += length;
    cord.push_back(particle);
  }
  for (Node node : route_.nodes) {
    node.along += length;
    laps.nodes.push_back(node);
  }
  Node start = Node::point(route_.arriving(0).to);
  start.out = {start.centre, start.centre, route_.arriving(0).direction};
  laps.nodes.insert(laps.nodes.begin(), start);
  laps.nodes.push_back(start);
  laps.length = 2 * length;
  const double shift = route_.nodes[0].along;
  for (Particle& particle : cord) particle.along -= shift;

  std::vector<double> places = cuts;
  places.push_back(cuts.front() + length);
  for (const double along : places) {
    laps.survey();
    laps.pinch(along - shift);
  }
  laps.survey();
  std::vector<CordState> parts = split(laps, cord);
  return {parts.begin() + 1, parts.end() - 1};
}

}  // namespace ropelab::engine
