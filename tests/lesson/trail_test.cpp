// Hands that follow a pointer's timed trail, over a network that stalls.
#include <complex>
#include <numbers>

#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using Place = std::complex<double>;
using Path = std::function<Place(double seconds)>;

constexpr double pi = std::numbers::pi;

// A page and its network. It sends 60 pointers a second, and while `stalled` they pile up on the way.
class Trails : public Classroom {
 protected:
  void start(const std::string& scene, bool play = true) {
    host = &open(scene, play);
    ada = &student();
    ada->overheard = [this](const proto::ServerMessage& message) {
      if (message.has_answer()) answers.push_back(message.answer());
    };
    seconds = hardest_pull = 0;
  }

  void send(const proto::ClientMessage& message) {
    on_the_way.push_back(message);
    if (!stalled) deliver();
  }

  void deliver() {
    stalled = false;
    for (const proto::ClientMessage& message : std::exchange(on_the_way, {})) say(*ada, message);
  }

  void order(const std::string& text) {
    send(from_text<proto::ClientMessage>("command { number: " + std::to_string(++ada->number) + " " + text +
                                         " }"));
  }

  proto::ClientMessage pointer(Place at) const {
    proto::ClientMessage message;
    message.mutable_pointer()->mutable_at()->set_x(at.real());
    message.mutable_pointer()->mutable_at()->set_y(at.imag());
    // This clock wraps round half a second in.
    if (timed)
      message.mutable_pointer()->set_ms(static_cast<std::uint32_t>(std::lround(1000 * seconds)) - 500);
    return message;
  }

  // Draws on along the path, up to that time.
  void draw(const Path& path, double until) {
    while (seconds < until - 1e-9) {
      seconds += 1.0 / 60;
      send(pointer(path(seconds)));
      pass(Ticks(1));
      for (const proto::Hand& hand : host->frame().hands())
        hardest_pull = std::max(hardest_pull, std::hypot(hand.force().x(), hand.force().y()));
    }
  }

  void draw_with_stall(const Path& path, double from, double to, double until) {
    draw(path, from);
    stalled = true;
    draw(path, to);
    deliver();
    draw(path, until);
  }

  double target_x() const { return host->frame().hands(0).target().x(); }

  double turns_wound() const {
    double sweep = 0;
    for (const proto::Bend& bend : host->frame().snapshot().pieces(2).rope().route()) sweep += bend.sweep();
    return sweep / (2 * pi);
  }

  Guest* host = nullptr;
  Guest* ada = nullptr;
  bool timed = true;
  bool stalled = false;
  double seconds = 0;
  double hardest_pull = 0;
  std::vector<proto::ClientMessage> on_the_way;
  std::vector<proto::Answer> answers;
};

const std::string puck = "version: 1 gravity: 0 equipment { id: 'puck' at { y: 1 } weight { mass: 1 } }";
Place steadily(double seconds) { return {seconds, 1}; }

// A rope from a nail past a hub, and a pointer that takes its end round that twice in 0.8 s.
const std::string hub = R"(version: 1
    equipment { id: 'nail' at { x: -0.6 y: 2.1 } anchor {} }
    equipment { id: 'cog' at { y: 2 } cogwheel { teeth: 20 mass: 0.01 } }
    equipment { id: 'cord' rope { length: 1.4 b_at { y: 2.1 } } }
    connections { a: 'cord.a' b: 'nail.eye' })";
Place winding(double seconds) {
  return Place(0, 2) + std::polar(0.1, pi / 2 - 4 * pi * std::min(seconds / 0.8, 1.0));
}

TEST_F(Trails, ATurnThatIsWoundDuringAStallIsKept) {
  const auto wind = [&](bool with_times, double stall) {
    start(hub);
    timed = with_times;
    order(grab("cord", 0, 2.1));
    draw_with_stall(winding, 0.3, 0.3 + stall, 2);
    return turns_wound();
  };
  const double undisturbed = wind(true, 0);
  EXPECT_GT(undisturbed, 1.5);
  EXPECT_NEAR(wind(true, 0.3), undisturbed, 0.05);
  EXPECT_NEAR(wind(false, 0.3), undisturbed - 1, 0.05);
}

