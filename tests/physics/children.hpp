// Three children at a bench of mixed parts. A seed decides the bench and all that they do.
#pragma once

#include <array>
#include <deque>
#include <random>

#include "base/refusal.hpp"
#include "inspector.hpp"
#include "tests/support/rig.hpp"

namespace ropelab {

class Children {
 public:
  enum class Kit : std::uint8_t { ropes, linkages, cords, shapes, shapes_from_above };

  explicit Children(unsigned seed, Kit kit = Kit::ropes)
      : random_(seed),
        world(kit == Kit::ropes   ? mixed_bench()
              : kit == Kit::cords ? cord_bench()
              : kit == Kit::linkages
                  ? linkage_bench()
                  : shape_bench(kit == Kit::shapes ? proto::Scene::SIDE : proto::Scene::ABOVE)),
        rope(rope_length(world.capture())) {}

  // What they do before a step. Returns whether that changed the bench's structure.
  bool act() {
    if (world.steps() % steps_per_tick != 0) return false;
    // They all let go for two seconds in every eight.
    const bool watching = world.steps() / steps_per_second % 8 >= 6;
    changed_ = false;
    for (SeatId seat = 0; seat < paths_.size(); ++seat) {
      if (watching) paths_[seat].clear();
      if (!paths_[seat].empty()) {
        world.move(seat, to_proto(paths_[seat].front()));
        paths_[seat].pop_front();
      } else if (world.release(seat)) {
        changed_ = true;
      } else if (!watching && once_in(0.5)) {
        attempt([&] { take_hold(seat); });
      }
    }
    if (once_in(12)) attempt([&] { slash(); });
    if (once_in(30)) attempt([&] { unhook(); });
    if (once_in(20)) attempt([&] { remove(); });
    return changed_;
  }

  void leave() {
    for (SeatId seat = 0; seat < paths_.size(); ++seat) world.drop(seat);
  }

 private:
  static constexpr double tick_seconds = 1.0 * steps_per_tick / steps_per_second;

  double between(double low, double high) { return std::lerp(low, high, std::ldexp(random_(), -32)); }
  double spread(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }
  int below(std::size_t count) { return static_cast<int>(between(0, static_cast<double>(count))); }
  bool once_in(double seconds) { return between(0, seconds) < tick_seconds; }
  Vec anywhere() { return {between(-1.8, 1.8), between(-0.1, 2.4)}; }

  // A child who is refused tries something else.
  template <class Action>
  static void attempt(Action action) {
    try {
      action();
    } catch (const Refusal&) {
      return;
    }
  }

