#include "scene/scene_file.hpp"
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using Recording = Archive;
using proto::Mark;
using testing::ElementsAre;

const std::string cut_atwood = "cut { stroke { x: 0 y: 14 } stroke { x: 1 y: 14 } }";

TEST_F(Recording, AReplayedFrameEqualsTheBroadcastOne) {
  Guest& host = open(atwood, true);
  std::vector<std::string> broadcast = {host.frame().DebugString()};
  const std::map<int, std::string> script = {{20, grab("light", -0.1, 9)},
                                             {50, cut_atwood},
                                             {70, "set_speed { speed: 0.5 }"},
                                             {100, "reset {}"},
                                             {101, "play {}"},
                                             {400, "pause {}"}};
  for (int i = 0; i <= 400; ++i) {
    if (script.contains(i)) {
      EXPECT_EQ(refusal(host, script.at(i)), "");
    }
    if (i == 33) greet(code, "nickname: 'Late'");
    next_frame();
    broadcast.push_back(host.frame().DebugString());
  }
  pass(1.1s);

  for (Guest* reader : {&desk(), &host, &student()}) {
    const auto replayed = replay(*reader);
    ASSERT_EQ(replayed.size(), broadcast.size());
    for (std::size_t i = 0; i < replayed.size(); ++i) {
      ASSERT_EQ(replayed[i].second.DebugString(), broadcast[i]) << i;
      ASSERT_NEAR(replayed[i].first, i * 1000.0 / 30, 1);
    }
  }
}

TEST_F(Recording, AnyPlaceIsFoundInOneChunkThatStandsAlone) {
  open(gear_train, true);
  pass(20.1s);
  Guest& reader = desk();
  EXPECT_NEAR(timeline(reader).length_ms(), 20'000, 100);
  for (const std::uint64_t ms : {0, 510, 5990, 6010, 6050, 12'080, 19'010}) {
    EXPECT_EQ(frame_at(reader, ms).step(), ms * 30 / 1000 * 8) << ms;
  }
  EXPECT_GT(frame_at(reader, UINT64_MAX).step(), 19 * 240);
  const proto::Recording two = read(reader, "from_ms: 7000 most_chunks: 2");
  EXPECT_EQ(two.chunks_size(), 2);
  EXPECT_TRUE(two.more());
}

TEST_F(Recording, ThatIsFollowedAsItGrowsGivesEachFrameOnce) {
  Guest& host = open(atwood, true);
  Guest& reader = desk();
  std::vector<std::pair<std::uint64_t, proto::Frame>> followed;
  RecordingReader recording;
  proto::Recording part;
  const std::map<int, std::string> script = {
      {2, "pause {}"}, {4, "set_speed { speed: 0.5 }"}, {6, "play {}"}, {14, "pause {}"}};
  for (int second = 0; second < 17; ++second) {
    if (script.contains(second)) must(host, script.at(second));
    pass(1s);
    part = read(reader, "after: " + std::to_string(part.last()));
    for (recording.add(part); recording.next();) followed.emplace_back(recording.ms(), recording.frame());
    if (part.chunks().empty() || second == 4) continue;
    RecordingReader alone;
    alone.add(part);
    EXPECT_TRUE(alone.next()) << second;
  }
  EXPECT_GT(followed.size(), 290);
  EXPECT_TRUE(bytes_of(followed) == bytes_of(replay(reader)));
}

TEST_F(Recording, IdleTimeTakesNoRoomButIsRemembered) {
  Guest& host = open(weights_on_the_floor(), true);
  pass(5s);
  const std::string size = "SELECT sum(length(chunk)) FROM chunks";
  const auto bytes = raw().integer(size);
  const auto length = timeline(host).length_ms();
  for (int i = 0; i < 30; ++i) {
    point(host, i / 10.0, 1);
    pass(1s);
  }
  EXPECT_EQ(raw().integer(size), bytes);
  EXPECT_GE(replay(host).back().second.step(), 33 * 240);

  crash();
  Guest& back = teacher();
  must(back, "reset {}");
  EXPECT_LT(timeline(back).length_ms(), length + 500);
  const auto frames = replay(back);
  EXPECT_EQ(frames.back().second.run(), 1);
  EXPECT_GE(frames.at(frames.size() - 2).second.step(), 33 * 240);
  for (std::size_t i = 1; i < frames.size(); ++i) ASSERT_GT(frames[i].first, frames[i - 1].first);
}

TEST_F(Recording, ALongOneComesInParts) {
  open(load_scene(ROPELAB_TESTS_DIR "/../client/cli/workload/busy.json").ShortDebugString(), true);
  pass(150s);
  EXPECT_TRUE(read(desk()).more());
  const auto frames = replay(desk());
  ASSERT_GT(frames.size(), 149 * 30);
  for (std::size_t i = 0; i < frames.size(); ++i) ASSERT_EQ(frames[i].second.step(), 8 * i);
}

TEST_F(Recording, MarksFallOnTheFramesThatShowThem) {
  Guest& host = open(atwood, true);
  pass(1s);
  must(host, "cut { stroke { x: 5 y: 1 } stroke { x: 6 y: 1 } }");
  must(host, cut_atwood);
  pass(1s);
  must(host, "save_as { name: 'After the cut' }");
  must(host, "reset {}");
  pass(10s);
  must(host, "play {}");
  pass(1s);
  must(host, "reset {}");

  const proto::Timeline line = timeline(host);
  ASSERT_THAT(kinds_in(line), ElementsAre(Mark::CUT, Mark::SAVE, Mark::RESET, Mark::RESET));
  EXPECT_EQ(piece_ids(frame_at(host, line.marks(0).ms() - 1)).size(), 4);
  EXPECT_EQ(piece_ids(frame_at(host, line.marks(0).ms())).size(), 5);
  EXPECT_EQ(line.marks(1).name(), "After the cut");
  EXPECT_NEAR(line.marks(1).ms(), line.marks(0).ms() + 1000, 1);
  EXPECT_EQ(frame_at(host, line.marks(2).ms() - 1).run(), 0);
  EXPECT_EQ(frame_at(host, line.marks(2).ms()).run(), 1);
  EXPECT_EQ(line.length_ms(), line.marks(3).ms());
  EXPECT_EQ(line.last_run_ms(), line.marks(2).ms() + 33);
  EXPECT_TRUE(frame_at(host, line.last_run_ms()).playing());
}

TEST_F(Recording, AJamAndASolvedPuzzleAreMarkedOnce) {
  Guest& host = open(gear_train + R"(
      equipment { id: 'ring' at { x: 0.05 y: 1.0866025 } cogwheel { teeth: 20 } }
      connections { a: 'ring.teeth' b: 'first.teeth' } connections { a: 'ring.teeth' b: 'middle.teeth' }
      goals { cogwheel: 'last' way: CCW })",
                     true);
  pass(3s);
  EXPECT_THAT(kinds_in(timeline(host)), ElementsAre(Mark::JAM));
  must(host, "remove { piece: 'ring' }");
  pass(5s);
  EXPECT_THAT(kinds_in(timeline(host)), ElementsAre(Mark::JAM, Mark::SOLVED));
}

