// Mechanisms that a seed draws at random.
#pragma once

#include <random>

#include "lines.hpp"
#include "tests/support/rig.hpp"

namespace ropelab {

class Contraptions {
 public:
  explicit Contraptions(unsigned seed) : random_(seed) {}

  // Weights that hang from each other by springs and links, and bounce off each other. Nothing takes energy.
  proto::Scene ideal_chain() {
    rig_.add("w0", 0, 8, "anchor {}");
    chain({0, 8}, "w0.eye", false);
    return with_surfaces(false);
  }

  // The same with ropes and dampers too, and any surfaces.
  proto::Scene rough_chain() {
    const Vec top{0, between(0.5, 2)};
    rig_.add("w0", top.x, top.y, "anchor {}");
    chain(top, "w0.eye", true);
    return with_surfaces(true);
  }

  // A chain that tumbles through space.
  proto::Scene free_chain(bool rough) {
    rig_ = Rig(0);
    add_weight("w0", {0, 15}, 0);
    chain({0, 15}, "w0.centre", rough);
    return with_surfaces(rough);
  }

  // Boxes and carts that are thrown together, between two walls and over two flush tables.
  proto::Scene collisions() {
    rig_.add("west", -1, 1, "angle_deg: -90 table { length: 2 }")
        .add("east", 1, 1, "angle_deg: 90 table { length: 2 }");
    rig_.add("near", -0.25, 0.3, "table { length: 0.5 }").add("far", 0.25, 0.3, "table { length: 0.5 }");
    solids_ = {"west", "east", "near", "far"};
    for (int i = 0, count = 2 + below(4); i < count; ++i) {
      const std::string id = "b" + std::to_string(i);
      const std::array kinds{"weight", "block", "cart"};
      rig_.add(id, 0.35 * i - 0.7, between(0.5, 1),
               "angle_deg: $ velocity { x: $ y: $ } omega: $ $ { mass: $ }", between(0, 360), between(-3, 3),
               between(-2, 2), between(-10, 10), kinds.at(below(3)), spread(0.05, 5));
      solids_.push_back(id);
    }
    return with_surfaces(true);
  }

  // A motor, gears, a belt, a winch, a tackle, a lever, a post, and a puller with a train on the floor.
  proto::Scene workshop() {
    const std::string cog = "cogwheel { teeth: $ module: 0.01 mass: $ $ }";
    rig_.add("motor", -2, 3, "cogwheel { teeth: 12 module: 0.01 motor { rpm: $ max_torque: $ } }",
             between(-30, 30), spread(0.02, 2));
    rig_.add("drum", -1.79, 3, cog, 30, mass_or_ideal(), "").join("motor.teeth", "drum.teeth");
    rig_.add("braked", -2.6, 3, cog, 20, spread(0.05, 2),
             "brake_torque: " + std::to_string(spread(0.005, 0.2)));
    rig_.rope("belt", "", "",
              "loop: true pretension: $ around { wheel: 'motor' way: CW } around { wheel: 'braked' way: CW }",
              spread(1, 30));
    add_weight("hoisted", {-1.715, 1.5}, 0);
    rig_.rope("hoist", "drum.rim", "hoisted.top", "around { wheel: 'drum' way: CW turns: 3 }");

    rig_.add("beam", -0.55, 3, "anchor {}")
        .add("upper", -0.4, 3, "pulley { radius: 0.05 mass: $ }", mass_or_ideal());
    rig_.add("lower", -0.5, 1.5, "pulley { radius: 0.05 movable: true mass: $ }", mass_or_ideal());
    rig_.add("load", -0.5, 1.4, "weight { mass: $ }", spread(0.1, 5)).join("lower.hook", "load.top");
    add_weight("effort", {-0.35, 1.8}, 0);
    rig_.rope("tackle", "beam.eye", "effort.top",
              "around { wheel: 'lower' way: CCW } around { wheel: 'upper' way: CW }");

    rig_.add("post", 0.6, 3, "post { radius: 0.05 friction: $ }", between(0, 0.4));
    add_weight("left", {between(0.2, 0.55), 2}, 0);
    add_weight("right", {0.65, 2.2}, 0);
    rig_.rope("capstan", "left.top", "right.top", "around { wheel: 'post' way: CW }");

    rig_.add("lever", 2, 2, "lever { length: 0.8 mass: $ holes: [-0.3, 0.2] }", mass_or_ideal());
    rig_.add("stud", 1.7, 1.5, "anchor {}");
    add_spring("stay", "lever.hole0", "stud.eye", 0.5, true);
    add_weight("bob", {2.2, 1.6}, 0);
    rig_.rope("sling", "lever.hole1", "bob.top");

    rig_.add("crate", 4, 0.03, "block { mass: $ }", spread(0.1, 3));
    rig_.add("cart", 4.5, 0.04, "cart { mass: $ wheel_mass: $ }", spread(0.1, 3), mass_or_ideal());
    add_spring("coupling", "crate.right", "cart.left", 0.37, true);
    rig_.add("meter", 4.64, 0.04, "angle_deg: 90 force_meter {}").join("meter.a", "cart.right");
    rig_.add("tug", 5, 0.04, below(2) == 0 ? "puller { velocity { x: $ } }" : "puller { force { x: $ } }",
             spread(0.1, 2));
    rig_.rope("towline", "meter.b", "tug.hook");
    return rig_.scene;
  }

