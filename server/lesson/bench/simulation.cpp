#include "server/lesson/bench/simulation.hpp"

#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/benches.hpp"
#include "scene/goals.hpp"
#include "server/lesson/common/stored.hpp"

namespace ropelab {
namespace {

constexpr double most_owed_steps = steps_per_second / 2.0;

}  // namespace

bool is_play_speed(double speed) { return speed >= limits::least_play_speed && speed <= 1; }

Simulation::Simulation(const BenchRecord& record, const proto::Snapshot& setup, FrameEncoder& frames,
                       std::function<void()> went_back)
    : went_back_(std::move(went_back)),
      world_(restored(record.snapshot, setup)),
      good_(world_.capture()),
      frames_(frames),
      run_(record.run),
      playing_(record.playing && !mishap_),
      speed_(record.speed) {}

World Simulation::restored(const std::string& snapshot, const proto::Snapshot& setup) try {
  return World(stored<proto::Snapshot>(snapshot));
} catch (const Refusal& refusal) {
  mishap_ = say::bench_not_restored(refusal.phrase());
  return World(setup);
}

void Simulation::restore(const std::string& snapshot, const proto::Snapshot& setup) {
  world_ = restored(snapshot, setup);
}

void Simulation::note_motion() {
  ++version_;
  moved_ = unsaved_.state = true;
  good_is_current_ = false;
}

void Simulation::note_change() {
  note_motion();
  instants_.forget();
  ++scene_version_;
  unsaved_.setup = true;
}

const proto::Snapshot& Simulation::snapshot() {
  if (!std::exchange(good_is_current_, true)) {
    if (world_.finite()) {
      world_.capture(good_, good_edition_);
      framed_since_good_ = false;
    } else {
      roll_back();
    }
  }
  good_.set_step(world_.steps());
  return good_;
}

void Simulation::roll_back() {
  world_ = World(framed_since_good_ ? frames_.latest().snapshot() : good_);
  instants_.forget();
  went_back_();
  play(false);
  mishap_ = say::bench_overflowed();
}

std::optional<Phrase> Simulation::take_mishap() { return std::exchange(mishap_, std::nullopt); }

void Simulation::start_run() {
  ++run_;
  play(is_puzzle(scene()));
  note_change();
  snapshot();
}

void Simulation::play(bool playing) {
  playing_ = playing;
  dozing_ = false;
  owed_steps_ = 0;
  unsaved_.controls = true;
  note_motion();  // So that a pause shows exact numbers, and not the last delta's.
}

void Simulation::doze() {
  play(false);
  dozing_ = true;
}

void Simulation::wake() {
  if (dozing_) play(true);
}

void Simulation::set_speed(double speed) {
  if (!is_play_speed(speed)) throw Refusal(say::play_speed_out_of_range(limits::least_play_speed, 1));
  speed_ = speed;
  speed_changed_ = unsaved_.state = unsaved_.controls = true;
}

void Simulation::owe_steps_for(Ticks elapsed) {
  owed_steps_ = std::min(owed_steps_ + elapsed.count() * steps_per_tick * speed_, most_owed_steps);
}

void Simulation::take_owed_steps(int steps) {
  owed_steps_ -= steps;
  take_steps(steps);
}

void Simulation::take_steps(std::uint64_t steps) {
  unsaved_.state = true;
  if (world_.at_rest()) return world_.wait(steps);
  note_motion();
  for (; steps > 0; --steps) {
    instants_.step(world_);
    if (!world_.finite()) return roll_back();
  }
}

proto::Frame Simulation::take_frame() {
  proto::Frame frame;
  if (!world_.finite()) roll_back();
  if (moved_) {
    frames_.lend_state(frame);
    framed_since_good_ = true;
    world_.capture(*frame.mutable_snapshot(), framed_edition_);
    world_.take_readings(*frame.mutable_readings());
  }
  instants_.move_into(frame, world_);
  frame.set_step(world_.steps());
  frame.set_run(run_);
  frame.set_playing(playing_);
  if (speed_ != 1) frame.set_speed(speed_);
  moved_ = speed_changed_ = false;
  return frame;
}

void Simulation::move_into(BenchRecord& record, const proto::Snapshot& setup) {
  record.run = run_;
  record.playing = playing_or_dozing();
  record.speed = speed_;
  const bool framed = !moved_ && frames_.latest().step() == world_.steps();
  record.snapshot = (framed ? frames_.latest().snapshot() : snapshot()).SerializeAsString();
  if (unsaved_.setup) record.setup = setup.SerializeAsString();
  unsaved_ = {};
}

}  // namespace ropelab
