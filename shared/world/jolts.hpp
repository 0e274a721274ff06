#pragma once

#include <map>
#include <vector>

#include "world/rig.hpp"

namespace ropelab::engine {

// The impacts and snaps of some steps. They take no time, so a reading shows each as its impulse divided by
// the time of those steps.
class Jolts {
 public:
  // After each step.
  void add_step(const Rig& rig);
  // Impulses on a rig's bodies, at the end of that step.
  void add(const std::vector<Load>& blows);
  // On to the same pieces' bodies in a rig that has been built from this one.
  void move(const Rig& from, const Rig& to);
  void clear();

  void spread(std::vector<Load>& loads) const;
  void spread(int piece, proto::PieceReadings& readings) const;

 private:
  struct Blow {
    Load load;
    Vec local;  // Its place on the body, which moves on.
  };

  std::multimap<int, Blow> blows_;             // By piece.
  std::map<int, std::array<double, 2>> tugs_;  // On each rope's ends.
  double seconds_ = 0;
};

}  // namespace ropelab::engine
