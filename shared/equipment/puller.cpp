// A massless, weightless point that pulls with a set force, which may grow with the bench's time, or moves at
// a constant velocity as far as its force allows. It collides with nothing.
#include "equipment/catalogue.hpp"

namespace ropelab::engine {
namespace {

constexpr double idle_speed = 5;  // Of one with a set force, while nothing holds it back.
constexpr double lead_speed = 5;

class Pull : public Constraint {
 public:
  Pull(Body& body, Vec direction, double force) : body_(body) {
    along_.join(nullptr, {}, body, body.position(), direction);
    along_.limit = force;
    along_.supplies = true;
  }

  void measure() override {}
  void settle(bool /*rehearsal*/) override { work_ += along_.work; }

  double work() const { return work_; }

 protected:
  Body& body_;
  Row along_{Row::Law::drive};
  double work_ = 0;
};

class PullAtVelocity : public Pull {
 public:
  PullAtVelocity(Body& body, Vec velocity, double most_force) : Pull(body, unit(velocity), most_force) {
    along_.speed = norm(velocity);
    across_.join(nullptr, {}, body, body.position(), left_of(unit(velocity)));
    across_.limit = most_force;
    across_.supplies = true;
    // Else it would press its load into the floor that the load slides on.
    across_.defers = true;
  }

  void gather(Gathering& step) override { step.rows.insert(step.rows.end(), {&along_, &across_}); }
  void settle(bool /*rehearsal*/) override { work_ += along_.work + across_.work; }

 private:
  Row across_{Row::Law::drive};
};

class PullWithForce : public Pull {
 public:
  PullWithForce(Body& body, Vec force, Vec ramp, const double* seconds)
      : Pull(body, unit(force), norm(force)), force_(force), ramp_(ramp), seconds_(seconds) {
    along_.force = along_.limit;
  }

  // While its whole force is in use it aims well ahead of its load, and so never eases off.
  void gather(Gathering& step) override {
    step.rows.push_back(&along_);
    bool loaded = along_.force > 0.999 * along_.limit;
    if (ramp_ != Vec{}) {
      loaded = loaded || along_.state == Row::State::at_upper || !last_velocity_;
      follow_ramp();
    }
    const Vec velocity = body_.velocity();
    const Vec change = velocity - std::exchange(last_velocity_, velocity).value_or(velocity);
    const double gain = std::max(0.0, dot(change, along_.line.direction));
    along_.speed = loaded ? std::max(along_.rate(), 0.0) + 2 * gain + lead_speed : idle_speed;
  }

 private:
  // The force at the step's middle gives its exact impulse.
  void follow_ramp() {
    static const double most = schema::facts_of(proto::FieldFacts::STRENGTH).most();
    const Vec wanted = force_ + (*seconds_ + step_seconds / 2) * ramp_;
    const Vec force{std::clamp(wanted.x, -most, most), std::clamp(wanted.y, -most, most)};
    along_.join(nullptr, {}, body_, body_.position(), unit(force, unit(ramp_)));
    along_.limit = along_.force = norm(force);
  }

  Vec force_;
  Vec ramp_;
  const double* seconds_;
  std::optional<Vec> last_velocity_;
};

class Puller : public Equipment {
 public:
  explicit Puller(const Order& order) {
    const proto::Puller& puller = order.piece.puller();
    const Vec force = to_vec(puller.force());
    const Vec ramp = to_vec(puller.ramp());
    const Vec velocity = to_vec(puller.velocity());
    const bool forced = force != Vec{} || ramp != Vec{};
    if (forced && velocity != Vec{}) order.check.refuse(say::puller_with_both());

    Body& point = add_body(order);
    point.let_slide(0);
    add_port("hook", point);
    restless = ramp != Vec{};
    if (puller.has_velocity() && !forced) {
      pull_ = &add_constraint<PullAtVelocity>(point, velocity, puller.max_force());
    } else {
      pull_ = &add_constraint<PullWithForce>(point, force, ramp, order.seconds);
    }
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
