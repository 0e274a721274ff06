#include "server/lesson/commands/commands.hpp"

#include <array>

#include "say/commands.hpp"
#include "say/papers.hpp"
#include "say/sharing.hpp"
#include "server/lesson/bench/changes.hpp"
#include "server/lesson/bench/rules.hpp"
#include "server/lesson/commands/archive_commands.hpp"
#include "server/lesson/commands/bench_commands.hpp"
#include "server/lesson/commands/class_commands.hpp"
#include "server/lesson/commands/links.hpp"
#include "server/lesson/commands/marking.hpp"
#include "server/lesson/commands/plans.hpp"
#include "server/lesson/commands/questions.hpp"
#include "server/lesson/commands/reports.hpp"
#include "server/lesson/commands/save_commands.hpp"
#include "server/lesson/commands/seat_commands.hpp"
#include "server/lesson/commands/steps.hpp"
#include "server/lesson/commands/table_watch.hpp"
#include "server/lesson/state/groups.hpp"
#include "server/lesson/state/rights.hpp"
#include "server/lesson/state/step_benches.hpp"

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

enum class Acts { on_motion, on_bench, on_table, on_class, by_disk_task, as_reader };

struct Rule {
  Command::ActionCase action;
  Who who;
  Acts acts;
  Phrase (*words)();  // Completes "Only the teacher can ...".
  void (*apply)(Request&);
};

using enum Who;
using enum Acts;