  proto::Scene mixed_bench() {
    Rig rig;
    rig.scene.set_shape_passes(5U << below(3));
    const auto weight = [&](const std::string& id, double x, double y) {
      rig.add(id, x, y, "weight { mass: $ }", spread(0.01, 10));
    };
    const auto mass_or_ideal = [&] { return below(2) == 0 ? 0 : spread(0.01, 1); };
    const std::string cog = "cogwheel { teeth: $ module: 0.01 mass: $ }";
    rig.add("big", -1, 1.2, cog, 30, spread(0.05, 2)).add("small", -0.75, 1.2, cog, 20, spread(0.05, 2));
    rig.add("drum", -1, 1.47, cog, 24, spread(0.05, 2));
    rig.join("big.teeth", "small.teeth").join("big.teeth", "drum.teeth");
    rig.add("motor", -0.3, 1.9, "cogwheel { teeth: 16 module: 0.01 motor { rpm: $ max_torque: 1 } }",
            between(-60, 60));
    rig.add("driven", -0.8, 2, cog, 24, 0.2);
    rig.rope("belt", "", "",
             "loop: true around { wheel: 'motor' way: CW } around { wheel: 'driven' way: CW }");

    rig.add("wheel", 0, 1.5, "pulley { radius: 0.06 mass: $ }", mass_or_ideal());
    weight("left", -0.06, 0.8);
    weight("right", 0.06, 0.9);
    rig.rope("atwood", "left.top", "right.top", "around { wheel: 'wheel' way: CW }");

    rig.add("beam", 0.45, 1.9, "anchor {}").add("upper", 0.6, 1.9, "pulley { radius: 0.05 }");
    rig.add("lower", 0.5, 1.2, "pulley { radius: 0.05 movable: true mass: $ }", mass_or_ideal());
    weight("load", 0.5, 1.1);
    weight("effort", 0.65, 1);
    rig.join("lower.hook", "load.top");
    rig.rope("tackle", "beam.eye", "effort.top",
             "around { wheel: 'lower' way: CCW } around { wheel: 'upper' way: CW }");

    rig.add("table", 1.3, 0.6, "table { length: 0.6 }");
    rig.add("block", 1.2, 0.63, "block { mass: $ }", spread(0.1, 5))
        .add("cart", 1.45, 0.64, "cart { mass: 0.5 }");
    weight("hanger", 0.99, 0.3);
    rig.rope("string", "block.left", "hanger.top");

    rig.add("hook", 1.2, 2, "anchor {}").add("bob", 1.2, 1.6, "weight { mass: $ }", spread(0.05, 1));
    rig.add("coil", 0, 0, "spring { stiffness: $ rest_length: 0.3 damping: 0.1 }", spread(20, 500));
    rig.join("coil.a", "hook.eye").join("coil.b", "bob.top");
    rig.add("lever", -1.4, 0.4, "lever { length: 0.5 mass: 0.3 holes: [-0.2, 0.2] }");
    rig.add("peg", -0.4, 0.6, "post { radius: $ friction: $ }", spread(0.01, 0.05), between(0, 0.5));
    rig.add("nail", -1.5, 1.7, "anchor {}").rope("tail", "nail.eye", "", "b_at { x: -1.5 y: 0.6 }");
    rig.rope("spare", "", "", "a_at { x: -1.1 y: 0.8 } b_at { x: $ y: 0.8 }", between(-0.6, -0.2));
    rig.rope("long", "", "", "a_at { x: -1.2 y: 0.1 } b_at { x: 0.8 y: 0.1 }");
    return rig.scene;
  }

  proto::Scene linkage_bench() {
    Rig rig;
    const auto mass = [&] { return spread(0.05, 2); };
    const auto mass_or_ideal = [&] { return below(2) == 0 ? 0 : mass(); };
    rig.add("sun", -1.2, 1.6, "cogwheel { teeth: 20 motor { rpm: $ max_torque: 1 } }", between(-60, 60));
    rig.add("planet", -1.1, 1.6, "cogwheel { teeth: 20 movable: true mass: $ }", mass());
    rig.add("ring", -1.2, 1.6, "cogwheel { teeth: 60 internal: true brake_torque: 0.5 }");
    rig.add("arm", -1.15, 1.6, "rod { mass: $ length: 0.1 }", mass_or_ideal());
    rig.join("sun.teeth", "planet.teeth").join("planet.teeth", "ring.teeth");
    rig.join("arm.a", "sun.axle").join("arm.b", "planet.axle");

    rig.add("crank", -1.2, 0.8, "cogwheel { teeth: 40 mass: $ } points { name: 'pin' at { x: 0.08 } }",
            mass());
    rig.add("link", -0.97, 0.8, "rod { mass: $ length: 0.3 }", mass_or_ideal());
    rig.add("piston", -0.82, 0.8, "weight { mass: $ }", mass())
        .add("bore", -0.9, 0.8, "rail { length: 0.3 }");
    rig.join("link.a", "crank.pin").join("link.b", "piston.centre").join("piston.centre", "bore.slide");

    rig.add("pinion", 0, 0.6, "cogwheel { teeth: 40 mass: $ ratchet: $ }", mass(),
            below(2) == 0 ? "CW" : "CCW");
    rig.add("rack", 0, 0.5, "rack { teeth: 40 mass: $ }", mass_or_ideal()).join("pinion.teeth", "rack.teeth");

    rig.add("wire", 0, 2, "angle_deg: $ rail { length: 1 }", between(-20, 20));
    rig.add("upper", 0, 1.8, "angle_deg: -90 rod { mass: $ length: 0.4 }", mass());
    rig.add("lower", 0.15, 1.6,
            "rod { mass: $ length: 0.3 } points { name: 'elbow' at { x: -0.15 } clamp: $ }", mass(),
            below(2) == 0);
    rig.join("upper.a", "wire.slide").join("upper.b", "lower.elbow");

    rig.add("shaker", 0.9, 2, "driver { amplitude { x: 0.03 y: 0.02 } frequency: $ }", spread(0.5, 3));
    rig.add("bob", 0.9, 1.4, "weight { mass: $ }", mass()).rope("cord", "shaker.hook", "bob.top");
    rig.add("wheel", 1.4, 1.5, "pulley { radius: 0.06 brake_torque: 0.05 }");
    rig.add("left", 1.34, 0.8, "weight { mass: $ }", mass())
        .add("right", 1.46, 0.9, "weight { mass: $ }", mass());
    rig.rope("atwood", "left.top", "right.top", "around { wheel: 'wheel' way: CW }");
    rig.add("stick", 0.8, 0.01, "rod { mass: $ length: 0.6 }", mass());
    return rig.scene;
  }