  // Rods that hang from each other by pins and clamps, from a bead on a sloping rail. Nothing takes energy.
  proto::Scene ideal_linkage() {
    Vec end{0, 12};
    rig_.add("wire", end.x, end.y, "angle_deg: $ rail { length: 100 }", between(-0.5, 0.5));
    std::string port = "wire.slide";
    for (int i = 1, count = 2 + below(3); i <= count; ++i) {
      const std::string id = "r" + std::to_string(i);
      const double angle = between(-pi, 0);
      const double length = between(0.2, 0.8);
      const double hole = between(0.2, 0.5) * length;
      const Vec middle = end + length / 2 * heading(angle);
      rig_.add(id, middle.x, middle.y,
               "angle_deg: $ rod { mass: $ length: $ } points { name: 'hole' at { x: $ } clamp: $ }",
               angle * 180 / pi, spread(0.05, 2), length, hole, below(3) == 0);
      rig_.join(id + ".a", port);
      solids_.push_back(id);
      end = middle + hole * heading(angle);
      port = id + ".hole";
    }
    return with_surfaces(false);
  }

  // A planetary set whose ring has a brake or a ratchet, a rack on a spring, a crank, and a shaken pendulum.
  proto::Scene engine_room() {
    rig_.add("sun", 0, 3, "cogwheel { teeth: 20 motor { rpm: $ max_torque: $ } }", between(-90, 90),
             spread(0.02, 2));
    rig_.add("planet", 0.1, 3, "cogwheel { teeth: 20 movable: true mass: $ }", spread(0.05, 1));
    const std::array holds{"brake_torque: 0.1", "ratchet: CW", "ratchet: CCW"};
    rig_.add("ring", 0, 3, "cogwheel { teeth: 60 internal: true $ }", holds.at(below(3)));
    rig_.add("arm", 0.05, 3, "rod { mass: $ length: 0.1 }", mass_or_ideal());
    rig_.join("sun.teeth", "planet.teeth").join("planet.teeth", "ring.teeth");
    rig_.join("arm.a", "sun.axle").join("arm.b", "planet.axle");

    rig_.add("pinion", 2, 3.1, "cogwheel { teeth: 40 mass: $ } points { name: 'pin' at { y: 0.07 } }",
             spread(0.05, 2));
    rig_.add("rack", 2, 3, "rack { teeth: 30 mass: $ }", mass_or_ideal()).join("pinion.teeth", "rack.teeth");
    rig_.add("pusher", 1, 3, "driver { amplitude { x: $ } frequency: $ }", between(0.02, 0.2),
             spread(0.3, 3));
    add_spring("buffer", "pusher.hook", "rack.a", 0.76, true);
    rig_.add("link", 2, 3.37, "angle_deg: 90 rod { mass: $ length: 0.4 }", mass_or_ideal());
    add_weight("piston", {2, 3.57}, 0);
    rig_.add("bore", 2, 3.5, "angle_deg: 90 rail { length: 0.4 }");
    rig_.join("link.a", "pinion.pin").join("link.b", "piston.centre").join("piston.centre", "bore.slide");

    rig_.add("shaker", -2, 3, "driver { amplitude { x: $ y: $ } frequency: $ }", between(-0.05, 0.05),
             between(-0.05, 0.05), spread(0.3, 3));
    add_weight("bob", {between(-2.3, -1.7), 2.5}, 0);
    rig_.rope("cord", "shaker.hook", "bob.top");
    return rig_.scene;
  }

