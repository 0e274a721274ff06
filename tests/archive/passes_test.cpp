#include "server/lesson/access/pass.hpp"
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using std::chrono::days;

class Passes : public Archive {
 protected:
  Passes() {
    services->date = [this] { return today; };
  }

  std::string why_refused(const std::string& pass) { return desk(pass).goodbye().text(); }

  std::chrono::sys_seconds today{days(20'000)};
  std::string link = Pass::for_link(today).signed_with("key");
};

TEST_F(Passes, ALinksPassStandsForItsKeyForTwelveHours) {
  open(atwood);
  today += 12h - 1s;
  EXPECT_EQ(desk(link).desk().lessons_size(), 1);
  EXPECT_EQ(desk(link).desk().teacher(), 1);
  EXPECT_EQ(desk(Pass::for_link(today).signed_with("other key")).desk().teacher(), 2);
  Guest& host = join("teacher_key: '" + link + "'");
  EXPECT_EQ(host.welcome().role(), proto::TEACHER);

  today += 1s;
  pass(2s);
  must(host, "play {}");
  EXPECT_THAT(why_refused(link), testing::AllOf(HasSubstr("expired"), HasSubstr("teacher link")));
  EXPECT_THAT(join("teacher_key: '" + link + "'").goodbye().text(), HasSubstr("expired"));
}

TEST_F(Passes, ATabsPassLastsThirtyDaysAndCannotBeRenewedWithItself) {
  const std::string tab = desk(link).desk().pass();
  today += days(29);
  EXPECT_EQ(desk(tab).desk().pass(), tab);
  today += days(1);
  EXPECT_THAT(why_refused(tab), HasSubstr("expired"));
  EXPECT_EQ(desk(desk("key").desk().pass()).desk().teacher(), 1);
}

TEST_F(Passes, EndWithTheirKey) {
  Guest& at_desk = desk(link);
  database_thread->submit([](Database& database) { database.teachers().revoke(1); });
  pass(2s);
  EXPECT_THAT(at_desk.goodbye().text(), HasSubstr("revoked"));
  for (const std::string& ended : {link, at_desk.desk().pass(), Pass::for_link(today).signed_with("")})
    EXPECT_THAT(why_refused(ended), HasSubstr("key is wrong"));
}

TEST_F(Passes, CannotBeAlteredOrComeFromTheFuture) {
  for (std::size_t i = 0; i < link.size(); ++i) {
    std::string altered = link;
    altered[i] = altered[i] == '7' ? '8' : '7';
    EXPECT_FALSE(services->keys.holder_of(altered)) << altered;
    EXPECT_FALSE(services->keys.holder_of(link.substr(0, i)));
  }
  EXPECT_THAT(why_refused(Pass::for_link(today + days(400)).signed_with("key")), HasSubstr("expired"));
}

}  // namespace
}  // namespace ropelab
