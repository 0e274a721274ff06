// Dragging, hooking and threading.
#include "lab.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Hands : public Lab {
 protected:
  // Returns the reason why the latch that it shows would not be made.
  std::string carry(const std::string& piece, Vec to) {
    world->grab(0, piece, to_proto(place(piece)), true);
    world->move(0, to_proto(to));
    return world->hands().at(0).latch().refusal();
  }
};

TEST_F(Hands, CannotDragAnythingThroughATable) {
  for (const double mass : {0.01, 10.0}) {
    rig.add("table", 0, 4, "table { length: 2 }").add("load", 0, 4.5, "weight { mass: $ }", mass);
    start();
    grab("load", {0, 4.5});
    point({0, 1});
    each_step = [&] { ASSERT_GT(read("load.y"), 4.0199); };
    run(1);
    EXPECT_NEAR(read("load.y"), 4.02, 1e-4);
    EXPECT_NEAR(read("scene.kinetic"), 0, 1e-9);
  }
}

TEST_F(Hands, HookAWeightOnAndUnhookIt) {
  rig.add("beam", 0, 1, "anchor {}")
      .add("first", 0, 0.98, "weight { mass: 1 }")
      .join("first.top", "beam.eye");
  rig.add("second", 0.5, 0.02, "weight { mass: 2 }");
  start();
  grab("second", place("second"));
  drag({0, 0.925});
  run(0.3);
  ASSERT_EQ(release(), "second.top first.bottom");
  run(0.2);
  EXPECT_NEAR(read("beam.force"), 3 * g, 0.05);
  unhook("first.bottom", "second.top");
  EXPECT_NEAR(slope("second.vy"), -g, 1e-9);
}

TEST_F(Hands, TieNoRopeThatIsTooShortThoughAnElasticOneIsStretched) {
  rig.add("bridge", 2, 2, "anchor {}").add("jumper", 2, 1, "weight { mass: 1 }");
  rig.rope("bungee", "bridge.eye", "jumper.centre", "length: 0.5 stiffness: 19.6");
  rig.add("near", 0, 2, "anchor {}").add("far", 0, 1.48, "anchor {}");
  rig.rope("cord", "near.eye", "", "length: 0.5 b_at { y: 1.5 }");
  start();
  grab("cord", {0, 1.5});
  drag({0, 1.49});
  EXPECT_EQ(release(), "");
}

TEST_F(Hands, MeshAndShaftCogwheelsButOnlyThoseThatFit) {
  rig.add("motor", 0, 1, "cogwheel { teeth: 20 motor { rpm: 60 max_torque: 1 } }");
  rig.add("coarse", 1, 1, "cogwheel { teeth: 20 module: 0.01 }").add("fine", 2, 1, "cogwheel { teeth: 40 }");
  start();
  EXPECT_THAT(carry("coarse", {-0.16, 1}), HasSubstr("modules"));
  EXPECT_EQ(release(), "");
  carry("fine", {0.16, 1});
  EXPECT_EQ(release(), "fine.teeth motor.teeth");
  EXPECT_NEAR(read("fine.x"), 0.15, 1e-9);
  carry("coarse", {0.155, 1});
  EXPECT_EQ(release(), "coarse.shaft fine.shaft");
  run(0.2);
  EXPECT_NEAR(read("coarse.omega"), -pi, 1e-5);
}

TEST_F(Hands, AreToldThatAHookIsInUse) {
  rig.add("wheel", 0, 1, "pulley { radius: 0.05 }").add("first", 0, 0.9, "weight { mass: 1 }");
  rig.add("second", 0.5, 0.02, "weight { mass: 1 }").join("first.top", "wheel.hook");
  start();
  carry("second", {0.03, 0.9});
  EXPECT_THAT([&] { world->hook(from_text<proto::Connection>("a: 'second.top' b: 'wheel.hook'")); },
              testing::ThrowsMessage<Refusal>(HasSubstr("in use")));
}

// With no gravity the block stays where it is while it is threaded, and a spring is the load.
TEST_F(Hands, ThreadTacklesOfTwoThreeAndFourStrandsOnSheaves) {
  constexpr Vec upper{0, 2}, lower{0, 1};
  for (const int strands : {2, 3, 4}) {
    SCOPED_TRACE(strands);
    rig = Rig(0);
    for (const std::string sheave : {"1", "2"}) {
      rig.add("upper" + sheave, upper.x, upper.y, "pulley { radius: 0.05 }");
      rig.add("lower" + sheave, lower.x, lower.y, "pulley { radius: 0.05 movable: true mass: 0.2 }");
    }
    rig.join("upper1.axle", "upper2.axle")
        .join("lower1.axle", "lower2.axle")
        .add("ground", 0, 0.1, "anchor {}");
    rig.add("load", 0, 0, "spring { stiffness: 400 rest_length: 0.82 damping: 40 }");
    rig.join("load.a", "ground.eye").join("load.b", "lower1.hook");
    const bool from_lower = strands == 3;
    rig.rope("cord", from_lower ? "lower1.eye" : "upper1.hook", "", "length: $ b_at { x: $ y: 1.5 }",
             1.2 * strands + 1, from_lower ? 0.1 : -0.1);
    start();
    grab("cord", end_b("cord"));
    for (int wheel = 0; wheel < strands; ++wheel) {
      const bool at_top = (strands - wheel) % 2 == 1;
      drag(at_top ? upper + Vec{0.1, 0} : lower - Vec{0.1, 0}, 2);
      circle(at_top ? upper : lower, 0.5);
    }
    const proto::RopeState threaded = rope("cord");
    ASSERT_EQ(threaded.route_size(), strands + 2);
    double spare = threaded.length();
    const Line route = route_line(threaded);
    for (std::size_t i = 1; i < route.size(); ++i) spare -= distance(route[i - 1].at, route[i].at);
    drag(upper + Vec{-0.5 - spare, 0}, 2);
    run(2);
    EXPECT_NEAR(read("load.force") / read("cord.tension_b"), strands, 0.01);
  }
}

}  // namespace
}  // namespace ropelab
