// Scenes for tests, written in protobuf's text form with $ for each value.
#pragma once

#include <google/protobuf/text_format.h>

#include <sstream>
#include <stdexcept>
#include <string>

#include "proto/scene.pb.h"

namespace ropelab {

template <class Message, class... Values>
Message from_text(std::string text, const Values&... values) {
  [[maybe_unused]] const auto fill = [&](const auto& value) {
    std::ostringstream out;
    out.precision(17);
    out << value;
    text.replace(text.find('$'), 1, out.str());
  };
  (fill(values), ...);
  Message message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) throw std::logic_error(text);
  return message;
}

struct Rig {
  explicit Rig(double gravity = 9.8) {
    scene.set_version(1);
    scene.set_gravity(gravity);
  }

  template <class... Values>
  Rig& add(const std::string& id, double x, double y, const std::string& text, const Values&... values) {
    *scene.add_equipment() = from_text<proto::Piece>("id: '$' at { x: $ y: $ } " + text, id, x, y, values...);
    return *this;
  }

  // An empty port leaves that end free.
  template <class... Values>
  Rig& rope(const std::string& id, const std::string& a, const std::string& b, const std::string& text = "",
            const Values&... values) {
    *scene.add_equipment() = from_text<proto::Piece>("id: '$' rope { " + text + " }", id, values...);
    if (!a.empty()) join(id + ".a", a);
    if (!b.empty()) join(id + ".b", b);
    return *this;
  }

  Rig& join(const std::string& a, const std::string& b) {
    *scene.add_connections() = from_text<proto::Connection>("a: '$' b: '$'", a, b);
    return *this;
  }

  Rig& surface(const std::string& a, const std::string& b, double holding = 0, double sliding = 0,
               double restitution = 0) {
    *scene.add_surfaces() =
        from_text<proto::Surface>("a: '$' b: '$' static_friction: $ kinetic_friction: $ restitution: $", a, b,
                                  holding, sliding, restitution);
    return *this;
  }

  proto::Scene scene;
};

}  // namespace ropelab
