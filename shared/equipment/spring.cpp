// A massless spring that obeys Hooke's law both ways, with a linear damper beside it. It passes in front
// of everything.
#include "base/limits.hpp"
#include "equipment/flexible.hpp"
#include "equipment/kinds.hpp"

namespace ropelab::engine {
namespace {

constexpr double end_radius = 0.004;
constexpr double fastest_whirl = 8;

class Coil : public Constraint {
 public:
  Coil(std::deque<Body>& own_ends, double stiffness, double rest_length, double damping)
      : own_ends_(own_ends), stiffness_(stiffness), rest_length_(rest_length) {
    damper_.damping = damping;
    steady_.stiffness = stiffness;
  }

  void gather(Gathering& step) override {
    start_ = ends[1].position() - ends[0].position();
    step.rows.insert(step.rows.end(), {&steady_, &sways_});
    if (damper_.damping > 0) step.rows.push_back(&damper_);
  }

  void measure() override {
    places_ = {ends[0].position(), ends[1].position()};
    direction_ = unit(places_[1] - places_[0], direction_);
    const auto between = [&](Row& row, Vec direction) {
      row.clear();
      row.add(*ends[1].body, places_[1], direction);
      row.add(*ends[0].body, places_[0], -direction);
    };
    between(damper_, direction_);
    between(steady_, direction_);
    between(sways_, left_of(direction_));
    sways_.stiffness = std::abs(stiffness_ * stretch()) / std::max(distance(places_[0], places_[1]), 0.001);
  }

  void push() override {
    const Vec pull = stiffness_ * stretch() * direction_ + swerve();
    for (std::size_t i = 0; i < 2; ++i) {
      ends[i].body->push(places_[i], i == 0 ? pull : -pull);
      ends[i].brace(norm(pull));
    }
  }

  // An end that is tied to another body only shows where that is.
  void settle(bool /*rehearsal*/) override {
    for (std::size_t i = 0; i < 2; ++i) {
      if (is_own(i)) continue;
      own_ends_[i].place(ends[i].position());
      own_ends_[i].launch(ends[i].velocity());
    }
    slow_whirl();
  }

  void report(std::vector<Load>& loads) const override {
    loads.push_back({ends[0].body, Load::Kind::spring, places_[0], tension() * direction_});
    loads.push_back({ends[1].body, Load::Kind::spring, places_[1], -tension() * direction_});
  }

  double stretch() const { return distance(places_[0], places_[1]) - rest_length_; }
  double tension() const { return stiffness_ * stretch() - damper_.force; }
  double energy() const { return stiffness_ * stretch() * stretch() / 2; }

  std::array<Point, 2> ends;

 private:
  bool is_own(std::size_t end) const { return ends[end].body == &own_ends_[end]; }

  // A massless end that flicks aside would whirl on with the mass that it is lent, and stretch the spring.
  void slow_whirl() {
    const Vec across = left_of(direction_);
    const double whirl = dot(across, ends[1].velocity() - ends[0].velocity());
    if (std::abs(whirl) <= fastest_whirl) return;
    const Vec excess =
        (whirl - std::copysign(fastest_whirl, whirl)) / (is_own(0) && is_own(1) ? 2 : 1) * across;
    if (is_own(0)) own_ends_[0].launch(own_ends_[0].velocity() + excess);
    if (is_own(1)) own_ends_[1].launch(own_ends_[1].velocity() - excess);
  }

  // When one end whips past the other, the mean of the forces at a step's two ends does the wrong work.
  // This force makes up the difference.
  Vec swerve() const {
    if (dot(unit(start_, direction_), direction_) > 0.99) return {};
    const Vec moved = places_[1] - places_[0] - start_;
    const double first = norm(start_) - rest_length_;
    const double work = dot(first * unit(start_) + stretch() * direction_, moved);
    return stiffness_ * (stretch() * stretch() - first * first - work) / std::max(dot(moved, moved), 1e-6) *
           moved;
  }

  std::deque<Body>& own_ends_;
  Vec start_;  // From end a to end b, as the step began.
  double stiffness_;
  double rest_length_;
  std::array<Vec, 2> places_;
  Vec direction_{0, -1};
  Row damper_{Row::Law::yield};
  Row steady_{Row::Law::inertia};
  Row sways_{Row::Law::inertia};
};

class Spring : public Flexible {
 public:
  explicit Spring(const Order& order) {
    const proto::Spring& spring = order.piece.spring();
    const Check& check = order.check;
    check.position("spring.a_at", spring.a_at());
    check.position("spring.b_at", spring.b_at());
    coil_ = &add_constraint<Coil>(
        bodies, check.range("spring.stiffness", spring.stiffness(), 0.001, limits::force, "N/m"),
        check.size("spring.rest_length", spring.rest_length()),
        check.strength("spring.damping", spring.damping(), "N s/m"));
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

  void fasten(const std::array<Fastening, 2>& ends, const Order& /*order*/,
              const proto::PieceState* /*state*/, const Surroundings& /*around*/) override {
    for (std::size_t i = 0; i < 2; ++i) {
      coil_->ends[i] = ends[i].tie;
      if (ends[i].tie.body == &bodies[i]) continue;
      bodies[i].x.fixed = bodies[i].y.fixed = true;
      bodies[i].outline.reset();
    }
  }

  Vec end_position(std::size_t end) const override { return coil_->ends[end].position(); }

  void describe(const proto::Scene& /*scene*/, proto::Piece& piece) const override {
    *piece.mutable_spring()->mutable_a_at() = on_bench(end_position(0));
    *piece.mutable_spring()->mutable_b_at() = on_bench(end_position(1));
  }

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

}  // namespace ropelab::engine
