// A plan's pictures: which are taken, how they travel, and who is sent them.
#include "scene/pictures.hpp"

#include <fstream>

#include "scene/image_header.hpp"
#include "scene/plan_file.hpp"
#include "server/lesson/archive/file_framing.hpp"
#include "tests/classes/school.hpp"

namespace ropelab {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string image_file(const std::string& name) {
  std::ifstream file(ROPELAB_TESTS_DIR "/pictures/files/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// What follows a PNG's end is ignored.
std::string image_of_size(std::size_t bytes) {
  std::string image = image_file("plain.png");
  image.resize(bytes, '\xFE');
  return image;
}

void add_picture(proto::Plan& plan, const std::string& name, const std::string& image) {
  proto::Picture& picture = *plan.add_pictures();
  picture.set_name(name);
  picture.set_image(image);
}

proto::Plan illustrated() {
  auto plan = from_text<proto::Plan>(R"pb(
    version: 1
    title: 'Pictures'
    markdown: true
    steps {
      setting: GROUPS
      task: '![A](first)'
      notes: '![](unused)'
      question {
        text: 'How many?'
        solution { number: 2 explanation: '![](why)' }
      }
      more_questions { text: 'Why?' written: true }
    }
    steps { setting: GROUPS task: '![A](first)' hints: '![B](second)' })pb");
  for (const char* name : {"first", "second", "why", "unused"})
    add_picture(plan, name, image_file("plain.png"));
  return plan;
}

TEST(ImageHeaders, GiveTheSizeOfEachKindAndOfNoPartOfOne) {
  for (const char* name :
       {"plain.png", "turned.jpg", "progressive.jpg", "lossy.webp", "lossless.webp", "transparent.webp"}) {
    const std::string file = image_file(name);
    const ImageHeader header = read_image_header(file).value_or(ImageHeader());
    EXPECT_EQ(std::pair(header.width, header.height), std::pair(300U, 20U)) << name;
    for (std::size_t size = 0; size < file.size(); ++size)
      EXPECT_FALSE(read_image_header(file.substr(0, size)).value_or(ImageHeader()).is_whole())
          << name << size;
  }
}

TEST(PictureChecks, NameThePictureAndTheCause) {
  const std::string png = image_file("plain.png");
  const std::vector<std::tuple<std::string, std::string, int, std::string>> cases = {
      {"a.png", "<svg xmlns='http://www.w3.org/2000/svg'/>", 1, "\"a.png0\" is not a PNG, JPEG or WebP"},
      {"a", "", 1, "is not a PNG"},
      {"a", png.substr(0, 60), 1, "damaged or cut short"},
      {"a", image_file("wide.png"), 1, "is 4097 by 1 pixels, and the limit is 4096"},
      {"a", image_of_size(limits::picture_bytes + 1), 1, "has 150001 bytes, and the limit is 150000"},
      {"a", image_of_size(limits::picture_bytes), 4, "together, and the limit is 600000"},
      {"a", png, limits::pictures - 3, "has 41 pictures, and the limit is 40"},
      {"a b", png, 1, "cannot name a picture"}};
  for (const auto& [name, image, count, cause] : cases) {
    proto::Plan plan = illustrated();
    for (int i = 0; i < count; ++i) add_picture(plan, name + std::to_string(i), image);
    EXPECT_THAT([&] { parse_plan(print_plan(plan)); }, ThrowsMessage<Refusal>(HasSubstr(cause)));
  }
  proto::Plan plan = illustrated();
  add_picture(plan, "why", png);
  EXPECT_THAT([&] { check_plan(plan); }, ThrowsMessage<Refusal>("two pictures are named \"why\""));
  plan.clear_markdown();
  EXPECT_THAT([&] { check_plan(plan); }, ThrowsMessage<Refusal>(HasSubstr("\"markdown\" is true")));
}

TEST(PictureFiles, TakeBase64AsToolsWriteIt) {
  const auto with_start = [](const std::string& start) {
    std::string file = print_plan(illustrated());
    return parse_plan(file.replace(file.find("iVBORw0K"), 8, start));
  };
  for (const char* start : {"iVBORw0K", "iVBO\\r\\nRw0K", "data:image/png;base64,iVBORw0K"})
    EXPECT_EQ(with_start(start).SerializeAsString(), illustrated().SerializeAsString()) << start;
  EXPECT_THAT([&] { with_start("C:/cart.png"); },
              ThrowsMessage<Refusal>(HasSubstr("pictures[0].image: expected a file’s bytes in Base64")));
}

class Pictures : public School {
 protected:
  Pictures() { plan = keep(illustrated()).plan_name(); }

  proto::Answer keep(const proto::Plan& kept) {
    proto::Command command;
    *command.mutable_keep_plan()->mutable_plan() = kept;
    return ask(desk(), command);
  }

  proto::Answer put_first_picture(Guest& host, const std::string& image) {
    proto::Command command;
    proto::Plan& changed = *command.mutable_change_plan()->mutable_plan() = must(host, "read_plan {}").plan();
    changed.mutable_pictures(0)->set_image(image);
    proto::Answer answer = ask(host, command);
    next_frame();
    return answer;
  }

  Guest& watched_student() {
    Guest& guest = connect(code);
    guest.overheard = [this](const proto::ServerMessage& message) {
      for (const proto::Picture& picture : message.plan().pictures()) sent.push_back(picture.name());
    };
    say(guest, "hello { protocol: 1 delta_format: 1 " + personal_code(ada) + " }");
    guest.number = guest.welcome().last_command();
    next_frame();
    return guest;
  }
  std::vector<std::string> newly_sent() { return std::exchange(sent, {}); }

  std::vector<std::string> sent;
};

TEST_F(Pictures, ReachAStudentOnceAndOnlyWithTheirText) {
  teach();
  Guest& host = teacher();
  EXPECT_EQ(host.plan().pictures_size(), 3);
  Guest& pupil = watched_student();
  EXPECT_TRUE(pupil.plan().markdown());
  EXPECT_THAT(newly_sent(), ElementsAre("first"));
  answer(pupil, 1, "![](why) ![](second)");
  in_lesson(bo);
  EXPECT_THAT(newly_sent(), IsEmpty());
  EXPECT_EQ(must(pupil, "read_report {}").report().plan().pictures_size(), 1);

  must(host, "set_poll { phase: REVEALED }");
  EXPECT_THAT(newly_sent(), ElementsAre("why"));
  must(host, "go_to_step { step: 1 }");
  must(host, "go_to_step { step: 0 }");
  EXPECT_THAT(newly_sent(), ElementsAre("second"));

  EXPECT_THAT(put_first_picture(host, "<html>").refusal(), HasSubstr("is not a PNG"));
  EXPECT_EQ(put_first_picture(host, image_file("lossy.webp")).refusal(), "");
  EXPECT_THAT(newly_sent(), ElementsAre("first"));
  EXPECT_EQ(pupil.plan().pictures(0).image(), image_file("lossy.webp"));
}

TEST_F(Pictures, OfAnExplanationComeWithHomeworksSolution) {
  set_homework("tries: 3");
  Guest& pupil = watched_student();
  answer(pupil, 1, "No");
  EXPECT_THAT(newly_sent(), ElementsAre("first"));
  answer(pupil, 2, "Yes");
  EXPECT_THAT(newly_sent(), ElementsAre("why"));
}

TEST_F(Pictures, AtTheLimitsTravelInAPlansFileAndALessonsExport) {
  proto::Plan full = illustrated();
  for (proto::Picture& picture : *full.mutable_pictures())
    picture.set_image(image_of_size(limits::picture_bytes));
  while (full.steps_size() < limits::plan_steps)
    full.add_steps()->set_task(std::string(limits::paragraph_characters, 'a'));
  proto::Command again;
  again.mutable_keep_plan()->set_file(at_desk("read_plan { name: '" + keep(full).plan_name() + "' }").file());
  EXPECT_LT(again.ByteSizeLong(), limits::message_bytes);
  plan = ask(desk(), again).plan_name();
  teach();
  crash();
  code = import(desk(), exported()).code();
  EXPECT_TRUE(without_ids(must(teacher(), "read_plan {}").plan()).SerializeAsString() ==
              full.SerializeAsString());
}

TEST_F(Pictures, AreCheckedWhenKeptAndInAnImportedLesson) {
  proto::Plan bad = illustrated();
  bad.mutable_pictures(0)->set_image("<svg/>");
  EXPECT_THAT(keep(bad).refusal(), HasSubstr("\"first\" is not a PNG"));

  teach();
  FileReader reader;
  FileWriter writer;
  reader.add(exported());
  while (auto entry = reader.next()) {
    if (entry->has_lesson()) entry->mutable_lesson()->set_plan(bad.SerializeAsString());
    writer.add(*entry);
  }
  EXPECT_THAT(import(desk(), writer.take(SIZE_MAX)).refusal(), HasSubstr("\"first\" is not a PNG"));
}

}  // namespace
}  // namespace ropelab
