// The library in other languages, for those who know its English.
#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

class Translating : public Classroom {
 protected:
  proto::Translations translated(Guest& guest, const std::string& language,
                                 const std::vector<std::string>& texts) {
    proto::ClientMessage message;
    message.mutable_translate()->set_language(language);
    message.mutable_translate()->mutable_texts()->Assign(texts.begin(), texts.end());
    guest.latest.erase(proto::ServerMessage::kTranslations);
    say(guest, message);
    return guest.latest[proto::ServerMessage::kTranslations].translations();
  }
};

TEST_F(Translating, TheDeskAndEachSeatHaveTheirOwnLanguage) {
  Guest& desk = greet("desk", "teacher_key: 'key'");
  EXPECT_EQ(translated(desk, "de", {"rope"}).texts().at("rope"), "Seil");
  Guest& host = open("");
  EXPECT_EQ(translated(host, "es", {"rope"}).texts().at("rope"), "cuerda");
  const proto::Translations reply = translated(student(), "zh", {"The Atwood machine", "Teacher"});
  EXPECT_EQ(reply.language(), "zh");
  EXPECT_EQ(reply.texts().size(), 2);
}

TEST_F(Translating, OnlyTheWholeEnglishFindsAText) {
  open("");
  Guest& ada = student();
  EXPECT_TRUE(translated(ada, "es", {"", "The Atwood", "the atwood machine", "My own task"}).texts().empty());
  EXPECT_TRUE(translated(ada, "es", {}).texts().empty());
  const proto::Translations unknown = translated(ada, "fr", {"rope"});
  EXPECT_EQ(unknown.language(), "fr");
  EXPECT_TRUE(unknown.texts().empty());
}

TEST_F(Translating, TooManyAtOnceAreRefusedAndTheSeatStays) {
  open("");
  Guest& ada = student();
  EXPECT_EQ(translated(ada, "de", std::vector<std::string>(500, "rope")).texts().size(), 1);
  EXPECT_TRUE(translated(ada, "de", std::vector<std::string>(501, "rope")).texts().empty());
  EXPECT_EQ(ada.notice(), "Ask for at most 500 translations at a time.");
  EXPECT_FALSE(ada.closed);
}

TEST_F(Translating, NobodyIsAnsweredBeforeTheyAreLetIn) {
  open("");
  Guest& stranger = connect(code);
  EXPECT_TRUE(translated(stranger, "de", {"rope"}).texts().empty());
  EXPECT_TRUE(stranger.closed);
}

}  // namespace
}  // namespace ropelab
