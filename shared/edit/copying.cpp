// Copies of pieces: beside their originals, or by way of a scene file.
#include <algorithm>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/editor.hpp"
#include "edit/edits.hpp"
#include "edit/footprint.hpp"
#include "edit/refitting.hpp"
#include "edit/ropes.hpp"
#include "say/edits.hpp"
#include "scene/scene_file.hpp"
#include "scene/unknowns.hpp"

namespace ropelab::edit {
namespace {

using Copies = std::map<std::string, std::string>;  // By their originals' ids.

constexpr double beside = 0.05;

// The original may be tied to something that is not copied, so its ends are spelled out.
void spell_out_ends(const Part& original, proto::Piece& copy) {
  if (original.flexible()) schema::set_missing_ends(copy, vec(original.ends()[0]), vec(original.ends()[1]));
}

// "Left weight 2" from "Left weight", so that people can tell them apart. The copy is on the bench.
void name_copy(const Draft& bench, proto::Piece& copy) {
  std::string stem = copy.name();
  const std::size_t space = stem.find_last_not_of("0123456789");
  if (space != std::string::npos && stem[space] == ' ') stem.resize(space);
  if (stem.empty() || stem.size() + 5 > limits::id_characters) return;
  const auto has_name = [&](const Part& part) { return part.piece.name() == copy.name(); };
  for (int number = 2; std::ranges::count_if(bench.parts, has_name) > 1; ++number)
    copy.set_name(stem + " " + std::to_string(number));
}

Ids ids_in(const Draft& bench) {
  Ids ids;
  for (const Part& part : bench.parts) ids.insert(part.id());
  return ids;
}

Ids chosen_to_duplicate(const proto::DuplicatePieces& edit) {
  if (edit.pieces().empty()) throw Refusal(say::nothing_to_duplicate());
  return {edit.pieces().begin(), edit.pieces().end()};
}

// Beside the originals and level with them, so that a copy stands on the same table, if that place is free.
Point way_for_duplicates(const Ids& ids, const Benches& benches) {
  const Draft& bench = *benches.front();
  const Box box = bounds(bench, ids);
  const Point by = (box.high - box.low).real() + beside;
  return fits_at(bench, ids, by, benches) ? by : way_to_room(bench, ids, by, benches);
}

// Those pieces alone, authored as they stand, with the connections among them and all their surfaces.
Draft excerpt(const Draft& bench, const Ids& ids) {
  Draft part = bench;
  author_in_place(part, ids);
  std::erase_if(part.parts, [&](const Part& each) { return !ids.contains(each.id()); });
  std::erase_if(part.connections, [&](const proto::Connection& c) {
    return !ids.contains(piece_of(c.a())) || !ids.contains(piece_of(c.b()));
  });
  std::erase_if(part.surfaces, [&](const auto& s) { return !ids.contains(s.a()) && !ids.contains(s.b()); });
  for (Part& each : part.parts) {
    spell_out_ends(bench.at(each.id()), each.piece);
    for (const std::string& wheel : each.wrapped()) {
      if (!ids.contains(wheel)) throw Refusal(say::wheel_not_copied(each.id(), wheel));
    }
    drop_unused_pins(part, each.id());
  }
  return part;
}

Copies add_copies(Draft& bench, const Draft& originals, Point by, Names& names) {
  Copies copy_of;
  for (const std::string& id : ids_in(originals)) copy_of[id] = names.next_like(id);
  for (Part copy : originals.parts) {
    wrap_copies(copy.piece, copy_of);
    copy.piece.set_id(copy_of[copy.id()]);
    copy.shift(by);
    bench.parts.push_back(copy);
  }
  const auto copied_port = [&](const auto& port) { return copy_of[piece_of(port)] + "." + port_name(port); };
  for (const proto::Connection& c : originals.connections)
    bench.connections.push_back(connection(copied_port(c.a()), copied_port(c.b())));
  for (proto::Surface surface : originals.surfaces) {
    if (copy_of.contains(surface.a())) surface.set_a(copy_of[surface.a()]);
    if (copy_of.contains(surface.b())) surface.set_b(copy_of[surface.b()]);
    bench.surfaces.push_back(surface);
  }
  return copy_of;
}

// Those that are about the pieces named, under their new names.
proto::Rules rules_for(const proto::Scene& scene, const Copies& copy_of) {
  const proto::Rules all = spelled_out(scene);
  proto::Rules rules;
  const auto take = [&](const RuleList& from, RuleList& to) {
    for (const std::string& text : from) {
      const RuleName name(text);
      if (copy_of.contains(name.piece)) to.Add(RuleName(copy_of.at(name.piece), name.path).text());
    }
  };
  take(all.locked(), *rules.mutable_locked());
  take(all.hidden(), *rules.mutable_hidden());
  return rules;
}

auto or_cannot_paste(const auto& read) try { return read(); } catch (const Refusal& refusal) {
  throw Refusal(say::cannot_paste(refusal.phrase()));
}

Draft opened(const proto::PastePieces& edit) {
  const proto::Scene scene = pasted_scene(edit);
  if (scene.equipment().empty()) throw Refusal(say::nothing_to_paste());
  return or_cannot_paste([&] { return Draft(World(scene).capture()); });
}

Point middle_of(const Draft& file) {
  const Box box = bounds(file, ids_in(file));
  return (box.low + box.high) / 2.0;
}

Point way_for_pasted(const Draft& file, const proto::PastePieces& edit, const Benches& benches) {
  if (edit.has_at()) check_place(*benches.front(), {edit.at().x(), std::abs(edit.at().y())});
  return way_to_room(file, ids_in(file), edit.has_at() ? point(edit.at()) - middle_of(file) : 0, benches);
}

}  // namespace

void duplicate(Draft& bench, const proto::DuplicatePieces& edit, Names& names) {
  const Ids ids = chosen_to_duplicate(edit);
  const proto::Scene before = bench.scene();
  const Point by = edit.has_by() ? point(edit.by()) : way_for_duplicates(ids, {&bench});
  Originals original_of;
  for (const auto& [id, copy] : add_copies(bench, excerpt(bench, ids), by, names)) {
    original_of[copy] = id;
    if (!is_writing(bench.at(id))) name_copy(bench, bench.at(copy).piece);
  }
  follow_rules(before, bench, original_of);
}

void paste(Draft& bench, const proto::PastePieces& edit, Names& names) {
  const Draft file = opened(edit);
  const Point by = way_for_pasted(file, edit, {&bench});
  const Copies copy_of = add_copies(bench, excerpt(file, ids_in(file)), by, names);
  proto::Rules rules = bench.settings.rules();
  rules.MergeFrom(rules_for(file.scene(), copy_of));
  check_rule_count(rules);
  bench.set_rules(rules);
}

void find_room(proto::Edit& edit, const Draft& bench, const Draft& setup) {
  if (edit.place().find_room())
    *edit.mutable_place()->mutable_piece() = given_room(edit.place().piece(), bench, setup);
  if (edit.has_duplicate() && !edit.duplicate().has_by()) {
    const Point by = way_for_duplicates(chosen_to_duplicate(edit.duplicate()), {&bench, &setup});
    *edit.mutable_duplicate()->mutable_by() = vec(by);
  }
  if (edit.has_paste()) {
    const Draft file = opened(edit.paste());
    const Point at = middle_of(file) + way_for_pasted(file, edit.paste(), {&bench, &setup});
    *edit.mutable_paste()->mutable_at() = vec(at);
  }
}

}  // namespace ropelab::edit

namespace ropelab {

proto::Scene pasted_scene(const proto::PastePieces& paste) {
  return edit::or_cannot_paste([&] { return parse_scene(paste.file()); });
}

proto::Scene scene_of(const World& world, const std::vector<std::string>& pieces) {
  const edit::Draft bench(world.capture());
  edit::Draft part = edit::excerpt(bench, {pieces.begin(), pieces.end()});
  const auto is_left = [&](const std::string& id) { return bench.find(id) && !part.find(id); };
  std::erase_if(part.surfaces, [&](const auto& s) { return is_left(s.a()) || is_left(s.b()); });
  part.settings.Clear();
  part.settings.set_version(scene_version);
  part.settings.set_view(bench.settings.view());

  // Elsewhere, what was drawn for this bench is a hidden value like any other.
  proto::Scene ruled = world.scene();
  hide_unknowns(ruled);
  edit::Copies themselves;
  for (const std::string& id : pieces) themselves[id] = id;
  part.set_rules(edit::rules_for(ruled, themselves));
  return part.scene();
}

}  // namespace ropelab
