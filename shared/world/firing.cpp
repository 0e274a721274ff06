// A shot is an impact in which a hook flies apart at a set rate. So whatever holds or bears the two sides, be
// it a floor, a cart or a rope, takes its share of the impulse, and momentum is kept.
#include "world/capture.hpp"
#include "world/events.hpp"

namespace ropelab::engine {
namespace {

constexpr double most_misfire = 0.01;  // Of the speed.

class Shove : public Constraint {
 public:
  Shove(Point muzzle, Point shot, Vec velocity) : muzzle_(muzzle), shot_(shot), velocity_(velocity) {}

  void gather(Gathering& step) override {
    for (Row& row : rows_) step.rows.push_back(&row);
  }
  void measure() override {
    for (std::size_t i = 0; i < 2; ++i) {
      const Vec axis = i == 0 ? Vec{1, 0} : Vec{0, 1};
      rows_[i].join(muzzle_.body, shot_.position(), *shot_.body, shot_.position(), axis);
      rows_[i].line.drift = -dot(axis, velocity_);
    }
  }
  void report(Part part, std::vector<Load>& loads) const override {
    const Vec force{rows_[0].read(part), rows_[1].read(part)};
    loads.push_back({shot_.body, Load::Kind::hook, shot_.position(), force});
    loads.push_back({muzzle_.body, Load::Kind::hook, shot_.position(), -force});
  }

  double work() const { return rows_[0].work + rows_[1].work; }
  bool was_held_back() const {
    return distance({rows_[0].rate(), rows_[1].rate()}, velocity_) > most_misfire * norm(velocity_);
  }

 private:
  Point muzzle_;
  Point shot_;
  Vec velocity_;
  std::array<Row, 2> rows_{Row(Row::Law::hold), Row(Row::Law::hold)};
};

// At the step nearest to its time, and not while either side is being carried.
bool is_due(const Rig& rig, PortOf muzzle, PortOf shot) {
  const auto is_free = [&](PortOf port) { return port.port->point.body->slides(); };
  const auto is_carried = [&](PortOf port) { return !is_free(port) && !rig.mounted(port.piece); };
  return muzzle.port->charge && rig.seconds() + step_seconds / 2 > muzzle.port->charge->seconds &&
         (is_free(muzzle) || is_free(shot)) && !is_carried(muzzle) && !is_carried(shot);
}

std::vector<Load> blows_of(const Rig& trial, const Rig& rig) {
  std::vector<Load> loads;
  trial.mechanics.report(Part::jolt, loads);
  std::vector<Load> blows;
  for (Load load : loads) {
    const int piece = load.body->piece;
    for (std::size_t i = 0; piece >= 0 && load.force != Vec{} && i < rig.pieces[piece]->bodies.size(); ++i) {
      if (load.body != &trial.pieces[piece]->bodies[i]) continue;
      load.body = &rig.pieces[piece]->bodies[i];
      blows.push_back(load);
    }
  }
  return blows;
}

// A shot that something holds fast only comes off its hook.
Event fire_shot(const Rig& rig, int link, PortOf muzzle, PortOf shot) {
  Event event{.snapshot = capture_in_motion(rig)};
  event.snapshot.mutable_scene()->mutable_connections()->DeleteSubrange(link, 1);
  Rig trial(event.snapshot);
  const auto twin = [&](PortOf port) { return trial.pieces[port.piece]->find_port(port.port->name)->point; };
  Shove shove(twin(muzzle), twin(shot),
              turned(muzzle.port->charge->velocity, twin(muzzle).body->pose().facing));
  trial.mechanics.add(shove);
  const Ledger ledger = trial.mechanics.strike();
  if (shove.was_held_back()) return event;

  // An impact books its impulse at the final rate, but a charge pushes from rest, and so does half of that.
  const double unspent = std::min(shove.work() / 2, ledger.heat);
  event.snapshot = capture_in_motion(trial);
  event.ledger = {.work = ledger.work - unspent, .heat = ledger.heat - unspent};
  event.work[rig.id(muzzle.piece)] = shove.work() - unspent;
  event.blows = blows_of(trial, rig);
  return event;
}

}  // namespace

std::optional<Event> find_shot(const Rig& rig) {
  for (int i = 0; i < std::ssize(rig.links); ++i) {
    const Link& link = rig.links[i];
    if (link.kind != Link::Kind::hook) continue;
    if (is_due(rig, link.a, link.b)) return fire_shot(rig, i, link.a, link.b);
    if (is_due(rig, link.b, link.a)) return fire_shot(rig, i, link.b, link.a);
  }
  return std::nullopt;
}

}  // namespace ropelab::engine
