#include "edit/editor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/refusal.hpp"
#include "edit/edits.hpp"
#include "edit/footprint.hpp"
#include "edit/history.hpp"
#include "edit/locks.hpp"
#include "edit/refitting.hpp"
#include "edit/setups.hpp"
#include "equipment/edges.hpp"
#include "say/edits.hpp"
#include "scene/unknowns.hpp"
#include "schema/pairs.hpp"

namespace ropelab {

using edit::Draft;
using edit::History;
using edit::Ids;
using edit::Leeway;
using edit::Patch;

namespace {

// A carry that ends within this many metres of its start was a slip. After a run there is more to lose, since
// a carry makes the state that things fell into the set-up.
constexpr double slip_before_run = 0.002;
constexpr double slip_after_run = 0.02;

// Every run starts its own ledger.
proto::Snapshot without_ledger(proto::Snapshot setup) {
  setup.clear_thermal();
  setup.clear_work();
  return setup;
}

double furthest_move(const edit::Part& was, const edit::Part& now) {
  return std::max(std::abs(now.ends()[0] - was.ends()[0]), std::abs(now.ends()[1] - was.ends()[1]));
}

bool has_connections_of(const Draft& one, const Draft& other) {
  return std::ranges::all_of(other.connections, [&](const proto::Connection& c) {
    return std::ranges::any_of(one.connections, [&](const auto& own) { return schema::same_pair(own, c); });
  });
}

}  // namespace

struct Editor::State {
  proto::Snapshot setup;
  edit::Names names;
  History history;

  // Without a new set-up, the bench is its own.
  void record(History::Step step, const Draft& bench, const std::optional<Draft>& new_setup) {
    step.was_setup = !new_setup;
    step.setup = new_setup ? Patch(Draft(setup), *new_setup) : step.bench;
    history.record(std::move(step));
    setup = without_ledger((new_setup ? *new_setup : bench).snapshot());
  }

  void note(World& world, Actor by, const proto::Snapshot& before, const Originals& offcuts) try {
    Draft after(world.capture());
    if (by.is_student) check_locks(Draft(before), after, offcuts.empty() ? Leeway::none : Leeway::motion);
    follow_rules(before.scene(), after, offcuts);
    if (after.settings.rules().ByteSizeLong() != before.scene().rules().ByteSizeLong())
      world.change(after.snapshot());
    history.record({by, Patch(Draft(before), after)});
  } catch (const Refusal&) {
    world.change(before);
    throw;
  }

  void swap_benches(World& world, History::Shelved& other) {
    World restored(other.now);
    other.now = std::exchange(world, std::move(restored)).capture();
    setup.Swap(&other.setup);
  }

  void patch(World& world, const History::Step& step, bool by_student) {
    const auto onwards = [&](const Patch& made) { return step.undone ? made : made.reversed(); };
    const Draft before(world.capture());
    const Draft old_setup(setup);
    Draft bench = before;
    onwards(step.bench).apply(bench, before.step > 0);
    if (!step.sets_rules) follow_rules(before.scene(), bench);
    const bool is_setup = step.was_setup && !has_left(before, old_setup);
    Draft new_setup = is_setup ? bench : old_setup;
    if (!is_setup) {
      onwards(step.setup).apply(new_setup, false);
      take_rules(bench, new_setup);
    }
    settle(new_setup);
    if (by_student) {
      check_locks(before, bench, Leeway::history);
      check_locks(old_setup, new_setup, Leeway::history);
    }
    world.change(bench.snapshot());
    setup = without_ledger(new_setup.snapshot());
  }

