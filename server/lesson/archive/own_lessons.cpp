#include "server/lesson/archive/own_lessons.hpp"

#include <sstream>

#include "base/characters.hpp"
#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/desk.hpp"
#include "server/lesson/common/names.hpp"

namespace ropelab {
namespace {

constexpr std::size_t listed_lessons = 500;

}  // namespace

LessonId own_lesson(Database& database, TeacherId teacher, const std::string& code) {
  if (const auto lesson = database.past_lessons().find(teacher, typed_code(code))) return *lesson;
  throw Refusal(say::no_own_lesson());
}

void list_lessons(Database& database, TeacherId teacher, const std::string& search,
                  google::protobuf::RepeatedPtrField<proto::LessonSummary>& list) {
  if (count_characters(search) > limits::title_characters)
    throw Refusal(say::search_too_long(limits::title_characters));
  std::wistringstream typed(lower_case(search));
  std::vector<std::wstring> words;
  for (std::wstring word; typed >> word;) words.push_back(word);
  const PastLessons::Filter has_all = [&](const std::string& text) {
    const std::wstring known = lower_case(text);
    return std::ranges::all_of(words, [&](const auto& word) { return known.find(word) != known.npos; });
  };
  std::map<ClassId, std::string> class_codes;
  for (const ClassRecord& each : database.classes().of_teacher(teacher)) class_codes[each.id] = each.code;
  for (const LessonHeading& heading :
       database.past_lessons().list(teacher, listed_lessons, words.empty() ? nullptr : has_all)) {
    proto::LessonSummary& listed = *list.Add();
    listed.set_code(heading.code);
    listed.set_title(heading.title);
    listed.set_opened_unix_seconds(heading.opened_unix_seconds);
    listed.set_ended(heading.ended);
    listed.set_bytes(database.past_lessons().bytes_of_lesson(heading.id));
    if (const auto tie = database.classes().tie_of(heading.id)) {
      listed.set_class_code(class_codes[tie->school_class]);
      listed.set_homework(tie->homework);
    }
  }
}

}  // namespace ropelab
