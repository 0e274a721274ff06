#include "scene/scene_file.hpp"

#include <gmock/gmock.h>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "lessons/ready_scenes.hpp"

namespace ropelab {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view clean = "{\n\"title\": \"Zoë 李 🙂\",\n\"gravity\": 0\n}\n";

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

std::string with_piece(const std::string& fields) { return "{\"equipment\": [{},\n{" + fields + "}]}"; }

TEST(SceneFile, ReadsFilesAsEditorsSaveThem) {
  const std::u16string wide = u"{\r\n\"title\": \"Zoë 李 🙂\",\r\n\"gravity\": 0\r\n}\r\n";
  for (const std::string& bytes :
       {std::string(clean), "\xEF\xBB\xBF" + std::string(clean), utf16(wide, false), utf16(wide, true),
        utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true)}) {
    const proto::Scene scene = parse_scene(bytes);
    EXPECT_EQ(scene.title(), "Zoë 李 🙂");
    EXPECT_TRUE(scene.has_gravity());
  }
}

TEST(SceneFile, IsRefusedWithACodeAndValues) {
  try {
    parse_scene("{\n  \"gravity\": 9,8}");
    FAIL();
  } catch (const Refusal& refusal) {
    const Phrase& where = refusal.phrase();
    EXPECT_EQ(where.code, "at_line");
    EXPECT_EQ(where.blanks.at(0).name, "line");
    EXPECT_EQ(std::get<double>(where.blanks.at(0).filling.value), 2);
    const auto& cause = std::get<Phrase>(where.blanks.at(2).filling.value);
    EXPECT_EQ(cause.code, "json_decimal_comma");
    EXPECT_EQ(std::get<std::string>(cause.blanks.at(1).filling.value), "9.8");
  }
}

TEST(SceneFile, TakesProtobufsOtherSpellings) {
  const proto::Piece piece =
      parse_scene(with_piece(R"("angleDeg": "4.5", "at": null, "cogwheel": {"teeth": 2e1})")).equipment(1);
  EXPECT_EQ(piece.angle_deg(), 4.5);
  EXPECT_FALSE(piece.has_at());
  EXPECT_EQ(piece.cogwheel().teeth(), 20U);
}

TEST(SceneFile, RefusesWithPlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {" \n", "the file is empty"},
      {"[]", "line 1, column 1: expected an object in { }, found a list"},
      {"{\"title\": \"é\",\r\n  }", "line 2, column 3: JSON allows no comma before }"},
      {"{\"title\": \"x\"", "the file ends before the JSON does"},
      {"{} {}", "line 1, column 4: this is not JSON"},
      {std::string("{   }\0{", 7), "a zero byte"},
      {"{ // g\n}", "no comments"},
      {"{“title”: 1}", "straight double quotes"},
      {"{\"title\": \"Zo\xEB\"}", "save the file as UTF-8"},
      {"\xFF\xFE{", "byte 3: this is not valid UTF-16LE"},
      {utf16(u"\uFEFF{\xD800}", true), "byte 5: this is not valid UTF-16BE"},
      {"\xEF\xBB\xBF", "the file is empty"},
      {"\xFF\xFE", "the file is empty"},
      {R"({"gravity": 9,8})", "write decimals with a point"},
      {R"({"gravity": 1e999})", "too large a number"},
      {R"({"gravity": "NaN"})", R"(gravity: expected a number such as 0.25, found "NaN")"},
      {R"({"gravity": "-Infinity"})", "gravity: expected a number"},
      {R"({"gravity": 1, "gravity": 2})", R"("gravity" is given twice)"},
      {R"({"version": 2, "magnets": []})", "this scene is of version 2"},
      {R"({"equipment": {}})", "equipment: expected a list in [ ], found an object"},
      {R"({"equipment": [null]})", "equipment[0]: expected an object in { }, found null"},
      {R"({"a\nb": 1})", R"(unknown field "a b")"},
      {"{\"equipment\": " + std::string(100'000, '['),
       "equipment[0]: expected an object in { }, found a list"},
      {std::string(limits::message_bytes + 1, ' '), "limit of 1 MB"},
      {with_piece(R"("weight": {"mas": 1})"),
       R"(line 2, column 17: equipment[1].weight: unknown field "mas" (Weight has mass, size))"},
      {with_piece(R"("weight": null)"), "equipment[1].weight: expected an object in { }, found null"},
      {with_piece(R"("weight": {}, "post": {})"), "has both weight and post"},
      {with_piece(R"("id": 7)"), "equipment[1].id: expected text in quotes, found 7"},
      {with_piece(R"("cogwheel": {"teeth": 12.5})"), "teeth: expected a whole number"},
      {with_piece(R"("cogwheel": {"teeth": -12})"), "teeth: expected a whole number"},
      {with_piece(R"("pulley": {"movable": 1})"), "movable: expected true or false"},
      {with_piece(R"("lever": {"holes": [1, true]})"), "holes[1]: expected a number"},
      {with_piece(R"("rope": {"around": [{"way": 1}]})"),
       R"(around[0].way: expected "CW" or "CCW", found 1)"},
  };
  for (const auto& refused : cases) {
    EXPECT_THAT([&] { parse_scene(refused.first); }, ThrowsMessage<Refusal>(HasSubstr(refused.second)));
  }
}

TEST(SceneFile, NamesAPathThatCannotBeRead) {
  EXPECT_THAT([] { load_scene("absent.json"); },
              ThrowsMessage<Refusal>(HasSubstr("absent.json: can't be read: No such file")));
  EXPECT_THAT([] { load_scene(ROPELAB_TESTS_DIR); }, ThrowsMessage<Refusal>(HasSubstr("Is a directory")));
}

TEST(SceneFile, PrintsWhatParsesToTheSameScene) {
  std::vector<proto::Scene> scenes = {{}, parse_scene(clean), parse_scene(with_piece(R"("omega": 0.1)"))};
  scenes.push_back(parse_scene(with_piece(R"("omega": -0.0)")));
  scenes[1].set_hand_force(0.1 + 0.2);
  for (const ReadyScene& ready : ready_scenes()) scenes.push_back(ready.scene);
  for (const proto::Scene& scene : scenes) {
    EXPECT_EQ(parse_scene(print_scene(scene)).SerializeAsString(), scene.SerializeAsString());
  }
  EXPECT_THAT(print_scene(scenes[1]), HasSubstr("\"hand_force\""));
}

}  // namespace
}  // namespace ropelab
