#include "world/resting.hpp"

#include "world/capture.hpp"

namespace ropelab::engine {
namespace {

constexpr Vec upwards{0, 1};
constexpr double standing_gap = 0.002;  // Files give places in millimetres.
constexpr double deepest_standing = 0.005;
constexpr double exact_gap = 1e-12;
// These are the upward parts of normals.
constexpr double least_bearing = 0.05;
constexpr double equal_bearing = 0.02;
constexpr double least_seat = 0.25;       // A slope of 75 degrees.
constexpr double least_loose_seat = 0.7;  // A steeper face of a loose piece is its side.

bool is_none(const Displacement& move) { return norm(move.by) + std::abs(move.turn) < 1e-9; }

struct Standing {
  Pieces members;
  std::vector<Lump::Meeting> footings;
};

std::vector<Standing> find_standing(const Rig& rig) {
  std::map<int, Pieces> assemblies;
  for (int piece = 0; piece < rig.size(); ++piece) {
    if (rig.flexible(piece) == nullptr) assemblies[rig.assembly_of(piece)].push_back(piece);
  }
  std::vector<Standing> all;
  for (const auto& [first, members] : assemblies) {
    if (are_free(rig, members)) all.push_back({members, footings(rig, members)});
  }
  std::erase_if(all, [](const Standing& each) { return each.footings.empty(); });
  return all;
}

// Puts a lump on one support, by moves along the normal there and turns about the piece that leads.
class Seating {
 public:
  Seating(const Rig& rig, Lump& lump, int lead, const Body& support, Vec normal)
      : lump_(lump), lead_(*rig.pieces[lead]), support_(support), normal_(normal) {}

  // A box goes on its own bottom if it can, and anything else only on a face that it nearly lies on.
  void turn_flat() {
    const Body& body = lead_.bodies.front();
    if (!body.outline || body.outline->round()) return;
    const auto turn_onto = [&](Vec normal) {
      return angle_between(turned(normal, lump_.figure(body).pose.facing), -normal_);
    };
    const Outline& outline = *body.outline;
    const bool is_squat = outline.is_box() && (lead_.stacks || outline.half_size.x < 2 * outline.half_size.y);
    double best = turn_onto(-upwards);
    if (is_squat && std::abs(best) < pi / 3) {
      lump_.move.turn += best;
      return;
    }
    best = is_squat ? pi : 0.3 * pi;
    bool found = false;
    for (const Face& face : outline.faces) {
      const double turn = turn_onto(face.normal);
      if (std::abs(turn) >= std::abs(best) || !(is_squat || can_lie_on(outline, face))) continue;
      best = turn;
      found = true;
    }
    if (found) lump_.move.turn += best;
  }

  // From however deep or high.
  void put_on_plane(Vec place) {
    double lowest = HUGE_VAL;
    for (const Body& body : lead_.bodies) {
      if (body.outline) lowest = std::min(lowest, lump_.figure(body).lowest_along(normal_));
    }
    if (std::isfinite(lowest)) lump_.move.by += (dot(normal_, place) - lowest) * normal_;
  }

  bool touch() {
    constexpr int most_rounds = 30;
    for (int round = 0; round < most_rounds; ++round) {
      const Nearness near = lump_.from(support_);
      const double slope = dot(near.normal, normal_);
      if (slope < least_bearing) return false;
      if (std::abs(near.gap) < exact_gap * (1 + norm(lump_.move.about))) return true;
      lump_.move.by -= near.gap / slope * normal_;
    }
    return false;
  }

  // On a curve both wheels or corners touch at the angle that brings it lowest.
  void rock() {
    if (!support_.outline->path || !lead_.bodies.front().swings) return;
    constexpr double widest = 0.25;
    const Displacement start = lump_.move;
    const auto height_at = [&](double turn) {
      lump_.move = start;
      lump_.move.turn += turn;
      return touch() ? dot(normal_, lump_.move.by - start.by) : HUGE_VAL;
    };
    double low = -widest;
    double high = widest;
    while (high - low > 1e-10) {
      const double third = (high - low) / 3;
      height_at(low + third) < height_at(high - third) ? high -= third : low += third;
    }
    if (std::abs(low) > 0.99 * widest || !(height_at(low) < -1e-9)) lump_.move = start;
  }

  // Along the support, out of what it has landed in. It stays if that is further than `most`.
  void slide_clear(double most, bool of_floor_only) {
    constexpr int most_rounds = 8;
    const Displacement start = lump_.move;
    for (int round = 0; round < most_rounds; ++round) {
      std::vector<Lump::Meeting> overlaps = lump_.meetings(-1e-9);
      std::erase_if(overlaps, [&](const Lump::Meeting& each) {
        return each.other == &support_ || (of_floor_only && each.other->piece >= 0);
      });
      if (overlaps.empty()) return;
      const Nearness near =
          std::ranges::min(overlaps, {}, [](const auto& each) { return each.near.gap; }).near;
      const double slope = cross(normal_, near.normal);
      if (std::abs(slope) < least_bearing) break;
      lump_.move.by -= near.gap / slope * left_of(normal_);
      if (!touch() || distance(lump_.move.by, start.by) > most) break;
      rock();
    }
    lump_.move = start;
  }

