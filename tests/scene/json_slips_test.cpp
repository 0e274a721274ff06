#include <gmock/gmock.h>

#include "base/refusal.hpp"
#include "scene/scene_file.hpp"

namespace ropelab {
namespace {

void expect_refusal(const std::string& text, const std::string& cause) {
  EXPECT_THAT([&] { parse_scene(text); }, testing::ThrowsMessage<Refusal>(testing::HasSubstr(cause))) << text;
}

TEST(JsonSlips, ANumberIsNamedWithItsPlaceAndItsFix) {
  const std::pair<std::string, std::string> cases[] = {
      {".5", "JSON cannot read the number .5; write 0.5"},
      {"-.5", "JSON cannot read the number -.5; write -0.5"},
      {"+5", "JSON cannot read the number +5; write 5"},
      {"5.", "JSON cannot read the number 5.; write 5"},
      {"5.e3", "JSON cannot read the number 5.e3; write 5e3"},
      {"05", "JSON cannot read the number 05; write 5"},
      {"00.50", "JSON cannot read the number 00.50; write 0.50"},
      {"−5", "JSON cannot read the number −5; write -5"},
      {"1,5", "1,5 has a comma; write decimals with a point, as 1.5"},
      {"0,05", "0,05 has a comma; write decimals with a point, as 0.05"},
      {"1,500", "1,500 can be read two ways; write 1500 or 1.500"},
      {"NaN", "NaN is not a finite number"},
      {"-Infinity", "-Infinity is not a finite number"},
      {"5kg", "\"5kg\" is not a plain number"},
      {"1/2", "\"1/2\" is not a plain number"},
      {"1e", "\"1e\" is not a plain number"},
      {"'5'", "JSON takes only straight double quotes"},
      {"None", "JSON has no None; leave the field out"},
  };
  for (const auto& [typed, cause] : cases) {
    for (const char* rest : {"}}]}", ", \"size\": 1}}]}", "\n}}]}"})
      expect_refusal("{\"equipment\": [{\"weight\": {\n\"mass\": " + typed + rest,
                     "line 2, column 9: " + cause);
  }
}

TEST(JsonSlips, TheRestAreNamedWithTheirFixes) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"gravity": 5 N})", "column 15: \"N\" follows a number"},
      {R"({"gravity": 5,})", "column 15: JSON allows no comma before }; take that comma out"},
      {R"({"gravity": 5,, "title": ""})", "two commas"},
      {R"({'gravity': 5})", "column 2: JSON takes only straight double quotes"},
      {R"({gravity: 5})", "column 2: a field's name needs double quotes; write \"gravity\""},
      {R"({"title": Lever})", "column 11: text needs double quotes; write \"Lever\""},
      {R"({"equipment": [{"pulley": {"movable": True}}]})", "write true"},
      {R"({"equipment": [{"lever": {"holes": [0.1,.2]}}]})", "write 0.2"},
      {"{\"gravity\": 5\n \"title\": \"a\"}", "line 2, column 8: a comma or a closing } is missing"},
      {R"({"gravity": 5; "title": "a"})", "a comma or a closing } is missing"},
      {R"({"gravity" = 5})", "a colon (:) belongs after the field's name"},
      {R"({"gravity": })", "a value is missing"},
      {"{\"title\": \"a\n}", "must stay on one line"},
      {R"({"title": "C:\scenes"})", "backslash"},
      {"```json\n{}\n```", "no ``` lines"},
      {R"({"gravity": 5 // Earth})", "no comments"},
  };
  for (const auto& [text, cause] : cases) expect_refusal(text, cause);
}

}  // namespace
}  // namespace ropelab
