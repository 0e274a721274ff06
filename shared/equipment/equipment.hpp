#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "equipment/check.hpp"
#include "equipment/dimensions.hpp"
#include "proto/readings.pb.h"
#include "rope/scenery.hpp"

namespace ropelab::engine {

// What a muzzle does to whatever is hooked to it.
struct Charge {
  Vec velocity;        // Relative to the muzzle, and in its body's frame.
  double seconds = 0;  // Of the run, before which it waits.
};

struct Port {
  enum class Kind : std::uint8_t { point, end, teeth, shaft, rim, slide };

  std::string name;
  Kind kind = Kind::point;
  Point point;              // A rope's end has no body.
  bool takes_many = false;  // A hook takes one piece, but an axle or a mount's eye any number.
  bool clamp = false;       // What is hooked here cannot turn against its body.
  double half_length = 0;   // Of a slide, which lies along its body's x axis.
  std::optional<Charge> charge;

  // The place on it that is nearest to another.
  Vec nearest(Vec place) const;
};

// What a kind is made from. The piece's fields are within the schema's ranges, and its defaults are filled
// in.
struct Order {
  const proto::Piece& piece;
  const Check& check;
  int index = 0;                    // In the scene's equipment.
  double gravity = 0;               // In the plane, so none if the bench is seen from above.
  const double* seconds = nullptr;  // The bench's time as each step begins. None if it will not be stepped.
};

// One piece of apparatus: its bodies, the constraints between them, and its ports.
class Equipment {
 public:
  Equipment() = default;
  Equipment(const Equipment&) = delete;
  Equipment& operator=(const Equipment&) = delete;
  virtual ~Equipment() = default;

  // Adds what only this kind knows. `loads` are those on its own bodies.
  virtual void read(const std::vector<Load>& /*loads*/, proto::PieceReadings& /*readings*/) const {}
  virtual double stored_energy() const { return 0; }
  // Called once its bodies are where a snapshot has them.
  virtual void placed() {}
  // The body whose angle the scene's `angle_deg` sets, and which a hand holds.
  virtual Body& frame() { return bodies.front(); }
  // Called for each body that one of its ports is hooked to.
  virtual void hooked(const Port& /*own*/, Body& /*other*/) {}
  // Amends a piece that is to start where this one is. `tethered`: what is connected to it cannot stretch.
  virtual void restate(proto::Piece& /*piece*/, bool /*tethered*/) const {}

  // A body that starts as a rigid part of the authored piece.
  Body& add_body(const Order& order, Vec offset = {});
  Port& add_port(std::string name, Body& body, Vec local = {}, Port::Kind kind = Port::Kind::point);
  template <class Kind, class... Arguments>
  Kind& add_constraint(Arguments&&... arguments) {
    auto constraint = std::make_unique<Kind>(std::forward<Arguments>(arguments)...);
    Kind& added = *constraint;
    constraints.push_back(std::move(constraint));
    return added;
  }
  const Port* find_port(std::string_view name) const;

  std::deque<Body> bodies;  // All are in the snapshot; the main one is first.
  std::vector<Port> ports;
  std::vector<Wheel> wheels;
  std::vector<std::unique_ptr<Constraint>> constraints;
  Teeth teeth;
  Vec origin;                         // The piece's `at`, in its main body's frame.
  Vec lettering;                      // Half the size of its words, if it is only writing on the board.
  double girth = 0;                   // How far its outline reaches to each side of a port at its end.
  double rolling_radius = 0;          // If it is a ball.
  double tightest_hollow = HUGE_VAL;  // The least radius of the bends in which balls roll on it.
  bool restless = false;              // What it does changes with the clock, so its bench is never at rest.
  bool stacks = false;                // Two such pieces rest on each other, where others would latch.
};

// Lets a body move, and fall.
void set_loose(Body& body, double mass, double gravity);
void make_loose_box(Body& body, double mass, double width, double height, double gravity);
void make_disc(Body& body, double mass, double radius);

// The size of the force on a fixed piece's mount, its own weight included.
double mount_force(const std::vector<Load>& loads, double weight);
// From ropes, hooks and hands, but not from other teeth.
double torque_on(const Body& body, const std::vector<Load>& loads);

// A name that people type: one line, and no longer than an id. `what` is its field.
void check_name(const std::string& what, const std::string& name, const Check& check);
// Lets the piece's `drag` slow its main body.
void add_drag(const Order& order, Equipment& equipment);
// Checks the piece's `points`, and makes them ports of its main body.
void add_points(const Order& order, Equipment& equipment);

// Checks the piece's fields, and builds it as authored.
std::unique_ptr<Equipment> make_equipment(const Order& order);

}  // namespace ropelab::engine
