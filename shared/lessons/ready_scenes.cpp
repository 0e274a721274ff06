#include "lessons/ready_scenes.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/embedded_file.hpp"
#include "base/refusal.hpp"
#include "say/library.hpp"
#include "scene/scene_file.hpp"

namespace ropelab {

std::span<const EmbeddedFile> ready_scene_files();

namespace {

std::vector<ReadyScene> read_ready_scenes() {
  std::vector<ReadyScene> library = {
      {"playground", "Explore", "Pull the rope, hang things on the machine, and cut whatever you like.",
       true},
      {"atwood", "Forces", "Predict the tension between 2 kg and 4 kg, then let go."},
      {"cart", "Forces", "A falling weight pulls a cart along a table. Find its acceleration."},
      {"incline", "Forces", "Which weight holds the block on the slope, and which pulls it up?"},
      {"collision", "Momentum", "Compare a bouncy collision with one that does not bounce."},
      {"tackle", "Machines", "The same 12 kg hangs from one, two and four strands. Read the meters."},
      {"lever", "Machines", "Move the weights from hole to hole and keep the lever balanced."},
      {"gears", "Machines", "Count the turns of a 12 to 1 train as it lifts 10 kg."},
      {"belts", "Machines", "An open and a crossed belt, each 1 to 5. Brake one until it slips."},
      {"capstan", "Machines", "Half a turn, or two and a half: how little holds 10 kg over a post?"},
      {"springs", "Oscillations", "Hook on 50 g weights, measure the stretch and find each stiffness."},
      {"pendulums", "Oscillations", "Time three pendulums. Does the length matter, or the mass?"},
      {"empty", "Explore", "Build your own rig from the tray."},
  };
  const auto files = ready_scene_files();
  for (ReadyScene& ready : library) {
    const auto file = std::ranges::find(files, ready.id + ".json", &EmbeddedFile::name);
    if (file == files.end()) throw std::logic_error("no file for the ready scene " + ready.id);
    ready.scene = parse_scene(file->bytes);
  }
  return library;
}

}  // namespace

const std::vector<ReadyScene>& ready_scenes() {
  static const std::vector<ReadyScene> library = read_ready_scenes();
  return library;
}

const ReadyScene& ready_scene(std::string_view id) {
  std::string ids;
  for (const ReadyScene& ready : ready_scenes()) {
    if (ready.id == id) return ready;
    ids += (ids.empty() ? "" : ", ") + ready.id;
  }
  throw Refusal(say::no_ready_scene(id, ids));
}

}  // namespace ropelab
