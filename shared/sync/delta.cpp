#include "sync/delta.hpp"

#include <cmath>
#include <utility>

#include "say/frames.hpp"

namespace ropelab {
namespace {

// Steps per unit.
constexpr double metres = 4000;
constexpr double radians = 4000;
constexpr double speed = 2000;
constexpr double spin = 200;
constexpr double stretch = 100'000;
constexpr double seconds = 1e6;
constexpr double cord_metres = 1000;
constexpr double cord_speed = 2;  // Coarse, since nothing is drawn or measured from it.

// For quantities of any size: steps of unit/steps below `unit`, and of one part in `steps` above it.
struct Relative {
  double unit;
  double steps;
};
constexpr Relative newtons{0.5, 4000};
constexpr Relative newton_metres{0.01, 4000};
constexpr Relative joules{0.1, 100'000};
constexpr Relative seldom_changed{1e-12, 1e6};

constexpr std::int64_t most_items = 1 << 20;

// Goes through a frame once, in either direction: each call takes the value to write, and returns
// it, or else the value read.
class Walk {
 public:
  Walk(BitCoder& bits, Predictor& predictor) : bits_(bits), predictor_(predictor) {}

  void frame(const proto::Scene& scene, proto::Frame& frame) {
    proto::Snapshot& snapshot = *frame.mutable_snapshot();
    proto::Readings& readings = *frame.mutable_readings();
    predictor_.start_frame();
    for (int i = 0; i < scene.equipment_size(); ++i) {
      const std::string& id = scene.equipment(i).id();
      piece_state(entry(*snapshot.mutable_pieces(), i, id));
      piece_readings(entry(*readings.mutable_pieces(), i, id));
    }
    predictor_.start_track();
    if (scene.rules().hidden().empty() || flag(readings.has_energy())) energy(*readings.mutable_energy());
    const int hands = count(frame.hands_size());
    for (proto::Jam& jam : list(*readings.mutable_jams())) {
      texts(*jam.mutable_conflict());
      texts(*jam.mutable_stopped());
    }
    while (frame.hands_size() < hands) frame.add_hands();
    for (proto::Hand& each : *frame.mutable_hands()) hand(each);
  }

  void ledger(proto::Frame& frame) {
    predictor_.start_frame();
    predictor_.start_track();
    if (frame.readings().has_energy()) ledger(*frame.mutable_readings()->mutable_energy());
    if (!bits_.reading()) return;
    frame.mutable_snapshot()->set_thermal(frame.readings().energy().thermal());
    frame.mutable_snapshot()->set_work(frame.readings().energy().work());
  }

  // What format 3 adds. Returns the number of instants.
  int additions(proto::Frame& frame) {
    proto::Snapshot& snapshot = *frame.mutable_snapshot();
    proto::Readings& readings = *frame.mutable_readings();
    predictor_.start_frame();
    for (int i = 0; i < snapshot.pieces_size(); ++i) {
      predictor_.start_track();
      if (flag(snapshot.pieces(i).has_timing())) timing(*snapshot.mutable_pieces(i)->mutable_timing());
      for (proto::Heft& heft : list(*readings.mutable_pieces(i)->mutable_hefts())) {
        heft.set_mass(real(heft.mass(), seldom_changed));
        heft.set_inertia(real(heft.inertia(), seldom_changed));
      }
    }
    predictor_.start_track();
    return count(frame.instants_size());
  }

  // Each is predicted from the one before, as a frame is.
  void instants(int number, proto::Frame& frame) {
    while (frame.instants_size() < number) frame.add_instants();
    for (proto::Instant& instant : *frame.mutable_instants()) {
      predictor_.start_frame();
      predictor_.start_track();
      instant.set_step(frame.step() - integer(static_cast<std::int64_t>(frame.step() - instant.step())));
      proto::Readings& readings = *instant.mutable_readings();
      list(*instant.mutable_states());
      list(*readings.mutable_pieces());
      if (flag(readings.has_energy())) {
        energy(*readings.mutable_energy());
        ledger(*readings.mutable_energy());
      }
      for (proto::PieceState& state : *instant.mutable_states()) {
        bodies(state);
        state.set_id(text(state.id()));
      }
      for (proto::PieceReadings& piece : *readings.mutable_pieces()) {
        predictor_.start_track();
        piece.set_id(text(piece.id()));
        piece_readings(piece);
      }
    }
  }

 private:
  void energy(proto::Energy& energy) {
    energy.set_kinetic(real(energy.kinetic(), joules));
    energy.set_gravitational(real(energy.gravitational(), joules));
    energy.set_spring(real(energy.spring(), joules));
  }

  void ledger(proto::Energy& energy) {
    if (!flag(energy.has_thermal())) return;
    energy.set_thermal(real(energy.thermal(), joules));
    energy.set_work(real(energy.work(), joules));
  }

  void timing(proto::Timing& seen) {
    seen.set_count(integer(seen.count()));
    seen.set_blocked(flag(seen.blocked()));
    if (flag(seen.has_speed())) seen.set_speed(real(seen.speed(), seldom_changed));
    if (flag(seen.has_broken_at())) seen.set_broken_at(real(seen.broken_at(), seconds));
    if (flag(seen.has_blocked_for())) seen.set_blocked_for(real(seen.blocked_for(), seldom_changed));
    if (flag(seen.has_broken_before())) seen.set_broken_before(real(seen.broken_before(), seconds));
    if (flag(seen.has_broken_earlier())) seen.set_broken_earlier(real(seen.broken_earlier(), seconds));
  }

  void bodies(proto::PieceState& state) {
    predictor_.start_track();
    for (proto::BodyState& body : list(*state.mutable_bodies())) {
      body.set_x(real(body.x(), metres));
      body.set_y(real(body.y(), metres));
      body.set_angle(real(body.angle(), radians));
      body.set_vx(real(body.vx(), speed));
      body.set_vy(real(body.vy(), speed));
      body.set_omega(real(body.omega(), spin));
    }
  }

  void piece_state(proto::PieceState& state) {
    bodies(state);
    if (flag(state.has_rope())) rope(*state.mutable_rope());
  }

  void rope(proto::RopeState& rope) {
    rope.set_length(real(rope.length(), metres));
    texts(*rope.mutable_in_front_of());
    predictor_.start_track();
    for (proto::Bend& bend : list(*rope.mutable_route())) {
      bend.set_piece(text(bend.piece()));
      bend.set_corner(integer(bend.corner()));
      bend.set_x(real(bend.x(), metres));
      bend.set_y(real(bend.y(), metres));
      bend.set_radius(real(bend.radius(), stretch));
      bend.set_arrive(real(bend.arrive(), radians));
      bend.set_sweep(real(bend.sweep(), radians));
      bend.set_along(real(bend.along(), metres));
      bend.set_knot(flag(bend.knot()));
    }
    predictor_.start_track();
    for (proto::Slack& each : list(*rope.mutable_slack())) slack(each);
  }

  // Neighbouring points lie close, so each is given from the one before.
  void slack(proto::Slack& slack) {
    const int points = count(slack.along_size());
    slack.mutable_along()->Resize(points, 0);
    for (auto* column : {slack.mutable_x(), slack.mutable_y(), slack.mutable_vx(), slack.mutable_vy()}) {
      column->Resize(points, 0);
    }
    std::array<std::int64_t, 3> before{};
    for (int i = 0; i < points; ++i) {
      slack.set_along(i, real_after(before[0], slack.along(i), cord_metres));
      slack.set_x(i, real_after(before[1], slack.x(i), cord_metres));
      slack.set_y(i, real_after(before[2], slack.y(i), cord_metres));
      slack.set_vx(i, real(slack.vx(i), cord_speed));
      slack.set_vy(i, real(slack.vy(i), cord_speed));
    }
  }

  void piece_readings(proto::PieceReadings& piece) {
    predictor_.start_track();
    if (flag(piece.has_force())) piece.set_force(real(piece.force(), newtons));
    if (flag(piece.has_torque())) piece.set_torque(real(piece.torque(), newton_metres));
    if (flag(piece.has_work())) piece.set_work(real(piece.work(), joules));
    std::int64_t tension = 0;
    if (flag(piece.has_tension_a())) piece.set_tension_a(real_after(tension, piece.tension_a(), newtons));
    if (flag(piece.has_tension_b())) piece.set_tension_b(real_after(tension, piece.tension_b(), newtons));
    if (flag(piece.has_stretch())) piece.set_stretch(real(piece.stretch(), stretch));
    if (flag(piece.has_jammed())) piece.set_jammed(flag(piece.jammed()));
    for (proto::Strand& strand : list(*piece.mutable_strands())) {
      vec(*strand.mutable_from(), cord_metres);
      vec(*strand.mutable_to(), cord_metres);
      strand.set_tension(real_after(tension, strand.tension(), newtons));
    }
    for (proto::Force& force : list(*piece.mutable_forces())) {
      force.set_kind(static_cast<proto::Force::Kind>(integer(force.kind())));
      vec(*force.mutable_at(), cord_metres);
      vec(*force.mutable_force(), newtons);
    }
  }

  void hand(proto::Hand& hand) {
    predictor_.start_track();
    hand.set_seat(integer(hand.seat()));
    hand.set_piece(text(hand.piece()));
    vec(*hand.mutable_target(), metres);
    if (hand.piece().empty()) return;
    vec(*hand.mutable_grip(), metres);
    vec(*hand.mutable_force(), newtons);
    hand.set_work(real(hand.work(), joules));
    hand.set_carrying(flag(hand.carrying()));
    hand.set_body(integer(hand.body()));
    vec(*hand.mutable_local(), stretch);
    hand.set_along(real(hand.along(), metres));
    if (!flag(hand.has_latch())) return;
    proto::Latch& latch = *hand.mutable_latch();
    latch.mutable_connection()->set_a(text(latch.connection().a()));
    latch.mutable_connection()->set_b(text(latch.connection().b()));
    vec(*latch.mutable_at(), metres);
    latch.set_refusal(text(latch.refusal()));
  }

  template <typename Item>
  Item& entry(google::protobuf::RepeatedPtrField<Item>& items, int index, const std::string& id) {
    if (bits_.reading()) items.Add()->set_id(id);
    if (index >= items.size() || items[index].id() != id) throw Refusal(say::frame_out_of_order());
    return items[index];
  }

  template <typename List>
  List& list(List& items) {
    for (const int size = count(items.size()); items.size() < size;) items.Add();
    return items;
  }

  int count(int items) {
    const std::int64_t coded = integer(items);
    if (coded < 0 || coded > items_left_) throw Refusal(say::delta_too_long());
    items_left_ -= coded;
    return static_cast<int>(coded);
  }

  void texts(google::protobuf::RepeatedPtrField<std::string>& items) {
    for (std::string& each : list(items)) each = text(each);
  }

  void vec(proto::Vec& vec, auto scale) {
    vec.set_x(real(vec.x(), scale));
    vec.set_y(real(vec.y(), scale));
  }

  double real(double value, auto scale) {
    std::int64_t zero = 0;
    return real_after(zero, value, scale);
  }

  double real_after(std::int64_t& before, double value, auto scale) {
    const double steps = to_steps(value, scale);
    if (!(std::abs(steps) <= Predictor::largest / 2.0)) throw Refusal(say::delta_number_too_large());
    before += integer(std::llrint(steps) - before);
    return bits_.reading() ? from_steps(static_cast<double>(before), scale) : value;
  }

  static double to_steps(double value, double scale) { return value * scale; }
  static double to_steps(double value, Relative scale) {
    return std::asinh(value / scale.unit) * scale.steps;
  }
  static double from_steps(double steps, double scale) { return steps / scale; }
  static double from_steps(double steps, Relative scale) {
    return std::sinh(steps / scale.steps) * scale.unit;
  }

  bool flag(bool value) { return integer(value) != 0; }
  std::int64_t integer(std::int64_t value) { return predictor_.code(bits_, value); }
  std::string text(const std::string& value) { return predictor_.code(bits_, value); }

  BitCoder& bits_;
  Predictor& predictor_;
  std::int64_t items_left_ = most_items;
};

}  // namespace

void DeltaCoder::Predictors::walk(BitCoder& bits, const proto::Scene& scene, proto::Frame& frame) {
  Walk(bits, state).frame(scene, frame);
  if (format >= 2) Walk(bits, ledger).ledger(frame);
  if (format >= 3) Walk(bits, instants).instants(Walk(bits, additions).additions(frame), frame);
}

std::optional<std::string> DeltaCoder::write(proto::Frame& frame) try {
  BitCoder bits;
  const bool fresh = bits.code(!predictors_);
  if (fresh) predictors_ = Predictors{};
  predictors_->walk(bits, frame.snapshot().scene(), frame);
  std::string delta = bits.finish();
  if (fresh) delta.append(delta_format - 1, 0);
  return delta;
} catch (const Refusal&) {
  forget();
  return std::nullopt;
}

void DeltaCoder::read(std::string_view delta, const proto::Scene& scene, proto::Frame& frame) {
  // A failure half way leaves nothing to build on.
  std::optional<Predictors> predictors = std::exchange(predictors_, std::nullopt);
  BitCoder bits(delta);
  if (bits.code(false)) predictors = Predictors{.format = delta.size() - delta.find_last_not_of('\0')};
  if (!predictors) throw Refusal(say::delta_without_start());
  predictors->walk(bits, scene, frame);
  predictors_ = std::move(predictors);
}

}  // namespace ropelab
