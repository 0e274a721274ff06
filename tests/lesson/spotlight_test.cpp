// What the projector shows, and what students are shown on request.
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using Spotlights = Classroom;
using Hints = Classroom;

TEST_F(Spotlights, ANewStepReturnsToTheBenchAndKeepsItsArrows) {
  Guest& host = open_plan("steps { title: 'One' scene { " + atwood + " } } steps { title: 'Two' }");
  must(host, "spotlight { on: POOL x_column: 2 overlays: 'forces' graph: 'heavy.vy' readings: 'heavy.y' }");
  must(host, "go_to_step { step: 1 }");
  const proto::Spotlight spotlight = host.classroom().spotlight();
  EXPECT_EQ(spotlight.on(), proto::Spotlight::BENCH);
  EXPECT_EQ(spotlight.x_column(), 0);
  EXPECT_THAT(spotlight.overlays(), testing::ElementsAre("forces"));
  EXPECT_EQ(spotlight.graph_size() + spotlight.readings_size(), 0);
}

TEST_F(Spotlights, TheirListsOutlastACrashAndAreBounded) {
  Guest& host = open(atwood);
  must(host, "spotlight { graph: 'heavy.vy' readings: 'heavy.y' }");
  for (const std::string list : {"overlays", "graph", "readings"}) {
    EXPECT_THAT(
        refusal(host, "spotlight { " + list + ": '" + std::string(limits::spotlight_bytes, 'x') + "' }"),
        HasSubstr("at most 2048 bytes"));
  }
  crash();
  const proto::Spotlight spotlight = teacher().classroom().spotlight();
  EXPECT_THAT(spotlight.graph(), testing::ElementsAre("heavy.vy"));
  EXPECT_THAT(spotlight.readings(), testing::ElementsAre("heavy.y"));
}

TEST_F(Hints, ReachStudentsForTheirOwnStepAlone) {
  open_plan("steps { hints: 'Pull' hints: 'Harder' } steps { hints: 'Later' }");
  const proto::Plan plan = student().plan();
  EXPECT_THAT(plan.steps(0).hints(), testing::ElementsAre("Pull", "Harder"));
  EXPECT_EQ(plan.steps(1).hints_size(), 0);
}

}  // namespace
}  // namespace ropelab
