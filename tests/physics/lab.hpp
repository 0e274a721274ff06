// A bench, and the things that a person does to it.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <optional>

#include "base/refusal.hpp"
#include "inspector.hpp"
#include "scene/named_readings.hpp"
#include "tests/support/rig.hpp"

namespace ropelab {

// Every step is inspected, so each test also shows that nothing stretches, passes through or gains energy.
class Lab : public testing::Test {
 protected:
  static constexpr double g = 9.8;
  static constexpr double h = 1.0 / steps_per_second;

  void TearDown() override { EXPECT_THAT(inspector_.faults(), testing::IsEmpty()); }

  // Starts the scene in `rig`, and empties that for the next one.
  void start() {
    world.emplace(std::exchange(rig, Rig(g)).scene);
    inspector_.forget();
  }
  void restore() {
    proto::Snapshot saved;
    ASSERT_TRUE(saved.ParseFromString(world->capture().SerializeAsString()));
    world.emplace(saved);
    inspector_.forget();
  }

  void run(double seconds) {
    for (long step = 0; step < std::lround(seconds / h); ++step) {
      world->step();
      inspector_.look(*world);
      if (each_step) each_step();
    }
  }

  double read(const std::string& name) const {
    return named_reading(name, world->capture(), world->readings());
  }
  // How fast a reading changes, over the time that follows.
  double slope(const std::string& name, double seconds = 0.1) {
    const double before = read(name);
    run(seconds);
    return (read(name) - before) / seconds;
  }
  Vec place(const std::string& id) const { return {read(id + ".x"), read(id + ".y")}; }
  proto::RopeState rope(const std::string& id) const {
    const proto::Snapshot snapshot = world->capture();
    const auto state = std::ranges::find(snapshot.pieces(), id, &proto::PieceState::id);
    if (state == snapshot.pieces().end()) throw std::logic_error("there is no rope " + id);
    return state->rope();
  }
  Vec end_b(const std::string& id) const { return shape_line(rope(id)).back().at; }
  // What a rope runs round, with "-" for clockwise and "*" for a knot.
  std::vector<std::string> wraps(const std::string& id) const {
    std::vector<std::string> names;
    const proto::RopeState state = rope(id);
    for (const proto::Bend& bend : state.route()) {
      if (!bend.piece().empty())
        names.push_back((bend.radius() < 0 ? "-" : "") + bend.piece() + (bend.knot() ? "*" : ""));
    }
    return names;
  }

  void grab(const std::string& piece, Vec at, SeatId seat = 0) {
    world->grab(seat, piece, to_proto(at));
    pointers_[seat] = at;
  }
  void point(Vec to, SeatId seat = 0) { world->move(seat, to_proto(pointers_[seat] = to)); }
  // The pointer moves once a tick, as a browser's does.
  void drag(Vec to, double speed = 1, SeatId seat = 0) {
    while (distance(pointers_[seat], to) > 1e-9) {
      point(pointers_[seat] + at_most(to - pointers_[seat], speed * tick), seat);
      run(tick);
    }
  }
  // Anticlockwise turns are positive.
  void circle(Vec centre, double turns, double speed = 1, SeatId seat = 0) {
    const Vec arm = pointers_[seat] - centre;
    const int ticks = 1 + static_cast<int>(std::abs(turns) * full_turn * norm(arm) / (speed * tick));
    for (int i = 1; i <= ticks; ++i) {
      point(centre + turned(arm, heading(full_turn * turns * i / ticks)), seat);
      run(tick);
    }
  }
  // The connection that it makes, as "a b".
  std::string release(SeatId seat = 0) {
    const std::optional<proto::Connection> made = world->release(seat);
    inspector_.forget();
    return made ? made->a() + " " + made->b() : "";
  }
  int cut(Vec from, Vec to) {
    inspector_.forget();
    return world->cut({to_proto(from), to_proto(to)});
  }
  void remove(const std::string& piece) {
    inspector_.forget();
    world->remove(piece);
  }
  void unhook(const std::string& a, const std::string& b) {
    inspector_.forget();
    world->unhook(from_text<proto::Connection>("a: '$' b: '$'", a, b));
  }

  Rig rig{g};
  std::optional<World> world;
  std::function<void()> each_step;

 private:
  static constexpr double tick = steps_per_tick * h;

  Inspector inspector_;
  std::map<SeatId, Vec> pointers_;
};

}  // namespace ropelab
