// The scenes that a teacher can start a lesson from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proto/scene.pb.h"

namespace ropelab {

struct ReadyScene {
  std::string id;  // Its file's name in scenes/, without ".json".
  std::string topic;
  std::string summary;  // What to try, in a sentence.
  bool plays = false;   // It is running as it opens.
  proto::Scene scene;
};

// In the order in which to offer them.
const std::vector<ReadyScene>& ready_scenes();

// Throws a Refusal that lists the ids.
const ReadyScene& ready_scene(std::string_view id);

}  // namespace ropelab
