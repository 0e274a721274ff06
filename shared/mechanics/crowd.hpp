#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "mechanics/contact.hpp"

namespace ropelab::engine {

// Heaps of loose boxes, balls and carts, on Box2D's own solver, which is rougher than the rows but far
// quicker.
//
// Box2D alone moves a member. A guest is a box between the heap and some apparatus: the rows move it, with
// the force that members put on its twin in Box2D, and its twin is pushed as the apparatus pushed it.
class Crowd {
 public:
  enum class Role : std::uint8_t { none, member, guest };

  explicit Crowd(SurfaceRule surfaces);
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  ~Crowd();

  // Whether Box2D can move a body that has no rows, as it is now.
  static bool suits(const Body& body);

  bool empty() const { return count_ == 0; }
  Role role(const Body& body) const {
    const int id = body.whole().id;
    return id < std::ssize(roles_) ? roles_[id] : Role::none;
  }
  // `bodies` are all that there are; those that are fixed stand in the crowd's way.
  void cast(Body& body, Role role, const std::vector<Body*>& bodies);
  // Lets go of members that are awake and have few others near them.
  void thin_out(std::size_t fewest);

  // Moves the members, sets the forces on the guests, and returns the heat. `loads` are those that
  // apparatus put on guests in the last step.
  double step(const std::vector<Load>& loads, bool rehearsal);
  void report(std::vector<Load>& loads) const;

 private:
  struct State;

  SurfaceRule surfaces_;
  std::unique_ptr<State> state_;
  std::vector<Role> roles_;  // By the bodies' ids.
  int count_ = 0;
};

}  // namespace ropelab::engine
