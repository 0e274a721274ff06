#include "edit/editor.hpp"

#include <algorithm>
#include <list>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/footprint.hpp"
#include "edit/patch.hpp"
#include "edit/refitting.hpp"

namespace ropelab {

using edit::Draft;
using edit::Ids;
using edit::Patch;

namespace {

bool has_played(const World& world) { return world.steps() > 0; }

// Every run starts its own ledger.
proto::Snapshot without_ledger(proto::Snapshot setup) {
  setup.clear_thermal();
  setup.clear_work();
  return setup;
}

// These mean the same wherever the pieces are, so the set-up takes them as they were typed.
bool is_typed(const proto::Edit& edit) {
  return edit.has_change() || edit.has_set_length() || edit.has_set_turns() || edit.has_settings() ||
         edit.has_surface() || edit.has_remove() || (edit.has_move() && !edit.move().has_to());
}

// The set-up with those pieces' mechanisms as they stand on the bench, at their starting speeds.
Draft with_mechanisms(Draft setup, const Draft& bench, const Ids& pieces) {
  proto::Snapshot stilled = bench.snapshot();
  still(stilled);
  const Ids ids = mechanisms_in_both(setup, bench, pieces);
  transplant(Draft(stilled), ids, setup);
  give_start_motion(setup, ids);
  settle(setup);
  return setup;
}

Draft edited_setup(const Draft& setup, const proto::Edit& edit, const Draft& bench, const Ids& touched) {
  // What is unhooked after it has run off the bench must not start from there.
  const bool far_off = edit.has_disconnect() && !all_on_bench(bench, touched);
  if (!is_typed(edit) && !far_off) return with_mechanisms(setup, bench, touched);
  try {
    Draft edited = setup;
    edit::Names unused;
    apply_edit(edited, edit, unused);
    return edited;
  } catch (const Refusal&) {
    // It is about something that only the experiment made, such as the far part of a cut rope.
    return setup;
  }
}

}  // namespace

struct Editor::State {
  struct Step {
    SeatId seat;
    Patch bench;
    Patch setup;
    bool undone = false;
  };

  proto::Snapshot setup;
  edit::Names names;
  std::list<Step> steps;  // Everybody's, oldest first. A seat's undone steps follow its others.

  void record(Step step) {
    if (step.bench.empty() && step.setup.empty()) return;
    steps.remove_if([&](const Step& old) { return old.seat == step.seat && old.undone; });
    steps.push_back(std::move(step));
    std::size_t pieces = 0;
    for (const Step& kept : steps) pieces += kept.bench.size() + kept.setup.size();
    while (steps.size() > limits::undo_steps || pieces > limits::undo_pieces) {
      pieces -= steps.front().bench.size() + steps.front().setup.size();
      steps.pop_front();
    }
  }

  void record(SeatId seat, const Patch& patch, const Draft& new_setup, bool played) {
    record({seat, patch, played ? Patch(Draft(setup), new_setup) : patch});
    setup = without_ledger(new_setup.snapshot());
  }

  std::list<Step>::iterator next_to_undo(SeatId seat) {
    const auto found = std::find_if(steps.rbegin(), steps.rend(),
                                    [&](const Step& step) { return step.seat == seat && !step.undone; });
    return found == steps.rend() ? steps.end() : std::prev(found.base());
  }

  std::list<Step>::iterator next_to_redo(SeatId seat) {
    return std::ranges::find_if(steps, [&](const Step& step) { return step.seat == seat && step.undone; });
  }

