#include "equipment/teeth.hpp"

namespace ropelab::engine {
namespace {

// How many teeth lie between the middle of one and a place, going anticlockwise round the metal.
double teeth_before(const Toothed& piece, Vec place) {
  const Teeth& teeth = piece.teeth;
  const Vec local = unturned(place - piece.at, heading(piece.angle));
  if (teeth.straight()) return 0.5 - (local.x + teeth.half_length()) / (pi * teeth.module);
  return angle_of(local) * teeth.signed_radius() / (pi * teeth.module);
}

}  // namespace

bool can_mesh(const Teeth& a, const Teeth& b) {
  if (a.form != Teeth::Form::outer) return b.form == Teeth::Form::outer && can_mesh(b, a);
  return b.form != Teeth::Form::inner || b.count > a.count;
}

Vec gap_to_mesh(const Toothed& a, const Toothed& b) {
  if (a.teeth.straight() && !b.teeth.straight()) return -gap_to_mesh(b, a);
  const Vec between = b.at - a.at;
  if (!b.teeth.straight())
    return between - std::abs(a.teeth.signed_radius() + b.teeth.signed_radius()) * unit(between);
  const Vec along = heading(b.angle);
  const double end = b.teeth.half_length();
  return between + turned({std::clamp(-dot(between, along), -end, end), a.teeth.pitch_radius()}, along);
}

Vec pitch_point(const Toothed& a, const Toothed& b) {
  if (a.teeth.form != Teeth::Form::outer && b.teeth.form == Teeth::Form::outer) return pitch_point(b, a);
  const Vec towards = b.teeth.straight()                   ? -left_of(heading(b.angle))
                      : b.teeth.form == Teeth::Form::inner ? unit(a.at - b.at)
                                                           : unit(b.at - a.at);
  return a.at + a.teeth.pitch_radius() * towards;
}

// At the pitch point, a tooth of one is as far past it as a gap of the other is short of it.
Nudge nudge_to_mesh(const Toothed& a, const Toothed& b) {
  const Vec place = pitch_point(a, b);
  const double error =
      pi * a.teeth.module * std::remainder(teeth_before(a, place) + teeth_before(b, place) - 0.5, 1.0);
  if (a.teeth.straight()) return {.shift = -error * heading(a.angle)};
  return {.turn = error / a.teeth.signed_radius()};
}

}  // namespace ropelab::engine
