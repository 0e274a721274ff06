// A beam of light with no width. Whatever can move and has an outline breaks it; ropes and fixed things do
// not. Things that overlap in the beam count as one. What is in it as a run starts has not broken it.
#include "base/limits.hpp"
#include "equipment/catalogue.hpp"
#include "equipment/watcher.hpp"
#include "mechanics/manifold.hpp"

namespace ropelab::engine {
namespace {

constexpr double beam_width = 1e-9;
// A search of a step moves on by at least a millimetre, or by this share of it.
constexpr double least_hop = 0.001;
constexpr double least_hop_share = 1.0 / 1024;
constexpr int halvings = 36;

// The share of the step, between these two, at which something begins to hold.
double first_share(double before, double after, const auto& holds) {
  for (int i = 0; i < halvings; ++i) {
    const double middle = (before + after) / 2;
    (holds(middle) ? after : before) = middle;
  }
  return after;
}

class Photogate : public Watcher {
 public:
  explicit Photogate(const Order& order)
      : half_length_(order.piece.photogate().length() / 2),
        beam_(Outline::box(beam_width, 2 * half_length_)) {
    add_body(order);
  }

  void start(const proto::PieceState* state, double seconds, std::span<const Stride> strides,
             const Check& check) override {
    // A set-up may have taken the gate from later in a run.
    if (state == nullptr || !state->has_timing() || seconds == 0 ||
        state->timing().broken_at() > seconds + step_seconds) {
      find_near(strides);
      timing_.set_blocked(gap(0) <= 0);
      return;
    }
    timing_ = state->timing();
    for (const char* name : {"broken_at", "broken_before", "broken_earlier", "blocked_for"})
      check.range(std::string("timing.") + name, schema::number_in(timing_, name), 0, seconds + 1, "s");
    check.range("timing.speed", timing_.speed(), 0, limits::saved_speed, "m/s");
  }

  void watch(double seconds, std::span<const Stride> strides) override {
    const double sweep = find_near(strides);
    double last_gap = gap(0);
    if (timing_.blocked() != (last_gap <= 0)) change(seconds, 0);  // Somebody has moved something.
    // Nothing can reach the beam or leave it sooner than the fastest could cover the gap.
    for (double from = 0; from < 1 && sweep > 0;) {
      const double hop = std::max(std::max(std::abs(last_gap), least_hop) / sweep, least_hop_share);
      const double to = std::min(1.0, from + hop);
      last_gap = gap(to);
      const auto has_changed = [&](double share) { return timing_.blocked() != (gap(share) <= 0); };
      if (timing_.blocked() != (last_gap <= 0)) change(seconds, first_share(from, to, has_changed));
      for (const Stride* stride : near_) time_centre(*stride, from, to);
      from = to;
    }
  }

  void write(proto::PieceState& state) const override { *state.mutable_timing() = timing_; }

 private:
  // Returns the greatest sweep among them.
  double find_near(std::span<const Stride> strides) {
    near_.clear();
    double sweep = 0;
    for (const Stride& stride : strides) {
      const double reach = half_length_ + stride.body().outline->outer_radius() + stride.sweep() + least_hop;
      if (!shorter_than(stride.body().position() - bodies.front().position(), reach)) continue;
      near_.push_back(&stride);
      sweep = std::max(sweep, stride.sweep());
    }
    return sweep;
  }

  double gap(const Stride& stride, double share) const {
    return separation({&beam_, &*stride.body().outline}, {bodies.front().pose(), stride.pose(share)});
  }

  double gap(double share) const {
    double least = HUGE_VAL;
    for (const Stride* stride : near_) least = std::min(least, gap(*stride, share));
    return least;
  }

  void change(double seconds, double share) {
    const double now = seconds + share * step_seconds;
    timing_.set_blocked(!timing_.blocked());
    if (!timing_.blocked()) {
      if (timing_.has_broken_at()) timing_.set_blocked_for(std::max(0.0, now - timing_.broken_at()));
      return;
    }
    if (timing_.has_broken_before()) timing_.set_broken_earlier(timing_.broken_before());
    if (timing_.has_broken_at()) timing_.set_broken_before(timing_.broken_at());
    timing_.set_broken_at(now);
    timing_.set_count(timing_.count() + 1);
    // This stands if it turns back before its centre comes.
    take_speed(*std::ranges::min(near_, {}, [&](const Stride* each) { return gap(*each, share); }), share);
  }

  void time_centre(const Stride& stride, double from, double to) {
    const auto side = [&](double share) {
      return bodies.front().pose().to_local(stride.pose(share).origin).x < 0;
    };
    if (!stride.main() || side(from) == side(to)) return;
    const double share = first_share(from, to, [&, last = side(to)](double at) { return side(at) == last; });
    if (gap(stride, share) <= 0) take_speed(stride, share);
  }

  // Of its centre; or if that misses the gate, as a swinging rod's does, of its part that is in the beam.
  void take_speed(const Stride& stride, double share) {
    const Pose gate = bodies.front().pose();
    const Pose pose = stride.pose(share);
    const bool misses = stride.body().swings && std::abs(gate.to_local(pose.origin).y) > half_length_;
    const Vec part = misses ? stride.body().outline->nearest(pose.to_local(gate.origin)) : Vec{};
    timing_.set_speed(std::min(norm(stride.velocity(share, part)), limits::saved_speed));
  }

  double half_length_;
  Outline beam_;
  proto::Timing timing_;
  std::vector<const Stride*> near_;
};

}  // namespace

std::unique_ptr<Equipment> make_photogate(const Order& order) { return std::make_unique<Photogate>(order); }

}  // namespace ropelab::engine
