// Ropes that their tension parts.
#include "base/ascii.hpp"
#include "world/events.hpp"

namespace ropelab::engine {
namespace {

// No editor sees this happen, and a frame of the new part must not give away what was hidden of the whole.
void extend_rules(const Offcut& offcut, google::protobuf::RepeatedPtrField<std::string>& rules) {
  for (int i = 0, count = rules.size(); i < count; ++i) {
    const std::string piece = rules[i].substr(0, rules[i].find('.'));
    if (ascii_lower(piece) == ascii_lower(offcut.from)) rules.Add(offcut.id + rules[i].substr(piece.size()));
  }
}

}  // namespace

std::optional<Event> find_breaks(const Rig& rig) {
  Cutting cutting = part_overloaded(rig);
  if (cutting.cuts == 0) return std::nullopt;
  for (const Offcut& offcut : cutting.offcuts) {
    if (offcut.id == offcut.from || !rig.scene.has_rules()) continue;
    proto::Rules& rules = *cutting.snapshot.mutable_scene()->mutable_rules();
    extend_rules(offcut, *rules.mutable_hidden());
    extend_rules(offcut, *rules.mutable_locked());
  }
  return Event{.snapshot = std::move(cutting.snapshot), .offcuts = std::move(cutting.offcuts)};
}

}  // namespace ropelab::engine
