// Motion that a step follows only roughly, and that must still make no energy.
#include "lab.hpp"

namespace ropelab {
namespace {

class RoughMotion : public Lab {
 protected:
  // The most that the energy rises above any earlier value.
  double most_gain(double seconds) {
    double least = read("scene.energy");
    double gain = 0;
    each_step = [&] {
      const double energy = read("scene.energy");
      least = std::min(least, energy);
      gain = std::max(gain, energy - least);
    };
    run(seconds);
    each_step = {};
    return gain;
  }
};

TEST_F(RoughMotion, FrictionDoesNotDriveAWeightThatTumblesAlongTheFloor) {
  for (const double omega : {172, 175, 178, 181, 184}) {
    rig.add("die", 8, 0.0279, "angle_deg: -35 velocity { x: -4.97 y: -0.85 } omega: $ weight { mass: 10 }",
            omega);
    start();
    const double given = read("scene.energy");
    EXPECT_LT(most_gain(1), 0.004 * given) << omega;
  }
}

TEST_F(RoughMotion, ABlockThatIsLashedToAHubGoesRoundWithNoGain) {
  const Vec arm{0.02336, 0.11378};
  for (const double omega : {-4.0, -5.0, -6.0, -6.5, -7.0, -8.0, -10.0, -12.0}) {
    const Vec velocity = omega * left_of(arm);
    rig.add("drum", 0, 1, "omega: $ cogwheel { teeth: 24 module: 0.01 mass: 2.6 }", omega);
    rig.add("block", arm.x, 1 + arm.y, "angle_deg: 37.65 velocity { x: $ y: $ } omega: $ block { mass: 1.4 }",
            velocity.x, velocity.y, omega);
    rig.add("tag", -0.00697, 1.12153,
            "angle_deg: -36.91 velocity { x: 0.92 y: -0.06 } omega: 2 weight { mass: 0.074 }");
    rig.join("block.top", "tag.top");
    rig.rope("lashing", "block.left", "tag.top", "around { wheel: 'drum' way: CCW }");
    start();
    EXPECT_LT(most_gain(3), 0.02) << omega;
  }
}

TEST_F(RoughMotion, AnIdealPulleyThatBumpsAnotherDoesNotThrowItsLoadUp) {
  for (int mm = 0; mm <= 30; mm += 2) {
    const Vec at = Vec{0.0854, 1.4258} + 0.001 * mm * Vec{0.82, 0.57};
    rig.add("east", 0.628, 1.859, "anchor {}").add("west", -0.77, 2.05, "anchor {}");
    rig.add("fixed", 0, 1.5, "pulley { radius: 0.06 mass: 0.5 }");
    rig.add("loose", at.x, at.y, "pulley { radius: 0.05 movable: true }");
    rig.add("load", at.x, at.y - 0.1, "weight { mass: 1.5 }").join("loose.hook", "load.top");
    rig.rope("cord", "east.eye", "west.eye",
             "around { wheel: 'loose' way: CCW turns: 1 } around { wheel: 'fixed' way: CW }");
    start();
    EXPECT_LT(most_gain(2), 1.5 * g * 0.005) << mm;
  }
}

}  // namespace
}  // namespace ropelab
