#include "server/lesson/bench/changes.hpp"

#include "say/benches.hpp"
#include "server/lesson/bench/rules.hpp"

namespace ropelab {
namespace {

void start_run(Bench& bench) {
  bench.hands.withdraw_all(say::bench_started_afresh());
  bench.simulation.start_run();
}

// `undo_or_redo` says whether it replaced the world.
void go_through_history(Bench& bench, bool (Editor::*undo_or_redo)(World&, SeatId), SeatId seat) {
  World& world = bench.simulation.world();
  bench.hands.change_world([&] {
    if (!(bench.editor.*undo_or_redo)(world, seat)) return;
    start_run(bench);
    if (world.steps() > 0 && !offers(bench.scene(), proto::Rules::RUN)) bench.simulation.play(true);
  });
}

}  // namespace

std::vector<std::string> edit_bench(Bench& bench, Actor by, const proto::Edit& edit) {
  std::vector<std::string> made;
  check_rules(edit.settings().rules());
  if (edit.has_paste()) check_rules(pasted_scene(edit.paste()).rules());
  bench.hands.change_world([&] { made = bench.editor.apply(bench.simulation.world(), by, edit); });
  return made;
}

int cut_along(Bench& bench, Actor by, const std::vector<proto::Vec>& stroke) {
  int cuts = 0;
  bench.hands.change_world([&] { cuts = bench.editor.cut(bench.simulation.world(), by, stroke); });
  bench.puzzle.note_cuts(cuts);
  return cuts;
}

void act_by_hand(Bench& bench, Actor by, const std::function<void(World&)>& action) {
  World& world = bench.simulation.world();
  bench.hands.change_world([&] {
    const proto::Snapshot before = world.capture();
    action(world);
    bench.editor.note(world, by, before);
  });
}

void still_motion(Bench& bench) {
  World& world = bench.simulation.world();
  bench.hands.change_world([&] {
    proto::Snapshot stilled = world.capture();
    still(stilled);
    world.change(stilled);
  });
}

void undo(Bench& bench, SeatId seat) { go_through_history(bench, &Editor::undo, seat); }

void redo(Bench& bench, SeatId seat) { go_through_history(bench, &Editor::redo, seat); }

void undo_students(Bench& bench, SeatId seat) { go_through_history(bench, &Editor::undo_students, seat); }

void reset_bench(Bench& bench) {
  const bool must_play_on = bench.simulation.playing_or_dozing() && !offers(bench.scene(), proto::Rules::RUN);
  bench.editor.reset(bench.simulation.world());
  start_run(bench);
  if (must_play_on) bench.simulation.play(true);
}

void load_setup(Bench& bench, Actor by, const proto::Snapshot& setup, const proto::Snapshot* now) {
  bench.simulation.snapshot();  // What an undo brings back must be finite.
  bench.editor.load(bench.simulation.world(), by, setup, now);
  start_run(bench);
}

proto::KeptBench::State state_to_keep(Bench& bench) {
  proto::KeptBench::State state;
  *state.mutable_setup() = bench.editor.setup();
  *state.mutable_now() = bench.simulation.snapshot();
  state.set_playing(bench.simulation.playing_or_dozing());
  state.set_speed(bench.simulation.speed());
  state.set_solved(bench.solved());
  if (is_puzzle(bench.scene())) *state.mutable_score() = bench.puzzle.score();
  return state;
}

void restore_kept(Bench& bench, const proto::KeptBench::State& state) {
  Simulation& simulation = bench.simulation;
  bench.editor = Editor(state.setup());
  const proto::Snapshot& setup = bench.editor.setup();
  simulation.restore((state.has_now() ? state.now() : setup).SerializeAsString(), setup);
  simulation.set_speed(is_play_speed(state.speed()) ? state.speed() : 1);
  start_run(bench);
  if (state.playing()) simulation.play(true);
  bench.puzzle.resume(state.solved(), state.score());
}

}  // namespace ropelab
