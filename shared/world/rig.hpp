#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "equipment/chain.hpp"
#include "mechanics/mechanics.hpp"
#include "rope/rope.hpp"
#include "world/watching.hpp"

namespace ropelab::engine {

// Two ports that a scene hooks may be this far apart; the solver draws them together.
inline constexpr double furthest_hook = 0.05;
inline constexpr double furthest_mesh = 2;  // The same for two pitch lines, in modules. That gap stays.

struct PortOf {
  int piece = 0;
  const Port* port = nullptr;

  bool operator==(const PortOf&) const = default;
  Port::Kind kind() const { return port->kind; }
  std::size_t end() const { return port->name == "a" ? 0 : 1; }
};

// A connection. The two ports' kinds decide what it does.
struct Link {
  enum class Kind : std::uint8_t { hook, tie, mesh, shaft, slide };

  PortOf a;
  PortOf b;
  Kind kind = Kind::hook;

  bool clamps() const { return kind != Kind::tie && (a.port->clamp || b.port->clamp); }
};

struct RigOptions {
  std::set<std::string> held_still;  // Pieces that are being carried.
  bool refit_ropes = false;
};

// A snapshot brought to life: its bodies, and all the constraints that it leaves out. Its structure never
// changes; a cut or a new connection makes a new rig from an edited snapshot.
class Rig {
 public:
  // Throws a Refusal if anything in the snapshot is wrong.
  explicit Rig(const proto::Snapshot& snapshot, const RigOptions& options = {});
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  ~Rig() = default;

  const std::string& id(int piece) const { return scene.equipment(piece).id(); }
  int size() const { return scene.equipment_size(); }
  bool has(const std::string& id) const { return indices_.contains(id); }
  // These refuse what does not exist, or does not fit.
  int piece_named(const std::string& id, const Check& check) const;
  PortOf port_named(const std::string& name, const Check& check) const;
  Link link_between(PortOf a, PortOf b, const Check& check) const;

  std::string name_of(PortOf port) const { return id(port.piece) + "." + port.port->name; }
  Vec position_of(PortOf port) const;
  Toothed toothed(int piece) const;
  Flexible* flexible(int piece) const { return flexibles_[piece]; }
  Cord* cord(int piece) const { return flexible(piece) != nullptr ? flexible(piece)->cord() : nullptr; }
  const Beads* beads(int piece) const { return dynamic_cast<const Beads*>(flexible(piece)); }
  const Wheel* wheel_of(int piece) const { return first_wheels_[piece]; }
  bool mounted(int piece) const { return mounted_[piece]; }
  // Those that move as one with a piece: joined to it by hooks, slides and shafts.
  std::vector<int> assembly(int piece) const;
  int assembly_of(int piece) const { return assemblies_.of(piece); }  // Its first member.
  bool assembled(int a, int b) const { return assemblies_.of(a) == assemblies_.of(b); }
  // Of two bodies that have outlines. Nothing if they pass each other.
  std::optional<Surface> surface_between(const Body& a, const Body& b) const;
  // The floor, and each body that has an outline and is no part of a rope, spring or chain.
  const std::vector<const Body*>& solids() const { return solids_; }
  double gravity() const { return scenery.gravity; }
  std::uint64_t steps() const { return steps_; }
  double seconds() const { return seconds_; }
  // The clock, for kinds that go by it, moves only here.
  void wait(std::uint64_t steps);

  proto::Scene scene;
  std::vector<std::unique_ptr<Equipment>> pieces;
  std::vector<Link> links;
  std::vector<Rope*> ropes;  // Not the belts.
  Scenery scenery;
  std::deque<Cushion> cushions;  // One for each soft pair.
  Mechanics mechanics;
  Watching watching;

 private:
  using States = std::vector<const proto::PieceState*>;

  Check check_of(int piece) const;
  Order order_of(int piece, const Check& check) const;
  void read_settings();
  States make_pieces(const proto::Snapshot& snapshot, const RigOptions& options);
  void read_links(const States& states);
  void find_hooks();
  void make_scenery();
  void check_mesh(const Link& link, bool authored, const Check& check) const;
  void join(const Link& link);
  void mesh(int a, int b);
  Point hook_point(PortOf port, Vec towards) const;
  void fasten_ends(const States& states, bool refit);
  Fastening fasten_together(const std::vector<PortOf>& ends, const States& states);
  void splint(const std::vector<PortOf>& ends, const std::function<Point(PortOf)>& point_of);
  void read_surfaces();
  double mobility(int piece) const;
  void lay_floor();
  void check_hollows() const;
  Surface listed_surface(int a, int b) const;
  bool clamped_to_board(int piece) const;
  bool is_link(int piece) const;
  bool passes(const Body& body, const Body& other) const;

  std::unordered_map<std::string, int> indices_;
  std::uint64_t steps_ = 0;
  double seconds_ = 0;
  std::vector<bool> mounted_;
  std::vector<Flexible*> flexibles_;
  std::vector<const Body*> solids_;
  std::vector<const Wheel*> first_wheels_;
  Groups assemblies_;
  Groups units_;  // Pieces that collide as one: clamped together, or on one axle.
  std::set<std::pair<int, int>> meshed_units_;
  std::vector<std::vector<Point>> pivots_;  // For each piece, its points that mounted ones hold.
  Groups blocks_;                           // Sheaves on one axle.
  std::vector<std::vector<int>> hooks_;     // For each unit, the places where it meets others.
  std::map<std::pair<int, int>, Surface> surfaces_;
  std::deque<Body> extra_bodies_;  // The floor, and places where only ropes meet.
  std::vector<std::unique_ptr<Constraint>> joints_;
};

}  // namespace ropelab::engine
