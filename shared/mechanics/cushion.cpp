#include "mechanics/cushion.hpp"

#include <utility>

#include "mechanics/impact.hpp"

namespace ropelab::engine {
namespace {

constexpr double least_restitution = 1e-4;
constexpr double least_recovery = 1e-6;  // Metres a second.
constexpr double settling_share = 0.3;   // Of sqrt(g x): a dead pair comes to its sag in about a period.
constexpr double telling_share = 0.7;    // Slowed to this, an impact has shown its frequency.
constexpr double most_overshoot = 0.02;  // Metres, by which it may follow the pair as they part.
constexpr int halvings = 24;

// The speed at which a unit mass leaves a unit spring that it has squeezed by one.
double parting_speed(double recovery, double pull) {
  const double dt = 0.02 * std::max(1.0, 1 / recovery);
  double depth = 1;
  double speed = 0;
  for (int step = 0; step < 1000 && speed >= 0; ++step) {
    const double middle = std::max(1e-9, depth - speed * dt / 2);
    const double rate = middle / recovery;
    const double gain = (middle - pull - rate * speed) * -std::expm1(-rate * dt) / rate;
    depth -= (speed + gain / 2) * dt;
    speed += gain;
    if (depth <= 0) return std::sqrt(std::max(0.0, speed * speed - 2 * pull * depth));
  }
  return 0;
}

}  // namespace

Cushion::Cushion(double stiffness, double restitution)
    : restitution_(std::max(restitution, least_restitution)) {
  squeeze.fixed = false;
  spring_.stiffness = stiffness;
  spring_.one_sided = damper_.one_sided = true;
  spring_.add(squeeze, -1);
  damper_.add(squeeze, 1);
  rest_.add(squeeze, 1);
}

void Cushion::take(Row& press) {
  press.add(squeeze, 1);
  press.line.gap += squeeze.position;
  const auto fall = [](const Body* body) { return body->slides() ? body->y.fall : 0; };
  pull_ = press.line.direction.y * (fall(press.bodies[0]) - fall(press.bodies[1]));
}

void Cushion::reach_for(const Row& press) {
  const double gap = press.line.gap;
  if (squeeze.position > 0 || gap <= 0 || gap > 2 * instant_seconds * squeeze.velocity) return;
  start_ = squeeze.position -= gap;
  measure();
}

double Cushion::fit(double overlap) {
  const double before = spring_.stored();
  const bool fresh = std::exchange(fresh_, false);
  if (!fresh && overlap > squeeze.position - least_mend) return 0;
  start_ = squeeze.start = squeeze.position = overlap;
  measure();
  const double heat = fresh ? 0 : before - spring_.stored();
  spent_ = std::max(0.0, spent_ - heat);
  return heat;
}

// What the damper holds back never returns, even if the pair presses on it again.
void Cushion::settle(bool /*rehearsal*/) {
  // It may yet have to lift the load that rests on it, even if that is off it just now.
  const double sag = frequency_ > 0 ? std::abs(pull_) / (frequency_ * frequency_) : 0;
  const double held = std::max(0.0, std::min(damper_.force, spring_.stiffness * (squeeze.position - sag)));
  const double held_back = held * held / (2 * spring_.stiffness);
  spent_ = std::min(spring_.stored(), std::max(spent_ + damper_.work, held_back));
}

void Cushion::gather(Gathering& step) {
  step.freedoms.push_back(&squeeze);
  for (Row* row : {&spring_, &damper_, &rest_}) step.rows.push_back(row);
}

void Cushion::begin(double /*seconds*/) {
  // It follows the pair to the end of the sub-step in which they part, and so gives back all that it stored.
  if (squeeze.position < 0) {
    squeeze.position = 0;
    squeeze.launch(0);
  }
  start_ = squeeze.position;
  const double speed = squeeze.velocity;
  // An impact may also begin on a cushion that is squeezed already, or be found half done.
  const bool found_late =
      closing_ == 0 || (frequency_ > 0 && speed > 2 * (closing_ + std::abs(pull_) / frequency_));
  if (start_ <= closed_gap || found_late) {
    closing_ = speed > 0 || start_ <= closed_gap ? std::max(speed, 0.0) : -speed / restitution_;
    frequency_ = 0;
    recovery_ = restitution_ * closing_;
  } else if (frequency_ == 0 && speed < telling_share * closing_) {
    tune();
  }
  measure();
}

// The energy so far gives the frequency and the deepest squeeze, whatever the masses behind the pair are.
void Cushion::tune() {
  const double square =
      (closing_ * closing_ - squeeze.velocity * squeeze.velocity + 2 * pull_ * start_) / (start_ * start_);
  if (!(square > 0)) return;
  frequency_ = std::sqrt(square);
  recovery_ = 0;
  // What was set down, more than dropped, would rise on its own weight for ever.
  if (closing_ < settling_share * pull_ / frequency_) return;
  const double sag = pull_ / square;
  const double deepest = sag + std::hypot(sag, closing_ / frequency_);
  const double scale = frequency_ * deepest;
  double low = least_restitution / 2;
  double high = 1 / least_restitution;
  for (int i = 0; i < halvings && restitution_ < 1; ++i) {
    const double middle = std::sqrt(low * high);
    (scale * parting_speed(middle, sag / deepest) < restitution_ * closing_ ? low : high) = middle;
  }
  recovery_ = restitution_ > least_restitution ? scale * high : restitution_ * closing_;
}

void Cushion::measure() {
  spring_.line.gap = -squeeze.position;
  rest_.line.gap = squeeze.position + most_overshoot;
  // The damper acts wherever the squeeze is, so its gap is kept well on the pressed side.
  damper_.line.gap = squeeze.position - start_ - 1;
  const double depth = std::max(0.0, (start_ + squeeze.position) / 2);
  const double settling =
      frequency_ > 0 ? std::max(pull_, 0.0) / frequency_ : std::sqrt(std::max(pull_, 0.0) * depth);
  const double recovery = std::max({recovery_, settling_share * settling, least_recovery});
  damper_.damping = restitution_ < 1 ? spring_.stiffness * depth / recovery : 0;
}

}  // namespace ropelab::engine
