#include "equipment/chain.hpp"

#include "equipment/catalogue.hpp"
#include "mechanics/joints.hpp"
#include "rope/catenary.hpp"
#include "schema/kinds.hpp"

namespace ropelab::engine {
namespace {

constexpr double largest_bead = 0.016;  // Its radius. Below that the beads touch, and so slide over an edge.
constexpr double least_end_gap = 1e-4;
constexpr double followed_harmonics = 3;

void show_middle(std::deque<Body>& bodies) {
  const Body& before = bodies[bodies.size() / 2];
  const Body& after = bodies[(bodies.size() + 1) / 2];
  bodies.front().place(mix(before.position(), after.position(), 0.5));
  bodies.front().launch(mix(before.velocity(), after.velocity(), 0.5));
}

class BeadLinks : public Constraint {
 public:
  BeadLinks(std::deque<Body>& bodies, double link_length, double mass)
      : bodies_(bodies),
        link_length_(link_length),
        rows_(bodies.size() - 2, Row(Row::Law::stop)),
        mass_times_length_(mass * link_length * static_cast<double>(rows_.size())) {}

  void gather(Gathering& step) override {
    double tension = 0;
    for (Row& row : rows_) {
      tension = std::max(tension, row.force);
      step.rows.push_back(&row);
    }
    const double ripple = followed_harmonics * pi * std::sqrt(tension / mass_times_length_);
    for (Body& bead : bodies_) bead.ripple = ripple;
  }

  void measure() override {
    auto from = bodies_.begin() + 1;
    for (Row& row : rows_) {
      Body& a = *from;
      Body& b = *++from;
      const Vec back = a.position() - b.position();
      const double length = norm(back);
      row.join(&a, a.position(), b, b.position(), length > 0 ? back / length : Vec{0, 1}, length);
      row.line.gap = link_length_ - length;
    }
  }

  void settle(bool /*rehearsal*/) override { show_middle(bodies_); }

