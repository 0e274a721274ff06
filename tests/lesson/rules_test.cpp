// Withheld tools, locked values and hidden ones.
#include <set>

#include "sync/recording.hpp"
#include "tests/lesson/ruled_bench.hpp"

namespace ropelab {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using proto::ServerMessage;

class SceneRules : public RuledBench {
 protected:
  static std::string load_atwood(const std::string& more) {
    return "load_scene { scene { " + atwood + more + " } }";
  }
};

TEST_F(SceneRules, AWithheldToolIsRefusedToStudentsAlone) {
  const std::pair<std::string, std::string> uses[] = {
      {"PULL_ROPES", grab("cord", 0.1, 12)},
      {"PULL_PARTS", grab("heavy", 0.1, 10)},
      {"MOVE", grab("heavy", 0.1, 10, true)},
      {"MOVE", "edit { move { piece: 'light' to { x: -0.1 y: 9.5 } } }"},
      {"MOVE", change("id: 'light' at { y: 9.5 }", "at.y")},
      {"KNIFE", "cut { stroke { x: -1 y: 12 } stroke { x: 0 y: 12 } }"},
      {"ROPES", "edit { draw_rope { stroke { x: 2 y: 1 } stroke { x: 3 y: 1 } } }"},
      {"ROPES", "edit { set_length { rope: 'cord' length: 18 } }"},
      {"HOOKS", "unhook { connection { a: 'cord.b' b: 'heavy.top' } }"},
      {"HOOKS", "edit { disconnect: 'heavy' }"},
      {"TRAY", "edit { place { piece { at { x: 5 y: 1 } weight { mass: 1 } } } }"},
      {"TRAY", "edit { duplicate { pieces: 'light' } }"},
      {"TRAY", "remove { piece: 'light' }"},
      {"TRAY", "edit { remove { pieces: 'light' } }"},
      {"VALUES", change("id: 'light' weight { mass: 1 }", "weight.mass")},
      {"VALUES", "edit { settings { gravity: 1 } }"},
      {"VALUES", "edit { surface { a: 'light' b: 'floor' } }"},
      {"UNDO", "undo {}"},
      {"RUN", "play {}"},
  };
  Guest& host = open(atwood);
  Guest& ada = student();
  must(host, "set_control { seats: " + ada.seat() + " }");
  for (const auto& [tool, command] : uses) {
    SCOPED_TRACE(command);
    must(host, load_atwood(" rules { withheld: " + tool + " }"));
    const std::string before = state();
    EXPECT_THAT(refusal(ada, command), HasSubstr("In this scene you can't"));
    EXPECT_EQ(state(), before);
    must(host, command);

    must(host, load_atwood(""));
    must(ada, "edit { settings { shape_passes: 5 } }");
    must(ada, command);
  }
}

TEST_F(SceneRules, WithoutHooksAStudentsHandLatchesNothing) {
  open(R"(version: 1 rules { withheld: HOOKS }
      equipment { id: 'nail' at { y: 2 } anchor {} }
      equipment { id: 'load' at { x: 1 y: 1 } weight { mass: 1 } })");
  Guest& ada = student();
  must(ada, grab("load", 1, 1, true));
  point(ada, 0, 1.975);
  next_frame();
  EXPECT_FALSE(ada.frame().hands(0).has_latch());
  must(ada, "release {}");
  must(ada, "edit { move { piece: 'load' to { y: 1.975 } snap: true } }");
  EXPECT_EQ(ada.frame().snapshot().scene().connections_size(), 0);
}

TEST_F(SceneRules, ALockedValueCannotBeReachedByAnyRoad) {
  Guest& host = open(atwood);
  Guest& ada = student();
  must(ada, change("id: 'heavy' weight { mass: 5 }", "weight.mass"));
  must(host, rules("locked: ['*.weight.mass', 'wheel', 'scene.gravity']"));
  const std::string before = state();
  for (const std::string& command :
       {change("id: 'heavy' weight { mass: 1 }", "weight.mass"),
        change("id: 'heavy' weight { mass: 1 }", "weight"),
        change("id: 'wheel' pulley { mass: 1 }", "pulley.mass"), grab("wheel", 0, 18, true),
        std::string("remove { piece: 'wheel' }"), std::string("edit { settings { gravity: 1 } }")}) {
    EXPECT_THAT(refusal(ada, command), HasSubstr("has locked")) << command;
  }
  EXPECT_THAT(refusal(ada, "undo {}"), HasSubstr("nothing to undo"));
  EXPECT_THAT(refusal(ada, rules("")), HasSubstr("Only the teacher"));
  EXPECT_EQ(state(), before);
  must(ada, change("id: 'heavy' weight { size: 0.05 }", "weight.size"));
}

TEST_F(SceneRules, ThatNameNothingAreRefused) {
  Guest& host = open(atwood);
  for (const std::string bad :
       {"hidden: 'heavy.weight.size'", "hidden: 'heavy'", "hidden: 'heavy.mass'",
        "hidden: 'heavy.pulley.stiffness'", "locked: 'heavy.colour'", "locked: 'scene.title'"}) {
    EXPECT_THAT(refusal(host, rules(bad)), HasSubstr(bad.substr(9, bad.size() - 10)));
    EXPECT_THAT(refusal(host, "load_scene { scene { version: 1 rules { " + bad + " } } }"),
                HasSubstr("rules."));
  }
}

// Every number in a message, however deep.
void collect(const Message& message, std::set<double>& numbers) {
  const auto& read = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  read.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool list = field->is_repeated();
    for (int i = 0; i < (list ? read.FieldSize(message, field) : 1); ++i) {
      if (field->message_type()) {
        collect(list ? read.GetRepeatedMessage(message, field, i) : read.GetMessage(message, field), numbers);
      } else if (field->type() == FieldDescriptor::TYPE_DOUBLE) {
        numbers.insert(
            std::abs(list ? read.GetRepeatedDouble(message, field, i) : read.GetDouble(message, field)));
      }
    }
  }
}

