#pragma once

#include "sync/packet.hpp"

namespace ropelab {

// A connection, as a lesson sees it. No call blocks, and none calls back into the lesson.
class Peer {
 public:
  virtual ~Peer() = default;

  virtual void send(Packet packet) = 0;
  // It has not taken what it was sent. Hold back whatever a later message would replace.
  virtual bool behind() const = 0;
  // Sends what is queued if that is quick, and hangs up. Nothing more is received.
  virtual void close() = 0;

  void answer(const proto::Answer& answer) {
    proto::ServerMessage message;
    *message.mutable_answer() = answer;
    send(pack(message));
  }

  void notify(const std::string& text) {
    proto::ServerMessage message;
    message.mutable_notice()->set_text(text);
    send(pack(message));
  }

  void dismiss(proto::Goodbye::Cause cause, const std::string& text) {
    proto::ServerMessage message;
    message.mutable_goodbye()->set_cause(cause);
    message.mutable_goodbye()->set_text(text);
    send(pack(message));
    close();
  }
};

}  // namespace ropelab
