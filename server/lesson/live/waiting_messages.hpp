#pragma once

#include <deque>

#include "base/limits.hpp"
#include "proto/messages.pb.h"

namespace ropelab {

// What a seat has sent, in order, that must wait for its welcome, or for its hand to catch up.
class WaitingMessages {
 public:
  bool empty() const { return messages_.empty(); }
  bool overfull() const { return messages_.size() > most_messages || bytes_ > limits::message_bytes; }
  const proto::ClientMessage& front() const { return messages_.front(); }

  void push(const proto::ClientMessage& message) { bytes_ += messages_.emplace_back(message).ByteSizeLong(); }

  proto::ClientMessage pop() {
    proto::ClientMessage message = std::move(messages_.front());
    messages_.pop_front();
    bytes_ -= message.ByteSizeLong();
    return message;
  }

 private:
  static constexpr std::size_t most_messages = 512;

  std::deque<proto::ClientMessage> messages_;
  std::size_t bytes_ = 0;
};

}  // namespace ropelab