  // Weights on elastic ropes: one swings and goes slack, and two hang over a wheel. Nothing takes energy.
  proto::Scene ideal_elastics() {
    rig_.add("bridge", -3, 12, "anchor {}");
    add_weight("jumper", {between(-3.5, -2.5), between(11.5, 12.3)}, 0);
    rig_.rope("bungee", "bridge.eye", "jumper.top", "length: 0.8 stiffness: $", spread(20, 1000));
    rig_.add("left", 2.9, 12, "anchor {}").add("right", 3.1, 12, "anchor {}");
    rig_.add("wheel", between(2.9, 3.1), 11, "pulley { radius: 0.05 movable: true mass: $ friction: 0 }",
             spread(0.2, 2));
    rig_.rope("sling", "left.eye", "right.eye", "around { wheel: 'wheel' way: CCW } stiffness: $",
              spread(20, 1000));
    return with_surfaces(false);
  }

  // An elastic hoist and Atwood machine, a string that may break, a loaded chain, a shot, and a bumper.
  proto::Scene rigging() {
    rig_.add("drum", -4, 3, "cogwheel { teeth: 20 motor { rpm: $ max_torque: $ } }", between(-20, 20),
             spread(0.1, 2));
    add_weight("hoisted", {-3.975, 1.5}, 0);
    rig_.rope("hoist", "drum.rim", "hoisted.top", "around { wheel: 'drum' way: CW turns: 9 } stiffness: $",
              spread(30, 1000));
    rig_.add("wheel", -2, 3, "pulley { radius: 0.1 mass: $ }", mass_or_ideal());
    add_weight("left", {-2.1, 1}, 0);
    add_weight("right", {-1.9, 1.2}, 0);
    rig_.rope("atwood", "left.top", "right.top", "around { wheel: 'wheel' way: CW } stiffness: $",
              spread(30, 1000));
    rig_.add("nail", 0, 2, "anchor {}");
    add_weight("bob", {-0.6, 1.9}, 0);
    rig_.rope("thread", "nail.eye", "bob.centre", "breaks_at: $ $", spread(1, 30),
              below(2) == 0 ? "stiffness: 200" : "");
    rig_.add("hook", 2, 3, "anchor {}");
    add_weight("lamp", {between(2.1, 2.4), 2.3}, 0);
    rig_.add("chain", 0, 0, "chain { mass: $ length: 0.85 beads: $ }", spread(0.05, 1), 5 + below(10));
    rig_.join("chain.a", "hook.eye").join("chain.b", "lamp.centre");
    rig_.add("gun", 6, 0.03, "launcher { speed: $ aim_deg: $ mass: $ delay: 0.2 }", between(1, 5),
             between(20, 160), mass_or_ideal());
    rig_.add("shot", 6, 0.03, "ball { mass: $ radius: 0.02 }", spread(0.02, 0.5))
        .join("shot.centre", "gun.muzzle");
    rig_.add("stud", -6, 1, "anchor {}");
    add_weight("hopper", {-6, 1.6}, 0);
    rig_.add("bumper", 0, 0, "spring { stiffness: 2000 rest_length: 0.4 damping: $ push_only: true }",
             spread(0.1, 5));
    rig_.add("mast", -6, 2, "angle_deg: 90 rail { length: 1.9 }").join("hopper.centre", "mast.slide");
    rig_.join("bumper.a", "stud.eye").join("bumper.b", "hopper.centre");
    return rig_.scene;
  }