TEST_F(Recording, AGapWhereSavingFailedIsMarked) {
  Guest& host = open(gear_train, true);
  pass(2s);
  must(host, "save_as { name: 'Before' }");
  raw().script(R"(CREATE TRIGGER full BEFORE INSERT ON chunks BEGIN SELECT raise(ABORT, 'disk is full'); END;
                  CREATE TRIGGER still BEFORE UPDATE ON chunks BEGIN SELECT raise(ABORT, 'disk is full'); END;
                  CREATE TRIGGER too BEFORE INSERT ON saves BEGIN SELECT raise(ABORT, 'disk is full'); END)");
  pass(2s);
  EXPECT_THAT(host.notice(), HasSubstr("cannot save: disk is full"));
  EXPECT_THAT(refusal(host, "save_as { name: 'Lost' }"), HasSubstr("disk is full"));
  pass(8s);
  raw().script("DROP TRIGGER full; DROP TRIGGER still; DROP TRIGGER too");
  pass(3s);

  const proto::Timeline line = timeline(host);
  ASSERT_THAT(kinds_in(line), ElementsAre(Mark::SAVE, Mark::GAP));
  RecordingReader reader;
  reader.add(read(host));
  ASSERT_TRUE(reader.next());
  for (auto [step, ms] = std::pair(reader.frame().step(), reader.ms()); reader.next();
       step = reader.frame().step(), ms = reader.ms()) {
    EXPECT_EQ(reader.after_gap(), reader.frame().step() != step + 8);
    EXPECT_EQ(reader.after_gap(), reader.ms() == line.marks(1).ms());
    EXPECT_NEAR(reader.ms(), ms + 33, 1);
  }
  EXPECT_EQ(reader.frame().step(), host.frame().step());
}

