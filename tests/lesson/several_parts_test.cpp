// Rules hold for edits of several parts, and a copy gives nothing hidden away.
#include "tests/lesson/ruled_bench.hpp"

namespace ropelab {
namespace {

class SeveralParts : public RuledBench {
 protected:
  static std::string pasting(const std::string& file) {
    proto::Edit edit;
    edit.mutable_paste()->set_file(file);
    return "edit { " + edit.ShortDebugString() + " }";
  }
  std::string copy(Guest& guest, const std::string& pieces) {
    must(guest, "export_scene { pieces: [" + pieces + "] }");
    return guest.last_answer().file();
  }

  const std::string shelf = R"(version: 1 gravity: 3.71
      equipment { id: 'known' at { y: 1 } weight { mass: 2 } }
      equipment { id: 'mystery' at { x: 1 y: 1 } weight { mass: 0.737 } }
      equipment { id: 'rough' at { x: 2 y: 1 } block { mass: 1 } }
      surfaces { a: 'rough' b: 'floor' static_friction: 0.61 } )";
};

TEST_F(SeveralParts, AreCarriedTogether) {
  open(shelf);
  Guest& ada = student();
  must(ada, "grab { piece: 'known' at { y: 1 } carry: true along: 'rough' }");
  point(ada, 0.5, 2);
  next_frame();
  must(ada, "release {}");
  next_frame();
  EXPECT_NEAR(ada.read("rough.x"), 2.5, 1e-3);
  EXPECT_NEAR(ada.read("mystery.x"), 1, 1e-3);
  must(ada, "undo {}");
  next_frame();
  EXPECT_NEAR(ada.read("rough.y"), 1, 1e-3);
}

TEST_F(SeveralParts, KeepToLocksAndWithheldTools) {
  Guest& host = open(shelf + "rules { locked: ['mystery.at', 'rough.angle_deg'] }");
  Guest& ada = student();
  const std::string file = copy(ada, "'known'");
  for (const char* command : {"grab { piece: 'known' carry: true along: 'mystery' }",
                              "edit { move_together { pieces: ['known', 'mystery'] by { x: 1 } } }",
                              "edit { move_together { pieces: ['known', 'rough'] turn_deg: 10 } }"})
    EXPECT_THAT(refusal(ada, command), HasSubstr("has locked")) << command;
  must(host, rules("withheld: [MOVE, TRAY]"));
  for (const std::string& command :
       {pasting(file), {"edit { move_together { pieces: 'known' by { x: 1 } } }"}})
    EXPECT_THAT(refusal(ada, command), HasSubstr("you can't")) << command;
}

TEST_F(SeveralParts, AStudentCopiesNothingThatIsHidden) {
  Guest& host = open(shelf + "rules { hidden: ['mystery.weight.mass', 'scene.gravity', 'scene.surfaces'] }");
  Guest& ada = student();
  const std::string file = copy(ada, "'known'");
  for (const char* secret : {"3.71", "0.737", "0.61"}) EXPECT_THAT(file, testing::Not(HasSubstr(secret)));
  must(ada, pasting(file));
  for (const char* piece : {"mystery", "rough"}) {
    EXPECT_THAT(refusal(ada, "export_scene { pieces: ['known', '" + std::string(piece) + "'] }"),
                HasSubstr("\"" + std::string(piece) + "\" has a value that the teacher has hidden"));
  }

  const std::string teachers = copy(host, "'mystery'");
  EXPECT_THAT(refusal(ada, pasting(teachers)), HasSubstr("teacher"));
  must(host, pasting(teachers));
  next_frame();
  EXPECT_EQ(mass(host, "mystery1"), 0.737);
  EXPECT_EQ(mass(ada, "mystery1"), 0);
}

TEST_F(SeveralParts, AStudentCopiesNoUnknown) {
  open(shelf + "unknowns { value: 'mystery.weight.mass' least: 0.5 most: 1 step: 0.1 }");
  EXPECT_THAT(refusal(student(), "export_scene { pieces: 'mystery' }"), HasSubstr("has hidden"));
}

}  // namespace
}  // namespace ropelab
