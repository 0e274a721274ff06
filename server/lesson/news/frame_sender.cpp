#include "server/lesson/news/frame_sender.hpp"

#include <utility>

namespace ropelab {
namespace {

constexpr Ticks batch_interval{3 * ticks_per_frame};
constexpr std::chrono::seconds prompt_after_acting{2};

}  // namespace

void FrameSender::send(const BenchSet& framed, Time now, Ticks tick) {
  for (Viewer& viewer : viewers_.all()) {
    if (!viewer.bench || !framed[viewer.bench_id]) continue;
    const bool ready = viewer.is_ready(lesson_);
    if (ready) send_frame(viewer, now);
    ++(ready ? metrics_.frames_sent : metrics_.frames_skipped);
  }
  flush_batches(tick);
}

// One that reads no deltas may be running the world on from each frame's arrival.
void FrameSender::send_frame(Viewer& viewer, Time now) {
  const Seat& seat = *viewer.seat;
  FrameStream& frames = viewer.bench->frames;
  const bool only_watches =
      now - seat.acted >= prompt_after_acting && !viewer.bench->hands.holding(seat.id());
  viewer.has_held_frames =
      only_watches && viewer.reads_deltas && viewer.has_seen_bench() && frames.encoder().sent_delta();
  const Packet& packet = frames.newest_for(viewer.position, seat.is_teacher(), viewer.reads_deltas);
  viewer.has_held_frames ? viewer.peer->hold(packet) : viewer.peer->send(packet);
}

void FrameSender::flush_batches(Ticks tick) {
  if (std::exchange(batch_, tick / batch_interval) == tick / batch_interval) return;
  for (Viewer& viewer : viewers_.all()) {
    if (std::exchange(viewer.has_held_frames, false)) viewer.peer->flush();
  }
}

}  // namespace ropelab
