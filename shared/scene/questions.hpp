// The questions of a plan's steps.
#pragma once

#include <vector>

#include "proto/plan.pb.h"

namespace ropelab {

// In the order in which they are asked.
inline std::vector<const proto::Question*> questions_of(const proto::Step& step) {
  std::vector<const proto::Question*> questions;
  if (step.has_question()) questions.push_back(&step.question());
  for (const proto::Question& more : step.more_questions()) questions.push_back(&more);
  return questions;
}

inline std::vector<proto::Question*> mutable_questions_of(proto::Step& step) {
  std::vector<proto::Question*> questions;
  if (step.has_question()) questions.push_back(step.mutable_question());
  for (proto::Question& more : *step.mutable_more_questions()) questions.push_back(&more);
  return questions;
}

struct PlannedQuestion {
  int place;  // Its step's.
  const proto::Question& question;
};

inline std::vector<PlannedQuestion> questions_of(const proto::Plan& plan) {
  std::vector<PlannedQuestion> questions;
  for (int place = 0; place < plan.steps_size(); ++place) {
    for (const proto::Question* question : questions_of(plan.steps(place)))
      questions.push_back({place, *question});
  }
  return questions;
}

inline bool is_vote(const proto::Question& question) {
  return !question.written() && !question.has_solution();
}

inline double points_of(const proto::Question& question) {
  if (question.has_points()) return question.points();
  return is_vote(question) ? 0 : 1;
}

}  // namespace ropelab
