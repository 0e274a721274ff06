// What format 1 knew by place and by label, beyond what its fixtures hold.
#include "tests/lesson/planned.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;

// A class at the demonstration in step 2, after work in groups at steps 0 and 1.
class Format1 : public Planned {
 protected:
  Format1() {
    const std::string plan = "version: 1 " + puzzle_step("CCW") + R"(
        steps { setting: GROUPS question { text: 'Pull?' unit: 'N' } scene { )" +
                             atwood + R"( }
                columns { label: 'F' unit: 'N' } columns { label: 'F' unit: 'kN' } }
        steps { scene { version: 1 } })";
    const std::string state = R"(step: 2 stage: 0 group_size: 1 groups { bench: 1 step: 2 solved: 0 }
        tallies { key: 1 value { phase: SPREAD responses { key: 1 value: 26 } } })";
    const std::string table =
        "columns { id: 1 label: 'F' unit: 'N' } rows { id: 2 cells { column: 1 number: 3 } } last_id: 2";
    LessonRecord lesson{
        .heading = {.code = code = "CCCCCC", .teacher = 1},
        .seats = {{.id = 1, .token = "token", .nickname = "Ada", .bench = 1, .last_command = 7}},
        .state = from_text<proto::ClassState>(state).SerializeAsString(),
        .plan = from_text<proto::Plan>(plan).SerializeAsString()};
    for (const std::string& scene : {std::string("version: 1"), weights_on_the_floor()})
      lesson.benches.push_back(
          first_bench_record(lesson.benches.size(), start_of(from_text<proto::Scene>(scene))));
    lesson.benches[1].data_table = from_text<proto::DataTable>(table).SerializeAsString();
    database_thread->submit([&](Database& database) { database.add_lesson(lesson); });
    settle();
  }
};

TEST_F(Format1, AnswersPuzzlesAndBenchesFindTheirStepsAndFollowThem) {
  edit(teacher(), [](proto::Plan& plan) { plan.mutable_steps()->SwapElements(0, 1); });
  crash();
  Guest& ada = join("seat_token: 'token'");
  go(teacher(), 0);
  EXPECT_EQ(ada.place().response(), 26);
  EXPECT_EQ(ada.poll().phase(), proto::Poll::SPREAD);
  EXPECT_THAT(ada.classroom().groups(0).solved(), ElementsAre(1));
  EXPECT_THAT(piece_ids(ada.frame()), ElementsAre("w0", "w1", "w2", "w3", "w4"));
  EXPECT_NE(ada.welcome().personal_code(), "");
}

TEST_F(Format1, ATablesColumnIsThePlansAndItsDroppedTwinAppears) {
  Guest& host = teacher();
  Guest& ada = join("seat_token: 'token'");
  edit(host, [](proto::Plan& plan) { plan.mutable_steps(1)->mutable_columns(0)->set_label("Pull"); });
  go(host, 1);
  ASSERT_EQ(ada.table().columns_size(), 2);
  EXPECT_EQ(ada.table().columns(0).label(), "Pull");
  EXPECT_EQ(ada.table().columns(1).label(), "F 2");
  EXPECT_EQ(ada.table().rows(0).cells(0).column(), ada.table().columns(0).id());
}

TEST_F(Format1, ACommandThatWasAppliedBeforeIsNotAppliedAgain) {
  go(teacher(), 1);
  Guest& ada = join("seat_token: 'token'");
  ada.number = 6;
  for (int sent = 0; sent < 2; ++sent) must(ada, "change_table { put_row {} }");
  EXPECT_EQ(ada.table().rows_size(), 2);
}

}  // namespace
}  // namespace ropelab
