// Each sentence that people are sent comes with its code and values.
#include "server/lesson/common/phrases.hpp"

#include "say/benches.hpp"
#include "tests/lesson/ruled_bench.hpp"

namespace ropelab {
namespace {

class Phrases : public RuledBench {
 protected:
  proto::Answer again(Guest& guest, std::uint64_t number) {
    say(guest, "command { number: " + std::to_string(number) + " visit { bench: 7 } }");
    return guest.last_answer();
  }
};

TEST_F(Phrases, ARefusalHasItsCodeAndValues) {
  Guest& host = open(atwood);
  const proto::Answer answer = ask(host, "visit { bench: 7 }");
  EXPECT_EQ(answer.refusal(), "This lesson has no bench 7.");
  EXPECT_EQ(spelled(answer.phrase()), "no_such_bench(bench: 7)");
  EXPECT_EQ(spelled(ask(host, "set_speed { speed: 2 }").phrase()),
            "play_speed_out_of_range(least: 0.01, most: 1)");
  EXPECT_FALSE(must(host, "play {}").has_phrase());
}

TEST_F(Phrases, AValueCanBeAnotherPhrase) {
  open(atwood);
  const proto::Answer answer = ask(student(), "freeze { on: true }");
  EXPECT_EQ(answer.refusal(), "Only the teacher can freeze the class.");
  EXPECT_EQ(spelled(answer.phrase()), "only_the_teacher(action: to_freeze_class())");
}

TEST_F(Phrases, SayWhyABenchCannotBeTouched) {
  Guest& host = open(atwood);
  Guest& pupil = student();
  must(host, "freeze { on: true }");
  const proto::Answer refused = ask(pupil, "play {}");
  ASSERT_FALSE(pupil.place().may_touch());
  EXPECT_NE(refused.phrase().code(), "");
  EXPECT_EQ(spelled(pupil.place().phrase()), spelled(refused.phrase()));
}

TEST_F(Phrases, ComeFromTheDeskAndTheDiskToo) {
  Guest& desk = greet("desk", "teacher_key: 'key'");
  EXPECT_EQ(spelled(ask(desk, "play {}").phrase()), "no_bench_at_desk()");
  EXPECT_EQ(spelled(ask(desk, "read_plan { name: 'own-9' }").phrase()), "no_own_plan(name: 'own-9')");
  EXPECT_EQ(spelled(ask(desk, "import_lesson { part: 'ropelab lesson 99\\n' last: true }").phrase()),
            "import_refused(cause: format_too_new(format: 99, newest: 2))");
  EXPECT_EQ(spelled(ask(open(atwood), "carry_on { save: 5 }").phrase()), "no_such_save()");
}

TEST_F(Phrases, ComeWithNoticesAndGoodbyes) {
  Guest& host = open(atwood);
  Guest& ada = student();
  must(ada, grab("light", -0.1, 9));
  must(host, "freeze { on: true }");
  EXPECT_EQ(ada.notice(), "You have lost your hold. The teacher has frozen the class.");
  EXPECT_EQ(spelled(ada.latest[proto::ServerMessage::kNotice].notice().phrase()),
            "hold_lost(cause: class_frozen())");
  EXPECT_EQ(spelled(student(std::string(33, 'a')).goodbye().phrase()),
            "name_too_long(what: 'nickname', limit: 32)");
}

TEST_F(Phrases, AreRememberedWithTheirAnswersThroughACrash) {
  Guest& host = open(atwood);
  const proto::Answer first = ask(host, "visit { bench: 8 }");
  EXPECT_EQ(again(host, first.number()).DebugString(), first.DebugString());
  must(host, "lock { on: true }");
  crash();
  EXPECT_EQ(again(teacher(), first.number()).DebugString(), first.DebugString());
}

TEST_F(Phrases, ThatQuoteBrokenTextDoNotKeepTheLessonFromOpeningAgain) {
  open(atwood);
  // A word that is cut short within a letter, Windows-1252's quotes and degrees, and half a pair in UTF-32.
  for (const std::string file :
       {R"({"title": アトウッドの器械による加速度の測定})", R"({"title": \x93x\x94})",
        R"({"gravity": 1\xb0})", R"({\0\0\0"\0\0\0"\0\0\0 \0\0\0x\0\0\0\0\330\0\0)"}) {
    Guest& host = teacher();
    EXPECT_THAT(ask(host, "load_scene { file: '" + file + "' }").refusal(), testing::StartsWith("line 1"));
    must(host, "reset {}");
    crash();
    EXPECT_NE(teacher().welcome().seat(), 0U) << file;
  }
}

TEST_F(Phrases, NameAHiddenValueButDoNotHoldIt) {
  Guest& host = open(atwood);
  must(host, rules("hidden: 'heavy.weight.mass'"));
  Guest& ada = student();
  for (const int guess : {4, 5})
    EXPECT_EQ(spelled(ask(ada, weigh("heavy", guess)).phrase()), "value_locked(name: 'heavy.weight.mass')");
}

TEST(PhraseMessages, HoldNoMoreOfANumberOrATextThanTheSentenceShows) {
  const Phrase speeds = say::play_speed_out_of_range(0.123456789, 1);
  EXPECT_EQ(speeds.sentence, "The speed must be from 0.1234568 to 1.");
  EXPECT_EQ(to_message(speeds).values(0).number(), 0.1234568);
  EXPECT_EQ(to_message(say::hook_locked(std::string(100, 'a'))).values(0).text(),
            std::string(80, 'a') + "...");
}

}  // namespace
}  // namespace ropelab
