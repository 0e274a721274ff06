#pragma once

#include <atomic>

#include "base/phrase.hpp"
#include "sync/packet.hpp"

namespace ropelab {

// A connection, as a lesson sees it. Any thread may call it. No call blocks, and none calls back into
// the lesson.
class Peer {
 public:
  virtual ~Peer() = default;

  virtual void send(const Packet& packet) = 0;
  virtual void hold(const Packet& packet) = 0;  // It leaves with the next that is sent, or at flush().
  virtual void flush() = 0;
  // It has not taken what it was sent. Hold back whatever a later message would replace.
  virtual bool behind() const = 0;
  // Sends what is queued and then this, if that is quick, and hangs up. Nothing more is sent or received.
  virtual void close(const Packet& last) = 0;

  void answer(const proto::Answer& answer);
  void notify(const Phrase& notice);
  void dismiss(proto::Goodbye::Cause cause, const Phrase& why);
  void dismiss_for(const std::exception& error);  // As befits a Refusal, or a failure of our own.

  // Of what it has sent, how much still waits for its lesson. Read no more from it while that is a lot.
  std::atomic<std::size_t> unread_bytes = 0;
};

}  // namespace ropelab
