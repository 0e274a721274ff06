#include "sync/recording.hpp"

#include <utility>

#include "say/frames.hpp"

namespace ropelab {
namespace {

constexpr std::uint64_t longest_step_ms = 250;
constexpr std::uint64_t usual_step_ms = 33;

proto::Chunk parse(const std::string& bytes) {
  proto::Chunk chunk;
  if (!chunk.ParseFromString(bytes)) throw Refusal(say::chunk_damaged());
  return chunk;
}

bool has_state(const proto::Frame& frame) { return frame.state_case() != proto::Frame::STATE_NOT_SET; }

std::vector<std::uint64_t> places_in(const proto::Chunk& chunk, std::uint64_t ms) {
  std::vector<std::uint64_t> places;
  for (int i = 0; i < chunk.frames_size(); ++i) {
    if (i > 0) ms += place_step(chunk.frames(i - 1).sent_ms(), chunk.frames(i).sent_ms());
    places.push_back(ms);
  }
  return places;
}

proto::Frame frame_of(proto::Snapshot snapshot) {
  proto::Frame frame;
  *frame.mutable_snapshot() = std::move(snapshot);
  return frame;
}

}  // namespace

std::uint64_t place_step(std::uint64_t before_sent_ms, std::uint64_t sent_ms) {
  const bool close = sent_ms > before_sent_ms && sent_ms - before_sent_ms <= longest_step_ms;
  return close ? sent_ms - before_sent_ms : usual_step_ms;
}

void RecordingReader::add(const proto::Recording& batch) {
  if (batch.starts_ms_size() != batch.chunks_size()) throw Refusal(say::chunk_without_place());
  for (int i = 0; i < batch.chunks_size(); ++i) add(batch.chunks(i), batch.starts_ms(i));
  add(batch.resting(), waiting_.empty() ? ms_ : waiting_.back().ms);
}

void RecordingReader::add(const std::string& bytes, std::uint64_t start_ms) {
  proto::Chunk chunk = parse(bytes);
  const std::vector<std::uint64_t> places = places_in(chunk, start_ms);
  for (int i = 0; i < chunk.frames_size(); ++i) {
    Recorded& recorded = waiting_.emplace_back();
    recorded.frame = std::move(*chunk.mutable_frames(i));
    recorded.ms = places[i];
    recorded.after_gap = i == 0 && chunk.after_gap();
    if (!has_state(recorded.frame) || !chunk.has_start()) continue;
    recorded.start = std::move(*chunk.mutable_start());
    chunk.clear_start();
  }
}

bool RecordingReader::next(std::uint64_t until_ms) {
  while (!waiting_.empty() && waiting_.front().ms <= until_ms) {
    Recorded recorded = std::move(waiting_.front());
    waiting_.pop_front();
    // A stretch of rest may be told twice, and means nothing without the state that rested.
    const bool repeated =
        recorded.frame.sent_ms() == frame().sent_ms() && recorded.frame.step() == frame().step();
    if (!has_state(recorded.frame) && (repeated || !frame().has_snapshot())) continue;

    rounded_ = recorded.frame.has_delta();
    if (recorded.start) decoder_.take(frame_of(std::move(*recorded.start)));
    decoder_.take(std::move(recorded.frame));
    ms_ = recorded.ms;
    after_gap_ = recorded.after_gap;
    return true;
  }
  return false;
}

// A packet is a ServerMessage, whose frame has the number of Chunk's frames; so packets can be appended.
PlacedChunk rewrite(const PlacedChunk& chunk, std::uint64_t from_ms, const FrameEdit& edit) {
  const proto::Chunk source = parse(chunk.bytes);
  const std::vector<std::uint64_t> places = places_in(source, chunk.start_ms);
  FrameDecoder decoder;
  if (source.has_start()) decoder.take(frame_of(source.start()));

  proto::Chunk head;
  head.set_after_gap(source.after_gap() && from_ms <= chunk.start_ms);
  std::optional<std::uint64_t> start_ms;
  std::string packets;
  FrameEncoder encoder;
  bool decoding = false;
  for (int i = 0; i < source.frames_size(); ++i) {
    const proto::Frame& recorded = source.frames(i);
    const bool moved = has_state(recorded);
    const bool fleeting = recorded.has_delta();
    decoding |= moved;
    const proto::Frame& decoded = decoding ? decoder.take(recorded) : recorded;
    if (places[i] < from_ms) continue;
    proto::Frame frame = decoded;
    if (edit) edit(frame);

    // Only a chunk's first frame may lean on the chunk before.
    const bool first = !start_ms;
    if (first) start_ms = places[i];
    if (!moved && (first || encoder.update())) {
      frame.clear_snapshot();
      frame.clear_readings();
    }
    if (!encoder.update() && !frame.has_snapshot()) {
      *head.add_frames() = std::move(frame);
      continue;
    }
    if (!encoder.update() && fleeting) {
      *head.mutable_start() = frame.snapshot();
      encoder.push(frame, false);
    }
    encoder.push(std::move(frame), fleeting);
    packets += *encoder.update();
  }
  return {head.SerializeAsString() + packets, start_ms.value_or(from_ms)};
}

}  // namespace ropelab
