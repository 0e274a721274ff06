// Every kind in the schema, with each of its fields set in turn. A new kind needs nothing here, unless it
// must have a list.
#include <fstream>
#include <regex>

#include "edit/draft.hpp"
#include "edit/fields.hpp"
#include "scene/scene_file.hpp"
#include "schema/readings.hpp"
#include "server/lesson/bench/secrets.hpp"
#include "sync/frames.hpp"
#include "tests/edit/bench.hpp"
#include "tests/sync/precision.hpp"

namespace ropelab {
namespace {

using schema::Field;
using schema::Message;
using schema::Trait;
using testing::HasSubstr;

std::vector<const Field*> kinds() {
  const auto& choice = *proto::Piece::descriptor()->FindOneofByName("kind");
  std::vector<const Field*> all(choice.field_count());
  for (int index = 0; index < choice.field_count(); ++index) all[index] = choice.field(index);
  return all;
}

void set_number(Message& message, const Field& field, double value) {
  if (field.is_repeated() && field.message_type()) {
    dynamic_cast<proto::Vec&>(*message.GetReflection()->MutableRepeatedMessage(&message, &field, 0))
        .set_x(value);
  } else if (field.message_type()) {
    dynamic_cast<proto::Vec&>(*message.GetReflection()->MutableMessage(&message, &field)).set_x(value);
  } else if (field.cpp_type() == Field::CPPTYPE_UINT32) {
    message.GetReflection()->SetUInt32(&message, &field, static_cast<std::uint32_t>(value));
  } else {
    message.GetReflection()->SetDouble(&message, &field, value);
  }
}

// Allowed, and neither 0 nor the default.
double ordinary(const proto::FieldFacts& facts) {
  if (facts.has_usual()) return 1.25 * facts.usual();
  return facts.least() > 0 ? std::sqrt(facts.least() * facts.most()) : 0.375;
}

// Each value to try a field with, as a message that holds only that.
void each_value(const Message& empty, const Field& field, const std::function<void(const Message&)>& use) {
  const std::unique_ptr<Message> value(empty.New());
  const auto& reflection = *value->GetReflection();
  if (field.is_repeated() || std::ranges::count(schema::facts_of(field).makes(), Trait::CLOSED) > 0) return;
  if (field.enum_type()) {
    for (int index = 1; index < field.enum_type()->value_count(); ++index) {
      reflection.SetEnum(value.get(), &field, field.enum_type()->value(index));
      use(*value);
    }
    return;
  }
  if (schema::facts_of(field).has_most()) {
    set_number(*value, field, ordinary(schema::facts_of(field)));
  } else if (field.cpp_type() == Field::CPPTYPE_BOOL) {
    reflection.SetBool(value.get(), &field, true);
  } else if (field.message_type() && field.message_type() != proto::Vec::descriptor()) {
    Message& inner = *reflection.MutableMessage(value.get(), &field);
    for (int index = 0; index < field.message_type()->field_count(); ++index) {
      const Field& part = *field.message_type()->field(index);
      set_number(inner, part, ordinary(schema::facts_of(part)));
    }
  } else {
    return;
  }
  use(*value);
}

class EveryKind : public Bench, public testing::WithParamInterface<const Field*> {
 protected:
  // With only what it must have.
  static proto::Piece plainest() {
    auto piece = from_text<proto::Piece>("id: 'it' at { y: 2 } $ {}", GetParam()->name());
    for (const Field* field : schema::fields_of_kind(piece)) {
      const proto::FieldFacts& facts = schema::facts_of(*field);
      if (facts.least() > 0 && !facts.has_usual() && !facts.or_ideal())
        set_number(schema::spec_of(piece), *field, 0.8 * ordinary(facts));
    }
    if (piece.has_plate())
      *piece.mutable_plate() =
          from_text<proto::Plate>("mass: 1 corners { x: -0.1 } corners { x: 0.2 } corners { y: 0.1 }");
    if (piece.has_track())
      *piece.mutable_track() =
          from_text<proto::Track>("path { length: 0.4 } path { radius: 0.2 turn_deg: 60 }");
    return piece;
  }

  static std::string path_of(const Field& field) { return GetParam()->name() + "." + field.name(); }

  void start_with(const proto::Piece& piece) {
    start(Rig().scene);
    proto::Edit placing;
    *placing.mutable_place()->mutable_piece() = piece;
    editor.apply(world, seat, placing);
  }

