#pragma once

#include <deque>
#include <functional>

#include "mechanics/cushion.hpp"
#include "mechanics/joints.hpp"

namespace ropelab::engine {

struct Surface {
  double static_friction = 0;
  double kinetic_friction = 0;
  double restitution = 0;
  bool sticky = false;
  Cushion* cushion = nullptr;  // If it is soft. All of the pair's contacts press the same one.
};

// How two bodies meet, or nothing if they pass each other.
using SurfaceRule = std::function<std::optional<Surface>(const Body&, const Body&)>;

// Two outlines that may meet in this step. Finding where they touch is left to the kinds of contact.
class Contact : public Constraint {
 public:
  enum class Sweep : std::uint8_t { clear, met, too_long };

  const std::array<Body*, 2>& bodies() const { return bodies_; }
  Cushion* cushion() const { return surface_.cushion; }
  // How far they reach into each other. For a soft pair that is no fault.
  virtual double overlap() const = 0;
  // Where they have stuck together, if they have since it was last asked.
  std::optional<Vec> take_fresh_joint();

  // After a trial move: whether they ran into each other on the way. If so they now touch.
  Sweep sweep() { return glue_ ? Sweep::clear : look_back(); }

  void begin(double seconds) final;
  double longest_substep() const override;
  void gather(Gathering& step) final;
  void measure() final;
  void report(Part part, std::vector<Load>& loads) const final;
  bool jolted() const;
  void clear_jolts();
  // The bodies are back where the step began.
  void put_back();

 protected:
  static constexpr double touching_gap = 1e-4;
  static constexpr double most_turn = 0.3;

  // One place where they touch: a row for each of its points, and one for their friction.
  struct Patch {
    void each_row(auto visit) {
      for (Row* row : {presses.data(), &presses[1], &rubs}) visit(*row);
      for (Row& row : bottoms) visit(row);
    }
    double pressure(std::size_t point, Part part) const {
      return presses[point].read(part) + (point < bottoms.size() ? bottoms[point].read(part) : 0);
    }
    void part();
    void touch(double gap);

    bool touching = false;
    std::size_t points = 1;
    std::array<Row, 2> presses{Row(Row::Law::stop), Row(Row::Law::stop)};
    Row rubs{Row::Law::drive};
    std::array<Vec, 2> places;
    std::vector<Row> bottoms;  // For a soft pair: where each point has sunk in as far as it can.
  };

  Contact(Body& a, Body& b, const Surface& surface) : bodies_{&a, &b}, surface_(surface) {}

  Patch& add_patch(std::size_t points);
  double squeeze() const { return cushion() != nullptr ? cushion()->squeeze.position : 0; }
  bool has_momentum() const;
  // The fastest that any two of their points can be closing.
  double top_speed() const;
  static double swing_radius(const Body& body) { return body.swings ? body.outline->outer_radius() : 0; }

  std::array<Body*, 2> bodies_;
  std::deque<Patch> patches_;

 private:
  struct Glue {
    Glue(Body& a, Body& b, Vec at)
        : place{&b, b.pose().to_local(at)}, pin({&a, a.pose().to_local(at)}, place), clamp(a, b, false) {}

    Point place;
    Pin pin;
    Clamp clamp;
    bool told = false;
  };

  // Says which patches touch, or may within a sub-step of about this length.
  virtual void find(double seconds) = 0;
  virtual Sweep look_back() = 0;
  // Writes a patch's lines and places, as if the pair were hard.
  virtual void place(std::size_t patch) = 0;
  // How far they could sink into each other along a normal, until the middles of their outlines were level.
  virtual double thickness(Vec normal) const = 0;

  void glue_if_touching();
  void draw_cushion();
  Load blow(Part part, Load::Kind kind) const;

  Surface surface_;
  double deepest_ = 1;  // The metres that a soft pair may sink in; found as it touches.
  std::unique_ptr<Glue> glue_;
  std::array<Load, 2> jolts_;  // On the second body, from the earlier sub-steps of this step.
};

}  // namespace ropelab::engine
