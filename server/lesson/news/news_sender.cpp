#include "server/lesson/news/news_sender.hpp"

#include <limits>
#include <utility>

#include "server/lesson/bench/rules.hpp"
#include "server/lesson/news/news.hpp"
#include "server/lesson/news/overview_sender.hpp"
#include "server/lesson/state/paper_records.hpp"

namespace ropelab {
namespace {

using proto::ServerMessage;

constexpr Ticks settling_time = 2 * OverviewSender::interval;

}  // namespace

bool NewsSender::settled(Ticks tick) const {
  return stirred_version_ == lesson_.version() && tick - stirred_ > settling_time;
}

void NewsSender::send(Time now, Ticks tick) {
  if (std::exchange(stirred_version_, lesson_.version()) != lesson_.version()) stir(tick);
  Packets packets;
  for (Viewer& viewer : viewers_.all()) {
    if (viewer.peer->behind()) {
      stir(tick);
      continue;
    }
    if (viewer.lesson_version != lesson_.version()) tell_of_class(viewer, packets, now);
    if (viewer.bench) tell_of_bench(viewer, packets);
    pictures_.send(viewer);
  }
}

void NewsSender::tell_of_class(Viewer& viewer, Packets& packets, Time now) {
  const Seat& seat = *viewer.seat;
  const bool teacher = seat.is_teacher();
  const auto tell = [&](int kind, std::uint32_t variant, auto field, const auto& make) {
    Packet& packet = packets[{kind, variant, teacher}];
    if (!packet) packet = packed(field, make());
    viewer.send_if_new(kind, packet);
  };
  const auto tell_poll = [&](int kind, std::uint32_t variant, auto field, const auto& make) {
    const auto own = own_solutions(lesson_, seat, kind == ServerMessage::kQuickPoll);
    if (own.empty()) return tell(kind, variant, field, make);
    proto::Poll poll = make();
    for (const auto& [index, solution] : own)
      *(index == 0 ? &poll : poll.mutable_more(index - 1))->mutable_solution() = solution;
    viewer.send_if_new(kind, packed(field, std::move(poll)));
  };
  const auto tell_of_people = [&](int kind, std::uint32_t variant, auto field, const auto& make) {
    if (teacher || !lesson_.is_homework()) return tell(kind, variant, field, make);
    viewer.send_if_new(kind, packed(field, without_classmates(make(), seat)));
  };
  viewer.lesson_version = lesson_.version();

  const bool guest = seat.role() == proto::GUEST;
  tell_of_people(ServerMessage::kClassroom, guest, &ServerMessage::mutable_classroom, [&] {
    proto::Classroom classroom = classroom_of(lesson_, teacher, now);
    if (!guest) return classroom;
    proto::Classroom benches;
    benches.set_title(classroom.title());
    *benches.mutable_groups() = classroom.groups();
    return benches;
  });
  proto::Place place = place_of(lesson_, seat);
  tell(ServerMessage::kPlace, seat.id(), &ServerMessage::mutable_place, [&] { return place; });
  if (guest) {
    constexpr auto no_step = std::numeric_limits<std::uint32_t>::max();
    return tell(ServerMessage::kPlan, no_step, &ServerMessage::mutable_plan,
                [&] { return tasks_for_guest(lesson_); });
  }

  const bool projector = seat.role() == proto::PROJECTOR;
  tell_of_people(ServerMessage::kRoster, projector, &ServerMessage::mutable_roster,
                 [&] { return projector ? nameless_teachers_of(lesson_) : roster_of(lesson_, teacher); });
  if (const std::uint32_t step = place.step(); !lesson_.plan.steps().empty()) {
    tell(ServerMessage::kPlan, step, &ServerMessage::mutable_plan,
         [&] { return plan_of(lesson_, step, teacher); });
    tell_poll(ServerMessage::kPoll, step, &ServerMessage::mutable_poll,
              [&] { return poll_of(lesson_, step, teacher); });
    if (seat.answers()) {
      tell(ServerMessage::kPaper, seat.id(), &ServerMessage::mutable_paper,
           [&] { return own_paper(lesson_, papers_of(lesson_), seat, Reader::student); });
    }
  }
  tell_poll(ServerMessage::kQuickPoll, 0, &ServerMessage::mutable_quick_poll,
            [&] { return quick_poll_of(lesson_, teacher); });
  if (viewer.bench && viewer.bench_id == place.bench()) return;
  viewer.bench_id = place.bench();
  viewer.bench = &lesson_.bench(viewer.bench_id);
  viewer.position = {};
  viewer.table_version = 0;
  viewer.scene_version = 0;
  viewer.undoable.reset();
}

void NewsSender::tell_of_bench(Viewer& viewer, Packets& packets) {
  const Bench& bench = *viewer.bench;
  const bool teacher = viewer.seat->is_teacher();
  const std::tuple can(bench.editor.can_undo(viewer.seat->id()), bench.editor.can_redo(viewer.seat->id()),
                       teacher ? bench.editor.last_student().value_or(nobody) : nobody);
  if (std::exchange(viewer.undoable, can) != can) {
    proto::Undoable undoable;
    undoable.set_undo(std::get<0>(can));
    undoable.set_redo(std::get<1>(can));
    undoable.set_student(std::get<2>(can));
    viewer.peer->send(packed(&ServerMessage::mutable_undoable, undoable));
  }
  const std::uint64_t version = bench.simulation.scene_version();
  if (teacher && std::exchange(viewer.scene_version, version) != version)
    viewer.send_if_new(ServerMessage::kSlips, packed(&ServerMessage::mutable_slips, slips_in(bench.scene())));
  if (std::exchange(viewer.table_version, bench.table.version()) != bench.table.version()) {
    Packet& packet = packets[{ServerMessage::kTable, viewer.bench_id, teacher}];
    if (!packet) packet = packed(&ServerMessage::mutable_table, bench.table.shown(teacher));
    viewer.peer->send(packet);
  }
}

}  // namespace ropelab