TEST_F(Recording, IsOnlyItsTeachersAndIsRefusedIfDamaged) {
  open(gear_train, true);
  pass(2s);
  for (const std::string request : {"read_recording", "read_timeline"}) {
    EXPECT_THAT(refusal(desk("other key"), request + coded()), HasSubstr("no lesson with that code"));
    EXPECT_THAT(refusal(desk(), request + coded("bench: 7")), HasSubstr("no such bench"));
  }
  raw().script("UPDATE chunks SET chunk = substr(chunk, 1, 40)");
  EXPECT_THAT(refusal(desk(), "read_recording" + coded()), HasSubstr("damaged"));
}

TEST_F(Recording, OfAGroupIsNotForTheOthers) {
  Guest& host = open(atwood);
  Guest& ada = student();
  student("Bo");
  must(host, "form_groups { size: 1 }");
  const std::string other = ada.place().bench() == 1 ? " bench: 2 }" : " bench: 1 }";
  for (const std::string request : {"read_recording {", "read_timeline {", "carry_on { ms: 0"}) {
    EXPECT_THAT(refusal(ada, request + other), HasSubstr("another group's"));
  }
}

class Secret : public Archive {
 protected:
  // The mass is recorded for 8 s before it is hidden, and is shown again after 2 s more.
  Secret() : host(open(scene(""), true)) {
    must(host, grab("light", -0.1, 9));
    pass(8s);
    must(host, "load_scene { scene { " + scene("rules { hidden: 'heavy.weight.mass' }") + " } }");
    must(host, "play {}");
    pass(2s);
    must(host, "load_scene { scene { " + scene("") + " } }");
    pass(1s);
  }

  static std::string scene(const std::string& rules) {
    std::string text = atwood + rules;
    return text.replace(text.find("mass: 4"), 7, "mass: 4.321");
  }

  static bool holds_mass(const std::string& bytes) {
    const double mass = 4.321;
    return bytes.find(std::string(reinterpret_cast<const char*>(&mass), sizeof mass)) != std::string::npos;
  }

  Guest& host;
};

TEST_F(Secret, IsInNoStudentsOrGuestsReplayThoughItWasHiddenOnlyLater) {
  must(host, "share_replay { on: true }");
  Guest& guest = join("replay_token: '" + host.classroom().replay_token() + "'");
  const auto truth = replay(host);
  ASSERT_TRUE(holds_mass(read(host).SerializeAsString()));

  for (Guest* reader : {&student(), &guest}) {
    for (const std::string request : {"", "after: 2000", "from_ms: 7000", "after: 9000"}) {
      EXPECT_FALSE(holds_mass(read(*reader, request).SerializeAsString())) << request;
    }
    const auto seen = replay(*reader);
    ASSERT_EQ(seen.size(), truth.size());
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const proto::Frame& frame = seen[i].second;
      ASSERT_EQ(seen[i].first, truth[i].first);
      ASSERT_EQ(frame.snapshot().scene().equipment(2).weight().mass(), 0) << i;
      ASSERT_EQ(frame.readings().pieces(2).forces_size(), 0) << i;
      ASSERT_EQ(frame.readings().energy().gravitational(), 0) << i;
      for (const char* name : {"heavy.y", "heavy.vy", "cord.tension_a"}) {
        ASSERT_EQ(reading(frame, name), reading(truth[i].second, name)) << name << i;
      }
    }
  }
}

TEST_F(Secret, IsNotShownByCarryingOnFromBeforeItWasHidden) {
  Guest& ada = student();
  must(host, "form_groups { size: 1 }");
  must(ada, "carry_on { bench: 0 ms: 5000 }");
  EXPECT_EQ(ada.frame().step(), 5 * 240);
  EXPECT_FALSE(holds_mass(ada.frame().SerializeAsString()));
  must(ada, "reset {}");
  EXPECT_FALSE(holds_mass(ada.frame().SerializeAsString()));
}

TEST_F(Recording, KeepsAReadingFromStudentsOnlyWhereItWasHidden) {
  Guest& host = open(atwood + "rules { hidden: 'cord.tension' }", true);
  pass(1s);
  must(host, "load_scene { scene { " + atwood + " } }");
  must(host, "play {}");
  pass(2s);
  const auto frames = replay(student());
  ASSERT_GT(frames.size(), 60);
  for (const auto& [ms, frame] : frames) {
    EXPECT_EQ(frame.readings().pieces(3).has_tension_a(), frame.run() == 1) << ms;
  }
}

}  // namespace
}  // namespace ropelab
