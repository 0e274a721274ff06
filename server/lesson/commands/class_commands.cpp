#include "server/lesson/commands/class_commands.hpp"

#include "server/lesson/names.hpp"
#include "server/lesson/room/groups.hpp"

namespace ropelab {

void send_scene(Request& r) { hand_out(r.room, r.bench_id(), r.seat.id()); }

void reset_all(Request& r) {
  r.room.state.clear_resume_on_thaw();
  for (const BenchId id : benches_in_use(r.room)) {
    r.room.station(id).bench.reset();
    start_or_hold(r.room, id, false);
  }
}

void gather_class(Request& r) {
  const proto::Gather& to = r.command.gather();
  gather(r.room, to.has_bench() ? std::optional(to.bench()) : std::nullopt);
}

void set_control(Request& r) {
  proto::SetControl control;
  control.set_everybody(r.command.set_control().everybody());
  const auto& seats = r.command.set_control().seats();
  for (const SeatId id : std::set(seats.begin(), seats.end())) {
    if (!r.room.seats.find(id)) throw Refusal("That student is not in this lesson.");
    control.add_seats(id);
  }
  *r.room.state.mutable_control() = control;
}

void visit(Request& r) {
  if (r.seat.role() == proto::STUDENT) throw Refusal("Only the teacher can visit a bench.");
  r.room.station(r.command.visit().bench());
  r.seat.record.bench = r.command.visit().bench();
}

void ask_for_help(Request& r) {
  const proto::AskForHelp& ask = r.command.ask_for_help();
  proto::Group* group = r.room.group(r.seat.is_teacher() ? ask.bench() : r.seat.record.bench);
  if (!group) throw Refusal("Only a group can ask for help.");
  group->set_wants_help(ask.on());
}

void change_code(Request& r) {
  const auto draw = [id = r.room.heading.id, old = r.room.heading.code](Database& database) {
    proto::Answer answer;
    do {
      answer.set_code(random_code(route_of(old)));
    } while (!database.change_code(id, answer.code()));
    return answer;
  };
  r.errand = {on_disk(draw), [](Room& room, const proto::Answer& answer) {
                room.heading.code = answer.code();
                room.changed();
              }};
}

void end_lesson(Request& r) {
  r.room.heading.ended = !r.command.end_lesson().resume();
  if (!r.room.heading.ended) return;
  freeze(r.room, false);
  r.room.showing.reset();
  for (auto& [id, station] : r.room.stations) {
    if (station.bench.scene().goals().empty()) station.bench.play(false);
  }
}

void spotlight(Request& r) {
  const proto::Spotlight& wanted = r.command.spotlight();
  if (!proto::Spotlight::On_IsValid(wanted.on())) throw Refusal("There is no such thing to show.");
  if (wanted.ByteSizeLong() > limits::spotlight_bytes) {
    throw Refusal("A spotlight can be at most " + std::to_string(limits::spotlight_bytes) + " bytes long.");
  }
  *r.room.state.mutable_spotlight() = wanted;
}

void show_replay(Request& r) {
  const proto::ShowReplay& cue = r.command.show_replay();
  if (!cue.on()) return r.room.showing.reset();
  r.room.station(cue.bench());
  if (cue.speed() != 0 &&
      !(cue.speed() >= limits::least_replay_speed && cue.speed() <= limits::most_replay_speed)) {
    throw Refusal("A replay's speed must be from 0.1 to 8, or 0.");
  }
  r.room.showing = {cue, r.now, r.seat.id()};
}

// The link goes by a code of its own, which is taken as an old one is, and so lets nobody join.
void share_replay(Request& r) {
  if (!r.command.share_replay().on()) return r.room.state.clear_replay_token();
  const auto draw = [heading = r.room.heading, code = r.room.state.replay_code()](Database& database) {
    proto::Answer answer;
    answer.set_code(code);
    while (answer.code().empty()) {
      const std::string drawn = random_code(route_of(heading.code));
      if (database.add_old_code(heading.id, drawn)) answer.set_code(drawn);
    }
    return answer;
  };
  r.errand = {on_disk(draw), [](Room& room, proto::Answer& answer) {
                room.state.set_replay_code(answer.code());
                room.state.set_replay_token(random_secret());
                room.changed();
                answer.clear_code();
              }};
}

}  // namespace ropelab
