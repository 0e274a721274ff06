#include "server/lesson/state/own_values.hpp"

#include <cmath>

#include "scene/named_values.hpp"
#include "scene/questions.hpp"
#include "scene/unknowns.hpp"
#include "server/lesson/state/plan_ids.hpp"

namespace ropelab {
namespace {

const proto::Scene& setup_scene(const Lesson& lesson, BenchId bench) {
  return lesson.benches.at(bench).editor.setup().scene();
}

void set_unknowns(proto::Scene& scene, const auto& value_for) {
  for (const proto::Unknown& unknown : scene.unknowns()) {
    if (!value_of_unknown(scene, unknown.value())) continue;
    if (const std::optional<double> value = value_for(unknown))
      NamedValue(scene, unknown.value()).set(scene, *value);
  }
}

// The value that a solution in the step at that place was written for.
std::optional<double> authored_value(const proto::Plan& plan, int place, const proto::Solution& solution) {
  const proto::Step* source = step_with_unknown(plan, place, solution.unknown());
  return source ? value_of_unknown(source->scene(), solution.unknown()) : std::nullopt;
}

// An answer may have waited while the bench went on to another step.
const proto::Scene& scene_at_step(const Lesson& lesson, BenchId bench, StepId step) {
  const proto::KeptBench& kept = lesson.kept.at(bench, step);
  if (lesson.state.progress().at(bench).step() == step) return setup_scene(lesson, bench);
  if (kept.has_left()) return kept.left().setup().scene();
  // Homework that was handed in has solutions for steps that were never opened.
  return lesson.is_homework() ? proto::Scene::default_instance() : setup_scene(lesson, bench);
}

// A teacher may have typed a value with which the formula has no answer.
double number_for(const proto::Solution& solution, double value, double authored) {
  const double number = number_at_ratio(solution, value / authored);
  return std::isfinite(number) ? number : solution.number();
}

std::optional<double> planned_number(const Lesson& lesson, const proto::Plan& plan, int place,
                                     const proto::Solution& solution, BenchId bench) {
  const proto::Step& step = plan.steps(place);
  const std::optional<double> authored = authored_value(plan, place, solution);
  if (!authored) return std::nullopt;
  const proto::Step& source = *step_with_unknown(plan, place, solution.unknown());
  if (!lesson.is_homework() && source.setting() != proto::Step::GROUPS &&
      step.setting() != proto::Step::GROUPS)
    bench = demonstration_bench;
  const double given =
      bench == demonstration_bench
          ? *authored
          : drawn_value(*find_unknown(source.scene(), solution.unknown()), lesson.state.draw_seed(), bench);
  const auto found = value_of_unknown(scene_at_step(lesson, bench, step.id()), solution.unknown());
  return number_for(solution, found.value_or(given), *authored);
}

}  // namespace

proto::Snapshot with_own_values(const Lesson& lesson, BenchId bench, proto::Snapshot snapshot) {
  if (bench == demonstration_bench) return snapshot;
  set_unknowns(*snapshot.mutable_scene(), [&](const proto::Unknown& unknown) {
    return drawn_value(unknown, lesson.state.draw_seed(), bench);
  });
  return snapshot;
}

proto::Snapshot as_handed_to(const Lesson& lesson, BenchId bench, proto::Snapshot snapshot) {
  if (bench != demonstration_bench) return with_own_values(lesson, bench, std::move(snapshot));
  set_unknowns(*snapshot.mutable_scene(), [&](const proto::Unknown& unknown) {
    return value_of_unknown(setup_scene(lesson, bench), unknown.value());
  });
  return snapshot;
}

void tie_quick_question(const proto::Scene& scene, const proto::Solution& solution,
                        proto::ClassState::Tally& tally) {
  if (solution.unknown().empty()) return;
  check_solution_follows(solution, scene);
  (*tally.mutable_expected())[nobody] = value_of_unknown(scene, solution.unknown()).value();
}

std::optional<double> right_number_now(const Lesson& lesson, const proto::Question& question,
                                       const Seat& seat) {
  const proto::Solution& solution = question.solution();
  if (solution.unknown().empty()) return std::nullopt;
  if (const auto place = place_of_question(lesson.plan, question.id()))
    return planned_number(lesson, lesson.plan, static_cast<int>(*place), solution, seat.record.bench);
  const auto& expected = lesson.state.tallies().at(question.id()).expected();
  if (!expected.contains(nobody)) return std::nullopt;
  const double authored = expected.at(nobody);
  const auto found = value_of_unknown(setup_scene(lesson, seat.record.bench), solution.unknown());
  return number_for(solution, found.value_or(authored), authored);
}

std::optional<double> right_number(const Lesson& lesson, const proto::Question& question, const Seat& seat) {
  if (question.solution().unknown().empty()) return std::nullopt;
  const auto tally = lesson.state.tallies().find(question.id());
  if (tally != lesson.state.tallies().end() && tally->second.expected().contains(seat.id()))
    return tally->second.expected().at(seat.id());
  return right_number_now(lesson, question, seat);
}

void revise_right_numbers(Lesson& lesson, const proto::Plan& next) {
  for (const auto& [place, question] : questions_of(next)) {
    const auto tally = lesson.state.mutable_tallies()->find(question.id());
    const proto::Question* before = find_question(lesson, question.id());
    if (tally == lesson.state.mutable_tallies()->end() || !before) continue;
    auto& expected = *tally->second.mutable_expected();
    const auto old_numbers = std::exchange(expected, {});
    const std::optional<double> authored = authored_value(next, place, question.solution());
    if (!authored) continue;
    const auto old_place = place_of_question(lesson.plan, question.id());
    const proto::Solution& was = before->solution();
    const double old_authored =
        (old_place ? authored_value(lesson.plan, static_cast<int>(*old_place), was) : authored)
            .value_or(*authored);
    for (const auto& [id, response] : tally->second.responses()) {
      if (was.unknown() == question.solution().unknown() && old_numbers.contains(id)) {
        const double value = old_authored * ratio_at_number(was, old_numbers.at(id));
        expected[id] = number_for(question.solution(), value, *authored);
      } else if (const Seat* seat = lesson.seats.find(id)) {
        expected[id] = planned_number(lesson, next, place, question.solution(), seat->record.bench).value();
      }
    }
  }
}

}  // namespace ropelab
