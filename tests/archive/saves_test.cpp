#include <google/protobuf/util/message_differencer.h>

#include "lessons/library.hpp"
#include "server/lesson/common/stored.hpp"
#include "storage/compression.hpp"
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using Saves = Archive;

std::string last_save(const proto::Timeline& timeline) {
  std::uint64_t id = 0;
  for (const proto::Mark& mark : timeline.marks()) id = std::max(id, mark.save());
  return "carry_on { save: " + std::to_string(id) + " }";
}

std::vector<proto::Scene> library_scenes() {
  std::vector<proto::Scene> scenes;
  for (const ReadyScene& ready : ready_scenes()) scenes.push_back(ready.scene);
  for (const auto& entry : library()) {
    for (const auto& step : entry.plan.steps()) {
      if (step.has_scene()) scenes.push_back(step.scene());
    }
  }
  return scenes;
}

// Empty if they are equal, but for the last digits of a double or a float.
std::string differences(const proto::Snapshot& a, const proto::Snapshot& b) {
  namespace util = google::protobuf::util;
  util::DefaultFieldComparator rounding;
  rounding.set_float_comparison(util::DefaultFieldComparator::APPROXIMATE);
  rounding.SetDefaultFractionAndMargin(1e-12, 1e-12);
  std::string report;
  {
    util::MessageDifferencer differencer;
    differencer.set_field_comparator(&rounding);
    differencer.ReportDifferencesToString(&report);
    differencer.Compare(a, b);
  }
  return report;
}

TEST_F(Saves, SaveRestoreAndSaveAgainGivesAnEqualSnapshotForEveryLibraryScene) {
  const auto newest = [&] {
    auto row = raw().query("SELECT snapshot FROM saves ORDER BY id DESC");
    return row.next() ? stored<proto::Snapshot>(decompress(row.bytes(0))) : proto::Snapshot();
  };
  for (const proto::Scene& scene : library_scenes()) {
    Guest& host = open(scene.ShortDebugString());
    must(host, "single_step { steps: 200 }");
    must(host, "save_as { name: 'First' }");
    const proto::Snapshot first = newest();
    ASSERT_GE(first.step(), 200);
    must(host, "reset {}");
    crash();
    Guest& back = teacher();
    EXPECT_EQ(refusal(back, last_save(timeline(back))), "");
    must(back, "save_as { name: 'Second' }");
    EXPECT_EQ(differences(first, newest()), "") << scene.title();
    shard->disconnect(back.session);
  }
}

TEST_F(Saves, AreOnTheDiskWhenAnsweredAndKeepTheirSetUp) {
  Guest& host = open(atwood, true);
  pass(0.5s);
  const std::uint64_t step = host.frame().step();
  ASSERT_EQ(refusal(host, "save_as { name: '  Half\\n a <b>second</b> ' }"), "");
  crash();
  Guest& back = teacher();
  must(back, "load_scene { scene { " + gear_train + " } }");
  const proto::Timeline line = timeline(back);
  EXPECT_EQ(line.marks(0).name(), "Half a <b>second</b>");
  must(back, last_save(line));
  EXPECT_EQ(back.frame().step(), step);
  EXPECT_FALSE(back.frame().playing());
  EXPECT_NEAR(back.read("light.vy"), atwood_acceleration * step / 240, 1e-5);
  must(back, "reset {}");
  EXPECT_EQ(back.read("light.y"), 9);
}

TEST_F(Saves, OneWhoseAnswerWasLostInACrashIsMadeOnceWhenSentAgain) {
  for (const bool was_written : {false, true}) {
    Guest& host = open(atwood);
    const auto saves_before = rows("saves");
    shard->receive(host.session,
                   from_text<proto::ClientMessage>("command { number: 1 save_as { name: 'Kept' } }")
                       .SerializeAsString());
    for (int job = 0; job < 100 && was_written && rows("saves") == saves_before; ++job)
      thread.run_only(*database_thread, 1);
    ASSERT_EQ(rows("saves"), saves_before + was_written);
    crash();
    ASSERT_EQ(host.last_answer().number(), 0);
    Guest& back = join("teacher_key: 'key' seat_token: '" + host.welcome().seat_token() + "'");
    for (int repeat = 0; repeat < 2; ++repeat) {
      back.number = 0;
      must(back, "save_as { name: 'Kept' }");
      EXPECT_EQ(rows("saves"), saves_before + 1);
    }
  }
}

TEST_F(Saves, BadRequestsNameTheCauseAndChangeNothing) {
  Guest& host = open(atwood);
  Guest& ada = student();
  EXPECT_THAT(refusal(host, "save_as { name: ' ' }"), HasSubstr("Type a name"));
  EXPECT_THAT(refusal(host, "save_as { name: '" + std::string(101, 'x') + "' }"), HasSubstr("at most 100"));
  EXPECT_THAT(refusal(host, "carry_on {}"), HasSubstr("Name a moment"));
  EXPECT_THAT(refusal(host, "carry_on { save: 99 }"), HasSubstr("no such save"));
  EXPECT_THAT(refusal(host, "carry_on { bench: 3 ms: 0 }"), HasSubstr("no bench 3"));
  EXPECT_THAT(refusal(ada, "carry_on { ms: 0 }"), HasSubstr("Only the teacher"));
  must(host, "freeze { on: true }");
  EXPECT_THAT(refusal(ada, "save_as { name: 'Mine' }"), HasSubstr("frozen"));
  EXPECT_EQ(host.frame().run(), 0);
  for (int i = 0; i < limits::saves; ++i) must(host, "save_as { name: 'Again' }");
  EXPECT_THAT(refusal(host, "save_as { name: 'Again' }"), HasSubstr("as many saves as it can"));
}

