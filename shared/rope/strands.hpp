#pragma once

#include <vector>

#include "rope/route.hpp"
#include "rope/spacer.hpp"

namespace ropelab::engine {

// A route's rows. Each span can only pull. Over each wrap the rope flows with a freedom of its own,
// which friction ties to the wheel until one tension is e^(friction x sweep) times the other.
class Strands {
 public:
  // A belt's mean tension; unused for a rope with ends.
  explicit Strands(double pretension) : pretension_(pretension) {}

  void gather(const Route& route, Gathering& step);
  void measure(const Route& route);
  void push(const Route& route);
  // Writes the tensions into the route, before it changes.
  void record(Route& route);
  void report(const Route& route, std::vector<Load>& loads) const;

  Freedom& flow(std::size_t node) { return parts_[node].flow; }
  const Freedom& flow(std::size_t node) const { return parts_[node].flow; }

 private:
  // A node's, and the span's that leaves it.
  struct Part {
    bool held = false;
    double slack = 0;
    Freedom flow{.fixed = false};
    Row rubs{Row::Law::drive};
    Row pulls{Row::Law::stop};
    Row sways{Row::Law::inertia};
    Spacer spacer;
  };

  // Stops a tied end short of the wheel that it is drawn to.
  struct Guard {
    bool up = false;
    double room = 0;
    double force = 0;
    Row row{Row::Law::stop};
  };

  void gather_span(const Route& route, std::size_t span, double slack, Gathering& step);
  void gather_wrap(const Route& route, std::size_t index, Gathering& step);
  void gather_guard(const Route& route, bool at_a, Gathering& step);
  void measure_span(const Route& route, std::size_t span);

  double pretension_;
  std::vector<Part> parts_;
  std::array<Guard, 2> guards_;
  Freedom tensioner_{.fixed = false};  // Takes up a belt's slack, as its stretch would.
};

}  // namespace ropelab::engine
