// What the desk says of its lessons, and what the first teacher does there for the whole server.
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

class AtTheDesk : public Archive {
 protected:
  bool is_live() { return must(desk(), "list_lessons {}").lessons(0).live(); }
  void leap(std::chrono::minutes time) {
    services->date = [then = services->date() + time] { return then; };
    now += time;
    pass(2s);
  }
  bool a_copy_waits() const { return exists(std::filesystem::path(folder.path()) / "download"); }
  std::string token_of_backup() { return must(desk(), "make_backup {}").url().substr(Backups::route.size()); }
};

TEST_F(AtTheDesk, ALessonIsLiveWhileItsClassMayComeOrIsThere) {
  Guest& host = open(atwood);
  EXPECT_TRUE(desk().desk().lessons(0).live());
  leap(61min);
  EXPECT_FALSE(is_live()) << "a teacher may be looking at a replay";
  Guest& ada = student();
  pass(2s);
  EXPECT_TRUE(is_live());
  shard->disconnect(ada.session);
  leap(9min);
  EXPECT_TRUE(is_live());
  leap(2min);
  EXPECT_FALSE(is_live());
  rejoin(ada);
  pass(2s);
  must(host, "end_lesson {}");
  EXPECT_FALSE(is_live());
}

TEST_F(AtTheDesk, AnOldLessonThatIsImportedComesFirst) {
  open(atwood);
  raw().run(R"(UPDATE lessons SET opened_unix_seconds = 1, checksum = checksum(
                 id, code, teacher, title, 1, used_unix_seconds, ended, standing, opening))");
  const std::string file = exported();
  open(atwood);
  const std::string imported = import(desk(), file).code();
  const proto::LessonSummary first = desk().desk().lessons(0);
  EXPECT_EQ(first.code(), imported);
  EXPECT_EQ(first.opened_unix_seconds(), 1);
}

TEST_F(AtTheDesk, AGuestGetsTheTasksSoFarAndTheLengthsOfTheRecordings) {
  Guest& host =
      open_plan("steps { task: 'Pull' notes: 'Mine' setting: GROUPS scene { " + atwood +
                " } question { text: 'How fast?' solution { number: 3 } } } steps { task: 'Later' }");
  Guest& ada = student();
  must(ada, "play {}");
  pass(1s);
  must(host, "share_replay { on: true }");
  Guest& guest = join("replay_token: '" + host.classroom().replay_token() + "'");
  ASSERT_EQ(guest.plan().steps_size(), 1);
  EXPECT_EQ(guest.plan().steps(0).task(), "Pull");
  EXPECT_EQ(guest.plan().steps(0).question().text(), "How fast?");
  EXPECT_THAT(guest.plan().DebugString(), testing::Not(testing::ContainsRegex("Mine|solution")));
  const proto::Timeline first = timeline(guest);
  EXPECT_GT(first.lengths_ms().at(1), first.lengths_ms().at(0) + 500);
  must(host, "go_to_step { step: 1 }");
  EXPECT_EQ(guest.plan().steps_size(), 2);
}

TEST_F(AtTheDesk, AColleagueIsAddedRevokedAndGetsTheirLessonsBack) {
  Guest& first = desk();
  const proto::Colleague added = must(first, "add_colleague { name: ' Room  12 ' }").colleague();
  EXPECT_EQ(first.desk().colleagues(2).name(), "Room 12");
  EXPECT_EQ(first.desk().colleagues(2).key(), "");
  EXPECT_THAT(added.url(), testing::StartsWith("http://lab.example/#key=pass-"));
  EXPECT_EQ(desk(added.url().substr(added.url().find('=') + 1)).desk().teacher(), added.id());
  Guest& theirs = desk(added.key());
  EXPECT_TRUE(theirs.desk().colleagues().empty());
  code = must(theirs, "open_lesson { ready_scene: 'gears' }").code();
  EXPECT_THAT(refusal(first, "add_colleague { name: 'room 12' }"), HasSubstr("has a key already"));
  EXPECT_THAT(refusal(first, "add_colleague { name: ' ' }"), HasSubstr("Type a name"));
  EXPECT_THAT(refusal(first, "revoke_colleague { id: 1 }"), HasSubstr("Your own key"));
  EXPECT_THAT(refusal(first, "revoke_colleague { id: 9 }"), HasSubstr("not on this server"));

  must(first, "revoke_colleague { id: 3 }");
  EXPECT_TRUE(first.desk().colleagues(2).revoked());
  EXPECT_TRUE(desk(added.key()).closed);
  pass(2s);
  EXPECT_TRUE(theirs.closed);
  const std::string new_key = must(first, "add_colleague { name: 'ROOM 12' }").colleague().key();
  EXPECT_EQ(desk(new_key).desk().lessons(0).code(), code);
  EXPECT_TRUE(desk(added.key()).closed);
}

TEST_F(AtTheDesk, ABackupThatIsNotFetchedLeavesTheDisk) {
  const std::string older = token_of_backup();
  const std::string token = token_of_backup();
  EXPECT_FALSE(services->backups.take(older));
  EXPECT_TRUE(a_copy_waits());
  for (int minute = 0; minute < 4; ++minute) leap(1min);
  EXPECT_FALSE(a_copy_waits());
  EXPECT_FALSE(services->backups.take(token));

  token_of_backup();
  crash();
  pass(2s);
  EXPECT_FALSE(a_copy_waits());
}

}  // namespace
}  // namespace ropelab
