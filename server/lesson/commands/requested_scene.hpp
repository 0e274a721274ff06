#pragma once

#include "base/refusal.hpp"
#include "lessons/ready_scenes.hpp"
#include "say/benches.hpp"
#include "scene/scene_file.hpp"

namespace ropelab {

// The scene that an OpenLesson or a LoadScene names.
template <typename Command>
proto::Scene requested_scene(const Command& command) {
  if (command.has_ready_scene()) return ready_scene(command.ready_scene()).scene;
  if (command.has_file()) return parse_scene(command.file());
  if (command.has_scene()) return command.scene();
  throw Refusal(say::scene_not_named());
}

template <typename Command>
bool opens_running(const Command& command) {
  return command.has_ready_scene() && ready_scene(command.ready_scene()).plays;
}

}  // namespace ropelab