  // Balls and plates in a closed, wavy bowl, with hard and soft surfaces. Nothing takes energy.
  proto::Scene ideal_bowl() {
    const double dip = between(0.3, 0.6), hump = between(0.2, 0.5);
    rig_.add("bowl", -dip - 0.3, 6, "angle_deg: -90 track { $ }",
             straight(4.5) + arc(dip, 120) + arc(hump, -60) + arc(dip, 120) + straight(4.5));
    solids_ = {"bowl"};
    for (int i = 0, count = 1 + below(3); i < count; ++i)
      add_shape("s" + std::to_string(i), {0, 1.7 + 0.3 * i});
    with_surfaces(false);
    // A corner that slides off a soft surface leaves its dent behind as heat, so only balls are soft.
    const auto round = [&](const std::string& id) {
      return id == "bowl" || std::ranges::any_of(rig_.scene.equipment(), [&](const proto::Piece& piece) {
               return piece.id() == id && piece.has_ball();
             });
    };
    for (proto::Surface& pair : *rig_.scene.mutable_surfaces()) {
      if (round(pair.a()) && round(pair.b()) && below(2) == 0) pair.set_stiffness(spread(2e4, 1e5));
    }
    return rig_.scene;
  }

  // The same shapes, some with drag, on a track with a loop, with surfaces that are also soft or sticky.
  proto::Scene fairground() {
    rig_.add("track", -2, 2.2, "angle_deg: -60 track { $ }",
             straight(1) + arc(1, 60) + straight(0.5) + arc(between(0.25, 0.4), 360) + straight(1) +
                 arc(0.5, 100));
    solids_ = {"track"};
    for (int i = 0, count = 2 + below(3); i < count; ++i)
      add_shape("s" + std::to_string(i), {-1.7, 2.3 + 0.3 * i});
    return with_odd_surfaces();
  }

  // Seen from above: they slide and spin about inside a ring.
  proto::Scene air_table() {
    rig_.scene.set_view(proto::Scene::ABOVE);
    rig_.add("ring", 0, -0.8, "track { $ }", arc(0.8, 360));
    solids_ = {"ring"};
    for (int i = 0, count = 2 + below(3); i < count; ++i)
      add_shape("s" + std::to_string(i), {0.3 * i - 0.45, 0});
    return with_odd_surfaces();
  }

 private:
  static std::string straight(double length) { return "path { length: " + std::to_string(length) + " } "; }
  static std::string arc(double radius, double degrees) {
    return "path { radius: " + std::to_string(radius) + " turn_deg: " + std::to_string(degrees) + " } ";
  }

  // A ball, a block, or a plate with any corners round its `at`.
  void add_shape(const std::string& id, Vec at) {
    std::string kind = below(2) == 0 ? "ball { radius: 0.05" : "block {";
    if (below(3) == 0) {
      kind = "plate {";
      for (int i = 0, count = 3 + below(5); i < count; ++i) {
        const Vec corner = between(0.04, 0.12) * heading(full_turn * i / count);
        kind += " corners { x: " + std::to_string(corner.x) + " y: " + std::to_string(corner.y) + " }";
      }
    }
    rig_.add(id, at.x, at.y, "angle_deg: $ velocity { x: $ y: $ } omega: $ $ mass: $ }", between(0, 360),
             between(-2, 2), between(-2, 2), between(-10, 10), kind, spread(0.2, 5));
    solids_.push_back(id);
  }

