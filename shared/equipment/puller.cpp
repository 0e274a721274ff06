// A massless, weightless point that pulls with a constant force, or moves at a constant velocity as far
// as its force allows. It collides with nothing.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr double idle_speed = 5;  // Of one with a constant force, while nothing holds it back.
constexpr double lead_speed = 5;

class Pull : public Constraint {
 public:
  Pull(Body& body, Vec direction, double force, std::optional<double> speed) : steady_(speed.has_value()) {
    along_.join(nullptr, {}, body, body.position(), direction);
    across_.join(nullptr, {}, body, body.position(), left_of(direction));
    along_.limit = across_.limit = force;
    along_.supplies = across_.supplies = true;
    along_.speed = speed.value_or(0);
    along_.force = steady_ ? 0 : force;
    // Else it would press its load into the floor that the load slides on.
    across_.defers = true;
  }

  void gather(Gathering& step) override {
    step.rows.push_back(&along_);
    if (steady_) return step.rows.push_back(&across_);
    // While its whole force is in use it aims well ahead of its load, and so never eases off.
    const double rate = along_.rate();
    const double gain = std::max(0.0, rate - std::exchange(last_rate_, rate).value_or(rate));
    const bool loaded = along_.force > 0.999 * along_.limit;
    along_.speed = loaded ? std::max(rate, 0.0) + 2 * gain + lead_speed : idle_speed;
  }
  void measure() override {}
  void settle(bool /*rehearsal*/) override { work_ += along_.work + across_.work; }

  double work() const { return work_; }

 private:
  bool steady_;
  std::optional<double> last_rate_;
  Row along_{Row::Law::drive};
  Row across_{Row::Law::drive};
  double work_ = 0;
};

class Puller : public Equipment {
 public:
  explicit Puller(const Order& order) {
    const proto::Puller& puller = order.piece.puller();
    const Vec force = to_vec(puller.force());
    const Vec velocity = to_vec(puller.velocity());
    if (force != Vec{} && velocity != Vec{}) order.check.refuse(say::puller_with_both());

    Body& point = add_body(order);
    point.let_slide(0);
    add_port("hook", point);
    pull_ = puller.has_velocity() && force == Vec{}
                ? &add_constraint<Pull>(point, unit(velocity), puller.max_force(), norm(velocity))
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
