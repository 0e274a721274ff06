// Mechanisms too entangled to solve in a band.
#include <gtest/gtest.h>

#include "base/limits.hpp"
#include "scene/named_readings.hpp"
#include "tests/support/rig.hpp"
#include "world/world.hpp"

namespace ropelab {
namespace {

TEST(Crowds, APlankUnderThreeHundredWeightsHangsByTheirWholeWeight) {
  Rig rig(9.8);
  rig.add("plank", 0, 1, "block { mass: 5 width: 4 }")
      .add("left", -2, 2, "anchor {}")
      .add("right", 2, 2, "anchor {}");
  rig.rope("a", "left.eye", "plank.left").rope("b", "right.eye", "plank.right");
  for (int i = 0; i < 300; ++i) {
    rig.add("w" + std::to_string(i), (i - 149.5) * 0.0125, 1.035, "weight { mass: 0.1 size: 0.01 }");
  }
  World world(rig.scene);
  for (int step = 0; step < 8; ++step) world.step();
  for (const char* tension : {"a.tension_a", "b.tension_a"}) {
    EXPECT_NEAR(named_reading(tension, world.capture(), world.readings()), (5 + 30) * 9.8 / 2, 0.01);
  }
}

// Every pair of them touches. Unbounded, one step would outlast the test's time limit.
TEST(Crowds, AThousandWeightsInsideEachOtherTakeAStep) {
  Rig rig(9.8);
  for (int i = 0; i < limits::pieces; ++i) rig.add("w" + std::to_string(i), 0, 0.02, "weight { mass: 1 }");
  World world(rig.scene);
  world.step();
  EXPECT_TRUE(world.finite());
}

}  // namespace
}  // namespace ropelab
