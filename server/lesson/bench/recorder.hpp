#pragma once

#include "storage/records.hpp"
#include "sync/frames.hpp"

namespace ropelab {

// Marks where a run starts to move. It is stored with the others, but is not shown.
inline constexpr int first_motion_mark = -1;

// Keeps a bench's frames as they were broadcast, until they are saved. Frames in which nothing
// happens take no room: only the last of each such stretch is kept, to say how long it was.
class Recorder {
 public:
  explicit Recorder(const BenchRecord& record);

  // Encodes the frame too, since a chunk must not lean on the deltas before it.
  void push(FrameEncoder& encoder, proto::Frame frame, bool fleeting);
  void mark(proto::Mark::Kind kind);  // The next frame. Jams and resets are seen in the frames themselves.

  std::optional<std::uint64_t> place() const { return end_ms_; }  // Of its last frame.
  const std::string& idle_frame() const { return idle_frame_; }
  void move_into(BenchRecord& record);  // Its chunks and marks.
  bool has_unsaved() const { return unsaved_; }
  void note_save(bool worked);  // If not, all since the last save that worked is lost, and the gap is marked.

 private:
  void notice_events(const proto::Frame& frame, bool fleeting);
  void append(const std::string& packet, std::uint64_t sent_ms);
  void lose_unsaved();

  std::optional<ChunkRecord> open_;  // Saved again each time that it has grown.
  std::vector<ChunkRecord> closed_;
  std::vector<MarkRecord> marks_;
  std::vector<int> coming_marks_;
  std::string idle_frame_;  // A packet.

  // The place of the last frame that is recorded, that is on its way to the disk, and that is there.
  std::optional<std::uint64_t> end_ms_;
  std::optional<std::uint64_t> handed_ms_;
  std::optional<std::uint64_t> saved_ms_;
  std::uint64_t last_sent_ms_ = 0;
  std::optional<std::uint64_t> jammed_sent_ms_;

  int jams_ = 0;
  std::uint32_t run_;
  bool run_moved_ = false;
  bool after_gap_ = false;
  bool unsaved_ = false;
};

}  // namespace ropelab
