// Each link lies along its tension. In beads' weights that is (across, up + i) for link i.
#include "rope/catenary.hpp"

namespace ropelab::engine {
namespace {

constexpr double widest_tension = 1e7;  // And its inverse is the least.
constexpr int catenary_halvings = 56;

// Where a rising function reaches a value.
double bisect(double low, double high, double wanted, auto function) {
  for (int i = 0; i < catenary_halvings; ++i) {
    const double middle = (low + high) / 2;
    (function(middle) < wanted ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

std::vector<Vec> hang_beads(Vec from, Vec to, int links, double link_length) {
  const Vec span = to - from;
  const auto link_of = [&](Vec tension, int i) { return link_length * unit(tension + Vec{0, 1.0 * i}); };
  const auto reach = [&](Vec tension) {
    Vec sum;
    for (int i = 0; i < links; ++i) sum += link_of(tension, i);
    return sum;
  };
  const auto first_tension = [&](double log_across) {
    const double across = std::exp(log_across);
    // Were all links alike, this would give the span's rise. One of them is that steep.
    const double up =
        across * span.y / std::sqrt(std::max(std::pow(links * link_length, 2) - span.y * span.y, 1e-18));
    return Vec{across, bisect(up - links, up + 1, span.y, [&](double it) { return reach({across, it}).y; })};
  };
  Vec tension = first_tension(bisect(-std::log(widest_tension), std::log(widest_tension), std::abs(span.x),
                                     [&](double it) { return reach(first_tension(it)).x; }));
  tension.x = std::copysign(tension.x, span.x);

  // Between ends that are one above the other, the lowest link is slack.
  const Vec miss = span - reach(tension);
  const auto lowest = static_cast<int>(std::clamp(std::round(-tension.y), 0.0, links - 1.0));
  const bool straight = norm(span) >= links * link_length;
  std::vector<Vec> beads{from};
  for (int i = 0; i < links; ++i)
    beads.push_back(beads.back() +
                    (straight ? span / links : link_of(tension, i) + (i == lowest ? miss : Vec{})));
  return beads;
}

}  // namespace ropelab::engine