  proto::Scene cord_bench() {
    Rig rig;
    const auto weight = [&](const std::string& id, double x, double y) {
      rig.add(id, x, y, "weight { mass: $ }", spread(0.05, 2));
    };
    rig.add("bridge", -1.4, 2, "anchor {}");
    weight("jumper", -1.3, 1.6);
    rig.rope("bungee", "bridge.eye", "jumper.top", "length: 0.6 stiffness: $", spread(30, 1000));
    rig.add("wheel", -0.6, 1.8, "pulley { radius: 0.06 mass: $ }", spread(0.01, 1));
    weight("left", -0.66, 1);
    weight("right", -0.54, 1.1);
    rig.rope("atwood", "left.top", "right.top", "around { wheel: 'wheel' way: CW } stiffness: $ breaks_at: $",
             spread(100, 1000), spread(50, 500));
    rig.add("nail", 0, 2, "anchor {}");
    weight("bob", 0.2, 1.5);
    rig.rope("thread", "nail.eye", "bob.top", "breaks_at: $", spread(30, 150));
    rig.add("west", 0.6, 1.6, "anchor {}").add("east", 1.3, 1.7, "anchor {}");
    rig.add("chain", 0, 0, "chain { mass: $ length: 1 beads: 16 }", spread(0.1, 2));
    rig.join("chain.a", "west.eye").join("chain.b", "east.eye");
    rig.add("table", 1.2, 0.6, "table { length: 0.6 }");
    rig.add("gun", -0.2, 0.03, "launcher { speed: 3 aim_deg: 60 mass: 1 delay: $ }", between(0, 20));
    rig.add("shot", -0.2, 0.03, "ball { mass: 0.1 radius: 0.02 }").join("shot.centre", "gun.muzzle");
    return rig.scene;
  }

  proto::Scene shape_bench(proto::Scene::View view) {
    Rig rig;
    rig.scene.set_view(view);
    const auto mass = [&] { return spread(0.05, 2); };
    rig.add("track", -1.7, 1.4,
            "angle_deg: -60 track { path { length: 0.6 } path { radius: 0.6 turn_deg: 60 } "
            "path { radius: 0.25 turn_deg: 360 } path { length: 0.6 } path { radius: 0.4 turn_deg: -40 } }");
    rig.add("marble", -1.55, 1.4, "ball { mass: $ }", mass());
    rig.add("cart", -0.4, 0.62, "cart { mass: $ wheel_mass: $ }", mass(), below(2) * 0.05);
    rig.add("cup", 0.8, 0.8,
            "plate { fixed: true corners { x: -0.2 y: 0.2 } corners { x: -0.2 } corners { x: 0.2 } "
            "corners { x: 0.2 y: 0.2 } corners { y: 0.05 } }");
    rig.add("elbow", 1.3, 0.01,
            "plate { mass: $ corners {} corners { x: 0.3 } corners { x: 0.3 y: 0.08 } corners { x: 0.08 y: "
            "0.08 } "
            "corners { x: 0.08 y: 0.3 } corners { y: 0.3 } }",
            mass());
    rig.add("putty", 0.8, 1.3, "ball { mass: $ radius: 0.04 }", mass());
    rig.add("sponge", 0.3, 0.03, "block { mass: $ }", mass());
    rig.add("nail", 0.3, 2, "anchor {}")
        .add("balloon", 0.3, 1.4, "drag { quadratic: 0.05 } ball { mass: 0.02 radius: 0.08 }");
    rig.rope("string", "nail.eye", "balloon.top");
    rig.surface("marble", "track", 0.3, 0.3, between(0, 0.8));
    rig.surface("putty", "elbow").scene.mutable_surfaces(1)->set_sticky(true);
    rig.surface("sponge", "floor", 0.5, 0.4, between(0, 0.8))
        .scene.mutable_surfaces(2)
        ->set_stiffness(spread(2e3, 2e4));
    return rig.scene;
  }

