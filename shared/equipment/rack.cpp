// A toothed bar in a frictionless guide, which is wherever the bar starts. It collides as the bar under its
// pitch line.
#include "equipment/catalogue.hpp"
#include "mechanics/system.hpp"

namespace ropelab::engine {
namespace {

constexpr double depth_in_modules = 4;
constexpr double longest_rack = 100;

class Guide : public Constraint {
 public:
  explicit Guide(Body& bar) : bar_(bar) {}

  void gather(Gathering& step) override { step.rows.push_back(&row_); }
  void measure() override {
    const Vec across = left_of(bar_.pose().facing);
    row_.join(nullptr, {}, bar_, bar_.position(), across);
    row_.line.gap = dot(across, bar_.position() - start);
  }
  void report(Part part, std::vector<Load>& loads) const override {
    loads.push_back({&bar_, Load::Kind::normal, bar_.position(), row_.read(part) * row_.line.direction});
  }

  Vec start;

 private:
  Body& bar_;
  Row row_{Row::Law::hold};
};

class Rack : public Equipment {
 public:
  explicit Rack(const Order& order) {
    const proto::Rack& rack = order.piece.rack();
    teeth = {static_cast<double>(rack.teeth()), rack.module(), Teeth::Form::straight};
    const double end = teeth.half_length();
    const double depth = depth_in_modules * rack.module();
    order.check.range(say::the_length_of_rack, 2 * end, schema::facts_of(proto::FieldFacts::SIZE).least(),
                      longest_rack, "m");

    Body& bar = add_body(order);
    set_loose(bar, rack.mass(), order.gravity);
    bar.outline = Outline::box(2 * end, depth, {0, -depth / 2});
    add_port("teeth", bar, {}, Port::Kind::teeth);
    add_port("a", bar, {-end, 0});
    add_port("b", bar, {end, 0});
    guide_ = &add_constraint<Guide>(bar);
  }

  void placed() override {
    Body& bar = bodies.front();
    const Vec along = bar.pose().facing;
    guide_->start = bar.position();
    // One that is restored stays exactly as it was saved.
    if (std::abs(cross(along, bar.velocity())) > still_rate) bar.launch(dot(bar.velocity(), along) * along);
  }

 private:
  Guide* guide_;
};

}  // namespace

std::unique_ptr<Equipment> make_rack(const Order& order) { return std::make_unique<Rack>(order); }

}  // namespace ropelab::engine
