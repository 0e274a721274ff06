#include "scene/named_values.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/refusal.hpp"
#include "say/plan_files.hpp"
#include "schema/kinds.hpp"
#include "schema/pairs.hpp"

namespace ropelab {
namespace {

std::pair<std::string, std::string> at_first_dot(const std::string& name) {
  const std::size_t dot = name.find('.');
  return {name.substr(0, dot), dot == std::string::npos ? "" : name.substr(dot + 1)};
}

auto piece_named(auto& pieces, const std::string& id) {
  const auto found = std::ranges::find(pieces, id, &proto::Piece::id);
  if (found == pieces.end()) throw Refusal(say::value_of_no_piece(id));
  return found;
}

auto pair_listed(auto& surfaces, const proto::Surface& pair) {
  return std::ranges::find_if(surfaces, [&](const auto& each) { return schema::same_pair(each, pair); });
}

auto wrap_round(auto& wraps, const std::string& wheel) {
  return std::ranges::find(wraps, wheel, &proto::Around::wheel);
}

double number_at(const schema::Message& message, const std::string& path) {
  const auto [head, rest] = at_first_dot(path);
  const schema::Field& field = *schema::find_field(message.GetDescriptor(), head);
  return rest.empty() ? schema::number_in(message, field)
                      : number_at(message.GetReflection()->GetMessage(message, &field), rest);
}

void set_number_at(schema::Message& message, const std::string& path, double value) {
  const auto [head, rest] = at_first_dot(path);
  const schema::Field* field = schema::find_field(message.GetDescriptor(), head);
  const auto& reflection = *message.GetReflection();
  if (!rest.empty()) return set_number_at(*reflection.MutableMessage(&message, field), rest, value);
  if (field->cpp_type() == schema::Field::CPPTYPE_DOUBLE) return reflection.SetDouble(&message, field, value);
  const double whole = std::round(value);
  if (!(whole >= 0 && whole <= UINT32_MAX && std::abs(value - whole) < 1e-9))
    throw Refusal(say::value_not_whole(head, value));
  reflection.SetUInt32(&message, field, static_cast<std::uint32_t>(whole));
}

// The field at that path, if it is one number and no list lies on the way to it.
const schema::Field* lone_number(const google::protobuf::Descriptor* message, const std::string& path) {
  const auto [head, rest] = at_first_dot(path);
  const schema::Field* field = schema::find_field(message, head);
  if (!field || field->is_repeated()) return nullptr;
  if (path != head) return lone_number(field->message_type(), rest);
  const auto type = field->cpp_type();
  return type == schema::Field::CPPTYPE_DOUBLE || type == schema::Field::CPPTYPE_UINT32 ? field : nullptr;
}

}  // namespace

NamedValue::NamedValue(const proto::Scene& scene, const std::string& name) {
  std::tie(piece, path) = at_first_dot(name);
  if (piece != "scene" && path.starts_with("points.")) {
    std::tie(point, path) = at_first_dot(at_first_dot(path).second);
    if (std::ranges::count(piece_named(scene.equipment(), piece)->points(), point, &proto::NamedPoint::name) >
        0)
      field = lone_number(proto::NamedPoint::descriptor(), path);
  } else if (const std::string around = "rope.around."; piece != "scene" && path.starts_with(around)) {
    std::tie(wheel, path) = at_first_dot(path.substr(around.size()));
    const auto& wraps = piece_named(scene.equipment(), piece)->rope().around();
    if (path == "turns" && wrap_round(wraps, wheel) != wraps.end())
      field = lone_number(proto::Around::descriptor(), path);
  } else if (piece != "scene") {
    const proto::Piece& named = *piece_named(scene.equipment(), piece);
    const schema::Field* first = schema::find_field(proto::Piece::descriptor(), at_first_dot(path).first);
    const bool of_another_kind =
        first && first->containing_oneof() && first->name() != schema::kind_name(named);
    if (!of_another_kind) field = lone_number(proto::Piece::descriptor(), path);
  } else if (path.starts_with("surfaces.")) {
    std::tie(piece, path) = at_first_dot(at_first_dot(path).second);
    std::tie(other, path) = at_first_dot(path);
    field = lone_number(proto::Surface::descriptor(), path);
    for (const std::string& side : {piece, other}) {
      if (field && side != "floor") piece_named(scene.equipment(), side);
    }
  } else {
    piece.clear();
    field = lone_number(proto::Scene::descriptor(), path);
    if (field && !schema::facts_of(*field).secret()) field = nullptr;  // It is no part of the physics.
  }
  if (!field) throw Refusal(say::value_unknown(name));
}

double NamedValue::in(const proto::Scene& scene) const {
  if (of_pair()) return number_at(surface_of(scene, piece, other), path);
  if (piece.empty()) return number_at(scene, path);
  const proto::Piece& named = *piece_named(scene.equipment(), piece);
  if (!wheel.empty()) return number_at(*wrap_round(named.rope().around(), wheel), path);
  if (point.empty()) return number_at(named, path);
  return number_at(*std::ranges::find(named.points(), point, &proto::NamedPoint::name), path);
}

void NamedValue::set(proto::Scene& scene, double value) const {
  if (piece.empty()) return set_number_at(scene, path, value);
  if (!of_pair()) {
    proto::Piece& named = *piece_named(*scene.mutable_equipment(), piece);
    if (!wheel.empty())
      return set_number_at(*wrap_round(*named.mutable_rope()->mutable_around(), wheel), path, value);
    if (point.empty()) return set_number_at(named, path, value);
    return set_number_at(*std::ranges::find(*named.mutable_points(), point, &proto::NamedPoint::name), path,
                         value);
  }
  proto::Surface changed = surface_of(scene, piece, other);
  set_number_at(changed, path, value);
  const auto listed = pair_listed(*scene.mutable_surfaces(), changed);
  (listed == scene.mutable_surfaces()->end() ? *scene.add_surfaces() : *listed) = changed;
}

std::string NamedValue::rule() const {
  if (!point.empty()) return piece + ".points";
  if (!wheel.empty()) return piece + ".rope.around";
  return of_pair() ? "scene.surfaces" : (piece.empty() ? "scene" : piece) + "." + path;
}

proto::Surface surface_of(const proto::Scene& scene, const std::string& a, const std::string& b) {
  proto::Surface usual;
  schema::fill_in_defaults(usual);
  usual.set_a(a);
  usual.set_b(b);
  const auto listed = pair_listed(scene.surfaces(), usual);
  return listed == scene.surfaces().end() ? usual : *listed;
}

}  // namespace ropelab
