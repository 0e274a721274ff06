#include "edit/locks.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "base/refusal.hpp"
#include "edit/fields.hpp"
#include "edit/goals.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "say/edits.hpp"
#include "scene/rule_names.hpp"

namespace ropelab::edit {
namespace {

constexpr double same_place = 1e-4;   // In metres or radians.
constexpr double same_length = 1e-3;  // A rope that is laid again loses its stretch.

// Without the hidden readings, which lock nothing.
std::vector<RuleName> locked_names(const Draft& bench) {
  std::vector<RuleName> names;
  if (!has_locks(bench.settings)) return names;
  const proto::Scene scene = bench.scene();
  for (const RuleList* list : {&scene.rules().locked(), &scene.rules().hidden()}) {
    for (const std::string& text : bound_by(*list, scene)) {
      RuleName name(text);
      if (name.of_scene() || schema::is_field(proto::Piece::descriptor(), name.path))
        names.push_back(std::move(name));
    }
  }
  return names;
}

Ids locked_in_place(const Draft& bench) {
  Ids ids;
  for (const RuleName& name : locked_names(bench)) {
    if (name.of_scene() || !(name.path.empty() || is_within(name.path, "at"))) continue;
    for (const Part& part : bench.parts) {
      if (!part.flexible() && name.covers(part.piece)) ids.insert(part.id());
    }
  }
  return ids;
}

std::vector<std::pair<std::string, int>> wraps_of(const Part& rope) {
  std::vector<std::pair<std::string, int>> wraps;
  for (const proto::Bend& bend : rope.state->rope().route())
    wraps.emplace_back(bend.piece(), static_cast<int>((bend.sweep() + same_place) / (2 * std::numbers::pi)));
  return wraps;
}

// The paths of the fields that stand for a piece's state, as far as that differs.
std::vector<std::string> changes_of_state(const Part& was, const Part& now, Leeway leeway) {
  std::vector<std::string> paths;
  const auto note = [&](const char* path, bool changed) {
    if (changed) paths.emplace_back(path);
  };
  if (was.is(Trait::CORD) && leeway < Leeway::motion) {
    note(length_path, std::abs(now.state->rope().length() - was.state->rope().length()) > same_length);
    note(wraps_path, wraps_of(was) != wraps_of(now));
  }
  if (was.flexible() || (!was.fixed() && leeway >= Leeway::hanging)) return paths;
  const Point by = now.position() - was.position();
  note("at.x", std::abs(by.real()) > same_place);
  note("at.y", std::abs(by.imag()) > same_place);
  const bool swings = was.is(Trait::PIVOTS) && leeway >= Leeway::motion;
  note("angle_deg", !swings && std::abs(now.tilt() - was.tilt()) > same_place);
  return paths;
}

// The field at that path, without what the state stands for.
proto::Piece typed_values(proto::Piece piece, const std::string& path) {
  piece.clear_at();
  piece.clear_angle_deg();
  if (schema::is(piece, Trait::FLEXIBLE)) {
    Message& spec = schema::spec_of(piece);
    for (const schema::Field* field : schema::fields_of_kind(piece)) {
      const bool stands = schema::is(piece, Trait::BEADED) ? field->message_type() == nullptr
                                                           : schema::facts_of(*field).keeps_shape();
      if (!stands) spec.GetReflection()->ClearField(&spec, field);
    }
  }
  if (path.empty()) return piece;
  proto::Piece field;
  copy_field(piece, path, field);
  return field;
}

// A knife leaves a stiffness or a mass that suits the new length. This is the piece as if it had not.
proto::Piece as_uncut(const Part& was, const Part& now) {
  proto::Piece piece = now.piece;
  const auto typed = [](const Part& part, const char* name) {
    return schema::number_in(schema::spec_of(part.piece), name);
  };
  const auto put_back = [&](const char* name) {
    copy_field(was.piece, schema::kind_name(piece) + "." + name, piece);
  };
  const auto alike = [&](auto measure) {
    return std::abs(measure(now) - measure(was)) <= 1e-9 * measure(was);
  };
  if (was.is(Trait::BEADED)) {
    const auto per_link = [&](const char* name) {
      return [&, name](const Part& chain) { return typed(chain, name) / (typed(chain, "beads") - 1); };
    };
    if (typed(now, "beads") == typed(was, "beads") || !alike(per_link("mass")) || !alike(per_link("length")))
      return piece;
    for (const char* name : {"mass", "length", "beads"}) put_back(name);
    copy_field(was.piece, "drag", piece);
  }
  if (!was.is(Trait::CORD)) return piece;
  const auto modulus = [&](const Part& rope) {
    return typed(rope, "stiffness") * rope.state->rope().length();
  };
  const bool stiffest = typed(now, "stiffness") == schema::facts_of(proto::FieldFacts::STRENGTH).most();
  const bool shorter = now.state->rope().length() < was.state->rope().length() - same_length;
  if (alike(modulus) || (stiffest && shorter)) put_back("stiffness");
  return piece;
}

bool is_changed(const Part& was, const Part* now, const std::string& path, Leeway leeway) {
  if (!now) return path.empty() && leeway < Leeway::history;
  if (was.piece.kind_case() != now->piece.kind_case()) return true;
  if (was.is(Trait::CLOSED) != now->is(Trait::CLOSED)) return leeway < Leeway::motion;
  const proto::Piece judged = leeway >= Leeway::motion ? as_uncut(was, *now) : now->piece;
  return !equal(typed_values(was.piece, path), typed_values(judged, path)) ||
         std::ranges::any_of(changes_of_state(was, *now, leeway),
                             [&](const std::string& changed) { return is_within(changed, path); });
}

// Between pieces that are in both. Others come and go with their pieces.
bool has_surfaces_of(const Draft& one, const Draft& other) {
  const auto in_other = [&](const std::string& id) { return id == "floor" || other.find(id); };
  return std::ranges::all_of(one.surfaces, [&](const proto::Surface& surface) {
    return !in_other(surface.a()) || !in_other(surface.b()) ||
           std::ranges::any_of(other.surfaces, [&](const auto& each) { return equal(each, surface); });
  });
}

bool is_setting_changed(const Draft& before, const Draft& after, const std::string& path) {
  if (path == "surfaces") return !has_surfaces_of(before, after) || !has_surfaces_of(after, before);
  if (!schema::is_field(proto::Scene::descriptor(), path)) return false;
  proto::Scene restored = after.settings;
  copy_field(before.settings, path, restored);
  return !equal(restored, after.settings);
}

// Seen from that piece. A mesh is none, since carrying takes a wheel out of it.
std::vector<proto::Connection> hooks_of(const Draft& bench, const std::string& id) {
  std::vector<proto::Connection> hooks;
  for (const proto::Connection& c : bench.connections) {
    if (!touches(c, id)) continue;
    const proto::Connection hook = seen_from(c, id);
    if (port_name(hook.a()) != "teeth" && !bench.at(piece_of(hook.b())).flexible()) hooks.push_back(hook);
  }
  return hooks;
}

}  // namespace

bool has_locks(const proto::Scene& scene) {
  return !scene.rules().locked().empty() || !scene.rules().hidden().empty();
}

bool is_locked(const Draft& bench, const std::string& id, const std::string& path) {
  return std::ranges::any_of(locked_names(bench), [&](const RuleName& name) {
    return !name.of_scene() && name.covers(bench.at(id).piece) && is_within(path, name.path);
  });
}

void check_locks(const Draft& before, const Draft& after, Leeway leeway) {
  check_given_goals(before, after);
  const auto refuse = [](const RuleName& name) { throw Refusal(say::value_locked(name.text())); };
  for (const RuleName& name : locked_names(before)) {
    if (name.of_scene()) {
      if (is_setting_changed(before, after, name.path)) refuse(name);
      continue;
    }
    for (const Part& was : before.parts) {
      if (name.covers(was.piece) && is_changed(was, after.find(was.id()), name.path, leeway))
        refuse({was.id(), name.path});
    }
  }
}

std::vector<proto::Connection> hooks_on_locked(const Draft& bench, const std::vector<std::string>& pieces) {
  const Ids locked = locked_in_place(bench);
  std::vector<proto::Connection> found;
  if (locked.empty()) return found;
  Ids reached(pieces.begin(), pieces.end());
  std::erase_if(reached, [&](const std::string& id) { return bench.at(id).flexible(); });
  for (std::vector<std::string> open(reached.begin(), reached.end()); !open.empty();) {
    const std::string id = open.back();
    open.pop_back();
    for (const proto::Connection& hook : hooks_of(bench, id)) {
      const std::string other = piece_of(hook.b());
      if (locked.contains(other)) {
        found.push_back(hook);
      } else if (reached.insert(other).second) {
        open.push_back(other);
      }
    }
  }
  return found;
}

void put_locked_back(const Draft& was, Draft& now) {
  const Ids locked = locked_in_place(was);
  std::map<std::string, Point> shifts;
  std::vector<std::string> open;
  for (const std::string& id : locked) {
    if (!now.find(id) || changes_of_state(was.at(id), now.at(id), Leeway::none).empty()) continue;
    now.at(id).state = was.at(id).state;
    shifts[id] = {};
    open.push_back(id);
  }
  if (open.empty()) return;

  const auto refuse = [first = open.front()] { throw Refusal(say::locked_piece_moved(first)); };
  const World world(now.snapshot());
  while (!open.empty()) {
    const std::string id = open.back();
    open.pop_back();
    if (!now.flexibles_on({id}).empty()) refuse();
    for (const proto::Connection& hook : hooks_of(now, id)) {
      const std::string other = piece_of(hook.b());
      const Point by = shifts[id] - gap(world, hook);
      if (shifts.contains(other) || locked.contains(other) || now.at(other).fixed()) {
        const Point moved = shifts.contains(other) ? shifts[other] : Point();
        if (std::abs(by - moved) > same_length) refuse();
        continue;
      }
      now.at(other).shift_state(shifts[other] = by);
      open.push_back(other);
    }
  }
}

}  // namespace ropelab::edit
