#include "mechanics/contact.hpp"

#include <utility>

#include "mechanics/impact.hpp"

namespace ropelab::engine {
namespace {

// Pieces that a rope wedges together, or that were left inside each other, part only as far as it lets them.
constexpr double firmness = 0.02;
constexpr double deep_firmness = 1e-3;
constexpr double deepest_share = 0.9;
constexpr double deep_overlap = 0.003;
// It bounces nothing, but ends a sub-step at the instant of touching.
constexpr double trace_of_restitution = 1e-9;

constexpr std::array kinds{Load::Kind::normal, Load::Kind::friction};

}  // namespace

void Contact::Patch::part() {
  touching = false;
  each_row([](Row& row) {
    row.force = row.carry = 0;
    row.forces = {};
    row.state = row.law == Row::Law::stop ? Row::State::at_lower : Row::State::between;
    row.smooth = true;
  });
}

void Contact::Patch::touch(double gap) {
  touching = true;
  for (Row& row : presses) row.firmness = gap < -deep_overlap ? deep_firmness : firmness;
}

Contact::Patch& Contact::add_patch(std::size_t points) {
  Patch& patch = patches_.emplace_back();
  patch.points = points;
  for (std::size_t i = 0; i < points; ++i) {
    Row& press = patch.presses[i];
    press.restitution = surface_.sticky || cushion() != nullptr ? trace_of_restitution : surface_.restitution;
    press.lands = has_momentum();
    press.twin = points == 2 ? &patch.presses[1 - i] : nullptr;
    patch.rubs.pressed_by[i] = &press;
    if (cushion() != nullptr) patch.bottoms.emplace_back(Row::Law::stop).restitution = surface_.restitution;
  }
  patch.rubs.static_friction = surface_.static_friction;
  patch.rubs.kinetic_friction = surface_.kinetic_friction;
  patch.rubs.rolls = true;
  patch.part();
  return patch;
}

// An ideal part's speed is only a forecast, which says little of when it will land.
bool Contact::has_momentum() const {
  return std::ranges::none_of(bodies_,
                              [](const Body* body) { return body->slides() && body->whole().x.mass == 0; });
}

double Contact::top_speed() const {
  double speed = distance(bodies_[0]->velocity(), bodies_[1]->velocity());
  for (const Body* body : bodies_) speed += std::abs(body->angle.velocity) * swing_radius(*body);
  return speed;
}

bool Contact::jolted() const {
  const auto struck = [](const Patch& it) {
    return it.pressure(0, Part::jolt) != 0 || it.pressure(1, Part::jolt) != 0;
  };
  return jolts_[0].force != Vec{} || glue_ || std::ranges::any_of(patches_, struck);
}

void Contact::clear_jolts() {
  jolts_ = {};
  for (Patch& patch : patches_) patch.each_row([](Row& row) { row.jolt = 0; });
  if (!glue_) return;
  Gathering glued;
  gather(glued);
  for (Row* row : glued.rows) row->jolt = 0;
}

void Contact::put_back() {
  glue_.reset();
  clear_jolts();
  for (Patch& patch : patches_) patch.each_row([](Row& row) { row.forget(); });
  begin(step_seconds);
}

void Contact::begin(double seconds) {
  if (glue_) return;
  if (jolted()) {
    const std::array jolts{blow(Part::jolt, kinds[0]), blow(Part::jolt, kinds[1])};
    clear_jolts();
    jolts_ = jolts;
  }
  find(seconds);
  measure();
  if (surface_.sticky) glue_if_touching();
  if (cushion() != nullptr) draw_cushion();
}

void Contact::draw_cushion() {
  const Row* nearest = nullptr;
  for (const Patch& patch : patches_) {
    for (std::size_t i = 0; i < patch.points && patch.touching; ++i) {
      if (nearest == nullptr || patch.presses[i].line.gap < nearest->line.gap) nearest = &patch.presses[i];
    }
  }
  if (nearest == nullptr) return;
  deepest_ = deepest_share * thickness(nearest->line.direction);
  cushion()->reach_for(*nearest);
  measure();
}

void Contact::glue_if_touching() {
  Vec sum;
  int count = 0;
  for (const Patch& patch : patches_) {
    for (std::size_t i = 0; i < patch.points && patch.touching; ++i) {
      const Row& press = patch.presses[i];
      // One that has just been stopped may still be an instant's way off.
      const double near =
          jolts_[0].force != Vec{} ? HUGE_VAL : std::max(0.0, -press.rate()) * instant_seconds;
      if (press.line.gap > closed_gap + near) continue;
      sum += patch.places[i];
      ++count;
    }
  }
  if (count == 0) return;
  glue_ = std::make_unique<Glue>(*bodies_[0], *bodies_[1], sum / count);
  for (Patch& patch : patches_) patch.part();
  measure();
}

std::optional<Vec> Contact::take_fresh_joint() {
  if (!glue_ || std::exchange(glue_->told, true)) return std::nullopt;
  return glue_->place.position();
}

double Contact::longest_substep() const {
  double longest = HUGE_VAL;
  for (const Body* body : bodies_) {
    if (body->swings) longest = std::min(longest, most_turn / std::abs(body->angle.velocity));
  }
  return longest;
}

void Contact::gather(Gathering& step) {
  if (glue_) {
    glue_->pin.gather(step);
    glue_->clamp.gather(step);
  }
  for (Patch& patch : patches_) {
    if (!patch.touching) continue;
    for (std::size_t i = 0; i < patch.points; ++i) step.rows.push_back(&patch.presses[i]);
    for (Row& bottom : patch.bottoms) step.rows.push_back(&bottom);
    if (patch.rubs.static_friction > 0) step.rows.push_back(&patch.rubs);
  }
}

void Contact::measure() {
  if (glue_) {
    glue_->pin.measure();
    glue_->clamp.measure();
  }
  for (std::size_t index = 0; index < patches_.size(); ++index) {
    Patch& patch = patches_[index];
    if (!patch.touching) continue;
    place(index);
    for (std::size_t i = 0; i < patch.bottoms.size(); ++i) {
      patch.bottoms[i].bodies = patch.presses[i].bodies;
      patch.bottoms[i].line = patch.presses[i].line;
      patch.bottoms[i].line.gap += deepest_;
      cushion()->take(patch.presses[i]);
    }
  }
}

// On the second body, and all patches as one. Jolts add to those of earlier sub-steps.
Load Contact::blow(Part part, Load::Kind kind) const {
  Load load = part == Part::jolt ? jolts_[kind == kinds[0] ? 0 : 1] : Load{};
  load.kind = kind;
  const Vec centre = bodies_[1]->position();
  double torque = cross(load.at - centre, load.force) + load.couple;
  double pressure = 0;
  Vec moment;
  for (const Patch& patch : patches_) {
    const double pressed = patch.pressure(0, part) + patch.pressure(1, part);
    if (pressed == 0) continue;
    const Vec at = mix(patch.places[0], patch.places[1], patch.pressure(1, part) / pressed);
    const Row& press = patch.presses[0];
    const Vec normal = (press.bodies[1] == bodies_[1] ? 1 : -1) * press.line.direction;
    const Vec force = kind == kinds[0] ? pressed * normal : patch.rubs.read(part) * left_of(normal);
    pressure += std::abs(pressed);
    moment += std::abs(pressed) * at;
    load.force += force;
    torque += cross(at - centre, force);
  }
  if (pressure == 0) return load;
  load.at = moment / pressure;
  load.couple = patches_.size() > 1 ? torque - cross(load.at - centre, load.force) : 0;
  return load;
}

void Contact::report(Part part, std::vector<Load>& loads) const {
  if (glue_) {
    glue_->pin.report(part, loads);
    glue_->clamp.report(part, loads);
  }
  for (const Load::Kind kind : kinds) {
    const Load load = blow(part, kind);
    if (load.force == Vec{}) continue;
    loads.push_back({bodies_[1], kind, load.at, load.force, load.couple});
    loads.push_back({bodies_[0], kind, load.at, -load.force, -load.couple});
  }
}

}  // namespace ropelab::engine
