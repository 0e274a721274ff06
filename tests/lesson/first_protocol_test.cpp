// protocol_1.binpb is the first release's schema, as `protoc --include_imports -o` wrote it. It is never
// replaced.
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>

#include "tests/lesson/classroom.hpp"

namespace ropelab {
namespace {

namespace pb = google::protobuf;

class FirstProtocol : public Classroom {
 protected:
  FirstProtocol() {
    pb::FileDescriptorSet files;
    EXPECT_TRUE(files.ParseFromString(contents_of(ROPELAB_TESTS_DIR "/lesson/protocol_1.binpb")));
    for (const pb::FileDescriptorProto& file : files.file()) old_files.push_back(pool.BuildFile(file));
  }

  std::unique_ptr<pb::Message> make_old(const std::string& name) {
    return std::unique_ptr<pb::Message>(
        factory.GetPrototype(pool.FindMessageTypeByName("ropelab.proto." + name))->New());
  }

  void say_old(const Guest& guest, const std::string& text) {
    const auto message = make_old("ClientMessage");
    ASSERT_TRUE(pb::TextFormat::ParseFromString(text, message.get())) << text;
    shard->receive(guest.session, message->SerializeAsString());
    settle();
  }

  // All that the old schema makes of it, by the names of its fields.
  proto::ServerMessage heard_by_old(const proto::ServerMessage& sent) {
    const auto message = make_old("ServerMessage");
    EXPECT_TRUE(message->ParseFromString(sent.SerializeAsString()));
    message->DiscardUnknownFields();
    return from_text<proto::ServerMessage>(message->DebugString());
  }

  pb::DescriptorPool pool;
  pb::DynamicMessageFactory factory{&pool};
  std::vector<const pb::FileDescriptor*> old_files;
};

void expect_kept(const pb::EnumDescriptor& old) {
  const auto* now = pb::DescriptorPool::generated_pool()->FindEnumTypeByName(old.full_name());
  ASSERT_NE(now, nullptr) << old.full_name();
  for (int i = 0; i < old.value_count(); ++i) {
    const auto* value = now->FindValueByNumber(old.value(i)->number());
    EXPECT_EQ(value ? value->name() : "", old.value(i)->name());
  }
}

void expect_kept(const pb::Descriptor& old) {
  const auto* now = pb::DescriptorPool::generated_pool()->FindMessageTypeByName(old.full_name());
  ASSERT_NE(now, nullptr) << old.full_name();
  const auto spelling = [](const pb::FieldDescriptor* field) -> std::string {
    if (!field) return "";
    return (field->is_repeated() ? "repeated " : "") + std::string(field->type_name()) + " " + field->name();
  };
  for (int i = 0; i < old.field_count(); ++i) {
    const pb::FieldDescriptor* field = now->FindFieldByNumber(old.field(i)->number());
    EXPECT_EQ(spelling(field), spelling(old.field(i))) << old.full_name();
  }
  for (int i = 0; i < old.nested_type_count(); ++i) expect_kept(*old.nested_type(i));
  for (int i = 0; i < old.enum_type_count(); ++i) expect_kept(*old.enum_type(i));
}

TEST_F(FirstProtocol, EveryFieldKeepsItsNumberNameAndType) {
  ASSERT_GT(old_files.size(), 5);
  for (const pb::FileDescriptor* file : old_files) {
    for (int i = 0; i < file->message_type_count(); ++i) expect_kept(*file->message_type(i));
    for (int i = 0; i < file->enum_type_count(); ++i) expect_kept(*file->enum_type(i));
  }
}

TEST_F(FirstProtocol, ItsClientRunsABenchWithNewPartsAndReadsTheOldOnes) {
  Guest& host = open(atwood + R"(
      equipment { id: 'ball' at { x: 2 y: 0.5 } velocity { y: -1 } ball { mass: 1 } }
      equipment { id: 'gate' at { x: 2 y: 0.3 } angle_deg: 90 photogate {} })");
  for (const int format : {0, 1}) {
    must(host, "reset {}");
    Guest& ada = connect(code);
    FrameDecoder decoder;
    int deltas = 0;
    int quick_frames = 0;
    ada.overheard = [&](const proto::ServerMessage& sent) {
      proto::ServerMessage heard = heard_by_old(sent);
      if (!heard.has_frame()) return;
      quick_frames += !host.frame().instants().empty();
      deltas += heard.frame().has_delta();
      // A reader of format 1 takes no note of the bytes that mark later ones.
      while (heard.frame().delta().ends_with('\0')) heard.mutable_frame()->mutable_delta()->pop_back();
      const proto::Frame& frame = decoder.take(heard.frame());
      EXPECT_NEAR(reading(frame, "light.vy"), atwood_acceleration * frame.step() / 240, 3e-4);
      EXPECT_NEAR(reading(frame, "cord.tension_a"), 2 * (0.98 + atwood_acceleration), 1e-3);
    };
    say_old(ada, "hello { protocol: 1 nickname: 'Ada' delta_format: " + std::to_string(format) + " }");
    must(host, "set_control { everybody: true seats: " + ada.seat() + " }");
    const std::string run = "run: " + std::to_string(decoder.frame().run());
    say_old(ada, "command { number: 1 " + run + " play {} }");
    pass(1s);
    say_old(ada, "command { number: 2 " + run + " pause {} }");
    next_frame();
    ada.overheard = nullptr;

    EXPECT_EQ(ada.last_answer().number(), 2);
    EXPECT_EQ(ada.last_answer().refusal(), "");
    EXPECT_EQ(decoder.frame().step(), 240);
    EXPECT_NEAR(reading(decoder.frame(), "ball.y"), 0.03, 1e-3);
    EXPECT_EQ(host.read("gate.count"), 1);
    EXPECT_GT(quick_frames, 0);
    EXPECT_EQ(deltas > 25, format == 1);
  }
}

}  // namespace
}  // namespace ropelab
