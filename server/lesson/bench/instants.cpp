#include "server/lesson/bench/instants.hpp"

#include <cmath>

namespace ropelab {
namespace {

// A change of acceleration from one step to the next is abrupt from this many m/s^2, if it is also this share
// of the recent peak. That of a swing of up to 4 Hz never is, and frames can follow such a swing.
constexpr double least_abrupt = 0.05;
constexpr double abrupt_share = 0.15;
constexpr double peak_kept = 0.98;                 // In each step.
constexpr std::array<double, 3> arms{1, 1, 0.05};  // A spin counts as the speed of a rim at 5 cm.

// An event goes on while there is this much change, through a lull as at the top of a force's hump.
constexpr double least_change = 1;
constexpr std::uint64_t longest_lull = 3;
constexpr std::uint64_t longest_sequel = steps_per_second / 4;

constexpr std::int64_t earned_in_a_step = 4;
// In steps. A bench that could not afford so many would only have its frames swollen, to show nothing.
constexpr std::int64_t shortest_event = 24;

}  // namespace

void Instants::step(World& world) {
  if (watched_step_ != world.steps()) restart(world);
  world.step();
  if (!world.finite()) return forget();
  std::swap(before_, now_);
  world.glimpse(now_);
  watched_step_ = now_.step;
  if (before_.bodies.size() != now_.bodies.size()) {
    before_ = now_;
    courses_.clear();
  }
  if (!is_in_event()) {
    allowance_ = std::min(allowance_ + earned_in_a_step, most_allowance);
    spent_ = spent_ && allowance_ < most_allowance / 2;
  } else if (spent_ || frame_lacks_some_ || now_.held) {  // A hand jerks all the time.
    frame_lacks_some_ = true;
  } else {
    keep(world);
  }
}

void Instants::forget() {
  watched_step_.reset();
  frame_lacks_some_ = true;
}

// At the start, after a change and after a rest.
void Instants::restart(const World& world) {
  world.glimpse(now_);
  courses_.clear();
  event_end_ = 0;
  allowance_ = most_allowance;
  spent_ = false;
}

bool Instants::is_in_event() {
  const bool first = courses_.empty() && !now_.jolted;
  courses_.resize(now_.bodies.size());
  bool changing = false;
  for (std::size_t i = 0; i < courses_.size(); ++i) {
    if (!now_.bodies[i].leads) continue;
    Course& course = courses_[i];
    double size = 0;
    double change = 0;
    for (std::size_t k = 0; k < arms.size(); ++k) {
      const double next =
          (now_.bodies[i].velocity[k] - before_.bodies[i].velocity[k]) * arms[k] * steps_per_second;
      const double more = next - std::exchange(course.acceleration[k], next);
      size += next * next;
      change += more * more;
    }
    change = first ? 0 : std::sqrt(change);
    changing = changing || change > least_change;
    if (change > std::max(least_abrupt, now_.jolted ? 0 : abrupt_share * course.recent_peak)) {
      abrupt_step_ = now_.step;
      event_end_ = now_.step + longest_lull;
    }
    course.recent_peak = std::max(course.recent_peak * peak_kept, now_.jolted ? 0 : std::sqrt(size));
  }
  if (changing && now_.step <= event_end_)
    event_end_ = std::min(now_.step + longest_lull, abrupt_step_ + longest_sequel);
  return now_.step <= event_end_;
}

void Instants::keep(const World& world) {
  const auto cost =
      std::max<std::int64_t>(least_cost, world.scene().equipment_size() + std::ssize(now_.bodies));
  allowance_ -= cost;
  if (allowance_ < 0 || cost * shortest_event > most_allowance) {
    allowance_ = 0;
    spent_ = frame_lacks_some_ = true;
    return;
  }
  const std::uint64_t last_known = kept_.empty() ? framed_step_ : kept_.rbegin()->step();
  if (last_known + 1 < now_.step && before_.step < now_.step) add(before_, world);
  add_whole(world);
}

void Instants::add_whole(const World& world) {
  proto::Readings& readings = *add(now_, world).mutable_readings() = world.readings();
  readings.clear_jams();
  for (proto::PieceReadings& piece : *readings.mutable_pieces()) piece.clear_hefts();
}

proto::Instant& Instants::add(const Glimpse& glimpse, const World& world) {
  proto::Instant& instant = *kept_.Add();
  instant.set_step(glimpse.step);
  *instant.mutable_readings()->mutable_energy() = glimpse.energy;
  proto::PieceState* state = nullptr;
  int piece = -1;
  for (const Glimpse::Body& body : glimpse.bodies) {
    if (std::exchange(piece, body.piece) != body.piece) {
      state = instant.add_states();
      state->set_id(world.scene().equipment(piece).id());
    }
    proto::BodyState& written = *state->add_bodies();
    written.set_x(body.place[0]);
    written.set_y(body.place[1]);
    written.set_angle(body.place[2]);
    written.set_vx(body.velocity[0]);
    written.set_vy(body.velocity[1]);
    written.set_omega(body.velocity[2]);
  }
  return instant;
}

void Instants::move_into(proto::Frame& frame, const World& world) {
  if (!kept_.empty() && !frame_lacks_some_ && kept_.rbegin()->step() < world.steps()) {
    world.glimpse(now_);
    add_whole(world);
  }
  if (!frame_lacks_some_) frame.mutable_instants()->Swap(&kept_);
  kept_.Clear();
  frame_lacks_some_ = false;
  framed_step_ = world.steps();
}

}  // namespace ropelab
