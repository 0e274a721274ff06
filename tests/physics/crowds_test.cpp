// Many bodies that touch.
#include <gtest/gtest.h>

#include "base/limits.hpp"
#include "lines.hpp"
#include "scene/named_readings.hpp"
#include "tests/support/rig.hpp"
#include "world/world.hpp"

namespace ropelab {
namespace {

// A tray whose top is at y = 1.03, on the ropes a and b.
Rig hanging_tray(double mass, double width) {
  Rig rig(9.8);
  rig.add("tray", 0, 1, "block { mass: $ width: $ }", mass, width);
  rig.add("left", -width / 2, 2, "anchor {}").add("right", width / 2, 2, "anchor {}");
  rig.rope("a", "left.eye", "tray.left").rope("b", "right.eye", "tray.right");
  return rig;
}

TEST(Crowds, APlankUnderThreeHundredWeightsHangsByTheirWholeWeight) {
  Rig rig = hanging_tray(5, 4);
  for (int i = 0; i < 300; ++i) {
    rig.add("w" + std::to_string(i), (i - 149.5) * 0.0125, 1.035, "weight { mass: 0.1 size: 0.01 }");
  }
  World world(rig.scene);
  for (int step = 0; step < 8; ++step) world.step();
  for (const char* tension : {"a.tension_a", "b.tension_a"}) {
    EXPECT_NEAR(named_reading(tension, world.capture(), world.readings()), (5 + 30) * 9.8 / 2, 0.01);
  }
}

// Rows of 100 g weights, each a little askew, that fall into a heap about x = 0.
void add_heap(Rig& rig, int columns, int rows, double base = 0) {
  for (int i = 0; i < columns * rows; ++i) {
    const auto [row, column] = std::div(i, columns);
    rig.add("w" + std::to_string(i), 0.05 * (column - columns / 2.0) + 0.021 * (row % 2),
            base + 0.025 + 0.05 * row, "angle_deg: $ weight { mass: 0.1 }", i % 7);
  }
}

void run(World& world, double seconds) {
  for (int step = 0; step < seconds * steps_per_second; ++step) world.step();
}

double read(const World& world, const std::string& name) {
  return named_reading(name, world.capture(), world.readings());
}

double balance(const World& world) {
  return read(world, "scene.energy") + read(world, "scene.thermal") - read(world, "scene.work");
}

// The upward force of contacts on all pieces, in which those between pieces cancel.
double support(const World& world) {
  double sum = 0;
  const proto::Readings readings = world.readings();
  for (const proto::PieceReadings& piece : readings.pieces()) {
    for (const proto::Force& force : piece.forces())
      sum += force.kind() != proto::Force::WEIGHT ? force.force().y() : 0;
  }
  return sum;
}

TEST(Crowds, AThousandWeightsSettleIntoAHeapThatTheFloorBears) {
  Rig rig(9.8);
  add_heap(rig, 200, limits::pieces / 200);
  World world(rig.scene);
  const double start = balance(world);
  run(world, 2);
  EXPECT_NEAR(support(world), 100 * 9.8, 0.01 * 100 * 9.8);
  EXPECT_NEAR(balance(world), start, 0.005 * read(world, "scene.thermal"));
  // Five layers of 4 cm, lying flat, have their centre at 10 cm.
  EXPECT_NEAR(read(world, "scene.gravitational") / (100 * 9.8), 0.1, 0.001);
  EXPECT_TRUE(world.at_rest());
}

TEST(Crowds, CartsInAHeapRollOnTogether) {
  Rig rig(9.8);
  for (int i = 0; i < 40; ++i) {
    const auto [row, column] = std::div(i, 10);
    rig.add("c" + std::to_string(i), 0.1601 * column, 0.045 + 0.07 * row,
            "velocity { x: 1 } cart { mass: 0.5 }");
  }
  World world(rig.scene);
  run(world, 1);
  double momentum = 0;
  const proto::Snapshot snapshot = world.capture();
  for (const proto::PieceState& cart : snapshot.pieces()) {
    momentum += 0.5 * cart.bodies(0).vx();
    EXPECT_NEAR(distance(centre_of(cart), {cart.bodies(1).x(), cart.bodies(1).y()}), std::hypot(0.048, 0.02),
                1e-4);
  }
  EXPECT_NEAR(momentum, 20, 0.02) << "only wheels touch the floor";
}

TEST(Crowds, AHeapOnAHangingTrayIsWeighedByItsRopes) {
  Rig rig = hanging_tray(1, 1);
  add_heap(rig, 15, 4, 1.03);
  World world(rig.scene);
  run(world, 2);
  EXPECT_NEAR(read(world, "a.tension_a") + read(world, "b.tension_a"), 7 * 9.8, 0.005 * 7 * 9.8);
}

TEST(Crowds, AWeightIsPulledOutOfAHeapAndDroppedBackWithNoJump) {
  Rig rig(9.8);
  add_heap(rig, 12, 4);
  World world(rig.scene);
  run(world, 1);
  const double start = balance(world);
  const auto place = [&] { return Vec{read(world, "w30.x"), read(world, "w30.y")}; };
  const Vec from = place();
  world.grab(0, "w30", to_proto(from));
  for (int step = 0; step < 3 * steps_per_second; ++step) {
    if (step < steps_per_second) world.move(0, to_proto(from + Vec{0, 0.3 * step / steps_per_second}));
    if (step == 3 * steps_per_second / 2) {
      EXPECT_NEAR(place().y, from.y + 0.3, 0.005);
      world.drop(0);
    }
    const proto::Snapshot before = world.capture();
    world.step();
    const proto::Snapshot after = world.capture();
    for (int i = 0; i < after.pieces_size(); ++i) {
      const auto speed = [&](const proto::Snapshot& it) {
        return std::hypot(it.pieces(i).bodies(0).vx(), it.pieces(i).bodies(0).vy());
      };
      ASSERT_LT(distance(centre_of(before.pieces(i)), centre_of(after.pieces(i))),
                std::max(speed(before), speed(after)) / steps_per_second + 0.002)
          << after.pieces(i).id() << " at " << step;
    }
  }
  EXPECT_GT(place().y, 0.1) << "it lies on the heap";
  EXPECT_NEAR(balance(world), start, 0.005 * read(world, "scene.work"));
}

TEST(Crowds, ACartThatRunsIntoAHeapSharesItsMomentum) {
  Rig rig(0);
  add_heap(rig, 6, 6, 1);
  for (int i = 0; i < 36; ++i) {
    proto::Piece& weight = *rig.scene.mutable_equipment(i);
    weight.clear_angle_deg();
    *weight.mutable_at() = to_proto(Vec{0.04 * (i % 6), 1 + 0.04 * std::floor(i / 6.0)});
  }
  rig.add("cart", -0.3, 1.1, "velocity { x: 1 } cart { mass: 2 }");
  World world(rig.scene);
  run(world, 1);
  double momentum = 2 * read(world, "cart.vx");
  for (int i = 0; i < 36; ++i) momentum += 0.1 * read(world, "w" + std::to_string(i) + ".vx");
  EXPECT_NEAR(momentum, 2, 0.002);
  EXPECT_LT(read(world, "cart.vx"), 0.9);
  EXPECT_LT(read(world, "scene.kinetic"), 1);
}

}  // namespace
}  // namespace ropelab
