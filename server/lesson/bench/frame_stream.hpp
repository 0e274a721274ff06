#pragma once

#include "server/lesson/bench/recorder.hpp"
#include "server/lesson/bench/secrets.hpp"
#include "server/lesson/common/clock.hpp"

namespace ropelab {

// A bench's frames, ready to be sent. Each is encoded once for teachers and the recording, and if the scene
// hides anything, once more for everybody else.
class FrameStream {
 public:
  // How far one connection has got.
  struct Position {
    std::uint64_t frame_number = 0;
    bool veiled = false;
  };

  explicit FrameStream(Recorder& recorder) : recorder_(recorder) {}

  void push(proto::Frame frame, Ticks tick, bool fleeting);
  const Packet& newest_for(Position& position, bool teacher, bool reads_deltas);

  std::uint64_t frame_number() const { return frame_number_; }
  Ticks clock_due() const;                          // When a frame is sent even if there is no news.
  const Hidden& hidden() const { return hidden_; }  // In the last frame.
  FrameEncoder& encoder() { return unveiled_; }

 private:
  Recorder& recorder_;
  FrameEncoder unveiled_;
  FrameEncoder veiled_;
  Hidden hidden_;
  std::uint64_t frame_number_ = 0;
  Ticks framed_{};
};

}  // namespace ropelab