constexpr auto rules = std::to_array<Rule>({
    {Command::kPlay, runner, on_motion, say::to_play_bench, [](auto& r) { r.bench().simulation.play(true); }},
    {Command::kPause, runner, on_motion, say::to_pause_bench, [](auto& r) { r.bench().simulation.play(false); }},
    {Command::kReset, runner, on_bench, say::to_reset_bench, [](auto& r) { reset_bench(r.bench()); }},
    {Command::kStill, runner, on_motion, say::to_still_motion, [](auto& r) { still_motion(r.bench()); }},
    {Command::kSingleStep, runner, on_motion, say::to_step_bench,
     [](auto& r) { r.bench().stepper.single_step(r.command.single_step().steps()); }},
    {Command::kSetSpeed, runner, on_motion, say::to_change_speed,
     [](auto& r) { r.bench().simulation.set_speed(r.command.set_speed().speed()); }},
    {Command::kVary, runner, on_bench, say::to_move_slider, vary},
    {Command::kLoadScene, teacher, on_bench, say::to_load_scene, load_scene},
    {Command::kGrab, hand, on_motion, say::to_take_hold, grab},
    {Command::kRelease, hand, on_bench, say::to_let_go, [](auto& r) { r.is_work = r.bench().hands.release(r.seat.id()); }},
    {Command::kCut, hand, on_bench, say::to_cut, cut},
    {Command::kHook, hand, on_bench, say::to_hook_things_up, hook},
    {Command::kUnhook, hand, on_bench, say::to_unhook_things, unhook},
    {Command::kRemove, builder, on_bench, say::to_remove_things, remove_piece},
    {Command::kEdit, builder, on_bench, say::to_build, apply_edit},
    {Command::kUndo, builder, on_bench, say::to_undo, undo_change},
    {Command::kRedo, builder, on_bench, say::to_redo, [](auto& r) { redo(r.bench(), r.seat.id()); }},
    {Command::kChangeTable, builder, on_table, say::to_change_table, write_in_table},
    {Command::kExportScene, member, as_reader, say::to_export_scene, export_scene},

    {Command::kFormGroups, teacher, on_class, say::to_form_groups,
     [](auto& r) { form_groups(r.lesson, r.command.form_groups().size()); }},
    {Command::kMoveStudent, teacher, on_class, say::to_move_student,
     [](auto& r) {
       move_student(r.lesson, r.lesson.seats.student(r.command.move_student().seat()), r.command.move_student().group());
     }},
    {Command::kSendScene, teacher, on_class, say::to_send_scene_to_everybody, send_scene},
    {Command::kResetAll, teacher, on_class, say::to_reset_everybody, reset_all},
    {Command::kFreeze, teacher, on_class, say::to_freeze_class, [](auto& r) { freeze(r.lesson, r.command.freeze().on()); }},
    {Command::kGather, teacher, on_class, say::to_bring_everybody_to_bench, gather_class},
    {Command::kSetControl, teacher, on_class, say::to_give_control, set_control},
    {Command::kVisit, member, on_class, say::to_visit_bench, visit},
    {Command::kWatchOverview, teacher, as_reader, say::to_see_overview,
     [](auto& r) { r.seat.wants_overview = r.command.watch_overview().on(); }},
    {Command::kAskForHelp, member, on_class, say::to_ask_for_help, ask_for_help},
    {Command::kRenameStudent, teacher, on_class, say::to_rename_student, rename_student},
    {Command::kRemoveStudent, teacher, on_class, say::to_remove_student, remove_student},
    {Command::kAskForSeat, member, on_class, say::to_ask_for_seat, ask_for_seat},
    {Command::kGiveSeatBack, teacher, on_class, say::to_give_seat_back, give_seat_back},
    {Command::kLock, teacher, on_class, say::to_lock_lesson, [](auto& r) { r.lesson.state.set_locked(r.command.lock().on()); }},
    {Command::kChangeCode, teacher, by_disk_task, say::to_change_code, change_code},
    {Command::kEndLesson, teacher, on_class, say::to_end_lesson, end_lesson},
    {Command::kSpotlight, teacher, on_class, say::to_choose_what_is_shown, spotlight},

    {Command::kGoToStep, member, on_class, say::to_go_to_step, go_to_step},
    {Command::kStartAfresh, teacher, on_class, say::to_start_step_afresh, start_step_afresh},
    {Command::kPutBenchesBack, teacher, on_class, say::to_put_benches_back, [](auto& r) { put_benches_back(r.lesson); }},
    {Command::kAskQuestion, teacher, on_class, say::to_ask_question, ask_question},
    {Command::kRespond, member, on_class, say::to_answer, respond},
    {Command::kSetPoll, teacher, on_class, say::to_show_answers, set_poll},
    {Command::kReadResponses, teacher, as_reader, say::to_read_answers, read_responses},
    {Command::kChangePlan, teacher, on_class, say::to_change_plan, change_plan},
    {Command::kReadPlan, teacher, as_reader, say::to_read_plan,
     [](Request& r) {
       if (r.command.read_plan().name().empty()) return read_lessons_plan(r);
       r.disk_task = {read_plan(r.command.read_plan(), r.lesson.heading.teacher)};
     }},
    {Command::kReadScene, teacher, as_reader, say::to_read_scene_file,
     [](auto& r) { r.disk_task = {read_scene(r.command.read_scene())}; }},
    {Command::kKeepPlan, teacher, by_disk_task, say::to_keep_plan,
     [](auto& r) { r.disk_task = {keep_plan(r.command.keep_plan(), r.lesson.heading.teacher)}; }},

    {Command::kChangeHomework, teacher, on_class, say::to_change_homework, change_homework},
    {Command::kHandIn, member, on_class, say::to_hand_in, hand_in},
    {Command::kWatchMarks, teacher, as_reader, say::to_see_marks, watch_marks},
    {Command::kMarkAnswer, teacher, on_class, say::to_mark_work, mark_answer},
    {Command::kMarkPaper, teacher, on_class, say::to_mark_work, mark_paper},
    {Command::kReturnPapers, teacher, on_class, say::to_return_work, return_papers},
    {Command::kReadReport, member, as_reader, say::to_read_report, read_report},

    {Command::kReadRecording, anybody, as_reader, say::to_read_recording, read_recording},
    {Command::kReadTimeline, anybody, as_reader, say::to_read_recording, read_timeline},
    {Command::kSaveAs, builder, by_disk_task, say::to_save_bench, save_as},
    {Command::kRenameSave, member, by_disk_task, say::to_rename_save, rename_save},
    {Command::kDeleteSaves, member, by_disk_task, say::to_delete_saves, delete_saves},
    {Command::kCarryOn, runner, by_disk_task, say::to_carry_on_from_recording, carry_on},
    {Command::kShowReplay, teacher, on_class, say::to_show_replay, show_replay},
    {Command::kWatchReplay, anybody, as_reader, say::to_watch_replay,
     [](auto& r) { r.seat.in_replay = r.command.watch_replay().on(); }},
    {Command::kShareReplay, teacher, on_class, say::to_share_replay, share_replay},
    {Command::kShare, teacher, by_disk_task, say::to_share_bench, share_in_lesson},
});

