#include "server/lesson/work/disk_work_queue.hpp"

#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

class DiskWorkQueues : public Classroom {
 protected:
  void add(DiskWork work) {
    queue->add(std::move(work), [this](const proto::Answer&, double seconds) { charged.push_back(seconds); });
    settle();
  }

  Scheduler scheduler{[this] { return now; }, thread.post(), thread.post()};
  std::shared_ptr<DiskWorkQueue> queue = std::make_shared<DiskWorkQueue>(*database_thread, scheduler);
  std::vector<double> charged;
};

TEST_F(DiskWorkQueues, KeepToTheirShareOfAWorker) {
  const Time start = now;
  for (int i = 0; i < 100; ++i) add([this](Disk&) { return now += 100ms, proto::Answer(); });
  for (int i = 0; i < 1000 && charged.size() < 100; ++i) {
    scheduler.ring_alarms(now += 33ms);
    settle();
  }
  EXPECT_THAT(charged, testing::AllOf(testing::SizeIs(100), testing::Each(0.1)));
  EXPECT_NEAR(10 / seconds_between(start, now), limits::disk_seconds_per_second, 0.03);
}

TEST_F(DiskWorkQueues, AreNotChargedForASlowDisk) {
  for (int i = 0; i < 3; ++i) add(on_disk([this](Database&) { return now += 10s, proto::Answer(); }));
  EXPECT_THAT(charged, testing::ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace ropelab
