#pragma once

#include <cmath>

#include "proto/messages.pb.h"

namespace ropelab {

// Fills every field of a frame's state, readings, hands and instants, by reflection, so that a field which
// the delta format lacks fails a test. Numbers swing and lists change their length as time passes.
class MadeUpFrames {
 public:
  explicit MadeUpFrames(double amplitude = 10) : amplitude_(amplitude) {}

  proto::Frame at(int number) {
    number_ = number;
    place_ = 0;
    proto::Frame frame;
    frame.set_step(8 * number);
    frame.set_sent_ms(33 * number);
    frame.set_playing(true);
    frame.mutable_snapshot()->set_step(frame.step());
    for (const char* id : {"cord", "Zoë"}) {
      frame.mutable_snapshot()->mutable_scene()->add_equipment()->set_id(id);
      fill(*frame.mutable_snapshot()->add_pieces()).set_id(id);
    }
    fill(*frame.mutable_readings()).clear_pieces();
    for (const char* id : {"cord", "Zoë"}) fill(*frame.mutable_readings()->add_pieces()).set_id(id);
    frame.mutable_snapshot()->set_thermal(frame.readings().energy().thermal());
    frame.mutable_snapshot()->set_work(frame.readings().energy().work());
    for (int i = 0; i < length(); ++i) fill(*frame.add_hands());
    for (int i = 0; i < (number % 5 == 3 ? 3 : 0); ++i) {
      proto::Instant& instant = fill(*frame.add_instants());
      instant.set_step(frame.step() - 2 + i);
      instant.mutable_readings()->clear_jams();
      for (proto::PieceReadings& piece : *instant.mutable_readings()->mutable_pieces()) piece.clear_hefts();
      for (proto::PieceState& state : *instant.mutable_states()) {
        state.clear_rope();
        state.clear_timing();
      }
    }
    return frame;
  }

 private:
  using Field = google::protobuf::FieldDescriptor;

  int length() const { return 1 + number_ / 7 % 2; }

  template <typename Message>
  Message& fill(Message& message) {
    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      const Field* field = message.GetDescriptor()->field(i);
      for (int item = 0; item < (field->is_repeated() ? length() : 1); ++item) fill_field(message, field);
    }
    return message;
  }

  void fill_field(google::protobuf::Message& message, const Field* field) {
    const auto& access = *message.GetReflection();
    const double swing = amplitude_ * std::sin(++place_ + 0.05 * number_);
    const std::string text = "李 " + std::to_string((place_ + number_ / 5) % 4);
    const bool list = field->is_repeated();
    switch (field->cpp_type()) {
      case Field::CPPTYPE_DOUBLE:
        return list ? access.AddDouble(&message, field, swing) : access.SetDouble(&message, field, swing);
      case Field::CPPTYPE_FLOAT:
        return list ? access.AddFloat(&message, field, swing) : access.SetFloat(&message, field, swing);
      case Field::CPPTYPE_STRING:
        return list ? access.AddString(&message, field, text) : access.SetString(&message, field, text);
      case Field::CPPTYPE_BOOL:
        return access.SetBool(&message, field, swing > 0);
      case Field::CPPTYPE_ENUM:
        return access.SetEnumValue(&message, field, place_ % field->enum_type()->value_count());
      case Field::CPPTYPE_MESSAGE:
        fill(list ? *access.AddMessage(&message, field) : *access.MutableMessage(&message, field));
        return;
      case Field::CPPTYPE_UINT64:
        return access.SetUInt64(&message, field, place_);
      default:
        return access.SetUInt32(&message, field, place_);
    }
  }

  double amplitude_;
  int number_ = 0;
  int place_ = 0;
};

}  // namespace ropelab
