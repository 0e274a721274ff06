#include "server/lesson/common/peer.hpp"

#include <spdlog/spdlog.h>

#include "base/refusal.hpp"
#include "say/connections.hpp"
#include "server/lesson/common/phrases.hpp"

namespace ropelab {

void Peer::answer(const proto::Answer& answer) {
  proto::ServerMessage message;
  *message.mutable_answer() = answer;
  send(pack(message));
}

void Peer::notify(const Phrase& notice) {
  proto::ServerMessage message;
  message.mutable_notice()->set_text(notice.sentence);
  *message.mutable_notice()->mutable_phrase() = to_message(notice);
  send(pack(message));
}

void Peer::dismiss(proto::Goodbye::Cause cause, const Phrase& why) {
  proto::ServerMessage message;
  message.mutable_goodbye()->set_cause(cause);
  message.mutable_goodbye()->set_text(why.sentence);
  *message.mutable_goodbye()->mutable_phrase() = to_message(why);
  close(pack(message));
}

void Peer::dismiss_for(const std::exception& error) {
  if (dynamic_cast<const Refusal*>(&error)) return dismiss(proto::Goodbye::REFUSED, cause_of(error));
  spdlog::error("A connection was dropped: {}", error.what());
  dismiss(proto::Goodbye::RESTARTING, say::server_failed(cause_of(error)));
}

}  // namespace ropelab
