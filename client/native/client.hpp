#pragma once

#include <deque>
#include <map>
#include <optional>

#include "client/native/socket.hpp"
#include "sync/frames.hpp"

namespace ropelab {

// One seat in a lesson, or a teacher at the desk. Calls block, and the connection is read only
// during them. What the server turns down is a Refusal, and a server that is gone is ConnectionLost.
class Client {
 public:
  using Duration = std::chrono::steady_clock::duration;

  // Returns with the first frame in hand or, for the code "desk", with the Desk.
  Client(std::string server, std::string code, proto::Hello hello);
  Client(const Client&) = delete;

  static proto::Hello student(const std::string& nickname);
  static proto::Hello teacher(const std::string& key);

  // Connects again to the same seat, and sends again what was not answered.
  void rejoin();

  proto::Answer command(proto::Command command);  // Waits for the answer, which may be a refusal.
  std::uint64_t send(proto::Command command);     // Does not wait. Returns the command's number.
  proto::Answer await(std::uint64_t number);
  void point(double x, double y);

  // The next message as it was sent, once the accessors below show it. Empty if none came in time.
  std::optional<proto::ServerMessage> receive(Duration timeout);
  const proto::Frame& next_frame();

  const proto::Welcome& welcome() const { return welcome_; }
  const proto::Desk& desk() const { return desk_; }
  const proto::Roster& roster() const { return roster_; }
  const proto::Place& place() const { return place_; }
  const proto::DataTable& table() const { return table_; }
  const proto::Frame& frame() const { return decoder_.frame(); }  // Complete with its snapshot.
  bool moved() const { return decoder_.moved(); }                 // Since the frame before that.
  std::chrono::steady_clock::time_point frame_arrival() const { return frame_arrival_; }

 private:
  void write(const proto::ClientMessage& message);
  void absorb(const proto::ServerMessage& message);
  proto::ServerMessage receive_soon();

  std::string server_;
  std::string code_;
  proto::Hello hello_;
  EventLoop loop_;
  std::deque<std::string> inbox_;
  std::optional<Socket> socket_;
  std::chrono::steady_clock::time_point last_written_;
  std::uint64_t last_number_ = 0;
  std::map<std::uint64_t, proto::ClientMessage> unanswered_;
  std::map<std::uint64_t, proto::Answer> answers_;  // The latest that nobody has awaited.
  proto::Welcome welcome_;
  proto::Desk desk_;
  proto::Roster roster_;
  proto::Place place_;
  proto::DataTable table_;
  FrameDecoder decoder_;
  std::chrono::steady_clock::time_point frame_arrival_;
};

}  // namespace ropelab
