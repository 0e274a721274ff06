#pragma once

#include <vector>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

// A straight, or an arc of a quarter turn at most. The outside is to its left, so a turn to the left is
// hollow. A sharp corner is an arc with no radius.
struct Bend {
  Pose start;
  Pose end;
  double length = 0;
  double turn = 0;
  double radius = 0;
  Vec centre;
  bool front = false;  // Of the running face.
  bool butt = false;   // Across an end.
  std::size_t previous = 0;
  std::size_t next = 0;

  // From the bend to a place.
  struct Rise {
    Vec normal;
    double height = 0;
    double radius = 0;  // About which the normal turns; zero over a straight.
  };
  Rise rise_to(Vec place) const;
  bool sharp() const { return turn != 0 && radius == 0; }
  bool begins_after(Vec place) const { return dot(place - start.origin, start.facing) < 0; }
  bool ends_before(Vec place) const { return dot(place - end.origin, end.facing) >= 0; }
  bool faces(Vec place) const { return !begins_after(place) && !ends_before(place); }
};

// The boundary of a track: its running face, its ends and its back, as bends that join with no kink.
class Path {
 public:
  // A straight has a length, and an arc a radius and a turn, in radians to the left.
  struct Stretch {
    double length = 0;
    double radius = 0;
    double turn = 0;
  };
  // A place on the boundary, by how far its bend has turned there.
  struct Station {
    std::size_t bend = 0;
    double turned = 0;
  };

  // It starts at the origin, along x. One that ends as it started is a ring, and has no ends.
  explicit Path(const std::vector<Stretch>& stretches);

  const std::vector<Bend>& bends() const { return bends_; }
  double thickness() const { return thickness_; }
  // Places whose box is the path's.
  std::vector<Vec> extremes() const;
  // The boundary in short straights, with the outside to their right. A ring has two loops.
  std::vector<std::vector<Vec>> loops() const;
  Vec nearest(Vec place) const;

  // Follows the boundary to the bend that faces a place. Only a disc goes round sharp corners.
  std::size_t walk(std::size_t from, Vec place, bool round_corners) const;
  // Whether a place is level with a bend, and within a seam or two beyond the sharp corner at its end.
  bool at_brink(std::size_t bend, Vec place) const;
  // Whether one station is reached from another within half a turn, or within `way` metres. A path must turn
  // further than that to cross itself.
  bool leads(Station from, Station to, double way) const;

 private:
  void lay(Pose& at, Stretch stretch, bool front);
  void lay_end(Pose& at);
  void close(std::size_t first);

  std::vector<Bend> bends_;
  double thickness_;
};

}  // namespace ropelab::engine
