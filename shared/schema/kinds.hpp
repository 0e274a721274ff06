// What a piece can do, as proto/scene.proto says of its kind. Outside shared/equipment, ask this and not what
// it is.
#pragma once

#include <vector>

#include "proto/scene.pb.h"
#include "schema/fields.hpp"

namespace ropelab::schema {

using Trait = proto::KindFacts;  // As in Trait::LOOSE.
using Topic = proto::TopicFacts;

// A piece of no kind has no trait, no reading and an empty name.
bool is(const proto::Piece& piece, Trait::Trait trait);
bool reads(const proto::Piece& piece, Topic::Topic topic);
std::string kind_name(const proto::Piece& piece);
std::vector<const Field*> fields_of_kind(const proto::Piece& piece);

// The message of its kind, which it must have.
const Message& spec_of(const proto::Piece& piece);
Message& spec_of(proto::Piece& piece);

// Where a flexible piece says that its end a (0) or b (1) lies.
bool has_end(const proto::Piece& piece, std::size_t end);
proto::Vec& end_of(proto::Piece& piece, std::size_t end);
void set_missing_ends(proto::Piece& piece, const proto::Vec& a, const proto::Vec& b);

}  // namespace ropelab::schema
