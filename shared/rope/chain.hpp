#pragma once

#include <vector>

#include "rope/scenery.hpp"
#include "rope/tridiagonal.hpp"

namespace ropelab::engine {

// How hard something presses on the cord, and how far the cord slid over it.
struct Rubbing {
  double pressure = 0;
  double slip = 0;
};

// A particle of the shape. Forces are in units of its own mass per step squared, so they are lengths.
struct Particle {
  double along = 0;
  Vec at;
  Vec velocity;
  double tension = 0;  // Of the link to the next particle,
  Rubbing on_wheel;    // and that link on a wheel.
  Rubbing on_flat;
};

// One slack stretch of the shape, taken through one Verlet step. A pass solves all its links and
// contacts together, so a long cord stretches no more than a short one.
class Chain {
 public:
  struct Touch {
    std::size_t link = 0;
    double share = 0;  // Along the link.
    Vec normal;
    double depth = 0;
    const Wheel* wheel = nullptr;
    bool slick = false;
  };

  struct Obstacle {
    const Wheel* wheel = nullptr;
    bool slick = false;  // It turns with the cord, and so does not hold it back.
  };

  // A pinned end is already in its new place, and has its velocity.
  void predict(int steps, double gravity, double kept_speed);
  void pass();
  bool converged() const { return last_correction_ < 0.002; }
  // Another pass would change nothing that shows. Newton's method squares the error, but friction lags.
  bool exact() const { return last_correction_ < (touches_.empty() ? 1e-4 : 1e-6); }
  // Moves what is still inside something out of it, and sets the velocities. Returns false if it could not.
  bool finish();

  // Its share of the winding number of a ring that it is part of.
  int turns_round(Vec centre) const;
  // Takes a link that lies right beside a wheel over to its other side, to undo one such turn.
  bool lift_over(const Wheel& wheel, int turn);

  // Where it is, and where it is about to be.
  Bounds bounds(int steps) const;
  // The greatest speed of a particle past its neighbour, once it has finished.
  double fastest_shear() const { return fastest_shear_; }
  const std::vector<Touch>& touches() const { return touches_; }

  std::vector<Particle> particles;
  bool first_pinned = false;
  bool last_pinned = false;
  std::vector<Obstacle> wheels;
  std::vector<const Body*> tables;
  double floor = 0;
  bool in_the_open = false;

 private:
  // A particle's way through the step, and the link that leaves it.
  struct Course {
    Vec start;
    Vec coasted;
    Vec pull;  // How the link's tension rises as its far end moves.
  };

  bool pinned(std::size_t index) const {
    return (index == 0 && first_pinned) || (index + 1 == particles.size() && last_pinned);
  }
  Rubbing& rubbing(const Touch& touch) {
    return touch.wheel != nullptr ? particles[touch.link].on_wheel : particles[touch.link].on_flat;
  }
  void find_touches();
  void touch_wheel(const Obstacle& obstacle);
  void touch_table(const Body& table);
  bool cuts_a_table() const;
  double slip_of(const Touch& touch) const;
  void add_spring(const Touch& touch, Vec axis, double stiffness, double stretch);
  void link_particles();
  double trusted_share();
  void push_out(const Touch& touch);

  std::vector<Course> courses_;
  Tridiagonal system_;
  std::vector<Touch> touches_;
  double seconds_ = 0;
  double mass_ = 1;  // In a longer stride the same force moves a particle further.
  double fastest_shear_ = 0;
  double furthest_move_ = 0;
  double last_correction_ = 0;
};

}  // namespace ropelab::engine
