#include "rope/cord.hpp"

#include "base/limits.hpp"

namespace ropelab::engine {
namespace {

constexpr double shortest_part = 0.0101;

}  // namespace

Cord::Cord(Scenery& scenery, Route route, double pretension, Fibre fibre)
    : scenery_(scenery),
      route_(std::move(route)),
      strands_(pretension, {fibre.modulus, route_.length < 2 * shortest_part ? HUGE_VAL : fibre.strength}) {}

void Cord::gather(Gathering& step) {
  parted_.reset();
  strands_.gather(route_, step);
}

// In the middle of the span.
void Cord::give_way(const Row& row, double seconds) {
  const std::size_t span = strands_.give_way(route_, row, seconds);
  const Node& from = route_.nodes[span];
  const double end = route_.loop ? from.leave() + from.out.length : route_.nodes[span + 1].along;
  parted_ = (std::min(from.leave(), end) + end) / 2;
}

std::optional<double> Cord::parted() const {
  if (!parted_) return std::nullopt;
  const double length = route_.length;
  if (route_.loop) return *parted_ - length * std::floor((*parted_ - route_.nodes[0].along) / length);
  return std::clamp(*parted_, shortest_part, length - shortest_part);
}

// What a parted section held is heat already.
double Cord::stored_energy() const {
  double sum = 0;
  for (const Section& section : route_.sections()) {
    const bool whole = !parted_ || &section != &route_.section_at(*parted_);
    if (fibre().stretches() && whole && Strands::can_pull(route_, section))
      sum += Elastic::energy(section, fibre().modulus);
  }
  return sum;
}

// An end that is wound on a rim pulls where it leaves the wheel.
double Cord::tension_a(Part part) const {
  return route_.nodes[route_.wound_on(1) && route_.nodes[0].rim != nullptr ? 1 : 0].out.pull(part);
}

double Cord::tension_b(Part part) const {
  const std::size_t last = route_.nodes.size() - 1;
  if (route_.loop) return route_.arriving(0).pull(part);
  return route_.arriving(route_.wound_on(last - 1) && route_.nodes[last].rim != nullptr ? last - 1 : last)
      .pull(part);
}

double Cord::stretch() const {
  double sum = 0;
  for (const Section& section : route_.sections()) {
    if (!section.tail) sum += std::max(0.0, -section.slack());
  }
  return sum;
}

bool Cord::can_be_saved() const {
  return 2 * std::ssize(route_.nodes) < limits::saved_bends &&
         std::ranges::all_of(route_.nodes, [](const Node& node) {
           return shorter_than(2 * node.centre, limits::saved_metres) &&
                  2 * (std::abs(node.sweep) + std::abs(node.along)) < limits::saved_winding;
         });
}

double Cord::nearest(Vec point) const {
  const std::vector<Particle> cord = trace();
  std::pair best(HUGE_VAL, 0.0);
  for (std::size_t i = 0; i + 1 < cord.size(); ++i) {
    const double share = share_along(cord[i].at, cord[i + 1].at, point);
    best = std::min(best, std::pair(distance(mix(cord[i].at, cord[i + 1].at, share), point),
                                    std::lerp(cord[i].along, cord[i + 1].along, share)));
  }
  return best.second;
}

std::vector<double> Cord::crossings(const std::vector<Vec>& stroke) const {
  const double length = route_.length;
  if (length < 2 * shortest_part) return {};
  Bounds reach;
  for (const Vec point : stroke) reach.include(point);
  const std::vector<Particle> cord = trace();
  std::vector<double> found;
  for (std::size_t i = 0; i + 1 < cord.size(); ++i) {
    const Vec link = cord[i + 1].at - cord[i].at;
    if (!reach.near(cord[i].at, norm(link))) continue;
    for (std::size_t j = 0; j + 1 < stroke.size(); ++j) {
      const Vec blade = stroke[j + 1] - stroke[j];
      const Vec offset = stroke[j] - cord[i].at;
      const double on_link = cross(offset, blade) / cross(link, blade);
      const double on_blade = cross(offset, link) / cross(link, blade);
      if (!(std::abs(on_link - 0.5) <= 0.5 + 1e-9 && std::abs(on_blade - 0.5) <= 0.5 + 1e-9)) continue;
      const double along = std::lerp(cord[i].along, cord[i + 1].along, on_link);
      found.push_back(route_.loop ? along : std::clamp(along, shortest_part, length - shortest_part));
    }
  }
  std::ranges::sort(found);
  std::vector<double> cuts;
  for (const double along : found) {
    if (cuts.empty() ||
        (along - cuts.back() >= shortest_part && cuts.front() + length - along >= shortest_part)) {
      cuts.push_back(along);
    }
  }
  return cuts;
}

std::vector<CordState> Cord::split(const Route& route, const std::vector<Particle>& cord) {
  std::vector<CordState> parts;
  auto first = route.nodes.begin();
  for (auto last = first + 1; last != route.nodes.end(); ++last) {
    if (last->wheel != nullptr) continue;
    CordState& part = parts.emplace_back(CordState{route, {cut_out(cord, first->along, last->along)}});
    part.route.nodes.assign(first, last + 1);
    part.route.length = last->along - first->along;
    for (Node& node : part.route.nodes) node.along -= first->along;
    for (Particle& particle : part.slack[0]) particle.along -= first->along;
    part.route.survey();
    first = last;
  }
  return parts;
}

}  // namespace ropelab::engine
