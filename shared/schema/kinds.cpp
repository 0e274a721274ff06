#include "schema/kinds.hpp"

#include <algorithm>

namespace ropelab::schema {
namespace {

// Edits ask about every piece, so the descriptors are searched only once.
struct Kind {
  const Field* field = nullptr;
  std::vector<const Field*> switches;  // The fields that make or unmake a trait.
};

const Kind& kind_of(const proto::Piece& piece) {
  static const std::vector<Kind> by_number = [] {
    std::vector<Kind> kinds(1);
    const auto& choice = *proto::Piece::descriptor()->FindOneofByName("kind");
    for (int index = 0; index < choice.field_count(); ++index) {
      const Field* field = choice.field(index);
      kinds.resize(std::max<std::size_t>(kinds.size(), field->number() + 1));
      Kind& kind = kinds[field->number()] = {field};
      for (int inner = 0; inner < field->message_type()->field_count(); ++inner) {
        const Field* own = field->message_type()->field(inner);
        if (!facts_of(*own).makes().empty() || !facts_of(*own).unmakes().empty())
          kind.switches.push_back(own);
      }
    }
    return kinds;
  }();
  return by_number[piece.kind_case()];
}

const Field* kind_field(const proto::Piece& piece) { return kind_of(piece).field; }

const proto::KindFacts& kind_facts(const Field& kind) {
  return kind.message_type()->options().GetExtension(proto::kind);
}

bool holds(const google::protobuf::RepeatedField<int>& list, int value) {
  return std::ranges::find(list, value) != list.end();
}

const Field* end_field(const proto::Piece& piece, std::size_t end) {
  return find_field(kind_field(piece)->message_type(), end == 0 ? "a_at" : "b_at");
}

}  // namespace

bool is(const proto::Piece& piece, Trait::Trait trait) {
  const Field* kind = kind_field(piece);
  if (!kind) return false;
  const bool usually = holds(kind_facts(*kind).is(), trait);
  for (const Field* field : kind_of(piece).switches) {
    if (!holds(usually ? facts_of(*field).unmakes() : facts_of(*field).makes(), trait)) continue;
    const Message& spec = spec_of(piece);
    if (spec.GetReflection()->HasField(spec, field)) return !usually;
  }
  return usually;
}

bool reads(const proto::Piece& piece, Topic::Topic topic) {
  const Field* kind = kind_field(piece);
  return kind && (topic == Topic::MOTION || holds(kind_facts(*kind).reads(), topic));
}

std::string kind_name(const proto::Piece& piece) {
  const Field* kind = kind_field(piece);
  return kind ? kind->name() : "";
}

std::vector<const Field*> fields_of_kind(const proto::Piece& piece) {
  std::vector<const Field*> fields;
  const Field* kind = kind_field(piece);
  for (int index = 0; kind && index < kind->message_type()->field_count(); ++index)
    fields.push_back(kind->message_type()->field(index));
  return fields;
}

const Message& spec_of(const proto::Piece& piece) {
  return proto::Piece::GetReflection()->GetMessage(piece, kind_field(piece));
}

Message& spec_of(proto::Piece& piece) {
  return *proto::Piece::GetReflection()->MutableMessage(&piece, kind_field(piece));
}

bool has_end(const proto::Piece& piece, std::size_t end) {
  return spec_of(piece).GetReflection()->HasField(spec_of(piece), end_field(piece, end));
}

proto::Vec& end_of(proto::Piece& piece, std::size_t end) {
  Message& spec = spec_of(piece);
  return dynamic_cast<proto::Vec&>(*spec.GetReflection()->MutableMessage(&spec, end_field(piece, end)));
}

void set_missing_ends(proto::Piece& piece, const proto::Vec& a, const proto::Vec& b) {
  if (is(piece, Trait::CLOSED)) return;
  if (!has_end(piece, 0)) end_of(piece, 0) = a;
  if (!has_end(piece, 1)) end_of(piece, 1) = b;
}

}  // namespace ropelab::schema
