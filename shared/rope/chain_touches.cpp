// What a chain touches. Each test looks at the whole move since the step's start, so that a fast cord
// stays on its side of a thin peg or a table.
#include "rope/chain.hpp"

namespace ropelab::engine {
namespace {

// A touch that pressed in the last pass is kept within this distance.
constexpr double lingering = 0.002;
constexpr double deepest_cut = 0.019;  // Under half a table's thickness.
// A cord that runs round a peg cuts the corner: one link sweeps over it, and a near one sweeps back.
constexpr std::size_t corner_cutting_links = 8;

bool counts(double depth, const Rubbing& last) { return depth > (last.pressure > 0 ? -lingering : 0); }

// Whether a place, given from a table's corner, lies just within the table.
bool cuts_corner(const Wheel& corner, Vec offset) {
  const Vec outward = corner.centre.local - corner.body().outline->centre;
  const Vec local = unturned(offset, corner.body().pose().facing);
  return local.x * outward.x < 0 && local.y * outward.y < 0 && norm(offset) < deepest_cut;
}

}  // namespace

void Chain::find_touches() {
  touches_.clear();
  for (std::size_t i = 0; const Particle& particle : particles) {
    const double depth = floor - particle.at.y;
    if (depth > -lingering && !pinned(i) && counts(depth, particle.on_flat))
      touches_.push_back({i, 0, {0, 1}, depth});
    ++i;
  }
  double furthest = 0;
  for (std::size_t i = 0; i < particles.size() && !wheels.empty(); ++i) {
    const Vec moved = particles[i].at - courses_[i].start;
    furthest = std::max(furthest, dot(moved, moved));
  }
  furthest_move_ = std::sqrt(furthest);
  for (const Body* table : tables) touch_table(*table);
  for (const Obstacle& wheel : wheels) touch_wheel(wheel);
}

int Chain::turns_round(Vec centre) const {
  int turns = 0;
  for (std::size_t i = 0; i + 1 < particles.size(); ++i)
    turns += winding(particles[i].at - centre, particles[i + 1].at - centre);
  return turns;
}

bool Chain::lift_over(const Wheel& wheel, int turn) {
  std::optional<Touch> best;
  for (std::size_t i = 0; i + 1 < particles.size(); ++i) {
    const Vec from = particles[i].at - wheel.now;
    const Vec to = particles[i + 1].at - wheel.now;
    const double share = share_along(from, to, {});
    const double away = norm(mix(from, to, share));
    const Touch lift{i, share, turn * left_of(unit(to - from)), away + wheel.radius};
    const bool beside = away < particles[i + 1].along - particles[i].along && share > 0 && share < 1;
    if (beside && turn * cross(from, to) > 0 && (!best || lift.depth < best->depth)) best = lift;
  }
  const int before = turns_round(wheel.now);
  if (best) push_out(*best);
  return turns_round(wheel.now) == before - turn;
}

void Chain::touch_table(const Body& table) {
  const Vec half = table.outline->half_size;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const Vec from = table.in_box(courses_[i].start);
    const Vec to = table.in_box(particles[i].at);
    if (pinned(i) || !enters_box(from, to, half + Vec{lingering, lingering})) continue;
    const bool by_end = std::abs(from.x) - half.x > std::abs(from.y) - half.y;
    const Vec normal = by_end ? Vec{std::copysign(1.0, from.x), 0} : Vec{0, std::copysign(1.0, from.y)};
    const double depth = (by_end ? half.x : half.y) - dot(normal, to);
    const bool over_face = by_end ? std::abs(to.y) < half.y : std::abs(to.x) < half.x;
    if (enters_box(from, to, half) || (over_face && counts(depth, particles[i].on_flat))) {
      touches_.push_back({i, 0, turned(normal, table.pose().facing), depth});
    }
  }
}

// A link that is whipped out long can cut a corner with both of its particles outside.
bool Chain::cuts_a_table() const {
  return std::ranges::any_of(tables, [&](const Body* table) {
    const Vec half = table->outline->half_size - Vec{2 * lingering, 2 * lingering};
    const auto cuts = [&](const Particle& from, const Particle& to) {
      return enters_box(table->in_box(from.at), table->in_box(to.at), half);
    };
    return std::ranges::adjacent_find(particles, cuts) != particles.end();
  });
}

void Chain::touch_wheel(const Obstacle& obstacle) {
  const Wheel& wheel = *obstacle.wheel;
  struct Crossing {
    std::size_t link;
    int sense;
  };
  std::vector<Crossing> crossings;
  const bool corner = wheel.kind == Wheel::Kind::corner;
  const std::size_t first_touch = touches_.size();
  const double margin = wheel.radius + lingering + furthest_move_ + distance(wheel.now, wheel.before);
  // Links are chords, so they sink in as far as puts their particles on the rim.
  const auto surface = [&](std::size_t link) {
    const double half = (particles[link + 1].along - particles[link].along) / 2;
    return std::sqrt(std::max(wheel.radius * wheel.radius - half * half, wheel.radius * wheel.radius / 2));
  };

  for (std::size_t i = 0; i + 1 < particles.size(); ++i) {
    const Vec from = particles[i].at - wheel.now;
    const Vec to = particles[i + 1].at - wheel.now;
    if (std::min(from.x, to.x) > margin || std::max(from.x, to.x) < -margin ||
        std::min(from.y, to.y) > margin || std::max(from.y, to.y) < -margin) {
      continue;
    }
    const double share = share_along(from, to, {});
    const Vec nearest = mix(from, to, share);
    if (corner && share > 0 && share < 1 && cuts_corner(wheel, nearest)) {
      touches_.push_back({i, share, -unit(nearest), surface(i) + norm(nearest), &wheel});
      continue;
    }
    const Vec old_from = courses_[i].start - wheel.before;
    const int sense =
        corner ? 0 : swept_over_origin(old_from, courses_[i + 1].start - wheel.before, from, to);
    if (sense != 0) {
      const bool undoes = !crossings.empty() && crossings.back().sense == -sense &&
                          i - crossings.back().link <= corner_cutting_links;
      undoes ? crossings.pop_back() : crossings.push_back({i, sense});
    }
    // Where the nearest point is a shared particle, the next link speaks for it.
    if (share == 1 && i + 2 < particles.size()) continue;
    const double depth = surface(i) - norm(nearest);
    if (counts(depth, particles[i].on_wheel))
      touches_.push_back({i, share, unit(nearest), depth, &wheel, obstacle.slick});
  }

  for (const auto [link, sense] : crossings) {
    // Those near it would push it on through.
    touches_.erase(std::remove_if(touches_.begin() + static_cast<std::ptrdiff_t>(first_touch), touches_.end(),
                                  [link = link](const Touch& touch) {
                                    return touch.link + 1 >= link && touch.link <= link + 1;
                                  }),
                   touches_.end());
    const Vec from = particles[link].at - wheel.now;
    const Vec to = particles[link + 1].at - wheel.now;
    const double share = share_along(from, to, {});
    const Vec nearest = mix(from, to, share);
    const Vec normal = unit(-nearest, -sense * left_of(unit(to - from)));
    touches_.push_back({link, share, normal, surface(link) + norm(nearest), &wheel, obstacle.slick});
  }
}

}  // namespace ropelab::engine
