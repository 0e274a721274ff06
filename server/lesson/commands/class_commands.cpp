#include "server/lesson/commands/class_commands.hpp"

#include "say/classroom.hpp"
#include "say/commands.hpp"
#include "say/papers.hpp"
#include "server/lesson/bench/changes.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/state/groups.hpp"

namespace ropelab {

void send_scene(Request& r) { hand_out(r.lesson, r.bench_id(), r.seat.id()); }

void reset_all(Request& r) {
  r.lesson.state.clear_resume_on_thaw();
  for (const BenchId id : benches_in_use(r.lesson)) {
    reset_bench(r.lesson.bench(id));
    start_or_hold(r.lesson, id, false);
  }
}

void gather_class(Request& r) {
  const proto::Gather& to = r.command.gather();
  gather(r.lesson, to.has_bench() ? std::optional(to.bench()) : std::nullopt);
}

void set_control(Request& r) {
  proto::SetControl control;
  control.set_everybody(r.command.set_control().everybody());
  const auto& seats = r.command.set_control().seats();
  for (const SeatId id : std::set(seats.begin(), seats.end())) {
    if (!r.lesson.seats.find(id)) throw Refusal(say::no_such_student());
    control.add_seats(id);
  }
  *r.lesson.state.mutable_control() = control;
}

void visit(Request& r) {
  if (r.seat.role() == proto::STUDENT) throw Refusal(say::only_the_teacher(say::to_visit_bench));
  r.lesson.bench(r.command.visit().bench());
  if (r.lesson.is_homework() && !r.seat.is_teacher() && r.command.visit().bench() != demonstration_bench)
    throw Refusal(say::preview_stays_at_its_bench());
  r.seat.record.bench = r.command.visit().bench();
}

void ask_for_help(Request& r) {
  const proto::AskForHelp& ask = r.command.ask_for_help();
  proto::Group* group = r.lesson.group(r.seat.is_teacher() ? ask.bench() : r.seat.record.bench);
  if (!group) throw Refusal(say::help_is_for_groups());
  group->set_wants_help(ask.on());
}

void change_code(Request& r) {
  const auto draw = [id = r.lesson.heading.id, old = r.lesson.heading.code](Database& database) {
    proto::Answer answer;
    do {
      answer.set_code(random_code(route_of(old)));
    } while (!database.change_code(id, answer.code()));
    return answer;
  };
  r.disk_task = {on_disk(draw), [](Lesson& lesson, const proto::Answer& answer) {
                   lesson.heading.code = answer.code();
                   lesson.changed();
                 }};
}

void end_lesson(Request& r) {
  r.lesson.heading.ended = !r.command.end_lesson().resume();
  if (!r.lesson.heading.ended) return;
  freeze(r.lesson, false);
  r.lesson.showing.reset();
  for (auto& [id, bench] : r.lesson.benches) {
    if (!is_puzzle(bench.scene())) bench.simulation.play(false);
  }
}

void spotlight(Request& r) {
  const proto::Spotlight& wanted = r.command.spotlight();
  if (!proto::Spotlight::On_IsValid(wanted.on())) throw Refusal(say::spotlight_unknown());
  if (wanted.ByteSizeLong() > limits::spotlight_bytes)
    throw Refusal(say::spotlight_too_large(limits::spotlight_bytes));
  *r.lesson.state.mutable_spotlight() = wanted;
}

void show_replay(Request& r) {
  const proto::ShowReplay& cue = r.command.show_replay();
  if (!cue.on()) return r.lesson.showing.reset();
  r.lesson.bench(cue.bench());
  if (cue.speed() != 0 &&
      !(cue.speed() >= limits::least_replay_speed && cue.speed() <= limits::most_replay_speed)) {
    throw Refusal(say::replay_speed_out_of_range(limits::least_replay_speed, limits::most_replay_speed));
  }
  r.lesson.showing = {cue, r.now, r.seat.id()};
}

// The link goes by a code of its own, which is taken as an old one is, and so lets nobody join.
void share_replay(Request& r) {
  if (!r.command.share_replay().on()) return r.lesson.state.clear_replay_token();
  const auto draw = [heading = r.lesson.heading, code = r.lesson.state.replay_code()](Database& database) {
    proto::Answer answer;
    answer.set_code(code);
    while (answer.code().empty()) {
      const std::string drawn = random_code(route_of(heading.code));
      if (database.add_old_code(heading.id, drawn)) answer.set_code(drawn);
    }
    return answer;
  };
  r.disk_task = {on_disk(draw), [](Lesson& lesson, proto::Answer& answer) {
                   lesson.state.set_replay_code(answer.code());
                   lesson.state.set_replay_token(random_secret());
                   lesson.changed();
                   answer.clear_code();
                 }};
}

}  // namespace ropelab
