#pragma once

#include "mechanics/contact.hpp"
#include "mechanics/manifold.hpp"

namespace ropelab::engine {

// Between discs and convex polygons, which touch in one patch at most.
class ConvexContact final : public Contact {
 public:
  ConvexContact(const std::array<Body*, 2>& bodies, const Outlines& outlines, const Surface& surface);

  double overlap() const override;

 private:
  void find(double seconds) override;
  Sweep look_back() override;
  void place(std::size_t patch) override;
  double thickness(Vec normal) const override;

  Poses poses() const { return {bodies_[0]->pose(), bodies_[1]->pose()}; }
  // With a soft pair's squeeze undone, so that they only touch.
  Poses unsqueezed() const;
  bool round() const { return outlines_[1]->round(); }
  double height_of(const Pose& face, Vec place) const;  // Over the manifold's face.
  bool finds_face_under_disc(const Poses& poses);

  Outlines outlines_;  // A disc comes second, and otherwise the smaller one.
  Patch* patch_ = nullptr;
  Manifold manifold_;
  bool on_face_ = false;  // A disc that comes on to the manifold's face from beside it, or has sunk into it.
  Vec parting_;           // The way in which the second would leave the first, when they last touched.

  // As the sub-step began.
  Poses start_;
  std::array<double, 2> start_angles_{};
  double start_separation_ = 0;
};

}  // namespace ropelab::engine
