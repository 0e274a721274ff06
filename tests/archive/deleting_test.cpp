#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

class Deleting : public Archive {
 protected:
  Deleting() {
    student("Zoë");
    pass(2s);
  }

  Guest& host = open(atwood, true);
};

TEST_F(Deleting, LeavesNothingInTheFolderByTheTimeItIsAnswered) {
  must(host, "save_as { name: 'A rude name' }");
  const std::string plan =
      must(desk(), "keep_plan { plan { version: 1 title: 'For Li Lei' steps { title: 'One' } } }")
          .plan_name();
  const auto expect_erased = [&](const std::string& text, Guest& by, const std::string& command) {
    EXPECT_TRUE(holds(folder.path(), text));
    EXPECT_EQ(refusal(by, command), "");
    EXPECT_FALSE(holds(folder.path(), text)) << text;
  };
  expect_erased("A rude name", host, "delete_saves { saves: 1 }");
  expect_erased("For Li Lei", desk(), "delete_plan { name: '" + plan + "' }");
  expect_erased("Zoë", desk(), "delete_lesson" + coded());
}

TEST_F(Deleting, DuringABackupErasesAfterIt) {
  {
    auto reading = raw().query("SELECT * FROM seats");
    ASSERT_TRUE(reading.next());
    must(desk(), "delete_lesson" + coded());
    EXPECT_TRUE(holds(folder.path(), "Zoë"));
  }
  now += 1min;
  pass(2s);
  EXPECT_FALSE(holds(folder.path(), "Zoë"));
}

}  // namespace
}  // namespace ropelab
