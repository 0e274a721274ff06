#include "schema/readings.hpp"

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <sstream>

#include "base/refusal.hpp"
#include "scene/named_readings.hpp"
#include "scene/readings_csv.hpp"

namespace ropelab {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Readings : public testing::Test {
 protected:
  void SetUp() override {
    using google::protobuf::TextFormat;
    ASSERT_TRUE(TextFormat::ParseFromString(
        R"(scene { equipment { id: "bob" } equipment { id: "cord" } }
           pieces { id: "bob" bodies { x: 0.1234567891234 vy: -0.0 } } pieces { id: "cord" })",
        &snapshot));
    ASSERT_TRUE(TextFormat::ParseFromString(
        R"(pieces { id: "cord" tension_a: 26 } energy { kinetic: 1 gravitational: 2 spring: 4 })",
        &readings));
  }

  std::string times_written(double every, const std::vector<double>& frames) {
    ReadingsCsv csv(out, {}, every);
    for (const double time : frames) csv.offer(time, snapshot, readings);
    return out.str();
  }

  proto::Snapshot snapshot;
  proto::Readings readings;
  std::ostringstream out;
};

TEST_F(Readings, HaveNineDigitsAndLeaveAGapOnceGone) {
  ReadingsCsv csv(out, {"bob.x", "bob.vy", "cord.tension_a", "scene.energy"});
  csv.write(0, snapshot, readings);
  readings.clear_pieces();
  csv.write(1.0 / 240, snapshot, readings);
  EXPECT_EQ(
      out.str(),
      "t,bob.x,bob.vy,cord.tension_a,scene.energy\n0,0.123456789,0,26,7\n0.00416666667,0.123456789,0,,7\n");
}

TEST_F(Readings, FollowFromMassMotionAndForces) {
  using google::protobuf::TextFormat;
  ASSERT_TRUE(TextFormat::ParseFromString(
      R"(scene { equipment { id: "cart" angle_deg: 90 cart { mass: 1.5 wheel_mass: 0.25 } } }
         pieces { id: "cart" bodies { vx: 3 vy: -4 angle: 7.853981633974483 omega: 6.283185307179586 } })",
      &snapshot));
  ASSERT_TRUE(TextFormat::ParseFromString(
      R"(pieces { id: "cart" forces { kind: WEIGHT force { y: -20 } } forces { kind: NORMAL force { x: 9 y: 12 } }
                  forces { kind: FRICTION force { x: -3 } } })",
      &readings));
  const std::map<std::string, double> expected = {
      {"speed", 5},      {"px", 6},   {"py", -8},         {"net_fx", 6}, {"net_fy", -8},
      {"net_force", 10}, {"ax", 3},   {"ay", -4},         {"a", 5},      {"normal", 15},
      {"friction", 3},   {"rpm", 60}, {"angle_deg", 450}, {"turns", 1}};
  for (const auto& [key, value] : expected)
    EXPECT_DOUBLE_EQ(named_reading("cart." + key, snapshot, readings), value) << key;
}

TEST_F(Readings, OfARecordingWithoutHeftsHaveMomentumButNoInertia) {
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(
      R"(scene { equipment { id: "a" weight { mass: 1 } } equipment { id: "b" weight { mass: 3 } } }
         pieces { id: "a" bodies { vx: 2 } } pieces { id: "b" bodies { x: 4 vx: -1 omega: 1 } })",
      &snapshot));
  EXPECT_EQ(find_reading("scene.px", snapshot, readings), -1);
  EXPECT_EQ(find_reading("scene.cx", snapshot, readings), 3);
  for (const char* name : {"b.kinetic", "b.inertia", "b.angular_momentum", "scene.angular_momentum"})
    EXPECT_EQ(find_reading(name, snapshot, readings), std::nullopt) << name;
}

TEST_F(Readings, OfAGateAreBlankUntilSomethingPasses) {
  proto::Timing& timing = *snapshot.mutable_pieces(0)->mutable_timing();
  ReadingsCsv csv(out, {"bob.count", "bob.speed", "bob.period"});
  csv.write(0, snapshot, readings);
  timing.set_count(1);
  timing.set_broken_at(0.5);
  timing.set_speed(2);
  csv.write(1, snapshot, readings);
  EXPECT_EQ(out.str(), "t,bob.count,bob.speed,bob.period\n0,0,,\n1,1,2,\n");
}

