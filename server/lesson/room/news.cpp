#include "server/lesson/room/news.hpp"

#include <cmath>

#include "server/lesson/room/plan_ids.hpp"
#include "server/lesson/room/step_benches.hpp"

namespace ropelab {
namespace {

const proto::ClassState::Tally& tally_of(const Room& room, std::uint32_t question) {
  const auto found = room.state.tallies().find(question);
  return found == room.state.tallies().end() ? proto::ClassState::Tally::default_instance() : found->second;
}

const proto::Question& question_at(const Room& room, std::uint32_t step) {
  if (room.id_of_step(step) == 0) return proto::Question::default_instance();
  return room.plan.steps(static_cast<int>(step)).question();
}

proto::Poll poll_on(const Room& room, const proto::Question& question, bool for_teacher) {
  const proto::ClassState::Tally& tally = tally_of(room, question.id());
  proto::Poll poll;
  poll.set_phase(tally.phase());
  for (const auto& [id, value] : tally.responses()) {
    if (const Seat* seat = room.seats.find(id); seat && seat->is_student()) poll.add_values(value);
  }
  poll.set_responded(poll.values_size());
  std::ranges::sort(*poll.mutable_values());
  if (!for_teacher && tally.phase() == proto::Poll::ASKING) poll.clear_values();
  if (question.has_solution() && (for_teacher || tally.phase() == proto::Poll::REVEALED)) {
    *poll.mutable_solution() = question.solution();
  }
  return poll;
}

}  // namespace

proto::Welcome welcome_for(const Room& room, const Seat& seat) {
  proto::Welcome welcome;
  welcome.set_seat(seat.id());
  welcome.set_seat_token(seat.record.token);
  welcome.set_role(seat.role());
  welcome.set_title(room.heading.title);
  welcome.set_last_command(seat.record.last_command);
  welcome.set_personal_code(seat.memory.personal_code());
  if (seat.is_teacher() || seat.role() == proto::PREVIEW) welcome.set_teacher(room.heading.teacher);
  // A link that was passed on must not lead to a code that was changed to keep people out.
  if (seat.role() == proto::GUEST) return welcome;
  welcome.set_code(room.heading.code);
  welcome.set_join_url(room.join_url());
  return welcome;
}

proto::Roster roster_of(const Room& room, bool for_teacher) {
  proto::Roster roster;
  for (const Seat& seat : room.seats.all()) {
    if (!seat.is_student() && !seat.is_teacher() && !(seat.role() == proto::PREVIEW && seat.peer)) continue;
    proto::Seat& listed = *roster.add_seats();
    listed.set_id(seat.id());
    listed.set_nickname(seat.record.nickname);
    listed.set_role(seat.role());
    listed.set_present(seat.peer != nullptr);
    if (!seat.is_student()) continue;
    listed.set_group(seat.record.bench);
    if (!for_teacher) continue;
    listed.set_personal_code(seat.memory.personal_code());
    listed.set_source(seat.memory.source());
    if (seat.memory.asks_for_seat() && room.seats.empty_namesake_of(seat))
      listed.set_asks_for(seat.memory.namesake());
  }
  return roster;
}

proto::Roster nameless_teachers_of(const Room& room) {
  proto::Roster roster;
  for (const Seat& seat : room.seats.all()) {
    if (!seat.is_teacher()) continue;
    proto::Seat& listed = *roster.add_seats();
    listed.set_id(seat.id());
    listed.set_role(proto::TEACHER);
  }
  return roster;
}

proto::Classroom classroom_of(const Room& room, bool for_teacher, Time now) {
  const proto::ClassState& state = room.state;
  proto::Classroom classroom;
  classroom.set_code(room.heading.code);
  classroom.set_join_url(room.join_url());
  classroom.set_title(room.heading.title);
  classroom.set_ended(room.heading.ended);
  classroom.set_frozen(state.frozen());
  classroom.set_locked(state.locked());
  if (state.has_stage()) classroom.set_stage(state.stage());
  *classroom.mutable_control() = state.control();
  *classroom.mutable_spotlight() = state.spotlight();
  classroom.set_step(state.step());
  classroom.set_group_size(state.group_size());
  for (const proto::Group& group : state.groups()) {
    proto::Group& told = *classroom.add_groups() = group;
    for (const StepId step : state.progress().at(group.bench()).solved()) {
      const auto place = room.plan.steps().empty() ? 0 : place_of_step(room.plan, step);
      if (place) told.add_solved(*place);
    }
  }
  classroom.set_students(std::ranges::count_if(
      room.seats.all(), [](const Seat& seat) { return seat.is_student() && seat.peer; }));
  if (for_teacher) {
    classroom.set_replay_token(state.replay_token());
    classroom.set_replay_url(room.replay_url());
    classroom.set_projector_token(state.projector_token());
    classroom.set_can_put_benches_back(can_put_benches_back(room));
  }
  if (room.showing) {
    proto::ShowReplay& cue = *classroom.mutable_replay() = room.showing->cue;
    cue.set_ms(cue.ms() + std::llround(1000 * cue.speed() * seconds_between(room.showing->since, now)));
  }
  return classroom;
}

proto::Place place_of(const Room& room, const Seat& seat) {
  proto::Place place;
  place.set_bench(room.bench_of(seat));
  if (seat.is_student()) place.set_group(seat.record.bench);
  place.set_step(room.step_at(place.bench()));
  place.set_why_not(room.why_hands_off(seat));
  place.set_may_touch(place.why_not().empty());
  place.set_may_run(room.may_run(seat));
  place.set_solved(room.stations.at(place.bench()).solved());
  const auto& responses = tally_of(room, question_at(room, place.step()).id()).responses();
  if (responses.contains(seat.id())) place.set_response(responses.at(seat.id()));
  const auto& quick = tally_of(room, room.state.quick_question()).responses();
  if (quick.contains(seat.id())) place.set_quick_response(quick.at(seat.id()));
  if (room.seats.empty_namesake_of(seat)) {
    place.set_namesake(seat.memory.namesake());
    place.set_asked_for_seat(seat.memory.asks_for_seat());
  }
  return place;
}

proto::Plan plan_of(const Room& room, std::uint32_t step, bool for_teacher) {
  const proto::Plan& whole = room.plan;
  proto::Plan plan;
  plan.set_title(whole.title());
  plan.set_self_paced(whole.self_paced());
  if (for_teacher) {
    plan.set_topic(whole.topic());
    plan.set_summary(whole.summary());
    plan.set_sheet(whole.sheet());
  }
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(whole.steps_size()); ++i) {
    const proto::Step& from = whole.steps(static_cast<int>(i));
    proto::Step& told = *plan.add_steps();
    told.set_id(from.id());
    told.set_setting(from.setting());
    if (for_teacher || i <= step || whole.self_paced()) told.set_title(from.title());
    if (for_teacher || i <= step) *told.mutable_columns() = from.columns();  // They choose the usual plot.
    if (!for_teacher && i != step) continue;
    told.set_task(from.task());
    if (from.has_question()) *told.mutable_question() = from.question();
    if (from.has_question() && !for_teacher) told.mutable_question()->clear_solution();
    if (!for_teacher) continue;
    told.set_notes(from.notes());
    if (from.has_scene()) told.mutable_scene();  // Empty, but it says that the step brings one.
  }
  return plan;
}

proto::Poll poll_of(const Room& room, std::uint32_t step, bool for_teacher) {
  proto::Poll poll = poll_on(room, question_at(room, step), for_teacher);
  poll.set_step(step);
  return poll;
}

proto::Poll quick_poll_of(const Room& room, bool for_teacher) {
  const proto::Question* question = find_question(room, room.state.quick_question());
  if (!question) return {};
  proto::Poll poll = poll_on(room, *question, for_teacher);
  (*poll.mutable_question() = *question).clear_solution();
  return poll;
}

}  // namespace ropelab
