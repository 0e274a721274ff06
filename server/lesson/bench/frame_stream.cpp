#include "server/lesson/bench/frame_stream.hpp"

#include <utility>

namespace ropelab {
namespace {

constexpr Ticks longest_frame_gap = std::chrono::seconds(1);

}  // namespace

void FrameStream::push(proto::Frame frame, Ticks tick, bool fleeting) {
  frame.set_sent_ms(std::chrono::round<std::chrono::milliseconds>(tick).count());
  if (frame.has_snapshot()) hidden_ = hidden_in(frame.snapshot().scene());
  if (!hidden_.empty()) {
    proto::Frame copy = frame;
    veil(copy, hidden_);
    veiled_.push(std::move(copy), fleeting);
  }
  recorder_.push(unveiled_, std::move(frame), fleeting);
  framed_ = tick;
  ++frame_number_;
}

const Packet& FrameStream::newest_for(Position& position, bool teacher, bool reads_deltas) {
  const bool veiled = !teacher && !hidden_.empty();
  const Position had = std::exchange(position, {frame_number_, veiled});
  const bool follows = had.frame_number > 0 && had.frame_number + 1 == frame_number_ && had.veiled == veiled;
  FrameEncoder& encoder = veiled ? veiled_ : unveiled_;
  return !follows ? encoder.whole() : reads_deltas ? encoder.update() : encoder.exact_update();
}

Ticks FrameStream::clock_due() const { return framed_ + longest_frame_gap; }

}  // namespace ropelab