// These would show students each other's work, or act on all of it at once.
constexpr auto not_for_homework = std::to_array(
    {Command::kFormGroups, Command::kMoveStudent, Command::kSendScene, Command::kResetAll, Command::kFreeze,
     Command::kGather, Command::kSetControl, Command::kGiveSeatBack, Command::kSpotlight,
     Command::kAskQuestion, Command::kSetPoll, Command::kShowReplay, Command::kShareReplay});

// These need the disk or a teacher.
constexpr auto not_for_copies =
    std::to_array({Command::kReadRecording, Command::kReadTimeline, Command::kSaveAs, Command::kRenameSave,
                   Command::kDeleteSaves, Command::kCarryOn, Command::kWatchReplay, Command::kAskForHelp,
                   Command::kAskForSeat});

const Rule* rule_for(const Command& command) {
  const auto* rule = std::ranges::find(rules, command.action_case(), &Rule::action);
  return rule == rules.end() ? nullptr : rule;
}

void check_right(const Request& r, const Rule& rule) {
  if (r.lesson.is_copy && rule.action == Command::kEndLesson) return;
  if (r.lesson.is_copy && std::ranges::count(not_for_copies, rule.action) > 0)
    throw Refusal(say::not_in_copy(rule.words));
  const bool watches = r.seat.role() == proto::PROJECTOR || r.seat.role() == proto::GUEST;
  if (rule.who == teacher && !r.seat.is_teacher()) throw Refusal(say::only_the_teacher(rule.words));
  if (rule.who != anybody && watches) throw Refusal(say::screen_only_watches());
  if (r.lesson.is_homework() && std::ranges::count(not_for_homework, rule.action) > 0)
    throw Refusal(say::not_in_homework(rule.words));
  if (rule.acts != on_bench && rule.who != hand && rule.who != builder && rule.who != runner) return;

  if (r.command.has_bench() && r.command.bench() != r.bench_id())
    throw Refusal(say::too_late_at_bench(rule.words));
  if (const Phrase why = why_hands_off(r.lesson, r.seat); !why.empty()) throw Refusal(why);
  if (rule.who == runner && !may_run(r.lesson, r.seat)) throw Refusal(say::only_the_teacher(rule.words));
  if (rule.who == hand && r.command.run() < r.bench().simulation.run())
    throw Refusal(say::too_late_after_reset(rule.words));
  if (rule.acts != on_table && r.is_for_another_bench())
    throw Refusal(say::too_late_after_replacing(rule.words));
}

}  // namespace

bool only_reads(const Command& command) {
  const Rule* rule = rule_for(command);
  return rule && rule->acts == as_reader;
}

void apply_command(Request& r) {
  const Rule* rule = rule_for(r.command);
  if (r.command.action_case() == Command::ACTION_NOT_SET) throw Refusal(say::command_unknown());
  if (!rule) throw Refusal(say::command_for_desk());
  check_right(r, *rule);
  if (rule->acts == by_disk_task || rule->acts == as_reader) check_disk_queue(r.seat.pending_commands.size());

  const Bench& bench = r.bench();
  if (!r.seat.is_teacher()) check_allowed(r.command, bench.scene());
  const std::string title = bench.scene().title();
  const std::uint32_t run = bench.simulation.run();
  const bool solved = r.bench().solved();
  r.is_work = rule->acts != on_motion && rule->acts != as_reader;
  TableWatch tables(r);
  rule->apply(r);
  tables.follow();
  if (rule->acts != on_class && rule->acts != as_reader) r.bench().stepper.note_touch();
  if (rule->acts == on_motion || rule->acts == on_bench || r.command.has_carry_on())
    note_use(r.lesson, r.bench_id(), (r.is_work && !r.command.has_reset()) || r.command.grab().carry());
  if (rule->who == hand) r.bench().simulation.wake();

  // Without a plan, a lesson goes by the title that its teacher gave the demonstration's scene,
  // until it is renamed.
  const bool retitled = bench.scene().title() != title && !bench.scene().title().empty();
  if (retitled && r.seat.is_teacher() && r.bench_id() == demonstration_bench &&
      r.lesson.plan.title().empty() && (title.empty() || title == r.lesson.heading.title)) {
    r.lesson.heading.title = bench.scene().title();
  }
  if (rule->acts == on_class || retitled || (solved && bench.simulation.run() != run)) r.lesson.changed();
}

}  // namespace ropelab
