#include "server/lesson/bench/bench.hpp"

#include <utility>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "lessons/judge.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/stored.hpp"

namespace ropelab {
namespace {

constexpr double most_owed_steps = steps_per_second / 2.0;

// If so, nothing has been moved, and the scene can be exported in its author's own words.
bool is_as_authored(const proto::Snapshot& setup) try {
  return setup.pieces().empty() ||
         World(setup.scene()).capture().SerializeAsString() == setup.SerializeAsString();
} catch (const Refusal&) {
  return false;
}

}  // namespace

Bench::Bench(const BenchRecord& record)
    : id_(record.id),
      editor_(stored<proto::Snapshot>(record.setup.value_or(""))),
      world_(restored(record.snapshot)),
      good_(world_.capture()),
      run_(record.run),
      playing_(record.playing && !mishap_),
      speed_(record.speed) {}

World Bench::restored(const std::string& snapshot) try {
  return World(stored<proto::Snapshot>(snapshot));
} catch (const Refusal& refusal) {
  mishap_ = std::string("The bench is back at its set-up, since its last state cannot be restored: ") +
            refusal.what() + ".";
  return World(editor_.setup());
}

BenchRecord Bench::first_record(BenchId id, const proto::Snapshot& setup) {
  return {.id = id,
          .playing = !setup.scene().goals().empty(),
          .snapshot = setup.SerializeAsString(),
          .setup = setup.SerializeAsString()};
}

void Bench::check(const proto::Scene& scene) {
  const World checked(scene);
  check_rules(scene.rules());
  check_goals(scene);
}

void Bench::advance(Ticks elapsed, const std::function<bool()>& has_time) {
  begin_stretches(elapsed);
  if (playing_) {
    owed_steps_ = std::min(owed_steps_ + elapsed.count() * steps_per_tick * speed_, most_owed_steps);
    if (move_hands_half_way()) step_until(owed_steps_ / 2, has_time);
  }
  move_hands();
  step_until(0, has_time);
  end_stretches();
}

void Bench::step_until(double still_owed, const std::function<bool()>& has_time) {
  while (playing_ && owed_steps_ >= still_owed + 1) {
    const bool resting = world_.at_rest();
    if (!resting && !has_time()) return;
    stride_hands(static_cast<int>(owed_steps_));
    const int steps = resting ? static_cast<int>(owed_steps_) : 1;
    owed_steps_ -= steps;
    take_steps(steps);
  }
}

void Bench::take_steps(std::uint64_t steps) {
  unsaved_.state = true;
  if (world_.at_rest()) return world_.wait(steps);
  note_motion();
  for (; steps > 0; --steps) {
    world_.step();
    if (!world_.finite()) return roll_back();
  }
}

void Bench::roll_back() {
  world_ = World(framed_since_good_ ? encoder_.latest().snapshot() : good_);
  empty_hands("The bench went back a moment.");
  play(false);
  mishap_ = "The numbers grew too large to compute, so the bench went back a moment and paused.";
}

std::optional<std::string> Bench::take_mishap() { return std::exchange(mishap_, std::nullopt); }

void Bench::play(bool playing) {
  playing_ = playing;
  dozing_ = false;
  owed_steps_ = 0;
  unsaved_.controls = true;
  note_motion();  // So that a pause shows exact numbers, and not the last delta's.
}

void Bench::doze() {
  play(false);
  dozing_ = true;
}

void Bench::wake() {
  if (dozing_) play(true);
}

void Bench::set_speed(double speed) {
  if (!(speed >= limits::least_play_speed && speed <= 1)) throw Refusal("The speed must be from 0.01 to 1.");
  speed_ = speed;
  news_ = unsaved_.state = unsaved_.controls = true;
}

void Bench::single_step(std::uint32_t steps) {
  if (steps > steps_per_second) {
    throw Refusal("A single step can be at most " + std::to_string(steps_per_second) + " steps long.");
  }
  move_hands();
  play(false);
  take_steps(steps == 0 ? steps_per_tick : steps);
}

void Bench::still() {
  change([this] {
    proto::Snapshot stilled = world_.capture();
    ropelab::still(stilled);
    world_.change(stilled);
  });
}

void Bench::reset() {
  const bool must_play_on = (playing_ || dozing_) && !offers(scene(), proto::Rules::RUN);
  editor_.reset(world_);
  start_run();
  playing_ |= must_play_on;
}

void Bench::load(Actor by, const proto::Snapshot& setup, const proto::Snapshot* now) {
  snapshot();  // What an undo brings back must be finite.
  editor_.load(world_, by, setup, now);
  start_run();
}

proto::KeptBench::State Bench::put_away() {
  proto::KeptBench::State state;
  *state.mutable_setup() = editor_.setup();
  *state.mutable_now() = snapshot();
  state.set_playing(playing_ || dozing_);
  state.set_speed(speed_);
  return state;
}

void Bench::take_out(const proto::KeptBench::State& state) {
  editor_ = Editor(state.setup());
  world_ = restored((state.has_now() ? state.now() : editor_.setup()).SerializeAsString());
  speed_ = state.speed() >= limits::least_play_speed && state.speed() <= 1 ? state.speed() : 1;
  start_run();
  playing_ |= state.playing();
}

void Bench::start_run() {
  empty_hands("The bench has started afresh.");
  ++run_;
  ++scene_version_;
  play(!scene().goals().empty());
  unsaved_.setup = true;
  snapshot();
}

int Bench::cut(Actor by, const std::vector<proto::Vec>& stroke) {
  int cuts = 0;
  change([&] { cuts = editor_.cut(world_, by, stroke); });
  return cuts;
}

void Bench::act(Actor by, const std::function<void(World&)>& action) {
  change([&] {
    const proto::Snapshot before = world_.capture();
    action(world_);
    editor_.note(world_, by, before);
  });
}

std::vector<std::string> Bench::edit(Actor by, const proto::Edit& edit) {
  std::vector<std::string> made;
  check_rules(edit.settings().rules());
  change([&] { made = editor_.apply(world_, by, edit); });
  return made;
}

void Bench::undo(SeatId seat) {
  flip([&] { return editor_.undo(world_, seat); });
}

void Bench::redo(SeatId seat) {
  flip([&] { return editor_.redo(world_, seat); });
}

void Bench::undo_students(SeatId seat) {
  flip([&] { return editor_.undo_students(world_, seat); });
}

void Bench::flip(const std::function<bool()>& undo_or_redo) {
  change([&] {
    if (!undo_or_redo()) return;
    start_run();
    playing_ |= world_.steps() > 0 && !offers(scene(), proto::Rules::RUN);
  });
}

void Bench::change(const std::function<void()>& action) {
  move_hands();
  action();
  note_motion();
  ++scene_version_;
  unsaved_.setup = true;
  forget_lost_holds();
  snapshot();  // A rollback must not take back what was answered.
}

proto::Scene Bench::setup_scene() const {
  const proto::Snapshot& setup = editor_.setup();
  return is_as_authored(setup) ? setup.scene() : scene_of(World(setup));
}

void Bench::note_motion() {
  ++version_;
  moved_ = unsaved_.state = true;
  good_is_current_ = false;
}

const proto::Snapshot& Bench::snapshot() {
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

bool Bench::in_motion() const {
  const auto carries = [](const auto& entry) { return entry.second.before_carry.has_value(); };
  return (playing_ && !world_.at_rest()) || std::ranges::any_of(hands_, carries);
}

proto::Frame Bench::take_frame() {
  proto::Frame frame;
  if (!world_.finite()) roll_back();
  if (moved_) {
    encoder_.lend_state(frame);
    framed_since_good_ = true;
    world_.capture(*frame.mutable_snapshot(), framed_edition_);
    world_.take_readings(*frame.mutable_readings());
  }
  frame.set_step(world_.steps());
  frame.set_run(run_);
  frame.set_playing(playing_);
  if (speed_ != 1) frame.set_speed(speed_);

  for (proto::Hand& held : world_.hands()) {
    if (!hands_[held.seat()].may_latch) held.clear_latch();
    *frame.add_hands() = std::move(held);
  }
  for (const auto& [seat, hand] : hands_) {
    if (!hand.pointer || std::ranges::count(frame.hands(), seat, &proto::Hand::seat) > 0) continue;
    proto::Hand& pointing = *frame.add_hands();
    pointing.set_seat(seat);
    *pointing.mutable_target() = *hand.pointer;
  }
  moved_ = news_ = false;
  return frame;
}

BenchRecord Bench::take_unsaved() {
  BenchRecord record{.id = id_, .run = run_, .playing = playing_ || dozing_, .speed = speed_};
  const bool framed = !moved_ && encoder_.latest().step() == world_.steps();
  record.snapshot = (framed ? encoder_.latest().snapshot() : snapshot()).SerializeAsString();
  if (unsaved_.setup) record.setup = editor_.setup().SerializeAsString();
  unsaved_ = {};
  return record;
}

}  // namespace ropelab
