// What the projector shows.
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using Spotlights = Classroom;

TEST_F(Spotlights, ANewStepReturnsToTheBenchAndKeepsItsArrows) {
  Guest& host = open_plan("steps { title: 'One' scene { " + atwood + " } } steps { title: 'Two' }");
  must(host, "spotlight { on: POOL x_column: 2 overlays: 'forces' }");
  must(host, "go_to_step { step: 1 }");
  const proto::Spotlight spotlight = host.classroom().spotlight();
  EXPECT_EQ(spotlight.on(), proto::Spotlight::BENCH);
  EXPECT_EQ(spotlight.x_column(), 0);
  EXPECT_THAT(spotlight.overlays(), testing::ElementsAre("forces"));
}

}  // namespace
}  // namespace ropelab