TEST_F(Readings, OfAPortThatIsNotThereAreRefusedWithThoseThatAre) {
  snapshot.mutable_scene()->mutable_equipment(0)->mutable_weight()->set_mass(1);
  const auto reading = [&](const char* name) {
    return [=, this] { named_reading(name, snapshot, readings); };
  };
  EXPECT_THAT(reading("bob.side.x"), ThrowsMessage<Refusal>(HasSubstr("has top, bottom, centre")));
  EXPECT_THAT(reading("bob.top.ax"), ThrowsMessage<Refusal>(HasSubstr("(it has speed, vx, vy, x, y)")));
  EXPECT_THAT(reading("scene.top.x"), ThrowsMessage<Refusal>(HasSubstr("no piece \"scene\"")));
}

TEST_F(Readings, HaveFormulasWhoseTermsExist) {
  const std::map<std::string, const google::protobuf::Descriptor*> sources = {
      {"body", proto::BodyState::descriptor()},    {"rope", proto::RopeState::descriptor()},
      {"own", proto::PieceReadings::descriptor()}, {"energy", proto::Energy::descriptor()},
      {"timing", proto::Timing::descriptor()},     {"port", proto::BodyState::descriptor()},
      {"piece", proto::Piece::descriptor()}};
  for (const auto* table : {&schema::piece_readings(), &schema::port_readings(), &schema::bench_readings()}) {
    for (const auto& [key, facts] : *table) {
      std::vector<std::string> terms = {facts.less(), facts.times(), facts.per()};
      for (const auto* list : {&facts.sum(), &facts.size()})
        terms.insert(terms.end(), list->begin(), list->end());
      for (const std::string& term : terms) {
        const std::string source = term.substr(0, term.find('.'));
        if (source != term && sources.contains(source)) {
          EXPECT_TRUE(schema::is_field(sources.at(source), term.substr(source.size() + 1))) << key;
        } else if (!table->contains(term)) {
          EXPECT_THAT(
              term,
              testing::MatchesRegex(
                  R"(([0-9]*|pi|(moving|all)\.(mass|p?[xy]|kinetic|inertia|spin)|(forces|normal|friction|drag)\.[xy]))"))
              << key;
        }
      }
    }
  }
}

TEST_F(Readings, HoldTheLedgerOnlyIfItIsKnown) {
  EXPECT_EQ(find_reading("scene.thermal", snapshot, readings), std::nullopt);
  readings.mutable_energy()->set_thermal(8);
  readings.mutable_energy()->set_work(0);
  ReadingsCsv(out, {"scene.energy", "scene.thermal", "scene.work"}).write(0, snapshot, readings);
  EXPECT_EQ(out.str(), "t,scene.energy,scene.thermal,scene.work\n0,7,8,0\n");
}

TEST_F(Readings, RefuseAnUnknownNameBeforeWritingAnything) {
  const auto refusal_of = [&](const std::string& name) {
    return [this, name] { ReadingsCsv(out, {"bob.x", name}).write(0, snapshot, readings); };
  };
  EXPECT_THAT(refusal_of("bob"), ThrowsMessage<Refusal>(HasSubstr("expected a piece and a quantity")));
  EXPECT_THAT(refusal_of("rob.x"), ThrowsMessage<Refusal>(HasSubstr("no piece \"rob\"")));
  EXPECT_THAT(refusal_of("cord.x"), ThrowsMessage<Refusal>(HasSubstr("has no \"x\" (it has tension_a)")));
  EXPECT_EQ(out.str(), "");
}

TEST_F(Readings, KeepAnIdAsTextInASpreadsheet) {
  snapshot.mutable_pieces(0)->set_id("=A(1,\"b\")");
  ReadingsCsv(out, {"=A(1,\"b\").vy"}).write(0, snapshot, readings);
  EXPECT_EQ(out.str(), "t,\"'=A(1,\"\"b\"\").vy\"\n0,0\n");
}

TEST_F(Readings, FallOnTheFrameNearestEachMultiple) {
  EXPECT_EQ(times_written(1, {0.3, 0.9, 1.3, 1.7, 2.1, 2.1, 2.4, 0, 0.6, 1}), "t\n0.9\n2.1\n0\n1\n");
}

TEST_F(Readings, FallOnEveryNewTimeByDefault) {
  EXPECT_EQ(times_written(0, {0.3, 0.3, 0.4}), "t\n0.3\n0.4\n");
}

}  // namespace
}  // namespace ropelab
