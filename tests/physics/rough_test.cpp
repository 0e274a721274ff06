// ROPELAB_RUNS sets how many one-minute runs there are, and ROPELAB_SEED the first one's seed.
#include <gmock/gmock.h>

#include "rough_run.hpp"
#include "tests/support/settings.hpp"
#include "tests/support/swinging_ropes.hpp"

namespace ropelab {
namespace {

void handle_roughly(Children::Kit kit) {
  const int first = setting("ROPELAB_SEED", 1);
  for (int seed = first; seed < first + setting("ROPELAB_RUNS", 3); ++seed)
    EXPECT_NO_THROW(EXPECT_THAT(rough_run(seed, 60, kit), testing::IsEmpty()) << "seed " << seed)
        << "seed " << seed;
}

TEST(RoughHandling, BreaksNoLaw) { handle_roughly(Children::Kit::ropes); }
TEST(RoughHandling, OfLinkagesBreaksNoLaw) { handle_roughly(Children::Kit::linkages); }
TEST(RoughHandling, OfElasticsAndChainsBreaksNoLaw) { handle_roughly(Children::Kit::cords); }
TEST(RoughHandling, OfTracksAndPlatesBreaksNoLaw) { handle_roughly(Children::Kit::shapes); }
TEST(RoughHandling, SeenFromAboveBreaksNoLaw) { handle_roughly(Children::Kit::shapes_from_above); }

TEST(RoughHandling, GivesTheSameRunStepForStep) {
  Children first(7);
  const std::vector<char> other_addresses(12345);
  Children second(7);
  while (first.world.steps() < 20UL * steps_per_second) {
    for (Children* children : {&first, &second}) {
      children->act();
      children->world.step();
    }
    ASSERT_EQ(first.world.capture().SerializeAsString(), second.world.capture().SerializeAsString());
    ASSERT_EQ(first.world.readings().SerializeAsString(), second.world.readings().SerializeAsString());
  }
}

TEST(Shapes, AreTheSameOnOneThreadAndOnTwo) {
  engine::SwingingRopes one(200, true);
  engine::SwingingRopes two(200, true);
  for (int step = 0; step < steps_per_second / 2; ++step) {
    one.mechanics.step();
    two.mechanics.step();
    drape(one.ropes, 1);
    drape(two.ropes, 2);
  }
  for (std::size_t i = 0; i < one.ropes.size(); ++i) {
    ASSERT_EQ(one.ropes[i]->route().nodes.size(), 3U) << "it has met its post";
    ASSERT_TRUE(std::ranges::equal(one.ropes[i]->trace(), two.ropes[i]->trace(), {}, &engine::Particle::at,
                                   &engine::Particle::at));
  }
}

}  // namespace
}  // namespace ropelab
