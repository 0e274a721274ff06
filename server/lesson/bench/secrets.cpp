#include "server/lesson/bench/secrets.hpp"

#include <algorithm>
#include <optional>

#include "edit/draft.hpp"
#include "scene/rule_names.hpp"
#include "schema/readings.hpp"

namespace ropelab {
namespace {

using google::protobuf::Message;
using proto::Force;
using schema::Topic;
using schema::Trait;

// A set of topics is one bit for each.
namespace bit {
constexpr unsigned force = 1U << Topic::FORCE;
constexpr unsigned torque = 1U << Topic::TORQUE;
constexpr unsigned work = 1U << Topic::WORK;
constexpr unsigned stretch = 1U << Topic::STRETCH;
constexpr unsigned tension = 1U << Topic::TENSION;
constexpr unsigned diagram = 1U << Topic::ACCELERATION;
constexpr unsigned motion = 1U << Topic::MOTION;
constexpr unsigned momentum = 1U << Topic::MOMENTUM;
constexpr unsigned energy = 1U << Topic::ENERGY;
constexpr unsigned pull = 1U << Topic::PULL;
constexpr unsigned handled = 1U << Topic::HANDLED;
}  // namespace bit

unsigned told_by(const auto& facts) {
  unsigned topics = 0;
  for (const int topic : facts.tells()) topics |= 1U << topic;
  return topics;
}

unsigned told_by(const schema::ReadingTable& table, std::string_view key, unsigned if_unknown = 0) {
  const auto row = table.find(key);
  return row != table.end() ? told_by(row->second) : if_unknown;
}

unsigned told_by_ledger() { return told_by(schema::bench_readings(), "thermal"); }

bool of_field(const RuleName& name) {
  return name.path.find('.') != std::string::npos ||
         (!name.of_scene() && schema::find_field(proto::Piece::descriptor(), name.path));
}

// As a column's source spells it, without the piece's kind.
std::string set_source(const proto::Piece& piece, const std::string& path) {
  const std::string kind = schema::kind_name(piece);
  return piece.id() + ".set." + (path.starts_with(kind + ".") ? path.substr(kind.size() + 1) : path);
}

// All that goes with a name, if it can be hidden.
std::optional<unsigned> hidden_with(const RuleName& name) {
  if (name.of_scene() && name.path == "energy") return bit::energy;
  if (!name.of_scene() && !of_field(name)) {
    const auto named = schema::topics_in_rules().find(name.path);
    if (named == schema::topics_in_rules().end()) return std::nullopt;
    return 1U << named->second | told_by(schema::facts_of(named->second));
  }
  if (name.of_scene() && of_field(name)) return std::nullopt;
  const schema::Field* field = schema::find_field(
      name.of_scene() ? proto::Scene::descriptor() : proto::Piece::descriptor(), name.path);
  if (!field || !schema::facts_of(*field).secret()) return std::nullopt;
  return told_by(schema::facts_of(*field));
}

unsigned parts_of(const RuleName& name) { return hidden_with(name).value_or(0); }

// A motor or a force stays present, so that the page still draws one.
void blank(Message& message, std::string_view path) {
  const RuleName name(path);
  const auto* field = message.GetDescriptor()->FindFieldByName(name.piece);
  const auto& reflection = *message.GetReflection();
  if (!field) return;
  if (!field->message_type() || field->is_repeated()) return reflection.ClearField(&message, field);
  if (!reflection.HasField(message, field)) return;
  Message& inner = *reflection.MutableMessage(&message, field);
  name.path.empty() ? inner.Clear() : blank(inner, name.path);
}

// Whether those parts of a piece are the pull that it passes on to others.
bool hides_pull(const proto::Piece& piece, unsigned parts) {
  if (schema::is(piece, Trait::CORD) || schema::is(piece, Trait::BEADED)) return (parts & bit::tension) != 0;
  return schema::is(piece, Trait::PULLS) && (parts & bit::force) != 0;
}

bool is_line(const edit::Part& part) { return part.is(Trait::CORD) || part.is(Trait::BEADED); }

// Those pieces, and the ropes and chains that go on from them with nothing else on the knot.
edit::Ids with_ropes_in_line(const edit::Draft& bench, edit::Ids ids) {
  std::map<std::string, int> ties;
  for (const proto::Connection& c : bench.connections) {
    ++ties[c.a()];
    ++ties[c.b()];
  }
  std::multimap<std::string, std::string> neighbours;
  for (const proto::Connection& c : bench.connections) {
    if (ties[c.a()] > 1 || ties[c.b()] > 1) continue;
    neighbours.emplace(edit::piece_of(c.a()), edit::piece_of(c.b()));
    neighbours.emplace(edit::piece_of(c.b()), edit::piece_of(c.a()));
  }
  for (std::vector<std::string> open(ids.begin(), ids.end()); !open.empty();) {
    const auto [first, last] = neighbours.equal_range(open.back());
    open.pop_back();
    for (auto next = first; next != last; ++next) {
      const edit::Part* other = bench.find(next->second);
      if (other && is_line(*other) && ids.insert(other->id()).second) open.push_back(other->id());
    }
  }
  return ids;
}

// The fields of PieceReadings that readings are made from, with the topics of each.
std::vector<std::pair<const schema::Field*, unsigned>> measured_fields() {
  constexpr std::string_view source = "own.";
  std::vector<std::pair<const schema::Field*, unsigned>> fields;
  for (const auto& [key, facts] : schema::piece_readings()) {
    for (const auto* terms : {&facts.sum(), &facts.size()}) {
      for (const std::string& term : *terms) {
        if (!term.starts_with(source)) continue;
        fields.emplace_back(
            schema::find_field(proto::PieceReadings::descriptor(), term.substr(source.size())),
            told_by(facts) & ~bit::motion);  // Motion is sent in any case.
      }
    }
  }
  return fields;
}

void take_parts(unsigned parts, proto::PieceReadings& own) {
  static const auto measured = measured_fields();
  for (const auto& [field, topics] : measured) {
    if (parts & topics) proto::PieceReadings::GetReflection()->ClearField(&own, field);
  }
  // A diagram that lacked one force would give a wrong acceleration, so it goes whole.
  if (parts & bit::diagram ||
      (parts & bit::handled && std::ranges::count(own.forces(), Force::HAND, &Force::kind) > 0))
    own.clear_forces();
  if (parts & bit::tension) own.clear_strands();
  if (parts & bit::momentum) own.clear_hefts();
}

}  // namespace

Secrets::Secrets(const proto::Snapshot& snapshot, const Hidden& hidden) {
  edit::Ids pullers;
  for (const std::string& text : hidden) {
    const RuleName name(text);
    const unsigned parts = parts_of(name);
    anywhere_ |= parts;
    if (name.of_scene()) values_.insert("." + name.path);
    for (const proto::Piece& piece : snapshot.scene().equipment()) {
      if (!name.of_scene() && !name.covers(piece)) continue;
      parts_[piece.id()] |= parts;
      if (hides_pull(piece, parts)) pullers.insert(piece.id());
      if (of_field(name)) values_.insert(set_source(piece, name.path));
    }
  }
  spreads_ = !pullers.empty();
  if (spreads_) spread(snapshot, pullers);
}

// Every mount, wheel and load of a mechanism feels a pull in it, or a simple multiple of that.
void Secrets::spread(const proto::Snapshot& snapshot, const edit::Ids& pullers) {
  const edit::Draft bench(snapshot);
  const edit::Ids in_line = with_ropes_in_line(bench, pullers);
  const edit::Ids mechanisms = bench.mechanisms(pullers);
  for (const edit::Part& part : bench.parts) {
    if (in_line.contains(part.id()) && is_line(part)) parts_[part.id()] |= bit::tension | bit::stretch;
    if (mechanisms.contains(part.id()) && !part.is(Trait::INSTRUMENT))
      parts_[part.id()] |= bit::force | bit::torque | bit::work | bit::diagram;
  }
}

// A source is "PIECE.KEY" or "PIECE.PORT.KEY", perhaps with ".slope" or the like, or "PIECE.set.FIELD". The
// bench's have no PIECE. A slope against another reading has "@" and that reading after it.
bool Secrets::are_told_by(const std::string& source) const {
  if (const std::size_t at = source.find('@'); at != std::string::npos)
    return are_told_by(source.substr(0, at)) || are_told_by(source.substr(at + 1));
  if (std::ranges::any_of(values_, [&](const std::string& value) { return is_within(source, value); }))
    return true;
  const std::string id = source.substr(0, source.find('.'));
  const std::string key = RuleName(RuleName(source).path).piece;
  if (id.empty() && key.starts_with("hand"))
    return anywhere_ & (key.ends_with("work") ? bit::pull | bit::work : bit::pull);
  if (id.empty()) return (told_by(schema::bench_readings(), key) & anywhere_) != 0;
  if (!parts_.contains(id)) return false;
  const std::string after_key = RuleName(RuleName(RuleName(source).path).path).piece;
  if (key != "set" && schema::port_readings().contains(after_key))
    return (parts_.at(id) & told_by(schema::port_readings(), after_key)) != 0;
  if (key == "set") return false;
  const unsigned told =
      key.starts_with("strand") ? bit::tension : told_by(schema::piece_readings(), key, bit::motion);
  return (parts_.at(id) & (told & bit::diagram ? told | bit::handled : told)) != 0;
}

void Secrets::take_from(proto::Frame& frame) const {
  for (proto::Hand& hand : *frame.mutable_hands()) {
    if (anywhere_ & bit::pull) hand.clear_force();
    if (anywhere_ & (bit::pull | bit::work)) hand.clear_work();
  }
  if (frame.has_readings()) take_from(*frame.mutable_readings());
  // An instant may be from before a rope parted, when its pull reached further than this bench shows.
  if (spreads_) frame.clear_instants();
  for (proto::Instant& instant : *frame.mutable_instants()) take_from(*instant.mutable_readings());
}

void Secrets::take_from(proto::Readings& readings) const {
  if (anywhere_ & bit::energy) readings.clear_energy();
  if (anywhere_ & told_by_ledger() && readings.has_energy()) {
    readings.mutable_energy()->clear_thermal();
    readings.mutable_energy()->clear_work();
  }
  for (proto::PieceReadings& piece : *readings.mutable_pieces()) {
    if (const auto own = parts_.find(piece.id()); own != parts_.end()) take_parts(own->second, piece);
  }
}

Hidden hidden_in(const proto::Scene& scene) { return bound_by(scene.rules().hidden(), scene); }

bool can_be_hidden(std::string_view name) { return hidden_with(RuleName(name)).has_value(); }

bool has_source(const proto::Scene& scene, const std::string& source) {
  if (const std::size_t at = source.find('@'); at != std::string::npos)
    return has_source(scene, source.substr(0, at)) && has_source(scene, source.substr(at + 1));
  const std::string id = source.substr(0, source.find('.'));
  return id.empty() || std::ranges::count(scene.equipment(), id, &proto::Piece::id) > 0;
}

bool is_reading(std::string_view text) {
  const RuleName name(text);
  return name.of_scene() ? name.path == "energy" : !of_field(name);
}

void veil(proto::Snapshot& snapshot, const Hidden& hidden) {
  proto::Scene& scene = *snapshot.mutable_scene();
  // A range would narrow the answer down, and its step would tell the last digit.
  for (proto::Unknown& unknown : *scene.mutable_unknowns()) {
    unknown.clear_least();
    unknown.clear_most();
    unknown.clear_step();
  }
  const Hidden listed(scene.rules().hidden().begin(), scene.rules().hidden().end());
  for (const std::string& text : hidden) {
    if (!listed.contains(text)) scene.mutable_rules()->add_hidden(text);
    const RuleName name(text);
    if (parts_of(name) & told_by_ledger()) {
      snapshot.clear_thermal();
      snapshot.clear_work();
    }
    if (parts_of(name) & bit::motion) {
      for (int i = 0; i < std::min(scene.equipment_size(), snapshot.pieces_size()); ++i) {
        if (name.covers(scene.equipment(i))) snapshot.mutable_pieces(i)->clear_timing();
      }
    }
    if (is_reading(text)) continue;
    if (name.of_scene()) {
      blank(scene, name.path);
      continue;
    }
    for (proto::Piece& piece : *scene.mutable_equipment()) {
      if (name.covers(piece)) blank(piece, name.path);
    }
  }
}

void veil(proto::Frame& frame, const Hidden& hidden) {
  if (frame.has_snapshot()) veil(*frame.mutable_snapshot(), hidden);
  Secrets(frame.snapshot(), hidden).take_from(frame);
}

}  // namespace ropelab
