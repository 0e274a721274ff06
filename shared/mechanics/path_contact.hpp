#pragma once

#include "mechanics/contact.hpp"
#include "mechanics/path.hpp"

namespace ropelab::engine {

// Where on a track's running face a piece is. All of its bodies pass through the parts that cross there.
struct Ride {
  std::optional<Path::Station> station;
  double miss = HUGE_VAL;  // How far the body that chose a first station was from it.
  int holders = 0;
  bool grounded = false;  // It has touched the track since the last step began,
  bool carried = false;   // or else has its station from a piece beside it, such as the cart under it.
};

// Between a track and a disc or a convex polygon. Each patch follows the path from bend to bend, so its gap
// is exact and has no kink at a joint. Patches are made before they touch, and so need no search for an
// impact.
class PathContact final : public Contact {
 public:
  PathContact(Body& track, Body& body, const Outline& outline, const Surface& surface, Ride& ride);
  PathContact(const PathContact&) = delete;
  PathContact& operator=(const PathContact&) = delete;
  ~PathContact() override { hold_ride(false); }

  double overlap() const override;
  double longest_substep() const override;

 private:
  // A disc or a polygon's corner over a bend, or a polygon's face over a crest.
  struct Touch {
    std::size_t face = 0;  // The corner is the one at which it begins.
    bool crest = false;
    Path::Station station;
    double gap = 0;
  };

  void find(double seconds) override;
  Sweep look_back() override;
  void place(std::size_t patch) override;
  double thickness(Vec normal) const override;

  Pose on_track() const;  // The body's pose in the track's frame.
  Vec probe(const Pose& pose, std::size_t face) const;
  void search(const Pose& pose, double reach);
  void search_corner(const Pose& pose, std::size_t face, std::size_t bend, double reach);
  void search_crest(const Pose& pose, std::size_t face, std::size_t bend, double reach);
  bool hidden(const Touch& touch) const;
  const Touch* nearest_front() const;
  void hold_ride(bool holds);
  // Returns whether it is new.
  bool make_patch(const Touch& touch);
  double seconds_to_joint(const Touch& touch) const;

  const Path& path_;
  const Outline& outline_;
  Ride& ride_;
  bool holds_ride_ = false;
  std::vector<Touch> found_;
  std::vector<Touch> touches_;  // One for each patch.

  // As the sub-step began.
  Pose start_;
  double start_angle_ = 0;
  double reach_ = 0;
  double turn_ = 0;
};

}  // namespace ropelab::engine
