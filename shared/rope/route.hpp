#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rope/scenery.hpp"

namespace ropelab::engine {

// A straight part of a route, from tangent point to tangent point.
struct Span {
  Vec from;
  Vec to;
  Vec direction{1, 0};
  double length = 0;
  double tension = 0;
  double jolt = 0;  // The impulse of the last step's snaps.

  double pull(Part part) const { return part == Part::steady ? tension : jolt; }
};

// Where a point of the cord lies on its route.
struct Place {
  Vec at;
  Vec direction;
  double spread = 1;          // Metres of route to one of cord.
  double straight_until = 0;  // The `along` at which the route next curves.
};

// Radii are positive where the rope curves anticlockwise. `last` is kept if the centres coincide.
Span tangent(Vec from, double from_radius, Vec to, double to_radius, Vec last = {1, 0});

// A wrap round a wheel, or else a point: an end, a hand, or a place about to be cut.
struct Node {
  const Wheel* wheel = nullptr;
  int sense = 0;  // 1 is anticlockwise.
  double sweep = 0;
  bool knot = false;
  std::array<double, 2> undrawn{};  // Metres at each side of a new knot that the shape has yet to hug.

  Point tie;                   // Without a body, the point is loose.
  const Wheel* rim = nullptr;  // The wheel that an end is wound on.
  int block = -1;              // The block to whose axle or hook an end is tied.
  std::optional<std::uint32_t> hand;

  double along = 0;  // Metres of cord from end a to where it arrives.
  Vec centre;
  double angle = 0;  // The wheel's, when `along` was last brought up to date.
  Span out;

  static Node point(Vec at);
  static Node wrap(const Wheel& wheel, int sense);

  double radius() const { return wheel != nullptr ? sense * wheel->radius : 0; }
  double arc() const { return wheel != nullptr ? wheel->radius * sweep : 0; }
  double leave() const { return along + arc(); }
  bool grips() const { return wheel == nullptr || knot; }
  bool loose() const { return wheel == nullptr && tie.body == nullptr; }
};

// Whether a node lies so far into a wheel that it must be in front of it or behind it.
bool overlaps(const Node& node, const Wheel& wheel);
// Whether one is an end on a rim, and the other its wrap of that wheel.
bool wound_together(const Node& a, const Node& b);

// The rope between two nodes that grip it. Within a section it may slide.
struct Section {
  std::size_t first = 0;
  std::size_t last = 0;
  double start = 0;  // Its place on the cord,
  double cord = 0;   // the cord that it has,
  double path = 0;   // and the cord that it needs.
  bool tail = false;

  double slack() const { return cord - path; }
  bool taut() const { return !tail && slack() < 1e-4; }
};

// The path that a rope would take if it were pulled tight. Sweeps and knots are kept by continuity,
// so every change is made in small moves.
class Route {
 public:
  Route(const Scenery& scenery, std::vector<Node> its_nodes, bool is_loop);

  const Scenery& scenery() const { return *scenery_; }
  std::size_t span_count() const { return loop ? nodes.size() : nodes.size() - 1; }
  std::size_t after(std::size_t index) const { return (index + 1) % nodes.size(); }
  const Span& arriving(std::size_t index) const {
    return nodes[(index + nodes.size() - 1) % nodes.size()].out;
  }
  double path() const;
  bool wound_on(std::size_t index) const;
  bool ignores(int piece) const { return std::ranges::find(in_front_of, piece) != in_front_of.end(); }

  // Finds the sections, and spreads each one's cord evenly along it. Call it after any change.
  void survey();
  const std::vector<Section>& sections() const { return sections_; }
  const Section& section_at(double along) const;
  // Where the cord would be, and which way it would run, if it were spread evenly.
  Place place(double along) const;

  // Brings the route up to date with the step that the bodies have taken.
  void follow();
  // Moves the nodes from their `centre` to where their bodies are, however far that is.
  void catch_up();
  // Moves a point node round whatever is in its way. Returns its new index.
  std::size_t walk(std::size_t index, Vec to);
  // Draws a loose end back along the route by some metres.
  void reel(bool end_a, double metres);
  // Inserts a loose point where place(along) is. Returns its index.
  std::size_t pinch(double along);
  // Removes a point between two spans, and draws the rope tight.
  void let_go(std::size_t index);
  // Puts a wrap into a span.
  void bend(std::size_t span, const Wheel& wheel, int sense);
  // Unwraps what has been left, and wraps what is in the way.
  void tidy();
  // Whether a span may run through a wheel: they are then in different planes.
  bool passes(std::size_t span, const Wheel& wheel) const;

  std::vector<Node> nodes;
  bool loop;
  double length = 0;
  std::vector<int> in_front_of;  // Pieces that it was laid across, and never touches.

 private:
  void aim(std::size_t span);
  void erase(std::size_t index);
  void sweep_spans(std::size_t first, std::size_t last, bool wheels_moved);
  bool catch_wheels(std::size_t span, const Span& old, bool wheels_moved, int depth = 0);
  bool catch_own_rim();
  const Wheel& sheave_for(std::size_t span, const Wheel& touched) const;
  void merge_round(std::size_t index);
  std::size_t unwind_bight(std::size_t index);
  Vec outside_wheels(const Node& point, Vec at) const;
  Vec round_tables(Vec from, Vec goal) const;

  const Scenery* scenery_;
  std::vector<Section> sections_;
};

}  // namespace ropelab::engine
