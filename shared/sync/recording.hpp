// A recording's chunks, back into frames. proto/archive.proto defines a frame's place, `ms`.
#pragma once

#include <deque>
#include <functional>

#include "sync/frames.hpp"

namespace ropelab {

// How far one frame's place lies after that of the frame before, given their `sent_ms`.
std::uint64_t place_step(std::uint64_t before_sent_ms, std::uint64_t sent_ms);

// Turns the batches of a recording back into the frames that were broadcast. Damage throws a Refusal.
class RecordingReader {
 public:
  void add(const proto::Recording& batch);
  void add(const std::string& chunk, std::uint64_t start_ms);

  bool next(std::uint64_t until_ms = UINT64_MAX);  // False if no more has been added up to that place.
  const proto::Frame& frame() const { return decoder_.frame(); }
  std::uint64_t ms() const { return ms_; }
  bool moved() const { return decoder_.moved(); }
  bool rounded() const { return rounded_; }      // It was a delta.
  bool after_gap() const { return after_gap_; }  // Frames before this one could not be saved.

 private:
  struct Recorded {
    proto::Frame frame;
    std::uint64_t ms = 0;
    std::optional<proto::Snapshot> start;
    bool after_gap = false;
  };

  std::deque<Recorded> waiting_;
  FrameDecoder decoder_;
  std::uint64_t ms_ = 0;
  bool rounded_ = false;
  bool after_gap_ = false;
};

struct PlacedChunk {
  std::string bytes;
  std::uint64_t start_ms = 0;
};

// A chunk that stands alone, made of this one's frames from a place on, with `edit` applied to each.
// No number loses any further precision.
using FrameEdit = std::function<void(proto::Frame&)>;
PlacedChunk rewrite(const PlacedChunk& chunk, std::uint64_t from_ms, const FrameEdit& edit);

}  // namespace ropelab