 private:
  std::deque<Body>& bodies_;
  double link_length_;
  std::vector<Row> rows_;
  double mass_times_length_;
};

// Lifts what would sag through a face, which lies along its x axis. That only slackens links.
void lay_on(const Pose& face, double radius, std::vector<Vec>& beads) {
  const double least = std::min({radius, face.to_local(beads.front()).y, face.to_local(beads.back()).y});
  for (Vec& bead : beads) bead += std::max(0.0, least - face.to_local(bead).y) * left_of(face.facing);
}

bool crosses(const std::vector<Vec>& stroke, Vec from, Vec to, double& share) {
  for (std::size_t i = 0; i + 1 < stroke.size(); ++i) {
    const Vec blade = stroke[i + 1] - stroke[i];
    share = cross(stroke[i] - from, blade) / cross(to - from, blade);
    const double on_blade = cross(stroke[i] - from, to - from) / cross(to - from, blade);
    if (std::abs(share - 0.5) <= 0.5 + 1e-9 && std::abs(on_blade - 0.5) <= 0.5 + 1e-9) return true;
  }
  return false;
}

}  // namespace

Beads::Beads(const Order& order)
    : link_length_(order.piece.chain().length() / (order.piece.chain().beads() - 1)) {
  const proto::Chain& chain = order.piece.chain();
  add_body(order);
  for (unsigned i = 0; i < chain.beads(); ++i) {
    Body& bead = add_body(order);
    const bool is_end = i == 0 || i + 1 == chain.beads();
    set_loose(bead, chain.mass() / (chain.beads() - 1) / (is_end ? 2 : 1), order.gravity);
    bead.outline = Outline::disc(std::min(link_length_ / 2, largest_bead));
  }
  add_port("a", bodies[1], {}, Port::Kind::end);
  add_port("b", bodies.back(), {}, Port::Kind::end);
  add_constraint<BeadLinks>(bodies, link_length_, chain.mass());
}

std::optional<Vec> Beads::lies_at(std::size_t end, const proto::Piece& piece,
                                  const proto::PieceState* state) const {
  if (state != nullptr) return end_position(end);
  if (!schema::has_end(piece, end)) return std::nullopt;
  return to_vec(end == 0 ? piece.chain().a_at() : piece.chain().b_at());
}

// While a bench is being built, a chain hangs afresh from ends that have moved. In a run it is drawn to them.
void Beads::fasten(const std::array<Fastening, 2>& ends, const Order& order, const proto::PieceState* state,
                   const Surroundings& around) {
  std::array<Vec, 2> places{ends[0].at, ends[1].at};
  bool moved = !bodies[1].slides();
  for (std::size_t end = 0; end < 2; ++end) {
    Body& bead = bodies[end_body(end)];
    tied_[end] = !ends[end].alone;
    moved = moved || distance(places[end], bead.position()) > least_end_gap;
    if (ends[end].tie.body != &bead) add_constraint<Pin>(Point{&bead, {}}, ends[end].tie);
  }
  const bool fresh = state == nullptr || state->bodies_size() != std::ssize(bodies);
  if (fresh || (moved && (around.refit || *order.seconds == 0))) {
    // A loose end is drawn after the other, unless it is the one that has been carried off.
    const bool a_leads =
        tied_[0] || (!tied_[1] && distance(places[0], bodies[2].position()) > link_length_ + least_end_gap);
    const std::size_t follower = a_leads ? 1 : 0;
    if (!fresh && !tied_[follower])
      places[follower] =
          places[1 - follower] + at_most(places[follower] - places[1 - follower], along(bodies.size() - 1));
    hang(places, order, around);
  }
  show_middle(bodies);
}

void Beads::hang(std::array<Vec, 2> ends, const Order& order, const Surroundings& around) {
  const double length = order.piece.chain().length();
  const double span = distance(ends[0], ends[1]);
  if (span > length + least_end_gap) order.check.refuse(say::chain_shorter_than_span(length, span));
  std::vector<Vec> places = hang_beads(ends[0], ends[1], count() - 1, link_length_);
  const double radius = bodies[1].outline->radius;
  if (std::isfinite(around.scenery.floor)) lay_on({.origin = {0, around.scenery.floor}}, radius, places);
  for (const Body* table : around.scenery.tables) {
    const Outline& slab = *table->outline;
    const Pose top{table->pose().to_world(slab.centre + Vec{0, slab.half_size.y}), table->pose().facing};
    const auto is_over = [&](Vec end) {
      return std::abs(top.to_local(end).x) <= slab.half_size.x && top.to_local(end).y >= 0;
    };
    if (std::ranges::all_of(ends, is_over)) lay_on(top, radius, places);
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    bodies[i + 1].place(places[i]);
    bodies[i + 1].launch({});
  }
}

void Beads::describe(const proto::Scene& scene, proto::Piece& piece) const {
  proto::Chain& chain = *piece.mutable_chain();
  *chain.mutable_a_at() = on_bench(end_position(0), scene);
  *chain.mutable_b_at() = on_bench(end_position(1), scene);
  const double span = distance(end_position(0), end_position(1));
  if (span > chain.length() + least_end_gap / 2) chain.set_length(span);
}

// An end's tension is the pull of all that is tied to it, or holds it.
void Beads::read(const std::vector<Load>& loads, proto::PieceReadings& readings) const {
  const auto tension = [&](std::size_t end) {
    Vec sum;
    for (const Load& load : loads) {
      const bool touches = load.kind == Load::Kind::normal || load.kind == Load::Kind::friction ||
                           load.kind == Load::Kind::drag;
      if (load.body == &bodies[end_body(end)] && !touches) sum += load.force;
    }
    return norm(sum);
  };
  readings.set_tension_a(tension(0));
  readings.set_tension_b(tension(1));
}

std::size_t Beads::body_at(double along) const {
  return 1 + static_cast<std::size_t>(std::clamp(std::round(along / link_length_), 0.0, count() - 1.0));
}

std::size_t Beads::body_nearest(Vec place) const {
  const auto apart = [&](const Body& bead) { return distance(bead.position(), place); };
  return std::ranges::min_element(bodies.begin() + 1, bodies.end(), {}, apart) - bodies.begin();
}

std::vector<std::size_t> Beads::crossings(const std::vector<Vec>& stroke) const {
  const double least_mass = schema::facts_of(proto::FieldFacts::MASS).least();
  const double least_length = schema::facts_of(proto::FieldFacts::SIZE).least();
  const double links = std::max(least_mass / (2 * bodies[1].x.mass), least_length / link_length_);
  const std::size_t least = 1 + static_cast<std::size_t>(links * (1 + 1e-9));
  std::vector<std::size_t> cuts;
  for (std::size_t i = 1; i + 1 < bodies.size() && 2 * least + 2 <= bodies.size(); ++i) {
    double share = 0;
    if (!crosses(stroke, bodies[i].position(), bodies[i + 1].position(), share)) continue;
    const std::size_t cut = std::clamp(share < 0.5 ? i : i + 1, 1 + least, bodies.size() - 1 - least);
    if (cuts.empty() || cut >= cuts.back() + least) cuts.push_back(cut);
  }
  return cuts;
}

void Beads::keep_part(std::size_t first, std::size_t last, const proto::Scene& scene, proto::Piece& piece,
                      proto::PieceState& state) const {
  const double share = static_cast<double>(last - first) / (count() - 1);
  proto::Chain& chain = *piece.mutable_chain();
  chain.set_mass(share * chain.mass());
  chain.set_length(share * chain.length());
  chain.set_beads(static_cast<unsigned>(last - first + 1));
  *chain.mutable_a_at() = on_bench(bodies[first].position(), scene);
  *chain.mutable_b_at() = on_bench(bodies[last].position(), scene);
  if (piece.has_drag()) {
    piece.mutable_drag()->set_linear(share * piece.drag().linear());
    piece.mutable_drag()->set_quadratic(share * piece.drag().quadratic());
  }
  state.mutable_bodies()->DeleteSubrange(static_cast<int>(last + 1),
                                         static_cast<int>(bodies.size() - 1 - last));
  state.mutable_bodies()->DeleteSubrange(1, static_cast<int>(first - 1));
}

std::unique_ptr<Equipment> make_chain(const Order& order) { return std::make_unique<Beads>(order); }

void lay_chain_sagging(proto::Piece& piece) {
  const Vec half{0.375 * piece.chain().length(), 0};
  schema::set_missing_ends(piece, to_proto(to_vec(piece.at()) - half), to_proto(to_vec(piece.at()) + half));
}

}  // namespace ropelab::engine
