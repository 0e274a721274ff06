// Scenes as files. Whether the equipment makes sense is for World to say.
#pragma once

#include <string>
#include <string_view>

#include "proto/scene.pb.h"

namespace ropelab {

inline constexpr unsigned scene_version = 1;

// Throws a Refusal that names the line, the field and the cause.
proto::Scene parse_scene(std::string_view bytes);

// The same from a file, or from standard input if the path is "-". Refusals start with the path.
proto::Scene load_scene(const std::string& path);

// JSON with the schema's own names, a piece to a line. Parsing it gives the same scene exactly.
std::string print_scene(const proto::Scene& scene);

}  // namespace ropelab
