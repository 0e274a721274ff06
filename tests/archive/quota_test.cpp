#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

class Quota : public Archive {
 protected:
  void set_quota(std::uint64_t bytes) {
    database_thread->submit([bytes](Database& database) { database.set_quota(bytes); });
  }
  std::uint64_t used() { return desk().desk().used_bytes(); }
};

TEST_F(Quota, TheDeskSaysWhatEachLessonTakes) {
  open(atwood);
  const std::string small = code;
  Guest& host = open(gear_train, true);
  pass(20s);
  must(host, "save_as { name: 'One' }");
  must(host, "delete_saves { saves: 1 }");
  set_quota(5'000'000);
  Guest& at_desk = desk();
  const proto::Desk before = at_desk.desk();
  EXPECT_EQ(before.quota_bytes(), 5'000'000);
  EXPECT_EQ(before.used_bytes(), before.lessons(0).bytes() + before.lessons(1).bytes());
  EXPECT_GT(before.lessons(0).bytes(),
            raw().integer("SELECT sum(length(chunk)) FROM chunks WHERE lesson = 2"));
  EXPECT_EQ(desk("other key").desk().used_bytes(), 0);

  must(at_desk, "delete_lesson { code: '" + small + "' }");
  EXPECT_EQ(at_desk.desk().used_bytes(), before.lessons(0).bytes());
  raw().script("DELETE FROM inventory");
  crash();
  EXPECT_EQ(used(), before.lessons(0).bytes());
}

TEST_F(Quota, PastItNothingNewStartsButAClassLosesNoWork) {
  open(gear_train, true);
  pass(20s);
  shard->disconnect(guests.back().session);
  const std::string old = code;
  const std::string file = exported();
  Guest& host =
      open_plan("steps { title: 'One' question { text: '?' } play: true scene { " + gear_train + " } }");
  Guest& ada = student();
  set_quota(used() + 1500);
  pass(10s);
  EXPECT_THAT(host.notice(), HasSubstr("Recording has stopped"));
  EXPECT_THAT(teacher().notice(), HasSubstr("Recording has stopped"));
  EXPECT_EQ(ada.notice(), "");
  const std::uint64_t length = timeline(host).length_ms();
  EXPECT_LT(length, 9000);

  for (const std::string& why : {refusal(desk(), "open_lesson { ready_scene: 'gears' }"),
                                 import(desk(), file).refusal(), refusal(host, "save_as { name: 'Mine' }")})
    EXPECT_THAT(why,
                testing::ContainsRegex("quota of 0.0[0-9]+ MB. Export and delete old ones at the desk.$"));
  must(desk("other key"), "open_lesson { ready_scene: 'gears' }");
  must(ada, "respond { value: 7 }");
  must(host, "change_table { put_column { label: 'm' } }");
  pass(2s);
  EXPECT_EQ(timeline(host).length_ms(), length);
  EXPECT_EQ(services->metrics.failed_saves, 0);

  must(desk(), "delete_lesson { code: '" + old + "' }");
  pass(2s);
  EXPECT_EQ(host.notice(), "Recording has started again.");
  EXPECT_THAT(kinds_in(timeline(host)), testing::Contains(proto::Mark::GAP).Times(1));
  crash();
  EXPECT_EQ(rejoin(ada).place().response(), 7);
  EXPECT_EQ(teacher().table().columns_size(), 1);
}

TEST_F(Quota, AnImportThatWouldPassItLeavesNothing) {
  open(gear_train, true);
  pass(20s);
  const std::string file = exported();
  const std::uint64_t before = used();
  set_quota(before * 3 / 2);
  EXPECT_THAT(import(desk(), file, 2000).refusal(), HasSubstr("quota"));
  EXPECT_EQ(used(), before);
}

}  // namespace
}  // namespace ropelab
