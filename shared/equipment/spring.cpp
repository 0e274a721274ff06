// A massless spring that obeys Hooke's law both ways, with a linear damper beside it. It passes in front
// of everything.
//
// One that only pushes is a bumper. Between two things it lets them part freely beyond its rest length. With
// a loose end it is a plunger: that end keeps its direction from what holds the other, for things to run
// into.
#include <utility>

#include "equipment/catalogue.hpp"
#include "equipment/flexible.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

constexpr double end_radius = 0.004;

class Coil : public Constraint {
 public:
  Coil(std::deque<Body>& own_ends, double stiffness, double rest_length, double damping)
      : own_ends_(own_ends), rest_length_(rest_length) {
    coil_.stiffness = stiffness;
    damper_.damping = damping;
  }

  void only_push() {
    coil_.one_sided = true;
    coil_.damping = std::exchange(damper_.damping, 0);
  }

  void gather(Gathering& step) override {
    step.rows.push_back(&coil_);
    if (damper_.damping > 0) step.rows.push_back(&damper_);
  }

  void measure() override {
    const Vec a = ends[0].position();
    const Vec b = ends[1].position();
    direction_ = unit(b - a, direction_);
    for (Row* row : {&coil_, &damper_})
      row->join(ends[0].body, a, *ends[1].body, b, direction_, distance(a, b));
    coil_.line.gap = coil_.line.length - rest_length_;
  }

  // An end that is tied to another body only shows where that is.
  void settle(bool /*rehearsal*/) override {
    for (std::size_t i = 0; i < 2; ++i) {
      if (ends[i].body == &own_ends_[i]) continue;
      own_ends_[i].place(ends[i].position());
      own_ends_[i].launch(ends[i].velocity());
    }
  }

  void report(Part part, std::vector<Load>& loads) const override {
    if (part != Part::steady) return;
    loads.push_back({ends[0].body, Load::Kind::spring, ends[0].position(), tension() * direction_});
    loads.push_back({ends[1].body, Load::Kind::spring, ends[1].position(), -tension() * direction_});
  }

  const Row& row() const { return coil_; }
  double stretch() const { return coil_.one_sided ? std::min(coil_.line.gap, 0.0) : coil_.line.gap; }
  double tension() const {
    if (!coil_.one_sided) return coil_.stiffness * stretch() - damper_.force;
    return stretch() < 0 ? std::min(0.0, coil_.stiffness * stretch() + coil_.damping * coil_.rate()) : 0;
  }
  double energy() const { return coil_.stored(); }

  std::array<Point, 2> ends;

 private:
  std::deque<Body>& own_ends_;
  double rest_length_;
  Vec direction_{0, -1};
  Row coil_{Row::Law::spring};
  Row damper_{Row::Law::yield};
};

// Keeps a plunger's tip on a line that is fixed in the body which holds its other end.
class Sleeve : public Constraint {
 public:
  Sleeve(Point base, Body& tip)
      : base_(base),
        tip_(tip),
        across_(left_of(unit(base.body->pose().to_local(tip.position()) - base.local))) {}

  void gather(Gathering& step) override { step.rows.push_back(&row_); }
  void measure() override {
    const Vec across = turned(across_, base_.body->pose().facing);
    row_.join(base_.body, tip_.position(), tip_, tip_.position(), across);
    row_.line.gap = dot(across, tip_.position() - base_.position());
  }
  void report(Part part, std::vector<Load>& loads) const override {
    loads.push_back(
        {base_.body, Load::Kind::spring, tip_.position(), -row_.read(part) * row_.line.direction});
  }

 private:
  Point base_;
  Body& tip_;
  Vec across_;
  Row row_{Row::Law::hold};
};

class Spring : public Flexible {
 public:
  explicit Spring(const Order& order) {
    const proto::Spring& spring = order.piece.spring();
    coil_ = &add_constraint<Coil>(bodies, spring.stiffness(), spring.rest_length(), spring.damping());
    for (const char* name : {"a", "b"}) {
      Body& end = add_body(order);
      set_loose(end, 0, order.gravity);
      end.outline = Outline::disc(end_radius);
      add_port(name, end, {}, Port::Kind::end);
    }
  }

  std::optional<Vec> lies_at(std::size_t end, const proto::Piece& piece,
                             const proto::PieceState* state) const override {
    if (state != nullptr) return bodies[end].position();
    const proto::Spring& spring = piece.spring();
    if (!(end == 0 ? spring.has_a_at() : spring.has_b_at())) return std::nullopt;
    return to_vec(end == 0 ? spring.a_at() : spring.b_at());
  }

  void fasten(const std::array<Fastening, 2>& ends, const Order& order, const proto::PieceState* /*state*/,
              const Surroundings& /*around*/) override {
    for (std::size_t i = 0; i < 2; ++i) {
      coil_->ends[i] = ends[i].tie;
      if (ends[i].tie.body == &bodies[i]) continue;
      bodies[i].x.fixed = bodies[i].y.fixed = true;
      bodies[i].outline.reset();
    }
    if (!order.piece.spring().push_only()) return;
    // An end that is alone has no mass to be pulled, and must not fall off.
    if (!ends[0].alone && !ends[1].alone) return coil_->only_push();
    const std::size_t tip = ends[0].alone ? 0 : 1;
    const Body& holder = *ends[1 - tip].tie.body;
    if (!ends[1 - tip].alone && (!holder.slides() || holder.x.mass > 0))
      add_constraint<Sleeve>(ends[1 - tip].tie, bodies[tip]);
  }

  Vec end_position(std::size_t end) const override { return coil_->ends[end].position(); }

  void describe(const proto::Scene& scene, proto::Piece& piece) const override {
    *piece.mutable_spring()->mutable_a_at() = on_bench(end_position(0), scene);
    *piece.mutable_spring()->mutable_b_at() = on_bench(end_position(1), scene);
  }

  const Row* strut() const override { return &coil_->row(); }
  double stored_energy() const override { return coil_->energy(); }

  void read(const std::vector<Load>& /*loads*/, proto::PieceReadings& readings) const override {
    readings.set_force(coil_->tension());
    readings.set_stretch(coil_->stretch());
  }

 private:
  Coil* coil_;
};

}  // namespace

std::unique_ptr<Equipment> make_spring(const Order& order) { return std::make_unique<Spring>(order); }

void hang_spring(proto::Piece& piece) {
  schema::set_missing_ends(piece, piece.at(),
                           to_proto(to_vec(piece.at()) - Vec{0, piece.spring().rest_length()}));
}

}  // namespace ropelab::engine
