// A point that goes to and fro, whatever force that takes, and collides with nothing.
// Its bodies are the point, and a fixed one in the middle of its stroke whose angle is the phase. So a
// snapshot holds the phase, and a new frequency goes on from where the old one was.
#include "equipment/catalogue.hpp"
#include "equipment/flexible.hpp"

namespace ropelab::engine {
namespace {

constexpr double same_state = 1e-6;  // Metres, and metres a second.

class Shaking : public Constraint {
 public:
  Shaking(Body& point, Body& middle, Vec amplitude, double omega)
      : point_(point), middle_(middle), amplitude_(amplitude), omega_(amplitude != Vec{} ? omega : 0) {
    for (Row& row : rows_) {
      row.supplies = moves();
      row.pulsation = omega_;
    }
  }

  void gather(Gathering& step) override {
    for (Row& row : rows_) step.rows.push_back(&row);
  }

  void measure() override {
    const Vec astray = point_.position() - place();
    const Vec speed = velocity();
    for (std::size_t i = 0; i < 2; ++i) {
      const Vec axis = i == 0 ? Vec{1, 0} : Vec{0, 1};
      rows_[i].join(nullptr, {}, point_, point_.position(), axis);
      rows_[i].line.gap = dot(axis, astray);
      rows_[i].line.drift = -dot(axis, speed);
    }
  }

  // It waits while it is carried.
  void settle(bool rehearsal) override {
    if (!rehearsal && point_.slides()) middle_.angle.position += omega_ * step_seconds;
    work_ += rows_[0].work + rows_[1].work;
  }

  Vec place() const { return middle_.position() + std::sin(phase()) * amplitude_; }
  Vec velocity() const { return omega_ * std::cos(phase()) * amplitude_; }
  bool moves() const { return omega_ > 0; }
  double work() const { return work_; }

 private:
  double phase() const { return middle_.angle.position + omega_ * elapsed; }

  Body& point_;
  Body& middle_;
  Vec amplitude_;
  double omega_;
  std::array<Row, 2> rows_{Row(Row::Law::hold), Row(Row::Law::hold)};
  double work_ = 0;
};

class Driver : public Equipment {
 public:
  explicit Driver(const Order& order) {
    const proto::Driver& driver = order.piece.driver();
    Body& point = add_body(order);
    Body& middle = add_body(order);
    point.let_slide(0);
    middle.angle.position = 0;
    add_port("hook", point).takes_many = true;
    shaking_ =
        &add_constraint<Shaking>(point, middle, to_vec(driver.amplitude()), full_turn * driver.frequency());
    restless = shaking_->moves();
  }

  void placed() override {
    Body& point = bodies.front();
    // One that is restored stays exactly as it was saved.
    if (!shorter_than(point.position() - shaking_->place(), same_state)) point.place(shaking_->place());
    if (point.slides() && !shorter_than(point.velocity() - shaking_->velocity(), same_state))
      point.launch(shaking_->velocity());
  }

  // A scene starts it in the middle of its stroke, and what is tethered to it must reach it there.
  void restate(proto::Piece& piece, bool tethered) const override {
    piece.clear_velocity();
    if (tethered) *piece.mutable_at() = to_proto(bodies.front().position());
  }

  void read(const std::vector<Load>& loads, proto::PieceReadings& readings) const override {
    readings.set_force(mount_force(loads, 0));
    readings.set_work(shaking_->work());
  }

 private:
  const Shaking* shaking_;
};

}  // namespace

std::unique_ptr<Equipment> make_driver(const Order& order) { return std::make_unique<Driver>(order); }

Vec middle_of_stroke(const proto::Piece& /*piece*/, const proto::PieceState& state) {
  const proto::BodyState& middle = *state.bodies().rbegin();
  return {middle.x(), middle.y()};
}

}  // namespace ropelab::engine
