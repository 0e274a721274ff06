#pragma once

#include <functional>
#include <list>
#include <set>

#include "mechanics/collision.hpp"
#include "mechanics/constraint.hpp"

namespace ropelab::engine {

struct Surface {
  double static_friction = 0;
  double kinetic_friction = 0;
  double restitution = 0;
};

// How two bodies meet, or nothing if they pass each other.
using SurfaceRule = std::function<std::optional<Surface>(const Body&, const Body&)>;

// The rows of bodies that touch: one for each point of contact, and one for their friction.
class Contacts {
 public:
  explicit Contacts(SurfaceRule surfaces) : surfaces_(std::move(surfaces)) {}

  void add(Body& body) { collision_.add(body); }
  void remove(const Body& body);

  // At a step's start: drops the contacts that have parted.
  void refresh();
  // At a step's trial end: adds the contacts that were run into, and says if there are any.
  bool find_new();

  void gather(Gathering& step);
  void measure();
  void report(std::vector<Load>& loads) const;

 private:
  struct Contact {
    Collision::Pair pair;
    Manifold manifold;
    std::array<Row, 2> presses{Row(Row::Law::stop), Row(Row::Law::stop)};
    Row rubs{Row::Law::drive};
    Vec normal;
    std::array<Vec, 2> places;

    void measure();
    bool follow_tumble();
    double gap() const { return std::min(presses[0].gap, presses[manifold.count - 1].gap); }
  };

  SurfaceRule surfaces_;
  Collision collision_;
  std::list<Contact> contacts_;
  std::set<std::pair<const Body*, const Body*>> touching_;
};

}  // namespace ropelab::engine