 private:
  // It is long enough to stand on, and the rest of the outline is behind it.
  static bool can_lie_on(const Outline& outline, const Face& face) {
    const auto is_behind = [&](const Face& other) { return dot(face.normal, other.from - face.from) < 1e-9; };
    return distance(face.from, face.to) > outline.outer_radius() / 2 &&
           std::ranges::all_of(outline.faces, is_behind);
  }

  Lump& lump_;
  const Equipment& lead_;
  const Body& support_;
  Vec normal_;
};

// The face on which a meeting's own body would stand. A centre that is just under one comes up through it.
std::optional<Pose> tread_of(const Rig& rig, const Lump::Meeting& meeting) {
  const Figure support = figure_of(*meeting.other);
  const Vec centre = meeting.own->position();
  const bool sunk = nearness(support, centre).gap < 0;
  const std::optional<Tread> tread = sunk ? tread_near(support, centre, upwards, least_seat)
                                          : tread_near(support, centre, meeting.near.normal, 0.7);
  if (!tread) return std::nullopt;
  const Pose pose = tread->on(support);
  const bool loose = meeting.other->piece >= 0 && !rig.mounted(meeting.other->piece);
  if (pose.facing.x < (loose ? least_loose_seat : least_seat) || pose.to_local(centre).y < -seating_reach)
    return std::nullopt;
  return pose;
}

// One change of a bench, as those who stood on something see it.
class Reseating {
 public:
  Reseating(const proto::Snapshot& before, const proto::Snapshot& after, const std::string& reshaped)
      : was_(before), now_(after), reshaped_(reshaped), amended_(capture(now_)) {}

  std::vector<std::string> amend(proto::Snapshot& after) {
    std::vector<Standing> waiting = find_standing(was_);
    std::vector<bool> waits(was_.pieces.size());
    for (const Standing& each : waiting) {
      for (const int piece : each.members) waits[piece] = true;
    }
    // A stack is put back from the bottom up.
    const auto take_if_ready = [&](const Standing& each) {
      const auto is_open = [&](const Lump::Meeting& on) {
        return on.other->piece >= 0 && waits[on.other->piece];
      };
      if (std::ranges::any_of(each.footings, is_open)) return false;
      follow(each);
      for (const int piece : each.members) waits[piece] = false;
      return true;
    };
    while (std::erase_if(waiting, take_if_ready) > 0) continue;
    after = amended_;
    return moved_;
  }

 private:
  const Body* counterpart(const Body& body) const {
    if (body.piece < 0) return has_floor_edge(now_.scene) ? &body : nullptr;
    if (!now_.has(was_.id(body.piece))) return nullptr;
    const std::deque<Body>& own = was_.pieces[body.piece]->bodies;
    const std::deque<Body>& others = now_.pieces[now_.piece_named(was_.id(body.piece), Check())]->bodies;
    for (std::size_t i = 0; i < std::min(own.size(), others.size()); ++i) {
      if (&own[i] == &body && others[i].outline) return &others[i];
    }
    return nullptr;
  }

  bool has_moved(const Body& body) const {
    const Body* now = counterpart(body);
    const bool turned_round = now != nullptr && !body.outline->round() &&
                              std::abs(now->angle.position - body.angle.position) > 1e-9;
    return now == nullptr || turned_round || distance(now->position(), body.position()) > 1e-9;
  }

  bool is_reshaped(int piece) const { return piece >= 0 && was_.id(piece) == reshaped_; }

