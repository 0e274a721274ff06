// The numbers of a scene that a slider or an unknown can name: "load.weight.mass", "ball.at.y",
// "beam.points.hook.at.x", "cord.rope.around.post.turns", "scene.gravity", or a pair's, as in
// "scene.surfaces.block.slope.kinetic_friction".
#pragma once

#include <string>

#include "proto/scene.pb.h"
#include "schema/fields.hpp"

namespace ropelab {

struct NamedValue {
  // Throws a Refusal if the scene has no such number.
  NamedValue(const proto::Scene& scene, const std::string& name);

  double in(const proto::Scene& scene) const;  // Its default, if it is left out.
  // Whether the value is in range is for a World to say. A pair that was not listed keeps its usual values.
  void set(proto::Scene& scene, double value) const;

  bool of_pair() const { return !other.empty(); }
  std::string rule() const;  // The name that hides or locks it.

  std::string piece;  // Empty for a setting of the scene.
  std::string other;  // The second of a pair.
  std::string point;  // One of the piece's named points.
  std::string wheel;  // One that the piece's rope goes round.
  std::string path;   // From the Piece, the NamedPoint, the Around, the Surface or the Scene.
  const schema::Field* field = nullptr;
};

// As the scene lists it, or else with the usual values.
proto::Surface surface_of(const proto::Scene& scene, const std::string& a, const std::string& b);

}  // namespace ropelab
