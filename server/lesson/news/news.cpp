#include "server/lesson/news/news.hpp"

#include <cmath>

#include "scene/unknowns.hpp"
#include "server/lesson/common/phrases.hpp"
#include "server/lesson/state/class_list.hpp"
#include "server/lesson/state/own_values.hpp"
#include "server/lesson/state/paper_records.hpp"
#include "server/lesson/state/plan_ids.hpp"
#include "server/lesson/state/rights.hpp"
#include "server/lesson/state/step_benches.hpp"

namespace ropelab {
namespace {

const proto::Step& step_in_place(const Lesson& lesson, std::uint32_t place) {
  if (lesson.id_of_step(place) == 0) return proto::Step::default_instance();
  return lesson.plan.steps(static_cast<int>(place));
}

proto::Poll poll_on(const Lesson& lesson, const proto::Question& question, bool for_teacher) {
  const proto::ClassState::Tally& tally = tally_of(lesson.state, question.id());
  proto::Poll poll;
  if (lesson.is_homework() && !for_teacher) return poll;
  poll.set_phase(tally.phase());
  std::multiset<std::pair<double, std::optional<double>>> given;
  for (const auto& [id, value] : tally.responses()) {
    if (const Seat* seat = lesson.seats.find(id); seat && seat->is_student())
      given.emplace(value, right_number(lesson, question, *seat));
  }
  const auto has_written = [&](const Seat& seat) {
    return seat.is_student() && !candidate_in(seat).entry(question.id()).text().empty();
  };
  poll.set_responded(question.written() ? std::ranges::count_if(lesson.seats.all(), has_written)
                                        : std::ssize(given));
  const bool solved = question.has_solution() && (for_teacher || tally.phase() == proto::Poll::REVEALED);
  if (solved) *poll.mutable_solution() = question.solution();
  if (!for_teacher && tally.phase() == proto::Poll::ASKING) return poll;
  for (const auto& [value, right] : given) {
    poll.add_values(value);
    if (solved && right) poll.add_expected(*right);
  }
  return poll;
}

void copy_questions(const proto::Step& from, proto::Step& to, bool with_solutions) {
  if (from.has_question()) *to.mutable_question() = from.question();
  *to.mutable_more_questions() = from.more_questions();
  if (with_solutions) return;
  for (proto::Question* question : mutable_questions_of(to)) question->clear_solution();
}

// Whoever has the lesson's code is not to get the class's whole list with it, beyond a name that they typed.
bool is_only_on_the_list(const Lesson& lesson, const Seat& seat) {
  const auto typed_it = [&](const Seat& other) { return other.memory.namesake() == seat.id(); };
  return seat.memory.student() != 0 && seat.memory.source() == 0 &&
         std::ranges::none_of(lesson.seats.all(), typed_it);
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
  if (const StudentRecord* student = listed_student_at(lesson, seat)) {
    welcome.set_student(student->id);
    welcome.set_student_token(student->token);
  }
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
    if (!for_teacher && is_only_on_the_list(lesson, seat)) continue;
    proto::Seat& listed = *roster.add_seats();
    listed.set_id(seat.id());
    listed.set_nickname(seat.record.nickname);
    listed.set_role(seat.role());
    listed.set_present(seat.peer != nullptr);
    if (!seat.is_student()) continue;
    listed.set_group(seat.record.bench);
    if (!for_teacher) continue;
    listed.set_student(seat.memory.student());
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
  classroom.set_private_copy(lesson.is_copy);
  classroom.set_frozen(state.frozen());
  classroom.set_locked(state.locked());
  if (state.has_stage()) classroom.set_stage(state.stage());
  *classroom.mutable_control() = state.control();
  *classroom.mutable_spotlight() = state.spotlight();
  classroom.set_step(state.step());
  classroom.set_group_size(state.group_size());
  if (lesson.school_class) {
    classroom.set_class_code(lesson.school_class->code);
    classroom.set_class_name(lesson.school_class->name);
  }
  if (state.has_homework()) *classroom.mutable_homework() = state.homework();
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

proto::Roster without_classmates(proto::Roster roster, const Seat& seat) {
  auto& seats = *roster.mutable_seats();
  const auto is_other = [&](const proto::Seat& listed) {
    return listed.id() != seat.id() && listed.role() != proto::TEACHER;
  };
  seats.erase(std::remove_if(seats.begin(), seats.end(), is_other), seats.end());
  return roster;
}

proto::Classroom without_classmates(proto::Classroom classroom, const Seat& seat) {
  auto& groups = *classroom.mutable_groups();
  const auto is_other = [&](const proto::Group& group) { return group.bench() != seat.record.bench; };
  groups.erase(std::remove_if(groups.begin(), groups.end(), is_other), groups.end());
  classroom.set_students(1);
  if (!groups.empty()) classroom.set_step(groups[0].step());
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
  const auto& responses =
      tally_of(lesson.state, step_in_place(lesson, place.step()).question().id()).responses();
  if (responses.contains(seat.id())) place.set_response(responses.at(seat.id()));
  const auto& quick = tally_of(lesson.state, lesson.state.quick_question()).responses();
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
  plan.set_self_paced(lesson.is_self_paced());
  plan.set_markdown(whole.markdown());
  if (for_teacher) {
    plan.set_topic(whole.topic());
    plan.set_summary(whole.summary());
    plan.set_sheet(whole.sheet());
  }
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(whole.steps_size()); ++i) {
    const proto::Step& from = whole.steps(static_cast<int>(i));
    proto::Step& told = *plan.add_steps();
    told.set_id(from.id());
    told.set_setting(lesson.is_homework() ? proto::Step::GROUPS : from.setting());
    if (for_teacher || i <= step || lesson.is_self_paced()) told.set_title(from.title());
    if (for_teacher || i <= step) {  // An earlier step's choose the usual plot.
      *told.mutable_columns() = from.columns();
      if (from.has_display()) *told.mutable_display() = from.display();
    }
    if (is_puzzle(from.scene())) {  // For the map of levels.
      *told.mutable_scene()->mutable_goals() = from.scene().goals();
      if (from.scene().has_par()) *told.mutable_scene()->mutable_par() = from.scene().par();
    }
    if (for_teacher || i == step || lesson.is_homework()) copy_questions(from, told, for_teacher);
    if (!for_teacher && i != step) continue;
    told.set_task(from.task());
    *told.mutable_hints() = from.hints();
    if (!for_teacher) continue;
    told.set_notes(from.notes());
    if (from.has_scene()) told.mutable_scene();  // Empty, but it says that the step brings one.
  }
  return plan;
}

proto::Plan tasks_for_guest(const Lesson& lesson) {
  std::uint32_t furthest = lesson.state.step();
  for (const proto::Group& group : lesson.state.groups()) furthest = std::max(furthest, group.step());
  proto::Plan plan;
  plan.set_title(lesson.plan.title());
  plan.set_markdown(lesson.plan.markdown());
  for (const proto::Step& from : lesson.plan.steps() | std::views::take(furthest + 1)) {
    proto::Step& told = *plan.add_steps();
    told.set_id(from.id());
    told.set_title(from.title());
    told.set_task(from.task());
    copy_questions(from, told, false);
  }
  return plan;
}

proto::Poll poll_of(const Lesson& lesson, std::uint32_t step, bool for_teacher) {
  const proto::Step& asking = step_in_place(lesson, step);
  proto::Poll poll = poll_on(lesson, asking.question(), for_teacher);
  poll.set_step(step);
  for (const proto::Question& question : asking.more_questions())
    (*poll.add_more() = poll_on(lesson, question, for_teacher)).set_step(step);
  return poll;
}

std::map<int, proto::Solution> own_solutions(const Lesson& lesson, const Seat& seat, bool quick) {
  std::map<int, proto::Solution> solutions;
  if (!seat.answers() || lesson.is_homework()) return solutions;
  const std::vector<const proto::Question*> questions =
      quick ? std::vector{find_question(lesson, lesson.state.quick_question())}
            : questions_of(step_in_place(lesson, lesson.step_at(lesson.bench_of(seat))));
  for (int index = 0; index < std::ssize(questions); ++index) {
    const proto::Question* question = questions[index];
    if (!question || tally_of(lesson.state, question->id()).phase() != proto::Poll::REVEALED) continue;
    if (const auto own = right_number(lesson, *question, seat))
      solutions[index] = with_number(question->solution(), *own);
  }
  return solutions;
}

proto::Poll quick_poll_of(const Lesson& lesson, bool for_teacher) {
  const proto::Question* question = find_question(lesson, lesson.state.quick_question());
  if (!question) return {};
  proto::Poll poll = poll_on(lesson, *question, for_teacher);
  (*poll.mutable_question() = *question).clear_solution();
  return poll;
}

}  // namespace ropelab