  void follow(const Standing& standing) {
    const auto& [own, other, near] = standing.footings.front();
    const auto has_changed = [&](const auto& on) {
      return has_moved(*on.other) || is_reshaped(on.other->piece);
    };
    const bool reshaped =
        std::ranges::any_of(standing.members, [&](int piece) { return is_reshaped(piece); });
    const Body* rider = counterpart(*own);
    const Body* support = counterpart(*other);
    if (rider == nullptr || support == nullptr) return;
    if (!reshaped && (has_moved(*own) || !std::ranges::all_of(standing.footings, has_changed))) return;
    const Pieces members = now_.assembly(rider->piece);
    if (!are_free(now_, members)) return;

    // The two poses are of the place where it stands, or else of the support.
    const Vec centre = was_.pieces[own->piece]->bodies.front().position();
    const std::optional<Tread> tread = tread_near(figure_of(*other), centre, near.normal, 0.9);
    const std::optional<Tread> next =
        tread ? tread->after(*other->outline, *support->outline, own->outline->outer_radius()) : std::nullopt;
    Pose from = next ? tread->on(figure_of(*other)) : other->pose();
    const Pose to = next ? next->on(figure_of(*support)) : support->pose();
    if (support->outline->round()) from.facing = to.facing;
    const double turn = angle_between(from.facing, to.facing);
    const Vec normal = next ? left_of(to.facing) : turned(near.normal, heading(turn));
    if (normal.y < -1e-9) return;  // It would hang underneath.

    const Vec about = now_.pieces[rider->piece]->bodies.front().position();
    Lump lump(now_, members, {to.to_world(from.to_local(about)) - about, turn, about});
    const Displacement carried = lump.move;
    const bool same_size = !support->outline->round() || support->outline->radius == other->outline->radius;
    if (!reshaped && same_size && is_none(carried)) return;
    Seating seating(now_, lump, rider->piece, *support, normal);
    if (next) seating.put_on_plane(to.origin);
    if (!seating.touch()) lump.move = carried;
    if (!reshaped || std::abs(rider->angle.position - own->angle.position) < 1e-9) seating.rock();
    if (support->piece >= 0) seating.slide_clear(HUGE_VAL, true);

    if (is_none(lump.move)) return;
    displace(now_, members, lump.move, amended_);
    displace(now_, members, lump.move);
    for (const int piece : members) moved_.push_back(now_.id(piece));
  }

  const Rig was_;
  Rig now_;
  const std::string& reshaped_;
  proto::Snapshot amended_;
  std::vector<std::string> moved_;
};

}  // namespace

std::vector<Lump::Meeting> footings(const Rig& rig, const Pieces& pieces) {
  if (rig.gravity() == 0) return {};
  std::vector<Lump::Meeting> found = Lump(rig, pieces).meetings(standing_gap);
  std::erase_if(found, [](const Lump::Meeting& each) { return each.near.gap < -deepest_standing; });
  double best = least_bearing + equal_bearing;
  for (const Lump::Meeting& each : found) best = std::max(best, each.near.normal.y);
  std::erase_if(found, [&](const Lump::Meeting& each) { return each.near.normal.y < best - equal_bearing; });
  return found;
}

Pieces riders_on(const Rig& rig, const Pieces& pieces) {
  std::vector<bool> moves(rig.pieces.size());
  for (const int piece : pieces) moves[piece] = true;
  std::vector<Standing> others = find_standing(rig);
  std::erase_if(others, [&](const Standing& each) { return moves[each.members.front()]; });
  Pieces riders;
  const auto take_if_borne = [&](const Standing& each) {
    const auto on_cargo = [&](const Lump::Meeting& on) {
      return on.other->piece >= 0 && moves[on.other->piece];
    };
    if (!std::ranges::all_of(each.footings, on_cargo)) return false;
    for (const int piece : each.members) moves[piece] = true;
    riders.push_back(each.members.front());
    return true;
  };
  while (std::erase_if(others, take_if_borne) > 0) continue;
  return riders;
}

Cargo cargo_towards(const Rig& rig, int piece, int other) {
  Cargo cargo{{piece}, riders_on(rig, rig.assembly(piece))};
  std::erase_if(cargo.riders, [&](int rider) { return rig.assembled(rider, other); });
  return cargo;
}

std::optional<Seat> find_seat(const Rig& rig, const Pieces& pieces, bool may_turn) {
  if (rig.gravity() == 0 || !are_free(rig, pieces)) return std::nullopt;
  Lump lump(rig, pieces);
  std::vector<Lump::Meeting> meetings = lump.meetings(seating_reach);
  std::ranges::stable_sort(meetings, {}, [](const Lump::Meeting& each) { return each.near.gap; });
  for (const Lump::Meeting& meeting : meetings) {
    const Body& lead = rig.pieces[meeting.own->piece]->bodies.front();
    std::optional<Pose> tread = tread_of(rig, meeting);
    if (!tread) continue;
    const Vec normal = left_of(tread->facing);
    lump.move = {.about = lead.position()};
    Seating seating(rig, lump, lead.piece, *meeting.other, normal);
    if (may_turn) seating.turn_flat();
    seating.put_on_plane(tread->origin);
    const double furthest = 2 * meeting.own->outline->outer_radius() + seating_reach;
    if (!seating.touch() || norm(lump.move.by) > furthest + seating_reach) continue;
    if (may_turn) seating.rock();
    seating.slide_clear(furthest, false);
    return Seat{lump.move, normal};
  }
  return std::nullopt;
}

std::vector<std::string> reseat(const proto::Snapshot& before, proto::Snapshot& after,
                                const std::string& reshaped) {
  return Reseating(before, after, reshaped).amend(after);
}

}  // namespace ropelab::engine
