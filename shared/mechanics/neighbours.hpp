#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "mechanics/body.hpp"

class b2DynamicTree;

namespace ropelab::engine {

// Finds, through Box2D's tree of boxes, the bodies that may meet within a step.
class Neighbours {
 public:
  Neighbours();
  Neighbours(const Neighbours&) = delete;
  Neighbours& operator=(const Neighbours&) = delete;
  ~Neighbours();

  void add(Body& body);
  void remove(const Body& body);

  // As a step begins: gives each body the room that its velocity asks for.
  void update();
  // After the step, with the bodies back at its start: gives more to those whose excursion was beyond it.
  void widen();
  // Whether any went beyond its room.
  bool strayed() const;
  // Adds those whose room overlaps a body's.
  void find(const Body& body, std::vector<Body*>& found) const;
  // As a step begins: whether parts of two bodies' outlines can reach each other.
  bool may_meet(const Body& a, const Outline& one, const Body& b, const Outline& other) const;

 private:
  struct Entry {
    Body* body = nullptr;
    int proxy = -1;  // None for the floor, which is too large for the tree.
    double reach = 0;
    Bounds room;
  };

  void fit(Entry& entry);

  std::unique_ptr<b2DynamicTree> tree_;
  std::vector<Entry> entries_;  // By the bodies' ids.
  std::vector<int> boundless_;
};

}  // namespace ropelab::engine
