#include "server/lesson/state/homework.hpp"

#include "lessons/library.hpp"
#include "say/homework.hpp"
#include "say/papers.hpp"
#include "server/lesson/state/groups.hpp"
#include "server/lesson/state/step_benches.hpp"

namespace ropelab {
namespace {

constexpr std::uint32_t usual_tries = 3;
constexpr std::int64_t end_of_9999 = 253'402'300'799;

}  // namespace

proto::Homework checked_homework(proto::Homework homework) {
  if (homework.due() < 0 || homework.due() > end_of_9999) throw Refusal(say::homework_due_unsound());
  if (!proto::Homework::Feedback_IsValid(homework.feedback()))
    throw Refusal(say::homework_feedback_unknown());
  if (homework.feedback() == proto::Homework::AFTER_DUE && homework.due() == 0)
    throw Refusal(say::homework_without_due());
  if (homework.tries() > limits::tries) throw Refusal(say::homework_tries_unsound(limits::tries));
  if (homework.feedback() == proto::Homework::AT_ONCE && homework.tries() == 0)
    homework.set_tries(usual_tries);
  return homework;
}

// A scene does not say how many hands it takes, so the library's one such puzzle is known by its scene.
proto::Plan without_steps_for_two(proto::Plan plan) {
  static const std::string for_two = library_plan("two-people").steps(0).scene().SerializeAsString();
  const auto needs_two = [](const proto::Step& step) { return step.scene().SerializeAsString() == for_two; };
  auto& steps = *plan.mutable_steps();
  steps.erase(std::remove_if(steps.begin(), steps.end(), needs_two), steps.end());
  if (steps.empty()) throw Refusal(say::homework_for_two_people());
  return plan;
}

void make_homework(Lesson& lesson, const proto::Homework& homework) {
  if (lesson.plan.steps().empty()) throw Refusal(say::homework_without_plan());
  proto::ClassState& state = lesson.state;
  *state.mutable_homework() = checked_homework(homework);
  state.set_group_size(1);
  state.clear_stage();
  state.clear_spotlight();
  state.clear_handout();
  *state.mutable_control() = {};
  bring_to_step(lesson, demonstration_bench, 0);
  lesson.changed();
}

// A bench goes to a second student only once it is retired: the first has been deleted, and it was emptied.
void give_own_bench(Lesson& lesson, Seat& seat) {
  if (!seat.is_student() || seat.record.bench != demonstration_bench) return;
  const auto& groups = lesson.state.groups();
  const auto id =
      static_cast<BenchId>(1 + (std::ranges::find_if(groups, &proto::Group::retired) - groups.begin()));
  if (id >= limits::benches) throw Refusal(say::homework_benches_used_up(limits::benches - 1));
  if (lesson.group(id)) {
    bring_to_step(lesson, id, 0);
    lesson.group(id)->Clear();
  } else {
    add_bench(lesson, id, start_of_step(lesson, id, 0).value_or(empty_bench()), 0);
  }
  lesson.group(id)->set_bench(id);
  offer_columns(lesson, id, lesson.plan.steps(0));
  seat.record.bench = id;
  seat.unsaved = true;
}

}  // namespace ropelab
