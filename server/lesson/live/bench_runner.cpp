#include "server/lesson/live/bench_runner.hpp"

#include <utility>

#include "server/lesson/state/paper_records.hpp"

namespace ropelab {
namespace {

constexpr Ticks longest_idle{20};  // Less than a bench makes up for.

}  // namespace

BenchRunner::BenchRunner(Lesson& lesson, const Viewers& viewers, const Clock& clock)
    : lesson_(lesson), viewers_(viewers), clock_(clock), tick_(frame_at(clock())) {}

void BenchRunner::start_afresh() {
  tick_ = frame_at(clock_());
  watched_.clear();
}

void BenchRunner::advance_to(Ticks tick, Time start) {
  const Ticks elapsed = tick - std::exchange(tick_, tick);
  const bool may_borrow = share_.left(start) > 0;
  for (const BenchId id : watched_) {
    if (seen_live_[id]) lesson_.bench(id).stepper.advance(elapsed, clock_, share_, may_borrow);
  }
}

void BenchRunner::charge_since(Time start) {
  const Time now = clock_();
  share_.spend_up_to_a_burst_of_debt(now, seconds_between(start, now));
}

bool BenchRunner::has_news() const {
  return std::ranges::any_of(watched_, [this](BenchId id) { return lesson_.bench(id).has_news(); });
}

bool BenchRunner::frame_due() const {
  return std::ranges::any_of(watched_, [this](BenchId id) { return lesson_.bench(id).frame_due(tick_); });
}

Ticks BenchRunner::idle_until() const {
  Ticks until = tick_ + longest_idle;
  for (const BenchId id : watched_) {
    const Bench& bench = lesson_.bench(id);
    if (bench.stepper.in_motion() || bench.hands.any_holding()) return tick_;
    until = std::min(until, bench.frames.clock_due());
  }
  return until;
}

BenchSet BenchRunner::choose_benches() {
  BenchSet watched;
  BenchSet to_frame;
  seen_live_.reset();
  for (const Viewer& viewer : viewers_.all()) {
    if (!viewer.bench) continue;
    const bool awaits = viewer.lacks_frame() && viewer.is_ready(lesson_);
    if (awaits || viewer.has_seen_bench()) watched.set(viewer.bench_id);
    if (!viewer.seat->in_replay) seen_live_.set(viewer.bench_id);
    if (awaits || (viewer.has_seen_bench() && viewer.bench->frame_due(tick_))) to_frame.set(viewer.bench_id);
  }
  watched_.clear();
  for (const auto& [id, bench] : lesson_.benches) {
    if (watched[id]) watched_.push_back(id);
  }
  return to_frame;
}

BenchRunner::Frames BenchRunner::make_frames() {
  Frames frames{choose_benches()};
  for (const BenchId id : watched_) {
    if (frames.benches[id]) frames.change_a_verdict |= lesson_.bench(id).make_frame(tick_);
  }
  return frames;
}

void BenchRunner::remember(const Frames& frames) {
  for (const BenchId id : watched_) {
    if (!frames.benches[id]) continue;
    remember_hidden(id);
    remember_solved(id);
  }
  if (frames.change_a_verdict) lesson_.changed();
}

void BenchRunner::remember_hidden(BenchId id) {
  for (const std::string& name : lesson_.bench(id).frames.hidden()) {
    if (is_reading(name)) continue;
    auto& known = (*lesson_.state.mutable_once_hidden())[id];
    if (std::ranges::count(known.names(), name) > 0) continue;
    known.add_names(name);
    lesson_.changed();
  }
}

void BenchRunner::remember_solved(BenchId id) {
  const Bench& bench = lesson_.bench(id);
  const std::uint32_t run = bench.simulation.run();
  proto::ClassState::Progress& solver = lesson_.progress(id);
  if (!bench.solved()) return solver.clear_solved_run();
  if (solver.has_solved_run() && solver.solved_run() == run) return;  // Perhaps in an earlier step.
  solver.set_solved_run(run);
  const proto::Score score = *solver.mutable_score() = bench.puzzle.score();
  if (!has_given_goals(bench.scene())) return;
  note_solved(lesson_, id, solver.step());
  if (std::ranges::count(solver.solved(), solver.step()) == 0) solver.add_solved(solver.step());
  const auto best = solver.best().find(solver.step());
  if (best == solver.best().end() || is_better(score, best->second, bench.scene().par()))
    (*solver.mutable_best())[solver.step()] = score;
}

}  // namespace ropelab