  // Puts each variant on an empty bench. The plainest comes with no field.
  void each_variant(const std::function<void(const Field*, const proto::Piece&)>& check) {
    const auto try_out = [&](const Field* field, const proto::Piece& piece) {
      SCOPED_TRACE(piece.ShortDebugString());
      start_with(piece);
      check(field, piece);
    };
    const proto::Piece plain = plainest();
    try_out(nullptr, plain);
    for (const Field* field : schema::fields_of_kind(plain)) {
      each_value(schema::spec_of(plain), *field, [&](const Message& value) {
        proto::Piece piece = plain;
        schema::spec_of(piece).MergeFrom(value);
        try_out(field, piece);
      });
    }
  }

  static proto::Frame frame_of(const World& bench) {
    proto::Frame frame;
    frame.set_step(bench.steps());
    *frame.mutable_snapshot() = bench.capture();
    *frame.mutable_readings() = bench.readings();
    return frame;
  }
};

TEST_P(EveryKind, IsSavedAsASceneFile) {
  each_variant([&](const Field*, const proto::Piece&) {
    play(0.2);
    const proto::Scene saved = world.as_scene();
    const World opened(parse_scene(print_scene(saved)));
    EXPECT_EQ(opened.scene().DebugString(), saved.DebugString());
  });
}

TEST_P(EveryKind, GoesOnTheSameOnceRestored) {
  each_variant([&](const Field*, const proto::Piece&) {
    play(0.2);
    proto::Snapshot stored;
    ASSERT_TRUE(stored.ParseFromString(world.capture().SerializeAsString()));
    World restored(stored);
    const auto expect_same_state = [&] {
      proto::Frame now = frame_of(world);
      proto::Frame again = frame_of(restored);
      now.clear_readings();
      again.clear_readings();
      EXPECT_EQ(imprecision(again, now), "");
    };
    expect_same_state();
    // No law says how a massless thing falls.
    if (read("scene.gravitational") == 0) return;
    for (int step = 0; step < 24; ++step) {
      world.step();
      restored.step();
    }
    expect_same_state();
  });
}

TEST_P(EveryKind, TravelsInDeltas) {
  each_variant([&](const Field*, const proto::Piece&) {
    FrameEncoder encoder;
    FrameDecoder decoder;
    for (int frames = 0; frames < 5; ++frames) {
      play(1.0 / 30);
      encoder.push(frame_of(world), true);
      proto::ServerMessage sent;
      ASSERT_TRUE(sent.ParseFromString(*encoder.update()));
      EXPECT_EQ(imprecision(decoder.take(sent.frame()), frame_of(world)), "");
    }
    EXPECT_TRUE(encoder.sent_delta());
  });
}

TEST_P(EveryKind, GivesThePlaceOfEachPort) {
  each_variant([&](const Field*, const proto::Piece&) {
    play(0.1);
    for (const PortPlace& port : world.ports()) {
      EXPECT_NEAR(read(port.name + ".x"), port.at.x(), 1e-9) << port.name;
      EXPECT_NEAR(read(port.name + ".y"), port.at.y(), 1e-9) << port.name;
    }
  });
}

TEST_P(EveryKind, TakesTypedValuesAndUndoesThem) {
  each_variant([&](const Field* field, const proto::Piece& piece) {
    if (!field) return;
    start_with(plainest());
    const std::string before = world.scene().DebugString();
    proto::Edit typing;
    *typing.mutable_change()->mutable_piece() = piece;
    typing.mutable_change()->add_fields(path_of(*field));
    editor.apply(world, seat, typing);
    proto::Piece wanted = *find("it");
    edit::copy_field(piece, path_of(*field), wanted);
    EXPECT_EQ(find("it")->DebugString(), wanted.DebugString());
    editor.undo(world, seat);
    EXPECT_EQ(world.scene().DebugString(), before);
    editor.undo(world, seat);
    EXPECT_EQ(find("it"), nullptr);
    editor.redo(world, seat);
    EXPECT_EQ(world.scene().DebugString(), before);
  });
}

TEST_P(EveryKind, IsDuplicatedBesideItself) {
  each_variant([&](const Field* field, const proto::Piece& piece) {
    const std::string copy = edit("duplicate { pieces: 'it' }");
    ASSERT_NE(find(copy), nullptr);
    EXPECT_EQ(find(copy)->kind_case(), piece.kind_case());
    if (field) {
      proto::Piece wanted = *find(copy);
      edit::copy_field(piece, path_of(*field), wanted);
      EXPECT_EQ(find(copy)->DebugString(), wanted.DebugString());
    }
    const edit::Draft both(world.capture());
    EXPECT_GT(both.at(copy).position().real(), both.at("it").position().real() + 0.1);
    editor.undo(world, seat);
    EXPECT_EQ(find(copy), nullptr);
  });
}

TEST_P(EveryKind, KeepsItsHiddenValuesBack) {
  each_variant([&](const Field* field, const proto::Piece&) {
    if (!field) return;
    const std::string name = "it." + path_of(*field);
    ASSERT_EQ(can_be_hidden(name), schema::facts_of(*field).secret());
    if (!can_be_hidden(name)) return;
    play(0.1);
    proto::Frame frame = frame_of(world);
    veil(frame, {name});
    const Message& sent = schema::spec_of(frame.snapshot().scene().equipment(0));
    if (field->message_type()) {
      EXPECT_EQ(sent.GetReflection()->GetMessage(sent, field).ByteSizeLong(), 0U);
    } else {
      EXPECT_FALSE(sent.GetReflection()->HasField(sent, field));
    }
    if (schema::facts_of(*field).weighs() == 0) return;
    for (const char* reading :
         {"it.ay", "it.net_force", "it.py", "it.kinetic", "it.inertia", "it.angular_momentum",
          "scene.kinetic", "scene.py", "scene.cx", "scene.angular_momentum"})
      EXPECT_EQ(find_reading(reading, frame.snapshot(), frame.readings()), std::nullopt) << reading;
    EXPECT_EQ(frame.readings().pieces(0).hefts_size(), 0);
    for (const PortPlace& port : world.ports()) {
      const auto height = find_reading(port.name + ".y", frame.snapshot(), frame.readings());
      EXPECT_NEAR(height.value_or(NAN), port.at.y(), 1e-9) << port.name;
    }
  });
}

// This fails too if the engine reads something that the kind's `reads` leaves out.
TEST_P(EveryKind, KeepsItsHiddenReadingsBack) {
  each_variant([&](const Field*, const proto::Piece&) {
    play(0.1);
    for (const auto& [word, topic] : schema::topics_in_rules()) {
      if (topic == schema::Topic::MOTION) continue;
      proto::Frame frame = frame_of(world);
      veil(frame, {"it." + word});
      for (const auto& [key, facts] : schema::piece_readings()) {
        if (std::ranges::count(facts.tells(), topic) == 0) continue;
        EXPECT_EQ(find_reading("it." + key, frame.snapshot(), frame.readings()), std::nullopt) << key;
      }
    }
  });
}

TEST_P(EveryKind, IsRefusedPastEachRange) {
  start(Rig().scene);
  proto::Edit placing;
  proto::Piece& piece = *placing.mutable_place()->mutable_piece();
  for (const Field* field : schema::fields_of_kind(plainest())) {
    piece = plainest();
    Message& spec = schema::spec_of(piece);
    if (field->enum_type()) {
      spec.GetReflection()->SetEnumValue(&spec, field, 99);
    } else if (schema::facts_of(*field).has_most()) {
      set_number(spec, *field, 2 * schema::facts_of(*field).most());
    } else {
      continue;
    }
    expect_refusal("\"it\": " + path_of(*field), [&] { editor.apply(world, seat, placing); });
  }
  piece = plainest();
  piece.set_omega(-1001);
  expect_refusal("omega is -1001, but must be from -1000 to 1000 rad/s",
                 [&] { editor.apply(world, seat, placing); });
}

TEST_P(EveryKind, StaysPutOnlyIfItSaysSo) {
  each_variant([&](const Field*, proto::Piece piece) {
    const auto is = [&](Trait::Trait trait) { return int{schema::is(piece, trait)}; };
    ASSERT_EQ(is(Trait::MOUNTED) + is(Trait::LOOSE) + is(Trait::FLEXIBLE), 1);
    if (is(Trait::FLEXIBLE)) return;
    piece.mutable_velocity()->set_x(1);
    start_with(piece);
    EXPECT_EQ(read("it.vx"), is(Trait::LOOSE));
  });
}

TEST_P(EveryKind, IsInTheManualWithItsDefaults) {
  std::ifstream manual(ROPELAB_TESTS_DIR "/../docs/scenes.md");
  std::string row;
  while (std::getline(manual, row) && !row.starts_with("| `" + GetParam()->name() + "` |")) continue;
  ASSERT_TRUE(manual) << "docs/scenes.md has no row for it";
  for (const Field* field : schema::fields_of_kind(plainest())) {
    const std::string name = "`" + field->name() + "`";
    EXPECT_THAT(row, HasSubstr(name));
    if (!schema::facts_of(*field).has_usual()) continue;
    std::smatch usual;
    ASSERT_TRUE(std::regex_search(row, usual, std::regex(name + R"([^`(]*\(([\d.]+)\))"))) << name;
    EXPECT_EQ(std::stod(usual[1]), schema::facts_of(*field).usual()) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryKind, testing::ValuesIn(kinds()),
                         [](const auto& each) { return each.param->name(); });

}  // namespace
}  // namespace ropelab
