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
  // Writes the tensions into the route, before it changes.
  void record(Route& route);
  void report(const Route& route, Part part, std::vector<Load>& loads) const;

  Freedom& flow(std::size_t node) { return strands_[node].flow; }
  const Freedom& flow(std::size_t node) const { return strands_[node].flow; }

 private:
  // A node's, and the span's that leaves it.
  struct Strand {
    bool held = false;
    double slack = 0;
    Freedom flow{.fixed = false};
    Row rubs{Row::Law::drive};
    Row pulls{Row::Law::stop};
    Spacer spacer;
  };

  // Stops a tied end short of the wheel that it is drawn to.
  struct Stopper {
    bool up = false;
    double room = 0;
    Row row{Row::Law::stop};
  };

  void gather_span(const Route& route, std::size_t span, double slack, Gathering& step);
  void gather_wrap(const Route& route, std::size_t index, Gathering& step);
  void gather_guard(const Route& route, bool at_a, Gathering& step);
  void measure_span(const Route& route, std::size_t span);

  double pretension_;
  std::vector<Strand> strands_;
  std::array<Stopper, 2> guards_;
  Freedom tensioner_{.fixed = false};  // Takes up a belt's slack, as its stretch would.
};

}  // namespace ropelab::engine
