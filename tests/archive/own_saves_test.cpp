// Whose saves are whose, and how many each may have.
#include "tests/archive/archive.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class OwnSaves : public Archive {
 protected:
  std::vector<proto::Mark> saves(Guest& reader) {
    const proto::Timeline line = timeline(reader);
    std::vector<proto::Mark> found;
    std::ranges::copy_if(line.marks(), std::back_inserter(found), &proto::Mark::save);
    return found;
  }

  std::vector<std::string> names(Guest& reader) {
    std::vector<std::string> found;
    for (const proto::Mark& mark : saves(reader)) found.push_back(mark.name());
    return found;
  }

  void save(Guest& saver, int times = 1) {
    for (int i = 0; i < times; ++i) must(saver, "save_as { name: 'By " + saver.seat() + "' }");
  }

  Guest& host = open(atwood);
  Guest& ada = student();
  Guest& bo = student("Bo");
};

TEST_F(OwnSaves, AStudentChangesOnlyTheirOwnAndATeacherAny) {
  for (Guest* saver : {&host, &ada, &bo}) save(*saver);
  EXPECT_EQ(saves(bo).at(1).seat(), ada.welcome().seat());
  must(ada, "rename_save { save: 2 name: ' Mine ' }");
  for (const char* command : {"rename_save { save: 3 name: 'x' }", "delete_saves { saves: [2, 1] }"})
    EXPECT_THAT(refusal(ada, command), HasSubstr("somebody else's"));
  EXPECT_THAT(refusal(ada, "rename_save { save: 2 name: ' ' }"), HasSubstr("Type a name"));
  EXPECT_THAT(refusal(host, "rename_save { save: 9 name: 'x' }"), HasSubstr("no such save"));
  EXPECT_THAT(refusal(host, "delete_saves { bench: 4 saves: 1 }"), HasSubstr("no bench 4"));
  must(host, "rename_save { save: 3 name: 'Polite' }");
  EXPECT_THAT(names(host), ElementsAre("By 1", "Mine", "Polite"));

  for (int repeat = 0; repeat < 2; ++repeat) must(ada, "delete_saves { saves: 2 }");
  must(host, "freeze { on: true }");
  EXPECT_THAT(refusal(bo, "delete_saves { saves: 3 }"), HasSubstr("frozen"));
  must(host, "delete_saves { saves: [1, 2, 3] }");
  crash();
  EXPECT_THAT(names(teacher()), IsEmpty());
}

TEST_F(OwnSaves, OfAnotherLessonAreNotDeleted) {
  save(host);
  must(open(gear_train), "delete_saves { saves: 1 }");
  EXPECT_EQ(rows("saves"), 1);
}

TEST_F(OwnSaves, OneStudentCannotCrowdTheOthersOutAndTheTeacherIsTold) {
  save(ada, limits::students_saves - 1);
  EXPECT_EQ(host.notice(), "");
  save(ada);
  EXPECT_THAT(host.notice(), HasSubstr("Ada can save no more on the demonstration bench"));
  EXPECT_THAT(refusal(ada, "save_as { name: 'More' }"), HasSubstr("can have 20 saves"));
  save(bo);
  must(ada, "delete_saves { saves: 1 }");
  save(ada);
}

TEST_F(OwnSaves, AClassThatFillsTheBenchLeavesTheTeacherRoom) {
  for (int i = 0; i < limits::saves / limits::students_saves; ++i) save(student(), limits::students_saves);
  EXPECT_THAT(refusal(bo, "save_as { name: 'More' }"), HasSubstr("from students"));
  save(host);
  code = import(desk(), exported()).code();
  const std::vector<proto::Mark> copied = saves(desk());
  ASSERT_EQ(copied.size(), limits::saves + 1);
  EXPECT_EQ(copied.back().seat(), host.welcome().seat());
}

TEST_F(OwnSaves, FollowAStudentWhoIsGivenTheirSeatBack) {
  shard->disconnect(ada.session);
  Guest& again = student();
  save(again);
  must(host, "give_seat_back { seat: " + again.seat() + " to: " + ada.seat() + " }");
  Guest& back = rejoin(again);
  EXPECT_EQ(saves(back).at(0).seat(), ada.welcome().seat());
  must(back, "delete_saves { saves: 1 }");
  EXPECT_EQ(rows("saves"), 0);
}

TEST_F(OwnSaves, AreNamelessToAGuestAndAProjector) {
  save(ada);
  must(host, "share_replay { on: true }");
  for (const std::string& hello : {"replay_token: '" + host.classroom().replay_token() + "'",
                                   "projector_token: '" + host.classroom().projector_token() + "'"}) {
    const proto::Mark mark = saves(join(hello)).at(0);
    EXPECT_EQ(mark.name(), "");
    EXPECT_EQ(mark.seat(), 0);
  }
}

TEST_F(OwnSaves, OneThatIsDeletedDuringAnExportIsLeftOut) {
  save(ada, 2);
  std::optional<Export> file;
  database_thread->submit([&](Database& database) { file.emplace(database, 1); });
  must(host, "delete_saves { saves: 1 }");
  std::string bytes;
  database_thread->submit([&](Database& database) { bytes = file->next_part(database); });
  settle();
  code = import(desk(), bytes).code();
  EXPECT_EQ(saves(desk()).size(), 1);
}

}  // namespace
}  // namespace ropelab