TEST_F(Trails, AHandCatchesUpWithoutAJerk) {
  const auto drag = [&](bool with_times) {
    start(puck);
    timed = with_times;
    order(grab("puck", 0, 1));
    draw_with_stall(steadily, 0.5, 0.8, 1.5);
    EXPECT_NEAR(target_x(), 1.5, 0.02);
    return hardest_pull;
  };
  EXPECT_LT(drag(true), 40);
  EXPECT_GT(drag(false), 120);
}

TEST_F(Trails, WithNoStallAHandIsAsQuickAsAnUntimedOne) {
  const auto places = [&](bool with_times, const Path& path) {
    start(puck);
    timed = with_times;
    order(grab("puck", 0, 1));
    std::vector<double> xs;
    for (int frame = 1; frame <= 30; ++frame) {
      draw(path, frame / 30.0);
      EXPECT_NEAR(target_x(), path(seconds).real(), 2e-4);
      xs.push_back(host->read("puck.x"));
    }
    return xs;
  };
  const std::vector<double> untimed = places(false, steadily);
  const std::vector<double> followed = places(true, steadily);
  for (std::size_t i = 0; i < followed.size(); ++i) EXPECT_GT(followed[i], untimed[i] - 0.002) << i;

  const auto flick = [](double time) { return Place(std::min(time, 0.3), 1); };
  EXPECT_LT(std::ranges::max(places(true, flick)), 0.301);
}

TEST_F(Trails, ASteadyLiftReadsTheWeight) {
  start("version: 1 equipment { id: 'load' at { y: 1 } weight { mass: 1 } }");
  order(grab("load", 0, 1));
  for (int frame = 15; frame < 30; ++frame) {
    draw([](double time) { return Place(0, 1 + 0.3 * time); }, frame / 30.0);
    EXPECT_NEAR(host->frame().hands(0).force().y(), 9.81, 0.5);
  }
}

TEST_F(Trails, ARestIsNotPlayedAgain) {
  start(puck);
  order(grab("puck", 0, 1));
  draw(steadily, 0.2);
  pass(2s);
  seconds += 2;
  send(pointer({0.5, 1}));
  order("release {}");
  EXPECT_EQ(answers.size(), 2);
}

TEST_F(Trails, CommandsKeepTheirPlacesInTheTrail) {
  start(R"(version: 1 gravity: 0
      equipment { id: 'nail' at { x: 0.3 y: 1.02 } anchor {} }
      equipment { id: 'first' at { y: 1 } weight { mass: 1 } }
      equipment { id: 'second' at { y: 2 } weight { mass: 1 } })");
  order(grab("first", 0, 1));
  stalled = true;
  draw([](double time) { return Place(std::min(time, 0.3), 1); }, 0.4);
  order("release {}");
  order("read_timeline {}");
  order(grab("second", 0, 2, true));
  draw([](double time) { return Place(time - 0.4, 2); }, 0.6);
  order("release {}");
  send(pointer({5, 5}));
  deliver();
  EXPECT_EQ(answers.size(), 1);

  pass(0.6s);
  ASSERT_EQ(answers.size(), 5);
  for (const proto::Answer& answer : answers) EXPECT_EQ(answer.refusal(), "");
  ASSERT_EQ(host->frame().snapshot().scene().connections_size(), 1);
  EXPECT_THAT(host->frame().snapshot().scene().connections(0).DebugString(), HasSubstr("first."));
  EXPECT_NEAR(host->read("second.x"), 0.2, 1e-3);
  EXPECT_NEAR(target_x(), 5, 1e-3);
  EXPECT_EQ(holding_hands(host->frame()), 0);
}

TEST_F(Trails, SomebodyElsesCommandNeitherWaitsNorCutsTheTrailShort) {
  start(puck);
  order(grab("puck", 0, 1));
  draw_with_stall(steadily, 0, 0.5, 0.5);
  must(*host, "edit { settings { title: 'Puck' } }");
  EXPECT_LT(target_x(), 0.1);
}

