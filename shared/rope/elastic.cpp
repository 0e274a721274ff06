#include "rope/elastic.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_elastic_cord = 0.005;

double springy_cord(const Section& section) { return std::max(section.cord, least_elastic_cord); }

// How fast a newton of tension can change the path, at most, by moving what is at this node.
double mobility_at(const Node& node) {
  const Body& body = node.wheel != nullptr ? node.wheel->body() : *node.tie.body;
  const double arm = node.knot ? node.wheel->radius : norm(node.tie.local);
  return (body.slides() ? (node.grips() ? 1 : 4) / body.x.mass : 0) +
         (body.turns() && arm > 0 ? arm * arm / body.angle.mass : 0);
}

}  // namespace

double Elastic::energy(const Section& section, double modulus) {
  const double extension = std::max(0.0, -section.slack());
  return modulus * extension * extension / (2 * springy_cord(section));
}

void Elastic::gather(const Route& route, const Section& section, double modulus, Gathering& step) {
  section_ = section;
  growth.position = 0;
  spring.one_sided = true;
  spring.stiffness = modulus / springy_cord(section);
  spring.ends_at = HUGE_VAL;
  double mobility = 0;
  for (std::size_t i = section.first; i <= section.last; ++i) mobility += mobility_at(route.nodes[i]);
  spring.least_mass = 1 / mobility;
  measure(route);
  step.freedoms.push_back(&growth);
  step.rows.push_back(&spring);
}

// The gap is scaled, so that the stiffness can stay as the step found it.
void Elastic::measure(const Route& route) {
  const auto for_knots = [&](auto visit) {
    for (const auto& [index, sign] : {std::pair(section_.first, 1), {section_.last, -1}}) {
      if (const Node& node = route.nodes[index]; node.knot)
        visit(node.wheel->body().angle, sign * node.radius());
    }
  };
  const double start = springy_cord(section_);
  double cord = start;
  for_knots([&](const Freedom& angle, double feed) { cord += feed * (angle.position - angle.start); });
  const bool runs_out = cord < least_elastic_cord || section_.cord < least_elastic_cord;
  if (runs_out) cord = least_elastic_cord;
  const double scale = std::sqrt(start / cord);
  spring.line.gap = scale * (section_.slack() - growth.position);
  spring.clear();
  spring.add(growth, -scale);
  for_knots([&](Freedom& angle, double feed) {
    spring.add(angle, runs_out ? 0 : -feed * spring.line.gap / (2 * cord));
  });
}

}  // namespace ropelab::engine
