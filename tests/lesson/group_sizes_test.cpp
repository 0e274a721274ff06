// However a class arrives, its groups are even, and nobody is moved away from their work.
#include <random>

#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;

class GroupSizes : public Planned {
 protected:
  void begin(int size) {
    host = &open(atwood);
    form(size);
  }
  void form(int size) { must(*host, "form_groups { size: " + std::to_string(size) + " }"); }
  void leave(Guest& guest) {
    shard->disconnect(guest.session);
    next_frame();
  }

  // Of those who are here, smallest first.
  std::vector<int> sizes() {
    std::map<std::uint32_t, int> by_group;
    for (const proto::Seat& seat : host->roster().seats()) {
      if (seat.role() == proto::STUDENT && seat.present()) ++by_group[seat.group()];
    }
    std::vector<int> all;
    all.reserve(by_group.size());
    for (const auto& [group, size] : by_group) all.push_back(size);
    std::ranges::sort(all);
    return all;
  }

  // As few groups as will hold them, as equal as can be. Only pairs take one more, to leave nobody alone.
  static std::vector<int> even(int students, int size) {
    std::vector<int> all(size == 2 ? std::max(students / 2, 1) : (students + size - 1) / size);
    for (int each = 0; each < students; ++each) ++all[each % all.size()];
    std::ranges::sort(all);
    return all;
  }

  Guest* host{};
};

TEST_F(GroupSizes, FourWhoComeToALessonThatBeginsInThreesMakeTwoAndTwo) {
  host = &open_plan("steps { setting: GROUPS scene { " + atwood + " } }");
  Guest& ada = student("Ada");
  Guest& bo = student("Bo");
  Guest& cy = student("Cy");
  must(cy, "play {}");
  Guest& di = student("Di");
  EXPECT_THAT((std::array{ada.place().bench(), bo.place().bench(), cy.place().bench(), di.place().bench()}),
              ElementsAre(1, 2, 1, 2));
  EXPECT_THAT(bo.notice(), HasSubstr("now in group 2"));
}

TEST_F(GroupSizes, AreEvenAfterEachArrivalWheneverTheyWereFormed) {
  for (int size = 1; size <= 5; ++size) {
    for (const int early : {0, 1, size + 1, 11}) {
      host = &open(atwood);
      for (int here = 0; here < early; ++here) student();
      form(size);
      for (int here = early; here <= (early == 0 ? 31 : 16); ++here) {
        if (here > 0) {
          ASSERT_EQ(sizes(), even(here, size)) << here << " in " << size << "s, " << early << " early";
        }
        student();
      }
      must(*host, "end_lesson {}");
      leave(*host);
    }
  }
}

TEST_F(GroupSizes, SomebodyWhoIsAwayLeavesRoomButKeepsABenchOfTheirOwn) {
  begin(3);
  student();
  student();
  Guest& away = student();
  leave(away);
  student();
  EXPECT_THAT(sizes(), ElementsAre(3));
  EXPECT_EQ(rejoin(away).place().bench(), 1);

  begin(1);
  student();
  leave(student());
  EXPECT_EQ(student().place().bench(), 3);
}

TEST_F(GroupSizes, AGroupAtWorkTakesOneMoreWhoThenStartsAGroupWithTheNext) {
  for (const std::string& work : {place_anchor("mine"), std::string("change_table { put_row {} }")}) {
    begin(3);
    must(student(), work);
    student();
    student();
    Guest& extra = student();
    EXPECT_THAT(sizes(), ElementsAre(4)) << work;
    student();
    EXPECT_THAT(sizes(), ElementsAre(2, 3)) << work;
    EXPECT_EQ(extra.place().bench(), 2);
  }
}

TEST_F(GroupSizes, WorkOfAnEarlierStepKeepsAGroupTogether) {
  const std::string step = "steps { setting: GROUPS scene { " + atwood + " } }";
  host = &open_plan(step + step);
  student();
  student();
  must(student(), place_anchor("mine"));
  go(*host, 1);
  student();
  EXPECT_THAT(sizes(), ElementsAre(4));
}

TEST_F(GroupSizes, NobodyWhoHasBuiltIsMovedInAnyOrderOfComingAndWorking) {
  std::mt19937 random(15);
  for (int trial = 0; trial < 8; ++trial) {
    const int size = 2 + trial % 4;
    begin(size);
    std::vector<Guest*> all;
    std::map<Guest*, std::uint32_t> built_at;
    for (int turn = 0; turn < 20; ++turn) {
      all.push_back(&student());
      for (const auto& [builder, bench] : built_at) ASSERT_EQ(builder->place().bench(), bench);
      const std::vector<int> found = sizes();
      ASSERT_LE(found.back(), size + 1);
      // Somebody is alone only once every other group has taken one more.
      if (found.size() > 1 && found.front() == 1) {
        ASSERT_EQ(found[1], size + 1);
      }
      if (random() % 2) continue;
      Guest* builder = all[random() % all.size()];
      must(*builder, place_anchor("a" + std::to_string(turn), 1 + turn));
      built_at[builder] = builder->place().bench();
    }
    must(*host, "end_lesson {}");
    leave(*host);
  }
}

}  // namespace
}  // namespace ropelab
