#include "server/lesson/news/news.hpp"

#include <cmath>

#include "scene/unknowns.hpp"
#include "server/lesson/common/phrases.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/plan_ids.hpp"
#include "server/lesson/state/rights.hpp"
#include "server/lesson/state/step_benches.hpp"

namespace ropelab {
namespace {

const proto::ClassState::Tally& tally_of(const Lesson& lesson, std::uint32_t question) {
  const auto found = lesson.state.tallies().find(question);
  return found == lesson.state.tallies().end() ? proto::ClassState::Tally::default_instance() : found->second;
}

const proto::Question& question_at(const Lesson& lesson, std::uint32_t step) {
  if (lesson.id_of_step(step) == 0) return proto::Question::default_instance();
  return lesson.plan.steps(static_cast<int>(step)).question();
}

proto::Poll poll_on(const Lesson& lesson, const proto::Question& question, bool for_teacher) {
  const proto::ClassState::Tally& tally = tally_of(lesson, question.id());
  proto::Poll poll;
  poll.set_phase(tally.phase());
  std::multiset<std::pair<double, std::optional<double>>> given;
  for (const auto& [id, value] : tally.responses()) {
    if (const Seat* seat = lesson.seats.find(id); seat && seat->is_student())
      given.emplace(value, right_number(lesson, question, *seat));
  }
  poll.set_responded(given.size());
  const bool solved = question.has_solution() && (for_teacher || tally.phase() == proto::Poll::REVEALED);
  if (solved) *poll.mutable_solution() = question.solution();
  if (!for_teacher && tally.phase() == proto::Poll::ASKING) return poll;
  for (const auto& [value, right] : given) {
    poll.add_values(value);
    if (solved && right) poll.add_expected(*right);
  }
  return poll;
}

}  // namespace

proto::Welcome welcome_for(const Lesson& lesson, const Seat& seat) {
  proto::Welcome welcome;
  welcome.set_seat(seat.id());
  welcome.set_seat_token(seat.record.token);
  welcome.set_role(seat.role());
  welcome.set_title(lesson.heading.title);
  welcome.set_last_command(seat.record.last_command);
  welcome.set_personal_code(seat.memory.personal_code());
  if (seat.is_teacher() || seat.role() == proto::PREVIEW) welcome.set_teacher(lesson.heading.teacher);
  // A link that was passed on must not lead to a code that was changed to keep people out.
  if (seat.role() == proto::GUEST) return welcome;
  welcome.set_code(lesson.heading.code);
  welcome.set_join_url(lesson.join_url());
  return welcome;
}

proto::Roster roster_of(const Lesson& lesson, bool for_teacher) {
  proto::Roster roster;
  for (const Seat& seat : lesson.seats.all()) {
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
    if (seat.memory.asks_for_seat() && lesson.seats.empty_namesake_of(seat))
      listed.set_asks_for(seat.memory.namesake());
  }
  return roster;
}

proto::Roster nameless_teachers_of(const Lesson& lesson) {
  proto::Roster roster;
  for (const Seat& seat : lesson.seats.all()) {
    if (!seat.is_teacher()) continue;
    proto::Seat& listed = *roster.add_seats();
    listed.set_id(seat.id());
    listed.set_role(proto::TEACHER);
  }
  return roster;
}

proto::Classroom classroom_of(const Lesson& lesson, bool for_teacher, Time now) {
  const proto::ClassState& state = lesson.state;
  proto::Classroom classroom;
  classroom.set_code(lesson.heading.code);
  classroom.set_join_url(lesson.join_url());
  classroom.set_title(lesson.heading.title);
  classroom.set_ended(lesson.heading.ended);
  classroom.set_frozen(state.frozen());
  classroom.set_locked(state.locked());
  if (state.has_stage()) classroom.set_stage(state.stage());
  *classroom.mutable_control() = state.control();
  *classroom.mutable_spotlight() = state.spotlight();
  classroom.set_step(state.step());
  classroom.set_group_size(state.group_size());
  for (const proto::Group& group : state.groups()) {
    proto::Group& told = *classroom.add_groups() = group;
    const proto::ClassState::Progress& progress = state.progress().at(group.bench());
    for (const StepId step : progress.solved()) {
      const auto place = lesson.plan.steps().empty() ? 0 : place_of_step(lesson.plan, step);
      if (!place) continue;
      told.add_solved(*place);
      if (progress.best().contains(step)) (*told.mutable_best())[*place] = progress.best().at(step);
    }
  }
  classroom.set_students(std::ranges::count_if(
      lesson.seats.all(), [](const Seat& seat) { return seat.is_student() && seat.peer; }));
  if (for_teacher) {
    classroom.set_replay_token(state.replay_token());
    classroom.set_replay_url(lesson.replay_url());
    classroom.set_projector_token(state.projector_token());
    classroom.set_can_put_benches_back(can_put_benches_back(lesson));
  }
  if (lesson.showing) {
    proto::ShowReplay& cue = *classroom.mutable_replay() = lesson.showing->cue;
    cue.set_ms(cue.ms() + std::llround(1000 * cue.speed() * seconds_between(lesson.showing->since, now)));
  }
  return classroom;
}

proto::Place place_of(const Lesson& lesson, const Seat& seat) {
  proto::Place place;
  place.set_bench(lesson.bench_of(seat));
  if (seat.is_student()) place.set_group(seat.record.bench);
  place.set_step(lesson.step_at(place.bench()));
  const Phrase why_not = why_hands_off(lesson, seat);
  place.set_may_touch(why_not.empty());
  place.set_why_not(why_not.sentence);
  if (!why_not.empty()) *place.mutable_phrase() = to_message(why_not);
  place.set_may_run(may_run(lesson, seat));
  place.set_solved(lesson.benches.at(place.bench()).solved());
  const auto& responses = tally_of(lesson, question_at(lesson, place.step()).id()).responses();
  if (responses.contains(seat.id())) place.set_response(responses.at(seat.id()));
  const auto& quick = tally_of(lesson, lesson.state.quick_question()).responses();
  if (quick.contains(seat.id())) place.set_quick_response(quick.at(seat.id()));
  if (lesson.seats.empty_namesake_of(seat)) {
    place.set_namesake(seat.memory.namesake());
    place.set_asked_for_seat(seat.memory.asks_for_seat());
  }
  return place;
}

proto::Plan plan_of(const Lesson& lesson, std::uint32_t step, bool for_teacher) {
  const proto::Plan& whole = lesson.plan;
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
    if (for_teacher || i <= step) {  // An earlier step's choose the usual plot.
      *told.mutable_columns() = from.columns();
      if (from.has_display()) *told.mutable_display() = from.display();
    }
    if (is_puzzle(from.scene())) {  // For the map of levels.
      *told.mutable_scene()->mutable_goals() = from.scene().goals();
      if (from.scene().has_par()) *told.mutable_scene()->mutable_par() = from.scene().par();
    }
    if (!for_teacher && i != step) continue;
    told.set_task(from.task());
    *told.mutable_hints() = from.hints();
    if (from.has_question()) *told.mutable_question() = from.question();
    if (from.has_question() && !for_teacher) told.mutable_question()->clear_solution();
    if (!for_teacher) continue;
    told.set_notes(from.notes());
    if (from.has_scene()) told.mutable_scene();  // Empty, but it says that the step brings one.
  }
  return plan;
}

proto::Poll poll_of(const Lesson& lesson, std::uint32_t step, bool for_teacher) {
  proto::Poll poll = poll_on(lesson, question_at(lesson, step), for_teacher);
  poll.set_step(step);
  return poll;
}

std::optional<proto::Solution> own_solution(const Lesson& lesson, const Seat& seat, bool quick) {
  const proto::Question* question = quick ? find_question(lesson, lesson.state.quick_question())
                                          : &question_at(lesson, lesson.step_at(lesson.bench_of(seat)));
  if (!question || tally_of(lesson, question->id()).phase() != proto::Poll::REVEALED) return std::nullopt;
  const bool answers = seat.role() == proto::STUDENT || seat.role() == proto::PREVIEW;
  const auto own = answers ? right_number(lesson, *question, seat) : std::nullopt;
  return own ? std::optional(with_number(question->solution(), *own)) : std::nullopt;
}

proto::Poll quick_poll_of(const Lesson& lesson, bool for_teacher) {
  const proto::Question* question = find_question(lesson, lesson.state.quick_question());
  if (!question) return {};
  proto::Poll poll = poll_on(lesson, *question, for_teacher);
  (*poll.mutable_question() = *question).clear_solution();
  return poll;
}

}  // namespace ropelab
