// Where toothed pieces must be to mesh.
#pragma once

#include <cstdint>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

struct Teeth {
  enum class Form : std::uint8_t { outer, inner, straight };

  double count = 0;
  double module = 0;
  Form form = Form::outer;

  bool straight() const { return form == Form::straight; }
  double pitch_radius() const { return straight() ? 0 : count * module / 2; }
  double signed_radius() const { return form == Form::inner ? -pitch_radius() : pitch_radius(); }
  double half_length() const { return count * module * pi / 2; }  // Of the pitch line.
};

// Teeth in their place.
struct Toothed {
  Teeth teeth;
  Vec at;
  double angle = 0;
};

// Whether their forms and sizes let them mesh, if their modules do.
bool can_mesh(const Teeth& a, const Teeth& b);
// The shortest move of a that makes the two pitch lines touch.
Vec gap_to_mesh(const Toothed& a, const Toothed& b);
Vec pitch_point(const Toothed& a, const Toothed& b);

// A move of under a tooth: a wheel turns, and straight teeth slide.
struct Nudge {
  double turn = 0;
  Vec shift;
};

// That which lets a's teeth fall into b's gaps.
Nudge nudge_to_mesh(const Toothed& a, const Toothed& b);

}  // namespace ropelab::engine