  // Half the time it is a rope, and half of those by an end.
  std::pair<std::string, Vec> pick(const proto::Snapshot& snapshot) {
    const bool wants_rope = below(2) == 0;
    const auto any = [&] { return &snapshot.pieces(below(snapshot.pieces_size())); };
    const proto::PieceState* state = any();
    for (int tries = 0; wants_rope && !state->has_rope() && tries < 20; ++tries) state = any();
    if (!state->has_rope())
      return {state->id(), centre_of(*state) + between(0, 0.05) * heading(between(0, 7))};
    const double along = between(-0.5, 1.5) * state->rope().length();
    return {state->id(), place_on(shape_line(state->rope()), along)};
  }

  void take_hold(SeatId seat) {
    const proto::Snapshot snapshot = world.capture();
    const auto [piece, start] = pick(snapshot);
    world.grab(seat, piece, to_proto(start));
    std::deque<Vec>& path = paths_[seat] = {start};
    const double stride = spread(1, 10) * tick_seconds;
    const auto go = [&](Vec to) {
      while (distance(path.back(), to) > 1e-9)
        path.push_back(path.back() + at_most(to - path.back(), stride));
    };
    for (int moves = 1 + below(3); moves > 0; --moves) {
      const int wheel = below(snapshot.pieces_size());
      if (rope_radius(snapshot.scene().equipment(wheel)) == 0) {
        go(anywhere());
        continue;
      }
      const double radius = rope_radius(snapshot.scene().equipment(wheel)) + between(0, 0.08);
      const Vec centre = centre_of(snapshot.pieces(wheel));
      const double first = angle_of(path.back() - centre);
      const double sweep = between(-3, 3) * full_turn;
      const int ticks = 1 + static_cast<int>(std::abs(sweep) / std::min(1.0, stride / radius));
      for (int i = 0; i <= ticks; ++i) go(centre + radius * heading(first + sweep * i / ticks));
    }
    if (below(3) > 0) return;
    const std::vector<PortPlace> ports = world.ports();
    go(to_vec(ports[below(ports.size())].at));
    path.insert(path.end(), 15, Vec(path.back()));
  }

  void slash() {
    const Vec at = pick(world.capture()).second;
    const Vec arm = between(0.05, 0.5) * heading(between(0, pi));
    changed_ = world.cut({to_proto(at - arm), to_proto(at + arm)}) > 0 || changed_;
  }

  void unhook() {
    if (world.scene().connections().empty()) return;
    world.unhook(proto::Connection(world.scene().connections(below(world.scene().connections_size()))));
    changed_ = true;
  }

  void remove() {
    const proto::Snapshot snapshot = world.capture();
    const proto::PieceState& piece = snapshot.pieces(below(snapshot.pieces_size()));
    world.remove(piece.id());
    rope -= piece.rope().length();
    changed_ = true;
  }

  std::mt19937 random_;
  std::array<std::deque<Vec>, 3> paths_;
  bool changed_ = false;

 public:
  World world;
  double rope;  // The metres that should be on the bench.
};

}  // namespace ropelab
