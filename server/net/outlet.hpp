#pragma once

#include <deque>
#include <string>

#include "server/lesson/clock.hpp"
#include "sync/packet.hpp"

namespace ropelab {

// All that is written to one WebSocket, in order. A message goes straight to the kernel, which nearly
// always takes it whole; only what it does not take is queued. No call ever waits.
class Outlet {
 public:
  explicit Outlet(int socket) : socket_(socket) {}

  void put_message(Packet packet);
  void put_bytes(std::string bytes);  // Such as the handshake, or a ping.
  void flush();                       // Once the socket has room again.

  bool failed() const { return failed_; }
  bool empty() const { return queued_bytes_ == 0; }
  std::size_t queued_bytes() const { return queued_bytes_; }
  Time waiting_since() const { return queue_.front().since; }

 private:
  struct Parcel {
    std::string head;
    Packet body;
    std::size_t sent = 0;
    Time since;

    std::size_t left() const { return head.size() + body->size() - sent; }
  };

  void put(Parcel parcel);
  void write(Parcel& parcel);

  int socket_;
  std::size_t queued_bytes_ = 0;
  bool failed_ = false;
  std::deque<Parcel> queue_;
};

}  // namespace ropelab
