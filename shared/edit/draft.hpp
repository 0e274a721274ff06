// A snapshot taken apart for editing. Nothing is checked until a World is made from it.
#pragma once

#include <array>
#include <complex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "proto/snapshot.pb.h"
#include "schema/kinds.hpp"

namespace ropelab::edit {

using Ids = std::set<std::string>;
using Point = std::complex<double>;
using schema::Trait;

template <class HasXAndY>
Point point(const HasXAndY& at) {
  return {at.x(), at.y()};
}
proto::Vec vec(Point at);

// The halves of "piece.port".
std::string piece_of(const std::string& port);
std::string port_name(const std::string& port);

proto::Connection connection(const std::string& a, const std::string& b);
bool touches(const proto::Connection& connection, const std::string& id);
// The same connection with a's end on that piece.
proto::Connection seen_from(const proto::Connection& connection, const std::string& id);

struct Part {
  proto::Piece piece;
  std::optional<proto::PieceState> state;  // Without one, it starts as authored.

  const std::string& id() const { return piece.id(); }
  bool is(Trait::Trait trait) const { return schema::is(piece, trait); }
  // Ropes and springs follow their ends, where other pieces take their neighbours along.
  bool flexible() const { return is(Trait::FLEXIBLE); }
  bool fixed() const { return is(Trait::MOUNTED); }
  Point position() const;
  // These two need a state.
  double tilt() const;                // How far a wheel has turned is no part of it.
  std::array<Point, 2> ends() const;  // Of its route, or its first and last body.
  Ids wrapped() const;                // By this rope.
  void shift(Point by);
  void shift_state(Point by);  // It stays authored where it was.
};

struct Draft {
  Draft() = default;
  explicit Draft(const proto::Snapshot& snapshot);
  proto::Snapshot snapshot() const;
  proto::Scene scene() const;
  void set_rules(const proto::Rules& rules);

  const Part* find(const std::string& id) const;
  // These throw a Refusal if there is no such piece.
  const Part& at(const std::string& id) const;
  Part& at(const std::string& id);
  bool connected(const std::string& port) const;
  bool any_fixed(const Ids& ids) const;

  // Those pieces and all that is joined to them, by connections or by ropes round wheels.
  Ids mechanisms(Ids ids) const;
  // The pieces that move as one with this: joined by anything but a rope or a spring.
  Ids assembly(const std::string& id) const;
  // The ropes and springs that are tied to, or run round, any of those pieces.
  Ids flexibles_on(const Ids& ids) const;

  proto::Scene settings;  // With its lists empty.
  std::uint64_t step = 0;
  double thermal = 0;
  double work = 0;
  std::vector<Part> parts;
  std::vector<proto::Connection> connections;
  std::vector<proto::Surface> surfaces;
};

}  // namespace ropelab::edit
