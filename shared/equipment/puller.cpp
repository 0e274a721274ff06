// A massless, weightless point that pulls with a constant force, or moves at a constant velocity as far
// as its force allows. It collides with nothing, and stops at the room's walls.
#include "base/limits.hpp"
#include "equipment/kinds.hpp"

namespace ropelab::engine {
namespace {

constexpr double idle_speed = 5;
constexpr double top_speed = 1000;

class Pull : public Constraint {
 public:
  Pull(Body& body, Vec direction, double force, std::optional<double> speed)
      : body_(body), direction_(direction), force_(force), speed_(speed) {
    along_.force = force;
  }

  void gather(Gathering& step) override {
    along_.clear();
    along_.add(body_, body_.position(), direction_);
    across_.clear();
    if (speed_) across_.add(body_, body_.position(), left_of(direction_));
    along_.limit = across_.limit = force_;
    along_.speed = speed_.value_or(idle_speed);
    // While its whole force is in use it aims ahead of its load, and so never eases off.
    if (!speed_ && std::abs(along_.force) > 0.999 * force_) {
      const double gain = std::max(0.0, along_.rate() - along_.rate(&Freedom::trend));
      along_.speed = std::clamp(along_.rate() + 4 * gain + (along_.rate() > 0.9 * idle_speed ? 0.05 : 0),
                                idle_speed, top_speed);
    }
    const Vec at = body_.position();
    if (std::abs(at.x) > room_half_width || std::abs(at.y) > room_height) along_.speed = 0;
    step.rows.insert(step.rows.end(), {&along_, &across_});
  }
  void measure() override {}
  void settle(bool /*rehearsal*/) override {
    work_ += dot(force(), body_.position() - Vec{body_.x.start, body_.y.start});
  }

  Vec force() const { return along_.force * direction_ + across_.force * left_of(direction_); }
  double work() const { return work_; }

 private:
  Body& body_;
  Vec direction_;
  double force_;
  std::optional<double> speed_;
  Row along_{Row::Law::drive};
  Row across_{Row::Law::drive};
  double work_ = 0;
};

class Puller : public Equipment {
 public:
  explicit Puller(const Order& order) {
    const proto::Puller& puller = order.piece.puller();
    const Check& check = order.check;
    const Vec force = check.vector("puller.force", puller.force(), limits::force, "N");
    const Vec velocity = check.vector("puller.velocity", puller.velocity(), limits::speed, "m/s");
    const double most =
        check.strength("puller.max_force", puller.has_max_force() ? puller.max_force() : 1000, "N");
    if (force != Vec{} && velocity != Vec{}) check.refuse("a puller has a force or a velocity, not both");

    Body& point = add_body(order);
    point.let_slide(0);
    add_port("hook", point);
    pull_ = puller.has_velocity() && force == Vec{}
                ? &add_constraint<Pull>(point, unit(velocity), most, norm(velocity))
                : &add_constraint<Pull>(point, unit(force), norm(force), std::nullopt);
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, 0));
    readings.set_work(pull_->work());
  }

 private:
  const Pull* pull_;
};

}  // namespace

std::unique_ptr<Equipment> make_puller(const Order& order) { return std::make_unique<Puller>(order); }

}  // namespace ropelab::engine