TEST_F(Saves, OfAnotherLessonCannotBeReached) {
  must(open(atwood), "save_as { name: 'First' }");
  EXPECT_THAT(refusal(open(gear_train), "carry_on { save: 1 }"), HasSubstr("no such save"));
}

using CarryingOn = Archive;

TEST_F(CarryingOn, StartsANewRunAtThatVeryFrameAndLeavesTheRecordingWhole) {
  Guest& host = open(atwood, true);
  pass(5s);
  must(host, "cut { stroke { x: 0 y: 14 } stroke { x: 1 y: 14 } }");
  must(host, "pause {}");
  timeline(host);
  const auto before = bytes_of(replay(host));

  must(host, "carry_on { ms: 2510 }");
  EXPECT_EQ(host.frame().run(), 1);
  EXPECT_EQ(host.frame().step(), 600);
  EXPECT_FALSE(host.frame().playing());
  EXPECT_EQ(piece_ids(host.frame()).size(), 4);
  must(host, "single_step { steps: 240 }");
  EXPECT_NEAR(host.read("light.vy"), atwood_acceleration * 3.5, 5e-4);
  EXPECT_NEAR(host.read("cord.tension_a"), 2 * (0.98 + atwood_acceleration), 1e-4);
  must(host, "reset {}");
  EXPECT_NEAR(host.read("light.vy"), atwood_acceleration * 2.5, 5e-4);

  timeline(host);
  auto after = bytes_of(replay(host));
  EXPECT_GT(after.size(), before.size());
  after.resize(before.size());
  EXPECT_TRUE(after == before);
}

TEST_F(CarryingOn, ShowsTheTensionOfThatMomentAtOnce) {
  Guest& host = open(R"(version: 1
      equipment { id: 'nail' at { y: 3 } anchor {} }
      equipment { id: 'bob' at { x: 0.6 y: 2.2 } weight { mass: 1 } }
      equipment { id: 'string' rope {} }
      connections { a: 'string.a' b: 'nail.eye' } connections { a: 'string.b' b: 'bob.centre' })",
                     true);
  pass(7s);
  for (int ms = 5500; ms < 6500; ms += 33) {
    must(host, "carry_on { ms: " + std::to_string(ms) + " }");
    const double cosine = 3 - host.read("bob.y");
    // A reading is the mean force of one step, in half of which the tension changes by this much.
    const double half_step = 3 * 9.81 * std::abs(host.read("bob.vy")) / 480;
    EXPECT_NEAR(host.read("string.tension_a"), 9.81 * (3 * cosine - 2 * 0.8), 0.01 + half_step) << ms;
  }
}

TEST_F(CarryingOn, FromADragStartsWhereTheHandHadIt) {
  Guest& host = open(weights_on_the_floor(), true);
  must(host, grab("w0", 0, 0.02));
  point(host, 0, 0.5);
  pass(2s);
  const double height = frame_at(host, 300).snapshot().pieces(0).bodies(0).y();
  must(host, "carry_on { ms: 300 }");
  EXPECT_GT(height, 0.1);
  EXPECT_NEAR(host.read("w0.y"), height, 1e-9);
  EXPECT_EQ(holding_hands(host.frame()), 0);
}

TEST_F(CarryingOn, FromARestFindsTheStateThatRested) {
  Guest& host = open(weights_on_the_floor(), true);
  pass(20s);
  crash();
  Guest& back = teacher();
  must(back, "remove { piece: 'w0' }");
  timeline(back);
  const auto frames = replay(back);
  const auto rest = std::ranges::find_if(frames, [](const auto& each) { return each.second.step() > 2400; });
  ASSERT_NE(rest, frames.end());
  must(back, "carry_on { ms: " + std::to_string(rest->first) + " }");
  EXPECT_EQ(back.frame().step(), rest->second.step());
  EXPECT_EQ(piece_ids(back.frame()), piece_ids(host.frame()));
}

TEST_F(CarryingOn, FreesNoStudentFromARule) {
  Guest& host = open(atwood);
  Guest& ada = student();
  must(host, "load_scene { scene { " + atwood + "rules { locked: 'heavy' withheld: KNIFE } } }");
  must(host, "form_groups { size: 1 }");
  must(ada, "carry_on { bench: 0 ms: 0 }");
  EXPECT_EQ(ada.frame().snapshot().scene().rules().ShortDebugString(), R"(withheld: KNIFE locked: "heavy")");
  must(host, "load_scene { scene { " + gear_train + " goals { cogwheel: 'last' way: CW } } }");
  must(host, "send_scene {}");
  EXPECT_THAT(refusal(ada, "carry_on { bench: 0 ms: 0 }"), HasSubstr("only the teacher"));
}

TEST_F(CarryingOn, GoesAsTheRecordedRunWentInEveryLibraryScene) {
  for (const proto::Scene& scene : library_scenes()) {
    Guest& host = open(scene.ShortDebugString(), true);
    pass(0.6s);
    must(host, "pause {}");
    const proto::Frame went = host.frame();
    ASSERT_EQ(refusal(host, "carry_on { ms: 310 }"), "") << scene.title();
    next_frame();
    must(host, "single_step { steps: " + std::to_string(went.step() - host.frame().step()) + " }");
    for (const proto::PieceState& piece : went.snapshot().pieces()) {
      for (const char* name : {".x", ".y"}) {
        if (piece.bodies().empty()) continue;
        EXPECT_NEAR(host.read(piece.id() + name), reading(went, piece.id() + name), 0.001)
            << scene.title() << ": " << piece.id();
      }
    }
    shard->disconnect(host.session);
  }
}

}  // namespace
}  // namespace ropelab
