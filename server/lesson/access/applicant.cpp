#include "server/lesson/access/applicant.hpp"

#include "base/refusal.hpp"
#include "say/joining.hpp"

namespace ropelab {

proto::Role Applicant::role() const {
  if (hello.teacher_key().empty()) {
    if (!hello.projector_token().empty() || hello.role() == proto::PROJECTOR) return proto::PROJECTOR;
    return hello.replay_token().empty() ? proto::STUDENT : proto::GUEST;
  }
  return hello.role() == proto::PROJECTOR || hello.role() == proto::PREVIEW ? hello.role() : proto::TEACHER;
}

void refuse_code(WrongGuesses& guesses, const Applicant& applicant, Time now) {
  guesses.note(applicant.address, now);
  if (applicant.role() == proto::GUEST) throw Refusal(say::replay_link_ended());
  if (applicant.role() == proto::PROJECTOR && !applicant.teacher) throw Refusal(say::projector_link_wrong());
  throw Refusal(applicant.hello.personal_code().empty() ? say::code_wrong() : say::personal_code_wrong());
}

}  // namespace ropelab
