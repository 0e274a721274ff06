#include "server/lesson/work/workers.hpp"

#include <gtest/gtest.h>

#include <future>
#include <numeric>

#include "server/lesson/work/strand.hpp"

namespace ropelab {
namespace {

using namespace std::chrono_literals;

class Pool : public testing::Test {
 protected:
  ~Pool() override { open_gate(); }

  void open_gate() { gate_.reset(); }
  Job stuck() {
    return [opened = opened_] { opened.wait(); };
  }

  // A passing test never waits this out.
  static bool gets_through(const Post& post) {
    const auto reached = std::make_shared<std::promise<void>>();
    const auto done = reached->get_future();
    post([reached] { reached->set_value(); });
    return done.wait_for(60s) == std::future_status::ready;
  }
  static Post on(Strand& strand) {
    return [&strand](Job job) { strand.post(std::move(job)); };
  }

  Metrics metrics;
  Post pool = [this](Job job) { workers.submit(std::move(job)); };
  Strand strand{pool};
  Strand other{pool};
  Workers workers{1, metrics};

 private:
  std::optional<std::promise<void>> gate_{std::in_place};
  std::shared_future<void> opened_ = gate_->get_future();
};

TEST_F(Pool, OfOneGoesOnPastAnyNumberOfLongJobsAndThenShrinks) {
  for (int i = 0; i < 20; ++i) pool(stuck());
  EXPECT_TRUE(gets_through(pool));
  EXPECT_GT(metrics.workers, 20);

  open_gate();
  for (int i = 0; i < 6000 && metrics.workers > 5; ++i) std::this_thread::sleep_for(10ms);
  EXPECT_LE(metrics.workers, 5);
  EXPECT_TRUE(gets_through(pool));
}

TEST_F(Pool, NeverForgetsAJobThatComesBehindALongOne) {
  for (int round = 0; round < 30; ++round) {
    for (int i = 0; i < round; ++i) pool([] {});
    pool(stuck());
    std::this_thread::sleep_for(round * 250us);
    ASSERT_TRUE(gets_through(pool)) << round;
  }
}

TEST_F(Pool, SaysWhetherAJobOutlastsItsStopping) {
  pool(stuck());
  ASSERT_TRUE(gets_through(pool));
  EXPECT_FALSE(workers.stop(1ms));
  open_gate();
  EXPECT_TRUE(workers.stop(60s));
}

TEST_F(Pool, AStrandKeepsTheOrderOfEachThreadThatPostsToIt) {
  std::vector<int> expected(5000);
  std::iota(expected.begin(), expected.end(), 0);
  std::array<std::vector<int>, 3> seen;
  std::size_t unguarded_count = 0;
  {
    std::vector<std::jthread> posters;
    posters.reserve(seen.size());
    for (std::vector<int>& own : seen) {
      posters.emplace_back([&] {
        for (const int number : expected) {
          const Job job = [&, number] {
            own.push_back(number);
            ++unguarded_count;
          };
          number % 3 == 0 ? strand.post(job) : strand.defer(job);
        }
      });
    }
  }
  ASSERT_TRUE(gets_through(on(strand)));
  for (const std::vector<int>& own : seen) EXPECT_EQ(own, expected);
  EXPECT_EQ(unguarded_count, seen.size() * expected.size());
}

TEST_F(Pool, AStuckStrandHoldsUpItsOwnJobsAlone) {
  std::atomic<bool> overtook = false;
  strand.post(stuck());
  strand.post([&] { overtook = true; });
  EXPECT_TRUE(gets_through(on(other)));
  EXPECT_FALSE(overtook);
  open_gate();
  ASSERT_TRUE(gets_through(on(strand)));
  EXPECT_TRUE(overtook);
}

TEST_F(Pool, ADeferredJobWaitsForOneThatIsPosted) {
  std::atomic<bool> ran = false;
  strand.defer([&] { ran = true; });
  ASSERT_TRUE(gets_through(pool));
  EXPECT_FALSE(ran);
  ASSERT_TRUE(gets_through(on(strand)));
  EXPECT_TRUE(ran);
}

}  // namespace
}  // namespace ropelab
