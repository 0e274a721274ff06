#include "server/lesson/shard/sessions.hpp"

#include <utility>

#include "say/connections.hpp"
#include "server/lesson/common/incoming.hpp"

namespace ropelab {
namespace {

constexpr std::size_t most_early_messages = 1000;

// Once somebody is in, a bad message costs them only a notice.
void pass_on(Session& session, std::string_view bytes) try {
  if (session.lesson) return session.lesson->receive(session.peer, bytes);
  const proto::ClientMessage message = take_message(*session.peer, bytes);
  if (!message.has_command()) return;
  session.home ? session.home->serve(message.command()) : session.desk->serve(message.command());
} catch (const Refusal& refusal) {
  session.peer->notify(refusal.phrase());
}

}  // namespace

void Session::receive(std::string_view bytes) {
  if (stage == Stage::admitted) return pass_on(*this, bytes);
  early_bytes += bytes.size();
  if (early.size() >= most_early_messages || early_bytes > 2 * limits::message_bytes)
    throw Refusal(say::too_much_before_welcome());
  early.emplace_back(bytes);
}

void Session::admit() {
  stage = Stage::admitted;
  role = applicant.role();
  applicant.hello = {};
  for (const std::string& bytes : std::exchange(early, {})) pass_on(*this, bytes);
}

void Session::dismiss(proto::Goodbye::Cause cause, const Phrase& why) {
  peer->dismiss(cause, why);
  end();
}

void Session::end() {
  stage = Stage::dismissed;
  turn.reset();
  if (const auto left = std::exchange(lesson, nullptr)) left->leave(peer);
}

Session& Sessions::add(std::shared_ptr<Peer> peer, Applicant applicant) {
  const SessionId id = ++last_id_;
  ++metrics_.connections;
  return sessions_[id] = {id, std::move(peer), std::move(applicant)};
}

void Sessions::remove(SessionId id) {
  sessions_.at(id).end();
  sessions_.erase(id);
  --metrics_.connections;
}

void Sessions::attend(SessionId id, const std::function<void(Session&)>& step) {
  const auto found = sessions_.find(id);
  if (found == sessions_.end() || found->second.stage == Session::Stage::dismissed) return;
  try {
    step(found->second);
  } catch (const std::exception& error) {
    found->second.peer->dismiss_for(error);
    found->second.end();
  }
}

}  // namespace ropelab
