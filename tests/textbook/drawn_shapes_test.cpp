// Tracks and plates.
#include "drawn.hpp"

namespace ropelab {
namespace {

class DrawnShapes : public Drawn {
 protected:
  using Place = std::complex<double>;

  void add_track(Place at, double degrees, const std::string& path, const auto&... values) {
    rig.add("track", at.real(), at.imag(), "angle_deg: $ track { " + path + " }", degrees, values...);
  }
  void add_plate(const std::string& id, Place at, const std::vector<Place>& corners,
                 const std::string& more) {
    rig.add(id, at.real(), at.imag(), "plate { " + more + " }");
    for (const Place corner : corners) {
      *rig.scene.mutable_equipment()->rbegin()->mutable_plate()->add_corners() =
          from_text<proto::Vec>("x: $ y: $", corner.real(), corner.imag());
    }
  }
  double last(const std::string& name) { return read[name].values.back(); }

  const std::string loop = "path { length: $ } path { radius: $ turn_deg: 360 } path { length: 200 }";
};

TEST_F(DrawnShapes, BallLoopsTheLoopEitherWayAndLosesNothing) {
  repeat([&] {
    const double big = spread(0.25, 3), r = big * between(0.02, 0.4), m = mass(), way = whole(0, 1) * 2 - 1;
    const bool rolls = whole(0, 1) == 1;
    const double k = rolls ? 0.4 : 0, arm = big - r;
    const double top = std::sqrt(g * arm * between(1.6, 4)), v = std::sqrt(top * top + 4 * g * arm / (1 + k));
    add_track({-4 * big, 5}, 0, loop, 4 * big, big);
    rig.add("ball", -2 * big * way, 5 + r, "velocity { x: $ } omega: $ ball { mass: $ radius: $ }", way * v,
            rolls ? -way * v / r : 0, m, r);
    rig.surface("ball", "track", rolls ? 2 : 0, rolls ? 2 : 0);
    run(0, (2 * big + 2 * pi * arm) / top, {"ball.x", "ball.y", "ball.vx", "ball.speed", "track.force"});
    expect("the least speed", read["ball.speed"].min(), top, 100 * v);
    expect("the highest", read["ball.y"].max() - 5, r + 2 * arm,
           100 * big * (1 + 0.02 * top * top / arm / arm / 20));
    const auto& xs = read["ball.x"].values;
    const auto out = std::ranges::find_if(xs, [&](double x) { return way * x > 1.01 * big; });
    ASSERT_NE(out, xs.end());
    expect("the speed out", read["ball.vx"].values[out - xs.begin()], way * v);
  });
}

TEST_F(DrawnShapes, TrackPressesABallAsItsCircleAsks) {
  repeat([&] {
    const double big = spread(0.3, 3), r = big * between(0.02, 0.3), m = mass(), arm = big - r;
    const double v = std::sqrt(g * arm * between(5.5, 9));
    add_track({0, 5}, 0, "path { radius: $ turn_deg: 360 }", big);
    rig.add("ball", 0, 5 + r, "velocity { x: $ } ball { mass: $ radius: $ }", v, m, r)
        .surface("ball", "track");
    run(0.02, 5 * pi * arm / v, {"ball.y", "track.force"});
    for (std::size_t i = 0; i < read["ball.y"].values.size(); i += 7) {
      const double rise = read["ball.y"].values[i] - 5 - r;
      expect("the force", read["track.force"].values[i], m * (v * v / arm + g - 3 * g * rise / arm),
             300 * m * (v * v / arm + g));
    }
  });
}

TEST_F(DrawnShapes, BallRocksInABowl) {
  repeat([&] {
    const double big = spread(0.25, 5), r = big * between(0.02, 0.7), swing = between(0.02, 0.15);
    add_track({-big, 5 + big}, -90, "path { radius: $ turn_deg: 180 }", big);
    const Place at = Place(0, 5 + big) + std::polar(big - r, swing - pi / 2);
    rig.add("ball", at.real(), at.imag(), "ball { mass: $ radius: $ }", mass(), r);
    const double period = 2 * pi * std::sqrt(1.4 * (big - r) / g) * (1 + swing * swing / 16);
    run(0, 2.1 * period, {"ball.x"});
    expect("period", read["ball.x"].period(), period);
  });
}

TEST_F(DrawnShapes, BallLeavesADomeAtTwoThirdsOfItsHeight) {
  repeat([&] {
    const double big = spread(0.2, 3), r = big * between(0.02, 0.3), arm = big + r;
    const double v = std::sqrt(g * arm * between(0.01, 0.8));
    add_track({-big, 50}, 90, "path { radius: $ turn_deg: -180 }", big);
    rig.add("ball", 0, 50 + arm, "velocity { x: $ } ball { mass: $ radius: $ }", v, mass(), r);
    rig.surface("ball", "track");
    run(0, 3.2 * std::sqrt(arm / g), {"ball.vx"});
    const double cosine = (2 + v * v / (g * arm)) / 3;
    expect("the speed across", last("ball.vx"), std::sqrt(g * arm * cosine) * cosine);
  });
}

TEST_F(DrawnShapes, BlocksAndCartsKeepTheirEnergyOverHillsAndThroughLoops) {
  repeat([&] {
    const double big = spread(0.5, 2), m = mass(), v = std::sqrt(g * big * between(5.5, 8));
    const bool cart = whole(0, 1) == 1, loops = whole(0, 1) == 1;
    if (loops) {
      add_track({-2, 5}, 0, loop, 2, big);
    } else {
      const double wide = 2 * v * v / g;
      add_track({-2, 5}, 0,
                "path { length: 2 } path { radius: $ turn_deg: 4 } path { radius: $ turn_deg: -8 } "
                "path { radius: $ turn_deg: 4 } path { length: 200 }",
                wide, wide, wide);
    }
    rig.add("car", -1, cart ? 5.04 : 5.03,
            cart ? "velocity { x: $ } cart { mass: $ }" : "velocity { x: $ } block { mass: $ }", v, m);
    rig.surface("car", "track");
    run(0, (2 + 14 * big) / v, {"car.x", "car.vx", "car.y"});
    EXPECT_GT(read["car.y"].range(), (loops ? 1.8 : 0.05) * big);
    expect("the speed out", last("car.vx"), v);
  });
}

TEST_F(DrawnShapes, BlockSlidesDownATrackAsOnAnyIncline) {
  repeat([&] {
    const double angle = between(0.1, 1), friction = between(0, 1);
    const Place down = std::polar(1.0, -angle), at = Place(0, 20) + down * Place(1, 0.03);
    add_track({0, 20}, -angle * 180 / pi, "path { length: 1.2 } path { length: 10 }");
    rig.add("block", at.real(), at.imag(), "angle_deg: $ block { mass: $ width: 0.2 }", -angle * 180 / pi,
            mass());
    rig.surface("block", "track", friction, friction);
    run(0.05, 0.6, {"block.vx"});
    expect_slope("block.vx",
                 std::max(0.0, g * (std::sin(angle) - friction * std::cos(angle))) * std::cos(angle), g);
  });
}

TEST_F(DrawnShapes, BallBouncesOffEitherSideOfATrackAtAnySpeed) {
  repeat([&] {
    rig = Rig(0);
    const double v = spread(0.5, 80), e = between(0.1, 1), side = whole(0, 1) * 2 - 1, r = spread(0.005, 0.1);
    add_track({-1, 200}, 0, "path { length: 2 }");
    rig.add("ball", 0, 200 + side * between(0.2, 0.3), "velocity { y: $ } ball { mass: $ radius: $ }",
            -side * v, mass(), r);
    rig.surface("ball", "track", 0, 0, e);
    run(0, 0.01 + 0.4 / v, {"ball.vy"});
    expect("the speed back", last("ball.vy"), side * e * v);
  });
}

// An L, made of two rectangles, in either winding.
TEST_F(DrawnShapes, HollowPlateSwingsAboutItsCorner) {
  repeat([&] {
    const double a = spread(0.2, 2), b = a * between(0.1, 0.8), m = mass(), swing = between(0.02, 0.1);
    std::vector<Place> corners{{0, 0}, {a, 0}, {a, b}, {b, b}, {b, a}, {0, a}};
    if (whole(0, 1) == 1) std::ranges::reverse(corners);
    add_plate("plate", {0, 8}, corners, "mass: " + std::to_string(m));
    proto::Piece& plate = *rig.scene.mutable_equipment(0);
    plate.set_angle_deg(-135 + swing * 180 / pi);
    plate.add_points()->set_name("hole");
    rig.add("nail", 0, 8, "anchor {}").join("plate.hole", "nail.eye");
    const double area = a * a - (a - b) * (a - b);
    const double centre = (a * a * a / 2 - (a - b) * (a - b) * (a + b) / 2) / area;
    const double spread = 2 * (a * a * a * a - (a - b) * (a * a * a - b * b * b)) / 3 / area;
    const double period =
        2 * pi * std::sqrt(spread / (g * centre * std::sqrt(2.0))) * (1 + swing * swing / 16);
    run(0, 2.1 * period, {"plate.angle", "plate.y"});
    expect("period", read["plate.angle"].period(), period);
    expect("the lowest", 8 - read["plate.y"].min(), centre * std::sqrt(2.0));
  });
}

TEST_F(DrawnShapes, WedgeSlidesAwayUnderABlock) {
  repeat([&] {
    const double angle = between(0.2, 0.9), m = spread(0.1, 10), wedge = m * spread(0.5, 20);
    add_plate("wedge", {0, 0}, {{0, 0}, {3, 0}, {3, 3 * std::tan(angle)}}, "mass: " + std::to_string(wedge));
    const Place at = std::polar(1.0, angle) * Place(2.4, 0.03);
    rig.add("block", at.real(), at.imag(), "angle_deg: $ block { mass: $ }", angle * 180 / pi, m);
    rig.surface("block", "wedge").surface("wedge", "floor");
    run(0.02, 0.3, {"wedge.vx"});
    expect_slope("wedge.vx",
                 m * g * std::sin(angle) * std::cos(angle) / (wedge + m * std::pow(std::sin(angle), 2)));
  });
}

TEST_F(DrawnShapes, BallRestsInAPlatesNotch) {
  repeat([&] {
    const double half = between(0.3, 1), r = spread(0.01, 0.2), m = mass(), wide = std::tan(half);
    add_plate("notch", {0, 5}, {{0, 0}, {wide, 1}, {wide, -1}, {-wide, -1}, {-wide, 1}}, "fixed: true");
    rig.add("ball", between(-0.2, 0.2) * r, 5.01 + 1.5 * r / std::sin(half), "ball { mass: $ radius: $ }", m,
            r);
    run(2.5, 2.6, {"ball.y", "notch.force"});
    expect("its height", last("ball.y") - 5, r / std::sin(half));
    expect_mean("notch.force", m * g);
  });
}

TEST_F(DrawnShapes, HexagonKeepsElevenSeventeenthsOfItsSpinAtEachCorner) {
  repeat([&] {
    const double r = spread(0.05, 1), omega = between(0.1, 0.4) * std::sqrt(g / r), m = spread(0.01, 100);
    std::vector<Place> corners(6);
    for (int i = 0; i < 6; ++i) corners[i] = std::polar(r, pi / 6 + i * pi / 3);
    add_plate("pencil", {0, r}, corners, "mass: " + std::to_string(m));
    rig.scene.mutable_equipment(0)->set_omega(-omega);
    rig.scene.mutable_equipment(0)->mutable_velocity()->set_x(omega * r);
    rig.surface("pencil", "floor", 2, 2);
    run(0, 4.5 * std::sqrt(r / g), {"scene.thermal"});
    const double arriving = m * (17.0 / 24 * r * r * omega * omega + g * r * (1 - std::sqrt(0.75)));
    const auto& heats = read["scene.thermal"].values;
    const auto struck = std::ranges::find_if(heats, [&](double heat) { return heat > 0.01 * arriving; });
    ASSERT_NE(struck, heats.end());
    expect("the heat", *struck, arriving * (1 - 121.0 / 289));
  });
}

TEST_F(DrawnShapes, LadderSlipsOnlyWhenItLeansTooFar) {
  repeat([&] {
    const double length = spread(1, 6), angle = between(0.6, 1.3), m = mass();
    // Its corners touch, so its 0.02 of thickness moves the foot and the top.
    const Place foot = std::polar(1.0, angle) * Place(-length / 2, -0.01),
                top = foot + std::polar(length, angle);
    const double needed = -foot.real() / (top.imag() - foot.imag());
    const bool holds = whole(0, 1) == 1;
    rig.add("wall", top.real(), 4, "angle_deg: 90 table { length: 8 }");
    rig.add("ladder", 0, -foot.imag(), "angle_deg: $ rod { mass: $ length: $ }", angle * 180 / pi, m, length);
    const double friction = needed * (holds ? 1.01 : 0.99);
    rig.surface("ladder", "wall").surface("ladder", "floor", friction, 0.8 * friction);
    run(0, 0.5, {"ladder.angle"});
    EXPECT_EQ(read["ladder.angle"].range() < 1e-6, holds);
  });
}

}  // namespace
}  // namespace ropelab