  // Undoes a step that is done, or redoes one that is undone.
  bool flip(World& world, History::Step* step, const std::string& verb, bool by_own_seat = true) {
    if (!step) throw Refusal(say::nothing_to_flip(verb));
    const bool by_student = by_own_seat && step->by.is_student;
    if (step->other && by_student && history.others_have_built_since(*step))
      throw Refusal(say::cannot_flip(verb, say::built_on_since));
    try {
      if (step->other && step->barred) {
        for (proto::Snapshot* older : {&step->other->setup, &step->other->now})
          add_rules(spelled_out(world.scene()), *older->mutable_scene());
      }
      step->other ? swap_benches(world, *step->other) : patch(world, *step, by_student);
    } catch (const Refusal& refusal) {
      history.drop(*step);
      throw Refusal(say::cannot_flip(verb, refusal.phrase()));
    }
    history.flip(*step);
    return step->other.has_value();
  }
};

Editor::Editor(const proto::Snapshot& setup)
    : state_(std::make_unique<State>(State{without_ledger(World(setup).capture())})) {}
Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

const proto::Snapshot& Editor::setup() const { return state_->setup; }

std::vector<std::string> Editor::apply(World& world, Actor by, proto::Edit edit) {
  const Draft before(world.capture());
  const Draft setup(state_->setup);
  find_room(edit, before, setup);
  Draft after = before;
  edit::Names names = state_->names;
  names.take_note_of(setup);
  apply_edit(after, edit, names);
  const Leeway leeway = edit.has_set_length() ? Leeway::hanging : Leeway::none;
  if (by.is_student) check_locks(before, after, leeway);
  const Patch patch(before, after);
  std::optional<Draft> new_setup;
  if (has_left(before, setup)) new_setup = edited_setup(setup, edit, after, patch.touched(), by.is_student);
  if (by.is_student && new_setup) check_locks(setup, *new_setup, leeway);

  world.change(after.snapshot());
  state_->names = names;
  const bool sets_rules = edit.settings().has_rules() || edit.settings().has_uncertainty();
  state_->record({.by = by, .bench = patch, .sets_rules = sets_rules}, after, new_setup);
  std::vector<std::string> made;
  for (const edit::Part& part : after.parts) {
    if (!before.find(part.id())) made.push_back(part.id());
  }
  return made;
}

int Editor::cut(World& world, Actor by, const std::vector<proto::Vec>& stroke) {
  const proto::Snapshot before = world.capture();
  Originals offcuts;
  const int cuts = world.cut(stroke, &offcuts);
  if (cuts > 0) state_->note(world, by, before, offcuts);
  return cuts;
}

void Editor::note(World& world, Actor by, const proto::Snapshot& before) {
  state_->note(world, by, before, {});
}

void Editor::note_carry(World& world, Actor by, const std::string& piece, const proto::Snapshot& before,
                        const std::vector<std::string>& along) {
  Draft after(world.capture());
  const Draft grabbed(before);
  const auto in_both = [&](const std::string& id) {
    return grabbed.find(id) && after.find(id) &&
           grabbed.at(id).piece.kind_case() == after.at(id).piece.kind_case();
  };
  Ids chosen(along.begin(), along.end());
  chosen.insert(piece);
  std::erase_if(chosen, std::not_fn(in_both));
  if (chosen.empty()) return;
  const Ids cargo = edit::cargo_in(World(before), chosen);

  // Whatever else happened during the carry is not this seat's to undo.
  const Ids ids = mechanisms_in_both(grabbed, after, cargo);
  const bool undoable = std::ranges::all_of(ids, in_both);
  Draft uncarried = after;
  if (undoable) {
    transplant(grabbed, ids, uncarried);
    uncarried.surfaces = after.surfaces;
    for (const std::string& id : ids) uncarried.at(id).piece = after.at(id).piece;
  }

  const auto stayed = [&](const std::string& id) {
    return furthest_move(grabbed.at(id), after.at(id)) < (after.step > 0 ? slip_after_run : slip_before_run);
  };
  const Draft setup(state_->setup);
  std::optional<Draft> new_setup;
  try {
    if (std::ranges::all_of(chosen, stayed) && has_connections_of(uncarried, after)) {
      if (undoable && after.step == grabbed.step && std::ranges::all_of(ids, stayed))
        return world.change(uncarried.snapshot());
      if (has_connections_of(after, uncarried)) return;
    }
    Ids stilled = after.assembly(*chosen.begin());
    stilled.insert(cargo.begin(), cargo.end());
    if (after.step == 0 && give_start_motion(after, stilled)) world.change(after.snapshot());
    if (has_left(uncarried, setup)) {
      const Ids built = mechanisms_in_both(grabbed, after, chosen);
      new_setup = with_mechanisms(setup, after, built, by.is_student);
    }
    if (by.is_student && new_setup) check_locks(setup, *new_setup);
  } catch (const Refusal&) {
    new_setup = setup;  // The move stands, as part of this run alone.
  }
  state_->record({by, Patch(uncarried, after)}, after, new_setup);
}

void Editor::reset(World& world) {
  world = World(state_->setup);
  state_->history.forget_experiment();
}

void Editor::load(World& world, Actor by, const proto::Snapshot& setup, const proto::Snapshot* now) {
  proto::Snapshot start = without_ledger(World(setup).capture());
  start.clear_step();
  History::Shelved other{start, now ? World(*now).capture() : start};
  const Draft before(world.capture());
  const Draft after(other.now);
  if (by.is_student) {
    check_locks(before, after, Leeway::history);
    check_locks(Draft(state_->setup), Draft(start), Leeway::motion);
  }
  // A second click must not bury what the first one replaced.
  const bool same = before.step == after.step && Patch(before, after).empty() &&
                    Patch(Draft(state_->setup), Draft(start)).empty();
  state_->swap_benches(world, other);
  if (!same) state_->history.record({.by = by, .other = std::move(other)});
}

bool Editor::undo(World& world, SeatId seat) {
  return state_->flip(world, state_->history.next_to_undo(seat), "undo");
}

bool Editor::redo(World& world, SeatId seat) {
  return state_->flip(world, state_->history.next_to_redo(seat), "redo");
}

bool Editor::undo_students(World& world, SeatId seat) {
  History::Step* step = state_->history.last_of_students();
  if (!step) throw Refusal(say::no_student_change());
  const bool replaced = state_->flip(world, step, "put_back", false);
  state_->history.hand_over(*step, seat);
  return replaced;
}

bool Editor::can_undo(SeatId seat) const { return state_->history.next_to_undo(seat) != nullptr; }
bool Editor::can_redo(SeatId seat) const { return state_->history.next_to_redo(seat) != nullptr; }

std::optional<SeatId> Editor::last_student() const {
  const History::Step* step = state_->history.last_of_students();
  return step ? std::optional(step->by.seat) : std::nullopt;
}

proto::Snapshot start_of(const proto::Scene& scene) {
  proto::Snapshot start;
  hide_unknowns(*start.mutable_scene() = scene);
  return start;
}

proto::Scene scene_of(const World& world) {
  Draft bench(world.capture());
  bool moved = false;
  for (const edit::Part& part : bench.parts) {
    moved |= lift_out_of_floor(bench, part);
    if (all_on_bench(bench, {part.id()})) continue;
    const Ids ids = bench.mechanisms({part.id()});
    edit::Box box = bounds(bench, ids);
    // So that it stays on the floor.
    if (engine::has_floor_edge(bench.settings)) box.low.imag(std::max(box.low.imag(), 0.0));
    const auto by = bench.any_fixed(ids) ? std::nullopt : edit::shift_to_room(box, {&bench});
    if (by) shift_states(bench, ids, *by);
    moved |= by.has_value();
  }
  return moved ? World(bench.snapshot()).as_scene() : world.as_scene();
}

void still(proto::Snapshot& snapshot) {
  for (proto::PieceState& state : *snapshot.mutable_pieces()) {
    for (proto::BodyState& body : *state.mutable_bodies()) {
      body.clear_vx();
      body.clear_vy();
      body.clear_omega();
    }
    if (!state.has_rope()) continue;
    for (proto::Slack& slack : *state.mutable_rope()->mutable_slack()) {
      std::ranges::fill(*slack.mutable_vx(), 0.0F);
      std::ranges::fill(*slack.mutable_vy(), 0.0F);
    }
  }
}

}  // namespace ropelab