  proto::Scene with_odd_surfaces() {
    with_surfaces(true);
    for (proto::Surface& pair : *rig_.scene.mutable_surfaces()) {
      const int oddity = below(8);
      if (oddity == 0) pair.set_sticky(true);
      if (oddity > 5) pair.set_stiffness(spread(1e4, 1e5));
    }
    for (proto::Piece& piece : *rig_.scene.mutable_equipment()) {
      if (below(3) > 0) continue;
      piece.mutable_drag()->set_linear(spread(0.01, 1));
      piece.mutable_drag()->set_quadratic(spread(0.01, 1));
    }
    return rig_.scene;
  }

  double between(double low, double high) { return std::lerp(low, high, std::ldexp(random_(), -32)); }
  double spread(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }
  int below(int count) { return static_cast<int>(between(0, count)); }
  double mass_or_ideal() { return below(2) == 0 ? 0 : spread(0.02, 1); }

  void add_weight(const std::string& id, Vec at, double degrees, Vec velocity = {}) {
    rig_.add(id, at.x, at.y, "angle_deg: $ velocity { x: $ y: $ } weight { mass: $ }", degrees, velocity.x,
             velocity.y, spread(0.05, 2));
    solids_.push_back(id);
  }

  void add_spring(const std::string& id, const std::string& a, const std::string& b, double length,
                  bool damped) {
    rig_.add(id, 0, 0, "spring { stiffness: $ rest_length: $ damping: $ }", spread(10, 1000),
             length * between(0.85, 1.1), damped && below(2) == 0 ? spread(0.01, 5) : 0);
    rig_.join(id + ".a", a).join(id + ".b", b);
  }

  // Each weight is hooked by its centre, or by its top and bottom.
  void chain(Vec end, std::string port, bool rough) {
    Vec velocity;
    for (int i = 1, count = 2 + below(3); i <= count; ++i) {
      const std::string id = "w" + std::to_string(i);
      const std::string link = "l" + std::to_string(i);
      const double angle = between(-1.4, 1.4) + (end.y < 0.6 ? pi : 0);  // Upwards, near the floor.
      const Vec down = heading(angle - pi / 2);
      const double length = between(0.15, 0.4);
      const double half = below(2) == 0 ? 0 : 0.02;
      const Vec at = end + (length + half) * down;
      const std::string top = id + (half > 0 ? ".top" : ".centre");
      // In space, the first is a spring, or nothing might move.
      const int kind = i == 1 && rig_.scene.gravity() == 0 ? 0 : below(rough ? 3 : 2);
      // Only a spring lets a weight start with a speed of its own.
      if (kind == 0) velocity = {between(-1, 1), between(-1, 1)};
      add_weight(id, at, angle * 180 / pi, velocity);
      if (kind == 0) {
        add_spring(link, port, top, length, rough);
      } else if (kind == 1) {
        const Vec middle = end + length / 2 * down;
        rig_.add(link, middle.x, middle.y, "angle_deg: $ force_meter { length: $ }", angle * 180 / pi,
                 length);
        solids_.push_back(link);
        rig_.join(link + ".a", port).join(link + ".b", top);
      } else {
        rig_.rope(link, port, top);
      }
      end = at + half * down;
      port = id + (half > 0 ? ".bottom" : ".centre");
    }
  }

  proto::Scene with_surfaces(bool rough) {
    solids_.emplace_back("floor");
    for (std::size_t i = 0; i < solids_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double sliding = rough && below(3) > 0 ? between(0, 0.6) : 0;
        const std::array bounces{0.0, 1.0, between(0, 1)};
        rig_.surface(solids_[i], solids_[j], sliding * between(1, 1.3), sliding,
                     rough ? bounces.at(below(3)) : 1);
      }
    }
    return rig_.scene;
  }

  std::mt19937 random_;
  Rig rig_;
  std::vector<std::string> solids_;
};

}  // namespace ropelab