// Decodes all that a connection is sent: deltas, recordings and files too.
struct Eavesdropper {
  void hear(const ServerMessage& message) {
    collect(message, numbers);
    text += message.answer().file() + message.answer().refusal() + message.notice().text();
    if (message.has_frame()) collect(live.take(message.frame()), numbers);
    for (const std::string& bytes : message.answer().recording().chunks()) {
      proto::Chunk chunk;
      ASSERT_TRUE(chunk.ParseFromString(bytes));
      collect(chunk, numbers);
    }
    RecordingReader replay;
    replay.add(message.answer().recording());
    for (; replay.next(); ++replayed) collect(replay.frame(), numbers);
  }

  // Deltas round forces to about one part in 8,000.
  bool knows(double secret) const {
    const auto near = numbers.lower_bound(secret * (1 - 2e-4));
    return (near != numbers.end() && *near < secret * (1 + 2e-4)) ||
           text.find(testing::PrintToString(secret)) != std::string::npos;
  }

  std::set<double> numbers;
  std::string text;
  FrameDecoder live;
  int replayed = 0;
};

TEST_F(SceneRules, NoHiddenValueIsInAnythingThatAStudentReceives) {
  // Far from any place or speed on this bench, so that none can turn up by chance.
  const double mass = 437.19, gravity = 71.357, friction = 8.6421, stiffness = 91234.5, brake = 653.87;
  const double secrets[] = {mass, gravity, friction, stiffness, brake, mass * gravity};
  Guest& host = open(R"(version: 1 gravity: 71.357
      equipment { id: 'mystery' at { x: 1 y: 0.3 } weight { mass: 437.19 } }
      equipment { id: 'nail' at { y: 2 } anchor {} }
      equipment { id: 'coil' spring { stiffness: 91234.5 rest_length: 0.5 } }
      equipment { id: 'bob' at { y: 1.5 } weight { mass: 25 } }
      equipment { id: 'cog' at { x: -1 y: 1 } cogwheel { teeth: 20 brake_torque: 653.87 } }
      connections { a: 'coil.a' b: 'nail.eye' } connections { a: 'coil.b' b: 'bob.centre' }
      surfaces { a: 'mystery' b: 'floor' static_friction: 8.6421 })");
  // The teacher tries it out before hiding anything, and that is recorded too.
  must(host, "play {}");
  pass(1.5s);
  must(host, "reset {}");
  must(host, rules("hidden: ['mystery.weight.mass', 'scene.gravity', 'scene.surfaces', '*.spring.stiffness', "
                   "'cog.cogwheel.brake_torque', '*.force']"));
  must(host, "share_replay { on: true }");

  std::map<std::string, Eavesdropper> ears;
  std::vector<Guest*> listeners;
  for (const std::string& hello : std::vector<std::string>{
           "nickname: 'Ada' delta_format: 1", "nickname: 'No deltas'", "teacher_key: 'key' role: PREVIEW",
           "teacher_key: 'key' role: PROJECTOR", "replay_token: '" + host.classroom().replay_token() + "'",
           "teacher_key: 'key'"}) {
    Guest& guest = *listeners.emplace_back(&connect(code));
    guest.overheard = [&ear = ears[hello]](const ServerMessage& message) { ear.hear(message); };
    say(guest, "hello { protocol: 1 " + hello + " }");
  }
  const auto pry = [&] {
    for (Guest* guest : listeners) {
      for (const std::string& command :
           std::vector<std::string>{"export_scene {}", "export_scene { as_it_is_now: true }", "undo {}",
                                    "edit { duplicate { pieces: ['mystery', 'cog'] } }",
                                    change("id: 'mystery' weight { size: 99 }", "weight.size"),
                                    "read_recording { bench: 0 }", "read_recording { bench: 1 }"}) {
        if (guest != listeners.back() || command != "undo {}") ask(*guest, command);
      }
    }
  };
  Guest& ada = *listeners[0];
  next_frame();
  must(host, "play {}");
  must(ada, grab("mystery", 1, 0.3));
  pass(1.5s);
  pry();
  must(host, "form_groups { size: 1 }");
  must(ada, "play {}");
  must(ada, "remove { piece: 'mystery' }");
  must(ada, "undo {}");
  pass(1.5s);
  pry();
  must(host, "gather { bench: 0 }");
  must(host, "change_table { put_column { label: 'm' source: 'mystery.set.mass' } }");
  must(host, "change_table { put_row { cells { column: 1 number: 437.19 } } }");
  must(host, "load_scene { ready_scene: 'empty' }");
  must(host, "send_scene {}");
  must(host, "gather {}");
  pass(1.5s);
  pry();

  for (const auto& [hello, ear] : ears) {
    EXPECT_GT(ear.replayed, 100) << hello;
    for (const double secret : secrets)
      EXPECT_EQ(ear.knows(secret), hello == "teacher_key: 'key'") << hello << ": " << secret;
  }
}

TEST_F(SceneRules, AHiddenReadingGoesAndComesBackInMidMotion) {
  Guest& host = open(atwood, true);
  Guest& ada = student();
  const auto has = [&](const std::string& name) {
    return find_reading(name, ada.frame().snapshot(), ada.frame().readings()).has_value();
  };
  must(host, rules("hidden: ['cord.tension', 'scene.energy']"));
  pass(0.5s);
  EXPECT_FALSE(has("cord.tension_a") || has("scene.energy"));
  EXPECT_EQ(ada.frame().readings().pieces(1).forces_size() + ada.frame().readings().pieces(3).strands_size(),
            0);
  EXPECT_NEAR(ada.read("light.vy"), atwood_acceleration * ada.frame().step() / 240, 1e-3);
  const double tension = 2 * (0.98 + atwood_acceleration);
  EXPECT_NEAR(host.read("cord.tension_a"), tension, 1e-3);
  must(ada, "export_scene {}");

  must(host, rules(""));
  pass(0.5s);
  EXPECT_NEAR(ada.read("cord.tension_a"), tension, 1e-3);
}

}  // namespace
}  // namespace ropelab
