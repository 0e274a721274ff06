#include "edit/patch.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "edit/fields.hpp"
#include "say/edits.hpp"
#include "schema/pairs.hpp"

namespace ropelab::edit {
namespace {

// Restoring and capturing again rounds positions to single precision.
constexpr double rounding = 2e-5;

bool same_state(const Part& one, const Part& other) {
  if (!one.state || !other.state) return !one.state && !other.state;
  const auto near = [](auto a, auto b) { return std::abs(a - b) < rounding; };
  const auto same_body = [&](const proto::BodyState& a, const proto::BodyState& b) {
    return near(point(a), point(b)) && near(a.angle(), b.angle()) && near(a.vx(), b.vx()) &&
           near(a.vy(), b.vy()) && near(a.omega(), b.omega());
  };
  const auto same_bend = [&](const proto::Bend& a, const proto::Bend& b) {
    return a.piece() == b.piece() && near(point(a), point(b)) && near(a.radius(), b.radius());
  };
  return std::ranges::equal(one.state->bodies(), other.state->bodies(), same_body) &&
         std::ranges::equal(one.state->rope().route(), other.state->rope().route(), same_bend) &&
         near(one.state->rope().length(), other.state->rope().length());
}

template <class Pair>
const Pair* find_pair(const std::vector<Pair>& pairs, const Pair& wanted) {
  const auto found =
      std::ranges::find_if(pairs, [&](const Pair& pair) { return schema::same_pair(pair, wanted); });
  return found == pairs.end() ? nullptr : &*found;
}

template <class Pair>
void erase_pair(std::vector<Pair>& pairs, const Pair& unwanted) {
  std::erase_if(pairs, [&](const Pair& pair) { return schema::same_pair(pair, unwanted); });
}

std::vector<proto::Surface> surfaces_only_in(const Draft& one, const Draft& other) {
  std::vector<proto::Surface> surfaces = one.surfaces;
  std::erase_if(surfaces, [&](const proto::Surface& surface) {
    const proto::Surface* match = find_pair(other.surfaces, surface);
    return match && equal(*match, surface);
  });
  return surfaces;
}

void drop_orphan_surfaces(Draft& bench) {
  const auto gone = [&](const std::string& id) { return id != "floor" && !bench.find(id); };
  std::erase_if(bench.surfaces, [&](const auto& surface) { return gone(surface.a()) || gone(surface.b()); });
}

// Name by name, so that people's changes to different rules are never in each other's way.
proto::Rules merge_rules(const proto::Rules& from, const proto::Rules& to, proto::Rules now) {
  if (equal(now, from)) return to;
  const auto merge = [](const auto& was, const auto& wanted, auto& list) {
    const auto in = [](const auto& items, const auto& item) { return std::ranges::count(items, item) > 0; };
    const auto dropped = [&](const auto& item) { return in(was, item) && !in(wanted, item); };
    list.erase(std::remove_if(list.begin(), list.end(), dropped), list.end());
    for (const auto& item : wanted) {
      if (!in(was, item) && !in(list, item)) *list.Add() = item;
    }
  };
  merge(from.withheld(), to.withheld(), *now.mutable_withheld());
  merge(from.locked(), to.locked(), *now.mutable_locked());
  merge(from.hidden(), to.hidden(), *now.mutable_hidden());
  return now;
}

proto::Scene without_rules(proto::Scene settings) {
  settings.clear_rules();
  return settings;
}

}  // namespace

Patch::Patch(const Draft& before, const Draft& after) {
  // Notes what `one` has that `other` lacks, and tells whether making `one` needs pieces in their places.
  const auto compare = [&](const Draft& one, const Draft& other) {
    bool needs_places = false;
    for (std::size_t i = 0; i < one.parts.size(); ++i) {
      const Part& part = one.parts[i];
      const Part* match = other.find(part.id());
      const bool moved = match && !same_state(part, *match);
      if (!match) list_places_[part.id()] = i;
      if (!match || moved || !equal(part.piece, match->piece)) touched_.insert(part.id());
      needs_places |= moved || (!match && !part.wrapped().empty());
    }
    for (const proto::Connection& c : one.connections) {
      if (find_pair(other.connections, c)) continue;
      touched_.insert({piece_of(c.a()), piece_of(c.b())});
      needs_places = true;
    }
    return needs_places;
  };
  needs_places_ = compare(after, before);
  needs_places_reversed_ = compare(before, after);

  const Ids ids = mechanisms_in_both(before, after, touched_);
  transplant(before, ids, from_);
  transplant(after, ids, to_);
  from_.settings = before.settings;
  to_.settings = after.settings;
  from_.surfaces = surfaces_only_in(before, after);
  to_.surfaces = surfaces_only_in(after, before);
  empty_ = touched_.empty() && from_.surfaces.empty() && to_.surfaces.empty() &&
           equal(from_.settings, to_.settings);
}

Patch Patch::reversed() const {
  Patch patch = *this;
  std::swap(patch.from_, patch.to_);
  std::swap(patch.needs_places_, patch.needs_places_reversed_);
  return patch;
}

void Patch::apply(Draft& bench, bool played) const {
  if (const auto field =
          merge_changes(without_rules(from_.settings), without_rules(to_.settings), bench.settings)) {
    throw Refusal(say::setting_changed_since(*field));
  }
  bench.set_rules(merge_rules(from_.settings.rules(), to_.settings.rules(), bench.settings.rules()));
  check_pieces(bench, played);
  apply_pieces(bench);
  apply_pairs(bench);
}

void Patch::check_pieces(const Draft& bench, bool played) const {
  for (const Part& was : from_.parts) {
    const Part* now = bench.find(was.id());
    const Part* wanted = to_.find(was.id());
    if (!now) {
      if (wanted && (needs_places_ || touched_.contains(was.id())))
        throw Refusal(say::removed_since(was.id()));
      continue;
    }
    if (!wanted && !equal(now->piece, was.piece)) throw Refusal(say::changed_since(was.id()));
    if (wanted && (!needs_places_ || same_state(*now, *wanted))) continue;
    if (!played && !same_state(*now, was)) throw Refusal(say::moved_since(was.id()));
    check_nothing_new_on(bench, was.id());
  }
  for (const Part& wanted : to_.parts) {
    if (!from_.find(wanted.id()) && bench.find(wanted.id())) throw Refusal(say::id_taken_since(wanted.id()));
  }
}

void Patch::check_nothing_new_on(const Draft& bench, const std::string& id) const {
  for (const proto::Connection& c : bench.connections) {
    if (touches(c, id) && !find_pair(from_.connections, c)) {
      throw Refusal(say::joined_since(id, piece_of(seen_from(c, id).b())));
    }
  }
  for (const Part& rope : bench.parts) {
    const bool put_back = needs_places_ ? from_.find(rope.id()) != nullptr : list_places_.contains(rope.id());
    if (!put_back && rope.wrapped().contains(id)) throw Refusal(say::wrapped_since(rope.id(), id));
  }
}

void Patch::apply_pieces(Draft& bench) const {
  std::erase_if(bench.parts, [&](const Part& part) { return from_.find(part.id()) && !to_.find(part.id()); });
  for (const Part& wanted : to_.parts) {
    const Part* was = from_.find(wanted.id());
    if (!was) {
      const std::size_t place = std::min(list_places_.at(wanted.id()), bench.parts.size());
      bench.parts.insert(bench.parts.begin() + static_cast<std::ptrdiff_t>(place), wanted);
    } else if (bench.find(wanted.id())) {
      Part& part = bench.at(wanted.id());
      if (const auto field = merge_changes(was->piece, wanted.piece, part.piece)) {
        throw Refusal(say::field_changed_since(*field, part.id()));
      }
      if (needs_places_) part.state = wanted.state;
    }
  }
}

void Patch::apply_pairs(Draft& bench) const {
  for (const proto::Connection& c : from_.connections) {
    if (!find_pair(to_.connections, c)) erase_pair(bench.connections, c);
  }
  for (const proto::Connection& c : to_.connections) {
    if (!find_pair(from_.connections, c) && !find_pair(bench.connections, c)) bench.connections.push_back(c);
  }
  for (const auto* side : {&from_.surfaces, &to_.surfaces}) {
    for (const proto::Surface& surface : *side) {
      const proto::Surface* now = find_pair(bench.surfaces, surface);
      const proto::Surface* was = find_pair(from_.surfaces, surface);
      if (now && !(was && equal(*now, *was))) {
        throw Refusal(say::surface_changed_since(surface.a(), surface.b()));
      }
      erase_pair(bench.surfaces, surface);
    }
  }
  bench.surfaces.insert(bench.surfaces.end(), to_.surfaces.begin(), to_.surfaces.end());
  drop_orphan_surfaces(bench);
}

Ids mechanisms_in_both(const Draft& one, const Draft& other, Ids ids) {
  for (std::size_t known = 0; known < ids.size();) {
    known = ids.size();
    ids = one.mechanisms(other.mechanisms(ids));
  }
  return ids;
}

void transplant(const Draft& source, const Ids& ids, Draft& target) {
  std::erase_if(target.parts,
                [&](const Part& part) { return ids.contains(part.id()) && !source.find(part.id()); });
  for (const Part& part : source.parts) {
    if (!ids.contains(part.id())) continue;
    (target.find(part.id()) ? target.at(part.id()) : target.parts.emplace_back()) = part;
  }
  const auto joins = [&](const proto::Connection& c) { return ids.contains(piece_of(c.a())); };
  std::erase_if(target.connections, joins);
  std::ranges::copy_if(source.connections, std::back_inserter(target.connections), joins);
  const auto rubs = [&](const proto::Surface& s) { return ids.contains(s.a()) || ids.contains(s.b()); };
  std::erase_if(target.surfaces, rubs);
  std::ranges::copy_if(source.surfaces, std::back_inserter(target.surfaces), rubs);
  drop_orphan_surfaces(target);
}

}  // namespace ropelab::edit
