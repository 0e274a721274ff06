// What people send, into a real lesson, which must then come back from its save.
//
// The first byte of an input picks the scene, and the rest is a protobuf message without a schema. In it a
// field's number picks the speaker; a string is their ClientMessage, and an integer lets ticks pass.
#include <google/protobuf/unknown_field_set.h>

#include "tests/fuzz/fuzzed.hpp"

namespace ropelab {
namespace {

using Script = google::protobuf::UnknownFieldSet;
using Turn = google::protobuf::UnknownField;

enum Speaker { first_student = 1, second_student, the_teacher, at_the_desk, newcomer, speakers };
constexpr int most_turns = 32;
constexpr int most_ticks = 8;

class ScriptedLesson : public Fuzzed<Classroom> {
 public:
  explicit ScriptedLesson(const proto::Scene& scene) {
    people_[the_teacher] = &open(scene.DebugString(), true);
    people_[at_the_desk] = &guests.front();
    people_[first_student] = &student();
    people_[second_student] = &student();
  }

  void take(const Turn& turn) {
    if (turn.type() == Turn::TYPE_VARINT) return pass(Ticks(turn.varint() % most_ticks + 1));
    if (turn.type() != Turn::TYPE_LENGTH_DELIMITED) return;
    Guest*& guest = people_[turn.number() % speakers];
    if (!guest || guest->closed) guest = &connect(code);

    proto::ClientMessage message;
    if (!message.ParseFromString(turn.length_delimited())) {
      shard->receive(guest->session, turn.length_delimited());
      return settle();
    }
    if (message.has_pointer()) message.mutable_pointer()->set_run(guest->frame().run());
    if (message.has_command() && message.command().number() == 0) {
      message.mutable_command()->set_number(++guest->number);
      message.mutable_command()->set_run(guest->frame().run());
    }
    say(*guest, message);
  }

  void finish() {
    next_frame();
    see_out_the_dismissed();
    shard->close();
    settle();
    require(shard->closed() && shard->all_saved(), "the last save works");
    crash();
    Guest& back = teacher();
    require(!back.closed, back.goodbye().text());
    require(back.notice().find("cannot be restored") == std::string::npos, back.notice());
  }

 private:
  Guest* people_[speakers] = {};
};

std::string new_message(Mutator& mutator) {
  proto::ClientMessage message;
  if (mutator.one_in(20)) {
    mutator.fill(*message.mutable_hello());
    message.mutable_hello()->set_protocol(protocol_version);
    message.mutable_hello()->set_teacher_key(mutator.one_in(2) ? "key" : "");
  } else if (mutator.one_in(8)) {
    mutator.fill(*message.mutable_pointer()->mutable_at());
  } else {
    proto::Command& command = *message.mutable_command();
    mutator.one_in(3) ? mutator.fill(*command.mutable_edit()) : mutator.fill(command);
    command.clear_number();
    command.clear_bench();
  }
  return message.SerializeAsString();
}

void change_message(std::string& bytes, Mutator& mutator) {
  proto::ClientMessage message;
  if (mutator.one_in(10) || !message.ParseFromString(bytes)) {
    bytes = mutator.mutate(bytes);
  } else {
    mutator.mutate(message);
    bytes = message.SerializeAsString();
  }
}

}  // namespace

void try_input(const std::string& input) {
  Script script;
  if (input.empty() || !script.ParseFromString(input.substr(1)) || script.field_count() > most_turns) return;
  ScriptedLesson lesson(seed_scene(static_cast<unsigned char>(input.front())));
  for (int i = 0; i < script.field_count(); ++i) lesson.take(script.field(i));
  lesson.finish();
}

// Starting a lesson costs far more than a turn, so each change adds several.
std::string next_input(const std::string& input, Mutator& mutator) {
  const unsigned char scene = input.empty() ? mutator.below(256) : input.front();
  Script script;
  if (!input.empty()) script.ParseFromString(input.substr(1));
  mutator.learn_from(seed_scene(scene));

  for (int i = 0; i < script.field_count(); ++i) {
    Turn& turn = *script.mutable_field(i);
    if (turn.type() == Turn::TYPE_LENGTH_DELIMITED && mutator.one_in(8)) {
      change_message(*turn.mutable_length_delimited(), mutator);
    }
  }
  for (auto turns = mutator.below(8); turns > 0; --turns) {
    const int speaker = mutator.one_in(2) ? int{the_teacher} : 1 + mutator.below(speakers - 1);
    mutator.one_in(5) ? script.AddVarint(speaker, mutator.below(most_ticks))
                      : script.AddLengthDelimited(speaker, new_message(mutator));
  }
  while (script.field_count() > most_turns) script.DeleteSubrange(mutator.below(script.field_count()), 1);
  std::string bytes;
  script.SerializeToString(&bytes);
  return static_cast<char>(scene) + bytes;
}

}  // namespace ropelab
