// Launchers, bumpers, and pulls that grow.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnPushes : public Drawn {
 protected:
  void load(double y, double speed, double aim, double shot, double gun, double delay = 0) {
    rig.add("gun", 0, y, "launcher { speed: $ aim_deg: $ mass: $ delay: $ }", speed, aim * 180 / pi, gun,
            delay);
    rig.add("shot", 0, y, "ball { mass: $ radius: 0.02 }", shot).join("shot.centre", "gun.muzzle");
  }
};

TEST_F(DrawnPushes, AShotFliesAParabolaFromItsTime) {
  repeat([&] {
    const double speed = spread(1, 100), aim = between(-pi, pi), m = mass(), delay = whole(0, 2) / 4.0;
    load(200, speed, aim, m, 0, delay);
    run(1, 1, {"shot.x", "shot.y", "gun.work", "scene.work", "scene.thermal"});
    const double t = 1 - delay;
    expect_mean("shot.x", speed * std::cos(aim) * t);
    expect("rise", read["shot.y"].mean() - 200, speed * std::sin(aim) * t - g * t * t / 2);
    expect_mean("gun.work", m * speed * speed / 2);
    expect_mean("scene.work", m * speed * speed / 2);
    expect_mean("scene.thermal", 0, m * speed * speed);
  });
}

TEST_F(DrawnPushes, ALauncherInSpaceRecoilsWithItsShotsMomentum) {
  repeat([&] {
    const double speed = spread(1, 100), aim = between(-pi, pi), m = spread(0.01, 10),
                 gun = spread(0.01, 1000);
    rig = Rig(0);
    load(200, speed, aim, m, gun);
    run(0.1, 0.2, {"shot.vx", "gun.vy", "gun.omega", "scene.kinetic", "scene.work"});
    expect_mean("shot.vx", speed * std::cos(aim) * gun / (m + gun));
    expect_mean("gun.vy", -speed * std::sin(aim) * m / (m + gun));
    expect_mean("gun.omega", 0, 1);
    expect_mean("scene.work", m * gun / (m + gun) * speed * speed / 2);
    expect_mean("scene.kinetic", read["scene.work"].mean());
  });
}

TEST_F(DrawnPushes, TheFloorTakesTheUprightPartOfARecoil) {
  repeat([&] {
    const double speed = between(5, 50), aim = between(0.4, 1.4), m = spread(0.01, 10),
                 gun = m * spread(2, 100);
    load(0.03, speed, aim, m, gun);
    rig.surface("gun", "floor");
    run(0.1, 0.1, {"shot.vx", "shot.vy", "gun.vx", "gun.y", "scene.thermal"});
    expect_mean("gun.vx", -speed * std::cos(aim) * m / (m + gun));
    expect_mean("shot.vx", speed * std::cos(aim) * gun / (m + gun));
    expect_mean("shot.vy", speed * std::sin(aim) - 0.1 * g);
    expect_mean("gun.y", 0.03);
    expect_mean("scene.thermal", 0, m * speed * speed);
  });
}

TEST_F(DrawnPushes, APlungerThrowsItsLoadWithAllItsEnergy) {
  repeat([&] {
    const double m = spread(0.01, 100), omega = between(10, 100), pressed = between(0.05, 0.4);
    rig = Rig(0);
    rig.add("wall", 0, 5, "anchor {}").add("load", 0.5 - pressed, 5, "weight { mass: $ }", m);
    rig.add("coil", 0, 0, "spring { stiffness: $ rest_length: 0.5 push_only: true }", m * omega * omega);
    rig.join("coil.a", "wall.eye").join("coil.b", "load.centre");
    run(0.2, 0.5, {"load.vx", "load.x", "coil.force"});
    expect_mean("load.vx", omega * pressed);
    expect("place", read["load.x"].min(), 0.5 + omega * pressed * (0.2 - pi / 2 / omega));
    expect_mean("coil.force", 0);
  });
}

TEST_F(DrawnPushes, ABumperSendsABlockBackAfterHalfAPeriod) {
  repeat([&] {
    const double m = spread(0.01, 100), omega = between(8, 20), speed = between(0.5, 2), ends = 0.004 + 0.05;
    rig.add("wall", 0, 0.03, "anchor {}")
        .add("block", 0.6 + ends, 0.03, "velocity { x: $ } block { mass: $ }", -speed, m);
    rig.add("coil", 0, 0, "spring { stiffness: $ rest_length: 0.5 push_only: true b_at { x: 0.5 y: 0.03 } }",
            m * omega * omega);
    rig.join("coil.a", "wall.eye").surface("block", "floor").surface("block", "coil");
    run(0, 1, {"block.x", "block.vx", "coil.stretch"});
    expect("compression", -read["coil.stretch"].min(), speed / omega);
    expect("rebound", read["block.vx"].values.back(), speed);
    expect("place", read["block.x"].values.back(), 0.5 + ends + speed * (1 - 0.1 / speed - pi / omega));
  });
}

TEST_F(DrawnPushes, AGrowingPullStartsABlockAtItsStaticFriction) {
  repeat([&] {
    const double m = spread(0.01, 100), holding = between(0.2, 0.8), sliding = holding * between(0.5, 1);
    const double when = whole(2, 5) / 10.0, ramp = holding * m * g / when;
    rig.add("block", 0, 0.03, "block { mass: $ width: 0.4 }", m).surface("block", "floor", holding, sliding);
    rig.add("hand", 0, 0.03, "puller { ramp { x: $ } }", ramp).join("hand.hook", "block.centre");
    run(0, when, {"block.x"});
    expect("creep", read["block.x"].range(), 0, 1);
    run(1, 1, {"block.vx"});
    expect_mean("block.vx", ramp / m * (1 - when * when) / 2 - sliding * g * (1 - when));
  });
}

TEST_F(DrawnPushes, AGrowingPullGivesACubicInTime) {
  repeat([&] {
    const double m = spread(0.01, 100), start = between(-5, 5), jerk = between(1, 20);
    rig = Rig(0);
    rig.add("load", 0, 50, "weight { mass: $ }", m);
    rig.add("hand", 0, 50, "puller { force { y: $ } ramp { x: $ } }", m * start, m * jerk)
        .join("hand.hook", "load.centre");
    run(1, 1, {"load.x", "load.vy", "hand.work"});
    expect_mean("load.x", jerk / 6);
    expect_mean("load.vy", start);
    expect_mean("hand.work", m * (start * start + jerk * jerk / 4) / 2);
  });
}

}  // namespace
}  // namespace ropelab