TEST_F(Trails, NoTrailHoldsAHandUpForMoreThanASecond) {
  start(puck, false);
  order(grab("puck", 0, 1, true));
  proto::ClientMessage endless = pointer({3, 1});
  for (std::uint32_t i = 0; i < 20'000; ++i) {
    proto::TimedPlace& place = *endless.mutable_pointer()->add_trail();
    place.mutable_at()->set_y(1 + i % 2);
    place.set_ms(i * i);
  }
  send(endless);
  order("release {}");
  pass(0.5s);
  EXPECT_EQ(answers.size(), 1);
  pass(0.54s);
  EXPECT_EQ(answers.size(), 2);
  EXPECT_NEAR(host->read("puck.x"), 3, 1e-9);
}

TEST_F(Trails, WhatWaitsIsBoundedAndIsSentAgainAfterABreak) {
  start(puck);
  order(grab("puck", 0, 1));
  draw_with_stall(steadily, 0, 0.5, 0.5);
  order("release {}");
  for (int i = 0; i < 600; ++i) send(pointer({1, 1}));
  next_frame();
  EXPECT_EQ(answers.size(), 2);

  order(grab("puck", 0, 1));
  draw_with_stall(steadily, 0.5, 1, 1);
  order("release {}");
  shard->disconnect(ada->session);
  pass(1s);
  EXPECT_EQ(rejoin(*ada).welcome().last_command(), 3);
}

TEST_F(Trails, APlaceThatIsNoNumberCostsOnlyANotice) {
  start(puck);
  order(grab("puck", 0, 1));
  say(*ada, "pointer { at { x: 1 y: 1 } ms: 20 trail { at { x: nan } ms: 10 } }");
  next_frame();
  EXPECT_THAT(ada->notice(), HasSubstr("finite"));
  draw(steadily, 0.5);
  EXPECT_NEAR(target_x(), 0.5, 1e-3);
}

TEST_F(Trails, WhoeverLosesAHoldIsToldWhy) {
  const std::vector<std::pair<std::string, std::string>> causes = {
      {"reset {}", "started afresh"},
      {"load_scene { ready_scene: 'empty' }", "started afresh"},
      {"remove { piece: 'puck' }", "taken away"},
      {"freeze { on: true }", "frozen the class"},
      {"set_control {}", "watching this bench"},
      {"form_groups { size: 1 }", "another bench"},
      {"", "Nothing was heard"},
  };
  for (const auto& [command, cause] : causes) {
    start(puck);
    Guest& pointing = student("Bo");
    point(pointing, 1, 1);
    order(grab("puck", 0, 1));
    if (!command.empty()) must(*host, command);
    pass(4.1s);
    EXPECT_THAT(ada->notice(), testing::AllOf(HasSubstr("lost your hold"), HasSubstr(cause))) << command;
    EXPECT_EQ(ada->counts[proto::ServerMessage::kNotice], 1) << command;
    EXPECT_EQ(pointing.notice(), "") << command;
  }
  start(puck);
  order(grab("puck", 0, 1));
  order("release {}");
  must(*host, "reset {}");
  EXPECT_EQ(ada->notice(), "");
}

TEST_F(Trails, AHandStopsAtTheEdgeUnlessItTookHoldBeyondIt) {
  start(
      "version: 1 gravity: 0 equipment { id: 'puck' at { x: 999 y: 1 } velocity { x: 6 } weight { mass: 1 } "
      "}");
  order(grab("puck", 999, 1));
  send(pointer({1002, 1}));
  next_frame();
  EXPECT_NEAR(target_x(), 1000, 1e-3);

  must(*host, "reset {}");
  must(*host, "play {}");
  pass(1s);
  const double x = host->read("puck.x");
  ASSERT_GT(x, 1004);
  must(*host, grab("puck", x, 1));
  point(*host, x + 1, 1);
  pass(1s);
  EXPECT_NEAR(host->read("puck.x"), x + 1, 0.01);
}

}  // namespace
}  // namespace ropelab
