#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "mechanics/body.hpp"

namespace ropelab::engine {

// Where two outlines meet, in their bodies' own frames, so that it holds while they move.
struct Manifold {
  Body* face_body = nullptr;
  Body* point_body = nullptr;
  std::optional<Vec> normal;  // Out of the face. Absent between two discs.
  Vec on_face;
  std::array<Vec, 2> points;  // For a disc, its centre.
  std::size_t count = 0;
};

// Box2D's share of the work: it holds a body for each outline, and finds who meets whom, when and where.
class Collision {
 public:
  struct Pair {
    Body* a = nullptr;
    Body* b = nullptr;
  };

  Collision();
  Collision(const Collision&) = delete;
  Collision& operator=(const Collision&) = delete;
  ~Collision();

  void add(Body& body);
  void remove(const Body& body);

  // Pairs that may have met since the step's start, in an order that repeats.
  const std::vector<Pair>& near_pairs();
  // Where they first met on the way from the step's start to their present positions.
  static std::optional<Manifold> swept(Pair pair);
  // The features that face each other now, if they are within `margin`.
  static std::optional<Manifold> facing(Pair pair, double margin);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ropelab::engine
