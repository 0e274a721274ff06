// Ways to write and read messages in a test.
#pragma once

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <sstream>

#include "proto/messages.pb.h"
#include "scene/named_readings.hpp"

namespace ropelab {

using namespace std::chrono_literals;
using testing::HasSubstr;

// From protobuf's text form, such as "grab { piece: 'heavy' }".
template <typename Message>
Message from_text(const std::string& text) {
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) throw std::invalid_argument(text);
  return message;
}

// Such as "import_refused(cause: format_too_new(format: 3, newest: 2))".
inline std::string spelled(const proto::Phrase& phrase) {
  std::ostringstream text;
  text << phrase.code() << '(';
  for (const proto::Phrase::Value& value : phrase.values()) {
    text << (&value == &phrase.values(0) ? "" : ", ") << value.name() << ": ";
    if (value.has_text()) text << '\'' << value.text() << '\'';
    if (value.has_number()) text << value.number();
    if (value.has_phrase()) text << spelled(value.phrase());
  }
  return text.str() + ')';
}

inline double reading(const proto::Frame& frame, const std::string& name) {
  return named_reading(name, frame.snapshot(), frame.readings());
}

inline std::string grab(const std::string& piece, double x, double y, bool carry = false) {
  return "grab { piece: '" + piece + "' at { x: " + std::to_string(x) + " y: " + std::to_string(y) +
         " } carry: " + std::to_string(carry) + " }";
}

inline int holding_hands(const proto::Frame& frame) {
  return std::ranges::count_if(frame.hands(), [](const proto::Hand& hand) { return !hand.piece().empty(); });
}

inline std::vector<std::string> piece_ids(const proto::Frame& frame) {
  std::vector<std::string> ids;
  for (const proto::Piece& piece : frame.snapshot().scene().equipment()) ids.push_back(piece.id());
  return ids;
}

// 2 kg against 4 kg, high enough to run for some seconds in a weak gravity of 0.98.
inline const std::string atwood = R"(
  version: 1 title: 'Atwood' gravity: 0.98
  equipment { id: 'wheel' at { y: 18 } pulley { radius: 0.1 } }
  equipment { id: 'light' at { x: -0.1 y: 9 } weight { mass: 2 } }
  equipment { id: 'heavy' at { x: 0.1 y: 10 } weight { mass: 4 } }
  equipment { id: 'cord' rope { around { wheel: 'wheel' way: CW } } }
  connections { a: 'cord.a' b: 'light.top' }
  connections { a: 'cord.b' b: 'heavy.top' })";
inline constexpr double atwood_acceleration = 0.98 * (4 - 2) / (4 + 2);

// Weights w0 to w4 on the floor, at x = 0 to 4.
inline std::string weights_on_the_floor() {
  std::string scene = "version: 1";
  for (const char* i : {"0", "1", "2", "3", "4"}) {
    scene.append(" equipment { id: 'w").append(i).append("' at { x: ").append(i);
    scene.append(" y: 0.02 } weight { mass: 1 } }");
  }
  return scene;
}

// Three meshed cogwheels, the first driven at 60 rpm.
inline const std::string gear_train = R"(
  version: 1
  equipment { id: 'first' at { y: 1 } cogwheel { teeth: 20 motor { rpm: 60 max_torque: 5 } } }
  equipment { id: 'middle' at { x: 0.1 y: 1 } cogwheel { teeth: 20 } }
  equipment { id: 'last' at { x: 0.25 y: 1 } cogwheel { teeth: 40 } }
  connections { a: 'first.teeth' b: 'middle.teeth' }
  connections { a: 'middle.teeth' b: 'last.teeth' })";

}  // namespace ropelab
