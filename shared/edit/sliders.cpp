#include "edit/sliders.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "edit/draft.hpp"
#include "edit/editor.hpp"
#include "edit/ropes.hpp"
#include "say/edits.hpp"
#include "say/plan_files.hpp"
#include "scene/named_values.hpp"
#include "scene/plan_display.hpp"

namespace ropelab {
namespace {

// So that 0.5 + 0.5 x 0.14 is stored as the 0.57 that people would type.
double without_float_noise(double value) { return std::round(value * 1e12) / 1e12; }

// One piece's fields, and one pair's, are set together, since some make sense only with each other.
proto::Edit& edit_for(const NamedValue& named, proto::SeveralEdits& all) {
  const auto found = std::ranges::find_if(*all.mutable_edits(), [&](const proto::Edit& each) {
    if (named.piece.empty()) return each.has_settings();
    if (!named.of_pair()) return each.change().piece().id() == named.piece;
    return std::minmax(each.surface().a(), each.surface().b()) == std::minmax(named.piece, named.other);
  });
  return found == all.mutable_edits()->end() ? *all.add_edits() : *found;
}

// `scene` has the new value.
void add_change(const NamedValue& named, const proto::Scene& scene, proto::SeveralEdits& all) {
  if (named.path == edit::length_path) {
    proto::SetRopeLength& length = *all.add_edits()->mutable_set_length();
    length.set_rope(named.piece);
    return length.set_length(named.in(scene));
  }
  if (!named.wheel.empty()) {
    proto::SetRopeTurns& turns = *all.add_edits()->mutable_set_turns();
    turns.set_rope(named.piece);
    turns.set_wheel(named.wheel);
    return turns.set_turns(static_cast<std::uint32_t>(named.in(scene)));
  }
  proto::Edit& change = edit_for(named, all);
  if (named.of_pair()) {
    *change.mutable_surface() = surface_of(scene, named.piece, named.other);
  } else if (named.piece.empty()) {
    proto::ChangeSettings& settings = *change.mutable_settings();
    settings.GetReflection()->SetDouble(&settings, schema::find_field(settings.GetDescriptor(), named.path),
                                        named.in(scene));
  } else {
    *change.mutable_change()->mutable_piece() =
        *std::ranges::find(scene.equipment(), named.piece, &proto::Piece::id);
    if (!named.point.empty()) return change.mutable_change()->add_fields("points");
    change.mutable_change()->add_fields(named.path);
    // A move changes only the piece's state. Giving it its own starting spin again writes its place in the
    // scene too, which is where pages read the slider from.
    if (named.path.starts_with("at.")) change.mutable_change()->add_fields("omega");
  }
}

}  // namespace

proto::Edit slider_edit(const proto::Slider& slider, double value, const proto::Snapshot& setup) {
  if (!(value >= slider.least() && value <= slider.most()))
    throw Refusal(say::slider_out_of_range(slider.label(), slider.least(), slider.most(), slider.unit()));
  check_targets(slider, setup.scene());
  proto::Scene scene = setup.scene();
  proto::Edit edit;
  for (const proto::Slider::Target& target : slider.sets()) {
    const NamedValue named(scene, target.value());
    named.set(scene, without_float_noise((target.has_times() ? target.times() : 1) * value + target.plus()));
    add_change(named, scene, *edit.mutable_several());
  }
  World trial(setup);
  Editor(setup).apply(trial, {}, edit);
  return edit;
}

void check_slider_ends(const proto::Slider& slider, const proto::Scene& scene) {
  for (const double end : {slider.least(), slider.most()}) try {
      slider_edit(slider, end, start_of(scene));
    } catch (const Refusal& refusal) {
      throw Refusal(say::in_slider(slider.label(), say::slider_at(end, refusal.phrase())));
    }
}

}  // namespace ropelab
