// Goals that are set on a running bench, by a teacher or by students.
#include "scene/scene_file.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string middle_cw = "goals { cogwheel: 'middle' way: CW works: BELL }";  // Which the motor meets.

std::string setting_goals(const std::string& goals) {
  return "edit { settings { goals { " + goals + " } } }";
}

class Making : public Classroom {
 protected:
  void begin(const std::string& more = "") {
    host = &open_plan("steps { setting: GROUPS scene { " + gear_train + more + " } }");
    must(*host, "form_groups { size: 1 }");
    ada = &student("Ada");
    bo = &student("Bo");
    must(*host, "visit { bench: 1 }");
  }
  const proto::Scene& scene() const { return ada->frame().snapshot().scene(); }

  Guest* host = nullptr;
  Guest* ada = nullptr;
  Guest* bo = nullptr;
};

TEST_F(Making, AStudentBuildsAndTriesAPuzzleThatSolvesNoStep) {
  begin();
  must(*ada, setting_goals(middle_cw + " making: BUILDING"));
  must(*ada, "play {}");
  pass(2s);
  EXPECT_FALSE(ada->frame().has_attempt());

  must(*ada, setting_goals(middle_cw + " making: TRYING"));
  must(*ada, "reset {}");
  EXPECT_THAT(refusal(*ada, grab("middle", 0.1, 1.03)), HasSubstr("can't pull anything but a rope"));
  EXPECT_THAT(refusal(*ada, "edit { settings { gravity: 1 goals {} } }"), HasSubstr("can't change values"));
  pass(2s);
  EXPECT_TRUE(ada->place().solved());
  must(*ada, setting_goals(middle_cw + " making: TRYING par { rope: 1 }"));
  EXPECT_TRUE(ada->place().solved());
  EXPECT_THAT(ada->classroom().groups(0).solved(), ElementsAre());
  EXPECT_EQ(ada->classroom().groups(0).best_size(), 0);

  must(*ada, setting_goals(middle_cw + " making: BUILDING"));
  next_frame();
  EXPECT_FALSE(ada->place().solved());
  must(*ada, grab("middle", 0.1, 1.03));
}

TEST_F(Making, ASolutionOfOwnGoalsIsNoneOfThoseThatTheTeacherGivesNext) {
  begin();
  must(*ada, setting_goals(middle_cw + " making: TRYING"));
  must(*ada, "reset {}");
  pass(2s);
  must(*host, setting_goals("goals { cogwheel: 'middle' way: CCW }"));
  pass(2s);
  EXPECT_FALSE(ada->place().solved());
  crash();
  EXPECT_FALSE(rejoin(*ada).place().solved());
  EXPECT_THAT(teacher().classroom().groups(0).solved(), ElementsAre());
}

TEST_F(Making, StudentsNeitherGiveGoalsNorAlterGivenOnes) {
  begin();
  const auto only_the_teacher = HasSubstr("Only the teacher can give goals");
  EXPECT_THAT(refusal(*ada, setting_goals(middle_cw)), only_the_teacher);
  must(*ada, "edit { place { piece { id: 'own' at { x: 2 y: 1 } cogwheel { teeth: 20 } } } }");
  must(*host, setting_goals("goals { cogwheel: 'own' way: CW } par { cuts: 1 }"));
  for (const std::string& command : {setting_goals(""), setting_goals(middle_cw + " making: TRYING"),
                                     std::string("remove { piece: 'own' }"), std::string("undo {}")}) {
    EXPECT_THAT(refusal(*ada, command), only_the_teacher) << command;
  }
  must(*ada, "remove { piece: 'last' }");
  EXPECT_EQ(scene().goals(0).cogwheel(), "own");
}

TEST_F(Making, IsForThoseWhoMayBuild) {
  begin(" rules { withheld: TRAY }");
  EXPECT_THAT(refusal(*ada, setting_goals(middle_cw + " making: BUILDING")),
              HasSubstr("can't add or remove"));
  EXPECT_THAT(refusal(*host, setting_goals(middle_cw + " par { rope: nan }")), HasSubstr("par:"));
  EXPECT_THAT(refusal(*host, setting_goals("goals { cogwheel: 'middle' way: CW works: 9 }")),
              HasSubstr("GATE"));
  EXPECT_EQ(scene().goals_size(), 0);
}

TEST_F(Making, AGoalGoesAndComesBackWithItsWheelAndIsNotCopied) {
  begin();
  must(*ada, setting_goals(middle_cw + " making: BUILDING par { rope: 2 }"));
  must(*ada, "edit { duplicate { pieces: 'middle' } }");
  must(*ada, "edit { change { piece { id: 'middle' name: 'Winch' } fields: 'name' } }");
  EXPECT_EQ(scene().goals_size(), 1);
  must(*ada, "play {}");
  must(*ada, "remove { piece: 'middle' }");
  EXPECT_EQ(scene().goals_size(), 0);
  EXPECT_FALSE(scene().has_par());
  must(*ada, "undo {}");
  must(*ada, "reset {}");
  EXPECT_EQ(scene().goals(0).works(), proto::Goal::BELL);
  EXPECT_EQ(scene().par().rope(), 2);
  EXPECT_EQ(scene().making(), proto::Scene::BUILDING);
  for (int step = 0; step < 3; ++step) must(*ada, "undo {}");
  EXPECT_EQ(scene().goals_size(), 0);
}

TEST_F(Making, APuzzleIsSentRoundAndExportedReadyToPlay) {
  begin();
  must(*ada, setting_goals(middle_cw + " making: BUILDING par { rope: 2 }"));
  must(*host, "send_scene {}");
  EXPECT_EQ(scene().making(), proto::Scene::BUILDING);
  for (const proto::Scene& given :
       {bo->frame().snapshot().scene(), parse_scene(must(*ada, "export_scene {}").file()),
        parse_scene(must(*ada, "export_scene { as_it_is_now: true }").file())}) {
    EXPECT_EQ(given.making(), proto::Scene::GIVEN);
    EXPECT_EQ(given.goals_size(), 1);
    EXPECT_EQ(given.par().rope(), 2);
    EXPECT_EQ(given.rules().withheld_size(), proto::Rules::Tool_MAX - 2);
  }
  pass(2s);
  EXPECT_TRUE(bo->place().solved());
}

}  // namespace
}  // namespace ropelab