  // Undoes a step that is done, or redoes one that is undone.
  void flip(World& world, std::list<Step>::iterator step, const std::string& verb) {
    if (step == steps.end()) throw Refusal("you have nothing to " + verb);
    const auto onwards = [&](const Patch& patch) { return step->undone ? patch : patch.reversed(); };
    try {
      Draft bench(world.capture());
      onwards(step->bench).apply(bench, has_played(world));
      Draft new_setup = has_played(world) ? Draft(setup) : bench;
      if (has_played(world)) onwards(step->setup).apply(new_setup, false);
      settle(new_setup);
      world.change(bench.snapshot());
      setup = without_ledger(new_setup.snapshot());
      step->undone = !step->undone;
    } catch (const Refusal& refusal) {
      steps.erase(step);
      throw Refusal("can't " + verb + " that: " + refusal.what());
    }
  }
};

Editor::Editor(const proto::Snapshot& setup)
    : state_(std::make_unique<State>(State{without_ledger(World(setup).capture())})) {}
Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

const proto::Snapshot& Editor::setup() const { return state_->setup; }

std::vector<std::string> Editor::apply(World& world, SeatId seat, proto::Edit edit) {
  const Draft before(world.capture());
  const Draft setup(state_->setup);
  if (edit.place().find_room())
    *edit.mutable_place()->mutable_piece() = given_room(edit.place().piece(), before, setup);
  Draft after = before;
  edit::Names names = state_->names;
  names.take_note_of(setup);
  apply_edit(after, edit, names);
  const Patch patch(before, after);
  const Draft new_setup = has_played(world) ? edited_setup(setup, edit, after, patch.touched()) : after;

  world.change(after.snapshot());
  state_->names = names;
  state_->record(seat, patch, new_setup, has_played(world));
  std::vector<std::string> made;
  for (const edit::Part& part : after.parts) {
    if (!before.find(part.id())) made.push_back(part.id());
  }
  return made;
}

void Editor::note(const World& world, SeatId seat, const proto::Snapshot& before) {
  const Draft after(world.capture());
  const Patch patch(Draft(before), after);
  if (has_played(world)) return state_->record({seat, patch});
  state_->record(seat, patch, after, false);
}

void Editor::note_carry(World& world, SeatId seat, const std::string& piece, const proto::Snapshot& before) {
  Draft after(world.capture());
  const Draft grabbed(before);
  if (!after.find(piece) || !grabbed.find(piece)) return;
  if (!has_played(world) && give_start_motion(after, after.assembly(piece))) world.change(after.snapshot());

  // Whatever else happened during the carry is not this seat's to undo.
  const Ids ids = mechanisms_in_both(grabbed, after, {piece});
  Draft uncarried = after;
  const auto in_both = [&](const std::string& id) { return grabbed.find(id) && after.find(id); };
  const bool undoable = std::ranges::all_of(ids, in_both);
  if (undoable) {
    transplant(grabbed, ids, uncarried);
    uncarried.surfaces = after.surfaces;
    for (const std::string& id : ids) uncarried.at(id).piece = after.at(id).piece;
  }
  const Patch patch(uncarried, after);
  if (undoable && patch.empty()) return;
  const bool played = has_played(world);
  state_->record(seat, patch, played ? with_mechanisms(Draft(state_->setup), after, {piece}) : after, played);
}

void Editor::reset(World& world) {
  world = World(state_->setup);
  state_->steps.remove_if([](const State::Step& step) { return step.setup.empty(); });
  for (State::Step& step : state_->steps) step.bench = step.setup;
}

void Editor::load(World& world, SeatId seat, const proto::Snapshot& setup) {
  proto::Snapshot start = World(setup).capture();
  start.clear_step();
  const Draft loaded(start);
  forget_all_but(seat);
  state_->record(seat, Patch(Draft(state_->setup), loaded), loaded, false);
  reset(world);
}

void Editor::undo(World& world, SeatId seat) { state_->flip(world, state_->next_to_undo(seat), "undo"); }
void Editor::redo(World& world, SeatId seat) { state_->flip(world, state_->next_to_redo(seat), "redo"); }
bool Editor::can_undo(SeatId seat) const { return state_->next_to_undo(seat) != state_->steps.end(); }
bool Editor::can_redo(SeatId seat) const { return state_->next_to_redo(seat) != state_->steps.end(); }

void Editor::forget_all_but(SeatId seat) {
  state_->steps.remove_if([&](const State::Step& step) { return step.seat != seat; });
}

proto::Snapshot start_of(const proto::Scene& scene) {
  proto::Snapshot start;
  *start.mutable_scene() = scene;
  return start;
}

proto::Scene scene_of(const World& world) {
  Draft bench(world.capture());
  bool moved = false;
  for (const edit::Part& part : bench.parts) {
    if (all_on_bench(bench, {part.id()})) continue;
    const Ids ids = bench.mechanisms({part.id()});
    edit::Box box = bounds(bench, ids);
    box.low.imag(std::max(box.low.imag(), 0.0));  // So that it stays on the floor.
    const auto by = bench.any_fixed(ids) ? std::nullopt : edit::shift_to_room(box, {&bench});
    if (by) shift_states(bench, ids, *by);
    moved |= by.has_value();
  }
  return moved ? World(bench.snapshot()).as_scene() : world.as_scene();
}

void still(proto::Snapshot& snapshot) {
  for (proto::PieceState& piece : *snapshot.mutable_pieces()) {
    for (proto::BodyState& body : *piece.mutable_bodies()) {
      body.clear_vx();
      body.clear_vy();
      body.clear_omega();
    }
    if (!piece.has_rope()) continue;
    for (proto::Slack& slack : *piece.mutable_rope()->mutable_slack()) {
      std::ranges::fill(*slack.mutable_vx(), 0.0F);
      std::ranges::fill(*slack.mutable_vy(), 0.0F);
    }
  }
}

}  // namespace ropelab
