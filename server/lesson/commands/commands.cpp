#include "server/lesson/commands/commands.hpp"

#include <array>

#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/archive_commands.hpp"
#include "server/lesson/commands/bench_commands.hpp"
#include "server/lesson/commands/class_commands.hpp"
#include "server/lesson/commands/plans.hpp"
#include "server/lesson/commands/questions.hpp"
#include "server/lesson/commands/save_commands.hpp"
#include "server/lesson/commands/seat_commands.hpp"
#include "server/lesson/commands/steps.hpp"
#include "server/lesson/commands/table_watch.hpp"
#include "server/lesson/room/groups.hpp"
#include "server/lesson/room/step_benches.hpp"

namespace ropelab {
namespace {

using proto::Command;

enum class Who {
  teacher,
  runner,   // Whoever may run the bench that they are at.
  builder,  // Whoever may touch it.
  hand,     // The same, but it was aimed at what the sender saw, so a reset since then voids it.
  member,   // Anybody but a projector or a guest.
  anybody,
};

enum class Acts { on_motion, on_bench, on_table, on_class, by_errand, as_reader };

struct Rule {
  Command::ActionCase action;
  Who who;
  Acts acts;
  const char* words;  // Completes "Only the teacher can ...".
  void (*apply)(Request&);
};

using enum Who;
using enum Acts;

constexpr auto rules = std::to_array<Rule>({
    {Command::kPlay, runner, on_motion, "play the bench", [](auto& r) { r.bench().play(true); }},
    {Command::kPause, runner, on_motion, "pause the bench", [](auto& r) { r.bench().play(false); }},
    {Command::kReset, runner, on_bench, "reset the bench", [](auto& r) { r.bench().reset(); }},
    {Command::kStill, runner, on_motion, "still the motion", [](auto& r) { r.bench().still(); }},
    {Command::kSingleStep, runner, on_motion, "step the bench",
     [](auto& r) { r.bench().single_step(r.command.single_step().steps()); }},
    {Command::kSetSpeed, runner, on_motion, "change the speed",
     [](auto& r) { r.bench().set_speed(r.command.set_speed().speed()); }},
    {Command::kLoadScene, teacher, on_bench, "load a scene", load_scene},
    {Command::kGrab, hand, on_motion, "take hold", grab},
    {Command::kRelease, hand, on_bench, "let go", [](auto& r) { r.is_work = r.bench().release(r.seat.id()); }},
    {Command::kCut, hand, on_bench, "cut", cut},
    {Command::kHook, hand, on_bench, "hook things up", hook},
    {Command::kUnhook, hand, on_bench, "unhook things", unhook},
    {Command::kRemove, builder, on_bench, "remove things", remove_piece},
    {Command::kEdit, builder, on_bench, "build", apply_edit},
    {Command::kUndo, builder, on_bench, "undo", undo_change},
    {Command::kRedo, builder, on_bench, "redo", [](auto& r) { r.bench().redo(r.seat.id()); }},
    {Command::kChangeTable, builder, on_table, "change the table", write_in_table},
    {Command::kExportScene, member, as_reader, "export the scene", export_scene},

    {Command::kFormGroups, teacher, on_class, "form groups",
     [](auto& r) { form_groups(r.room, r.command.form_groups().size()); }},
    {Command::kMoveStudent, teacher, on_class, "move a student",
     [](auto& r) {
       move_student(r.room, r.room.seats.student(r.command.move_student().seat()), r.command.move_student().group());
     }},
    {Command::kSendScene, teacher, on_class, "send a scene to everybody", send_scene},
    {Command::kResetAll, teacher, on_class, "reset everybody", reset_all},
    {Command::kFreeze, teacher, on_class, "freeze the class", [](auto& r) { freeze(r.room, r.command.freeze().on()); }},
    {Command::kGather, teacher, on_class, "bring everybody to a bench", gather_class},
    {Command::kSetControl, teacher, on_class, "give control", set_control},
    {Command::kVisit, member, on_class, "visit a bench", visit},
    {Command::kWatchOverview, teacher, as_reader, "see the overview",
     [](auto& r) { r.seat.wants_overview = r.command.watch_overview().on(); }},
    {Command::kAskForHelp, member, on_class, "ask for help", ask_for_help},
    {Command::kRenameStudent, teacher, on_class, "rename a student", rename_student},
    {Command::kRemoveStudent, teacher, on_class, "remove a student", remove_student},
    {Command::kAskForSeat, member, on_class, "ask for a seat", ask_for_seat},
    {Command::kGiveSeatBack, teacher, on_class, "give a seat back", give_seat_back},
    {Command::kLock, teacher, on_class, "lock the lesson", [](auto& r) { r.room.state.set_locked(r.command.lock().on()); }},
    {Command::kChangeCode, teacher, by_errand, "change the code", change_code},
    {Command::kEndLesson, teacher, on_class, "end the lesson", end_lesson},
    {Command::kSpotlight, teacher, on_class, "choose what is shown", spotlight},

    {Command::kGoToStep, member, on_class, "go to a step", go_to_step},
    {Command::kStartAfresh, teacher, on_class, "start a step afresh", start_step_afresh},
    {Command::kPutBenchesBack, teacher, on_class, "put the benches back", [](auto& r) { put_benches_back(r.room); }},
    {Command::kAskQuestion, teacher, on_class, "ask a question", ask_question},
    {Command::kRespond, member, on_class, "answer", respond},
    {Command::kSetPoll, teacher, on_class, "show the answers", set_poll},
    {Command::kReadResponses, teacher, as_reader, "read the answers", read_responses},
    {Command::kChangePlan, teacher, on_class, "change the plan", change_plan},
    {Command::kReadPlan, teacher, as_reader, "read a plan",
     [](Request& r) {
       if (r.command.read_plan().name().empty()) return read_lessons_plan(r);
       r.errand = {read_plan(r.command.read_plan(), r.room.heading.teacher)};
     }},
    {Command::kKeepPlan, teacher, by_errand, "keep a plan",
     [](auto& r) { r.errand = {keep_plan(r.command.keep_plan(), r.room.heading.teacher)}; }},

    {Command::kReadRecording, anybody, as_reader, "read a recording", read_recording},
    {Command::kReadTimeline, anybody, as_reader, "read a recording", read_timeline},
    {Command::kSaveAs, builder, by_errand, "save the bench", save_as},
    {Command::kRenameSave, member, by_errand, "rename a save", rename_save},
    {Command::kDeleteSaves, member, by_errand, "delete saves", delete_saves},
    {Command::kCarryOn, runner, by_errand, "carry on from a recording", carry_on},
    {Command::kShowReplay, teacher, on_class, "show a replay", show_replay},
    {Command::kWatchReplay, anybody, as_reader, "watch a replay",
     [](auto& r) { r.seat.in_replay = r.command.watch_replay().on(); }},
    {Command::kShareReplay, teacher, on_class, "share the replay", share_replay},
});

const Rule* rule_for(const Command& command) {
  const auto* rule = std::ranges::find(rules, command.action_case(), &Rule::action);
  return rule == rules.end() ? nullptr : rule;
}

void check_right(const Request& r, const Rule& rule) {
  const std::string words = rule.words;
  const bool watches = r.seat.role() == proto::PROJECTOR || r.seat.role() == proto::GUEST;
  if (rule.who == teacher && !r.seat.is_teacher()) throw Refusal("Only the teacher can " + words + ".");
  if (rule.who != anybody && watches) throw Refusal("This screen can only watch.");
  if (rule.acts != on_bench && rule.who != hand && rule.who != builder && rule.who != runner) return;

  if (r.command.has_bench() && r.command.bench() != r.bench_id()) {
    throw Refusal("Too late to " + words + ": you are no longer at that bench.");
  }
  if (const std::string why = r.room.why_hands_off(r.seat); !why.empty()) throw Refusal(why);
  if (rule.who == runner && !r.room.may_run(r.seat)) throw Refusal("Only the teacher can " + words + ".");
  if (rule.who == hand && r.command.run() < r.bench().run()) {
    throw Refusal("Too late to " + words + ": the bench has been reset.");
  }
  if (rule.acts != on_table && r.is_for_another_bench()) {
    throw Refusal("Too late to " + words + ": the bench has been changed for another.");
  }
}

}  // namespace

bool only_reads(const Command& command) {
  const Rule* rule = rule_for(command);
  return rule && rule->acts == as_reader;
}

void apply_command(Request& r) {
  const Rule* rule = rule_for(r.command);
  if (r.command.action_case() == Command::ACTION_NOT_SET)
    throw Refusal("This server does not know that command.");
  if (!rule) throw Refusal("Only a teacher at the desk can do that.");
  check_right(r, *rule);
  if (rule->acts == by_errand || rule->acts == as_reader) check_errands(r.seat.errands.size());

  const Bench& bench = r.bench();
  if (!r.seat.is_teacher()) check_allowed(r.command, bench.scene());
  const std::string title = bench.scene().title();
  const std::uint32_t run = bench.run();
  const bool solved = r.station().solved();
  r.is_work = rule->acts != on_motion && rule->acts != as_reader;
  TableWatch tables(r);
  rule->apply(r);
  tables.follow();
  if (rule->acts != on_class && rule->acts != as_reader) r.station().touch();
  if (rule->acts == on_motion || rule->acts == on_bench || r.command.has_carry_on())
    note_use(r.room, r.bench_id(), (r.is_work && !r.command.has_reset()) || r.command.grab().carry());
  if (rule->who == hand) r.bench().wake();

  // Without a plan, a lesson goes by the title that its teacher gave the demonstration's scene,
  // until it is renamed.
  const bool retitled = bench.scene().title() != title && !bench.scene().title().empty();
  if (retitled && r.seat.is_teacher() && r.bench_id() == demonstration_bench && r.room.plan.title().empty() &&
      (title.empty() || title == r.room.heading.title)) {
    r.room.heading.title = bench.scene().title();
  }
  if (rule->acts == on_class || retitled || (solved && bench.run() != run)) r.room.changed();
}

}  // namespace ropelab
