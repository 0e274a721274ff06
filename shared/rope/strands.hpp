#pragma once

#include <vector>

#include "rope/elastic.hpp"
#include "rope/spacer.hpp"

namespace ropelab::engine {

// A route's rows. Each span can only pull. Over each wrap the rope flows with a freedom of its own,
// which friction ties to the wheel until one tension is e^(friction x sweep) times the other.
// The spans of an elastic section share its extension, which is negative while it is slack.
class Strands {
 public:
  // A belt's mean tension; unused for a rope with ends.
  Strands(double pretension, Fibre fibre) : pretension_(pretension), fibre_(fibre) {}

  void gather(const Route& route, Gathering& step);
  void measure(const Route& route);
  // Writes the tensions into the route, before it changes.
  void record(Route& route);
  void report(const Route& route, Part part, std::vector<Load>& loads) const;

  // Ends the section of an overloaded row, and returns that row's span.
  std::size_t give_way(const Route& route, const Row& row, double seconds);
  double stored() const;  // By its rows, as the step ended.
  const Fibre& fibre() const { return fibre_; }
  static bool can_pull(const Route& route, const Section& section);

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
    Elastic elastic;          // Of the section that starts here,
    std::size_t section = 0;  // and where its own starts.
    double share = 0;         // Of that section's extension.
  };

  // Stops a tied end short of the wheel that it is drawn to.
  struct Stopper {
    bool up = false;
    double room = 0;
    Row row{Row::Law::stop};
  };

  void gather_span(const Route& route, std::size_t span, double slack, Gathering& step);
  void gather_wrap(const Route& route, std::size_t index, Gathering& step);
  void gather_elastic(const Route& route, const Section& section, Gathering& step);
  void record_elastic(Route& route, const Section& section) const;
  void gather_guard(const Route& route, bool at_a, Gathering& step);
  void measure_span(const Route& route, std::size_t span);

  double pretension_;
  Fibre fibre_;
  std::vector<Strand> strands_;
  std::array<Stopper, 2> guards_;
  Freedom tensioner_{.fixed = false};  // Takes up a belt's slack, as its stretch would.
};

}  // namespace ropelab::engine
