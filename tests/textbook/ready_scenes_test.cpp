#include "lessons/ready_scenes.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <numbers>

#include "series.hpp"

namespace ropelab {
namespace {

constexpr double g = 9.8;
constexpr double rpm = std::numbers::pi / 30;

Series reading(const std::string& id, const std::string& name, double from, double to) {
  return measure(ready_scene(id).scene, from, to, {name}).at(name);
}

TEST(ReadyScenes, AreAllOffered) {
  const std::filesystem::directory_iterator files(ROPELAB_TESTS_DIR "/../shared/lessons/scenes");
  EXPECT_EQ(std::distance(begin(files), end(files)), std::ssize(ready_scenes()));
}

TEST(ReadyScenes, RunForHalfAMinuteInViewWithoutAJam) {
  for (const ReadyScene& ready : ready_scenes()) {
    World world(ready.scene);
    for (int step = 0; step < 30 * steps_per_second; ++step) world.step();
    EXPECT_TRUE(world.finite()) << ready.id;
    EXPECT_EQ(world.readings().jams_size(), 0) << ready.id;
    const proto::Snapshot end = world.capture();
    for (const proto::PieceState& piece : end.pieces()) {
      for (const proto::BodyState& body : piece.bodies()) {
        EXPECT_TRUE(std::abs(body.x()) < 1.6 && body.y() > 0 && body.y() < 1.8)
            << ready.id << ": " << piece.id() << " is at " << body.x() << ", " << body.y();
      }
    }
  }
}

TEST(ReadyScenes, ThePlaygroundKeepsGoing) {
  const auto late = measure(ready_scene("playground").scene, 50, 60, {"driven.rpm", "left.y"});
  EXPECT_NEAR(late.at("driven.rpm").mean(), 45.0 * 16 / 36, 0.02);
  EXPECT_NEAR(late.at("left.y").mean(), 0.3, 0.002);
}

TEST(ReadyScenes, ShowWhatTheyAreMeantTo) {
  const auto expect = [](double got, double want) { EXPECT_NEAR(got, want, 2e-3 * std::abs(want)); };
  expect(reading("atwood", "cord.tension_a", 0.1, 0.5).mean(), 2 * 2 * 4 * g / 6);
  expect(reading("cart", "cart.vx", 0.1, 1).slope(), g / 10);
  expect(reading("incline", "load.vy", 0.1, 1).slope(), -g * (1.6 - 1 - 0.2 * std::sqrt(3)) / 3.6);
  expect(reading("collision", "bouncy2.vx", 1.5, 2).mean(), 0.4);
  expect(reading("collision", "dull2.vx", 1.5, 2).mean(), 0.2);
  expect(reading("tackle", "meter1.force", 0.5, 1).mean(), 12 * g);
  expect(reading("tackle", "meter2.force", 0.5, 1).mean(), 12 * g / 2);
  expect(reading("tackle", "meter4.force", 0.5, 1).mean(), 12 * g / 4);
  expect(reading("gears", "winch.omega", 1, 2).mean(), -60 * rpm / 12);
  expect(reading("belts", "open_wheel.omega", 1, 2).mean(), -60 * rpm / 5);
  expect(reading("belts", "crossed_wheel.omega", 1, 2).mean(), 60 * rpm / 5);
  expect(reading("springs", "medium_load.y", 0, 5).period(), 2 * std::numbers::pi * std::sqrt(0.05 / 10));
  expect(reading("pendulums", "long.x", 0, 8).period(), 2 * reading("pendulums", "short.x", 0, 8).period());
  EXPECT_LT(reading("lever", "lever.angle", 0, 10).range(), 1e-3);
  for (const std::string load : {"load1", "load2", "load3"}) {
    EXPECT_LT(reading("capstan", load + ".y", 0, 5).range(), 1e-3) << load;
  }
}

}  // namespace
}  // namespace ropelab
