#include <iomanip>
#include <iostream>

#include "client/cli/commands.hpp"
#include "lessons/ready_scenes.hpp"
#include "scene/scene_file.hpp"

namespace ropelab::cli {

void scenes(const std::string& id) {
  if (!id.empty()) {
    std::cout << print_scene(ready_scene(id).scene);
    return;
  }
  for (const ReadyScene& ready : ready_scenes()) {
    std::cout << std::left << std::setw(12) << ready.id << ready.summary << '\n';
  }
}

}  // namespace ropelab::cli
