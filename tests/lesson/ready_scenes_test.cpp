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

}  // namespace
}  // namespace ropelab
