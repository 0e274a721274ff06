#pragma once

#include <map>
#include <optional>
#include <vector>

#include "mechanics/crowd.hpp"
#include "mechanics/groups.hpp"
#include "mechanics/neighbours.hpp"
#include "mechanics/path_contact.hpp"

namespace ropelab::engine {

// Decides, for each step, who may meet whom: in a contact's rows, or in the crowd.
class Encounters {
 public:
  explicit Encounters(const SurfaceRule& surfaces) : surfaces_(surfaces), crowd_(surfaces) {}

  void add(Body& body) { neighbours_.add(body); }
  void remove(const Body& body);

  // As a step begins. `tied` says, by their ids, which bodies have rows.
  void find(const std::vector<Body*>& bodies, const std::vector<bool>& tied);
  // After the step: adds the contacts that bodies need which went further than expected, and says if there
  // are any.
  bool find_more(const std::vector<Body*>& bodies);
  // Steps the crowd, and returns its heat.
  double step_crowd(bool rehearsal);

  bool in_crowd(const Body& body) const { return crowd_.role(body) == Crowd::Role::member; }
  const std::vector<Contact*>& contacts() const { return contacts_; }
  void report(Part part, std::vector<Load>& loads) const;

 private:
  using Pair = std::pair<Body*, Body*>;
  struct Meeting {
    std::optional<Surface> surface;  // None if they pass each other.
    // One for each two of their outlines' parts, made when those come near each other.
    std::vector<std::unique_ptr<Contact>> contacts;
    Pair bodies;
    bool near = false;
  };

  void search(Body& body);
  void sort_crowd(const std::vector<Body*>& bodies);
  void make_contacts();
  void share_rides();
  void meet(Body& a, Body& b, Meeting& meeting);

  SurfaceRule surfaces_;
  Neighbours neighbours_;
  Crowd crowd_;
  std::map<std::pair<int, int>, Ride> rides_;        // By the track's id and the piece.
  std::map<std::pair<int, int>, Meeting> meetings_;  // By the bodies' ids.
  std::vector<Contact*> contacts_;

  std::vector<Pair> pairs_;
  std::vector<Body*> found_;
  std::vector<bool> loose_;  // These two are by the bodies' ids.
  Groups heaps_;
  int steps_ = 0;
  bool stepped_ = false;  // So that the bodies are no longer where their rooms were measured.
};

}  // namespace ropelab::engine
