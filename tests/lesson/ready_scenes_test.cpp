#include "tests/lesson/classroom.hpp"
#include "tests/sync/precision.hpp"

namespace ropelab {
namespace {

using ReadyScenes = Classroom;

TEST_F(ReadyScenes, DecodeFromDeltasAsTheyAre) {
  for (const ReadyScene& ready : ready_scenes()) {
    Guest& host = open(ready.scene.ShortDebugString(), true);
    Guest& exact = connect(code);
    say(exact, "hello { protocol: 1 nickname: 'Exact' }");
    for (int frame = 0; frame < 45; ++frame) {
      next_frame();
      ASSERT_EQ(imprecision(host.frame(), exact.frame()), "") << ready.id;
    }
    shard->disconnect(host.session);
    shard->disconnect(exact.session);
  }
}

TEST_F(ReadyScenes, ComeBackFromASaveAsTheyWere) {
  for (const ReadyScene& ready : ready_scenes()) {
    Guest& host = open(ready.scene.ShortDebugString());
    must(host, "single_step { steps: 200 }");
    pass(1s);
    crash();
    proto::Frame before;
    proto::Frame after;
    *before.mutable_snapshot() = host.frame().snapshot();
    *after.mutable_snapshot() = teacher().frame().snapshot();
    EXPECT_EQ(imprecision(after, before), "") << ready.id;
  }
}

TEST_F(ReadyScenes, OnlyThePlaygroundIsRunningAsItIsLoaded) {
  Guest& host = open("");
  for (const ReadyScene& ready : ready_scenes()) {
    must(host, "load_scene { ready_scene: '" + ready.id + "' }");
    next_frame();
    EXPECT_EQ(host.frame().playing(), ready.id == "playground") << ready.id;
  }
}

using Sights = Classroom;

TEST_F(Sights, OutlastEditsSavesAndExports) {
  Guest& host = open("sight { from { x: -2 y: -1 } to { x: 3 y: 4 } }");
  const std::string sight = "from { x: -2 y: -1 } to { x: 3 y: 4 }";
  must(host, "edit { place { piece { at { y: 1 } weight { mass: 1 } } } }");
  must(host, "edit { settings { view: ABOVE gravity: 2 } }");
  must(host, "undo {}");
  must(host, "single_step { steps: 20 }");
  pass(1s);
  crash();
  Guest& back = teacher();
  for (const char* command : {"export_scene {}", "export_scene { as_it_is_now: true }"})
    EXPECT_EQ(parse_scene(must(back, command).file()).sight().ShortDebugString(), sight) << command;
}

TEST_F(Sights, AreRefusedOffTheBench) {
  Guest& host = open("");
  for (const std::string far : {"nan", "inf", "-2001"}) {
    EXPECT_THAT(refusal(host, "load_scene { scene { sight { from { x: " + far + " } } } }"),
                testing::HasSubstr("sight.from.x"));
    EXPECT_THAT(refusal(host, "load_scene { scene { sight { to { y: " + far + " } } } }"),
                testing::HasSubstr("sight.to.y"));
  }
}

}  // namespace
}  // namespace ropelab
