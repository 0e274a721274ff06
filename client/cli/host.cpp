#include <iostream>

#include "base/refusal.hpp"
#include "client/cli/commands.hpp"
#include "client/native/client.hpp"
#include "say/common.hpp"
#include "scene/scene_file.hpp"

namespace ropelab::cli {

void host(const LessonOptions& lesson, const std::string& scene_path, bool play) {
  proto::Command command;
  *command.mutable_open_lesson()->mutable_scene() = load_scene(scene_path);
  command.mutable_open_lesson()->set_play(play);
  const proto::Answer answer = Client(lesson.server, "desk", Client::teacher(lesson.key)).command(command);
  if (!answer.refusal().empty()) throw Refusal(say::at_place(scene_path, answer.refusal()));
  std::cout << answer.code() << '\n';
}

}  // namespace ropelab::cli
