#include "server/lesson/bench/recorder.hpp"

#include <algorithm>
#include <utility>

#include "sync/recording.hpp"

namespace ropelab {
namespace {

// Each chunk costs a whole snapshot, while a seek decodes up to a whole chunk.
constexpr std::uint64_t longest_chunk_ms = 6000;
constexpr std::size_t largest_chunk_bytes = 128 << 10;
constexpr std::size_t most_waiting_chunks = 64;  // Reached only if the disk stalls.
constexpr std::uint64_t same_jam_ms = 1000;      // One that comes back within this gets no new mark.

bool is_idle(const proto::Frame& frame, const proto::Frame& before) {
  return !frame.has_snapshot() && frame.playing() == before.playing() && frame.speed() == before.speed();
}

std::uint64_t sent_ms_of(const std::string& packet) {
  proto::ServerMessage message;
  return message.ParseFromString(packet) ? message.frame().sent_ms() : 0;
}

}  // namespace

Recorder::Recorder(const BenchRecord& record)
    : idle_frame_(record.idle_frame),
      end_ms_(record.recorded_ms),
      handed_ms_(end_ms_),
      saved_ms_(end_ms_),
      run_(record.run) {}

void Recorder::mark(proto::Mark::Kind kind) { coming_marks_.push_back(kind); }

void Recorder::push(FrameEncoder& encoder, proto::Frame frame, bool fleeting) {
  notice_events(frame, fleeting);
  if (is_idle(frame, encoder.latest()) && coming_marks_.empty() && !after_gap_) {
    const bool time_passed = frame.step() != encoder.latest().step();
    encoder.push(std::move(frame), fleeting);
    if (time_passed) idle_frame_ = *encoder.update();
    unsaved_ |= time_passed;
    return;
  }

  if (open_ &&
      (open_->end_ms - open_->start_ms >= longest_chunk_ms || open_->bytes.size() >= largest_chunk_bytes)) {
    if (handed_ms_ != end_ms_) closed_.push_back(std::move(*open_));
    open_.reset();
    if (closed_.size() > most_waiting_chunks) lose_unsaved();
  }
  const bool opening = !open_;
  if (opening) encoder.start_afresh();
  const bool moved = frame.has_snapshot();
  encoder.push(std::move(frame), fleeting);

  const std::string rest = std::exchange(idle_frame_, {});
  if (!rest.empty() && !after_gap_) append(rest, sent_ms_of(rest));
  append(opening && !moved ? *encoder.whole() : *encoder.update(), encoder.latest().sent_ms());
  if (opening) {
    proto::Chunk head;
    head.set_after_gap(after_gap_);
    if (encoder.sent_delta()) *head.mutable_start() = encoder.latest().snapshot();
    open_->bytes += head.SerializeAsString();
  }

  if (std::exchange(after_gap_, false)) mark(proto::Mark::GAP);
  for (const int kind : std::exchange(coming_marks_, {})) marks_.push_back({kind, *end_ms_});
  unsaved_ = true;
}

void Recorder::notice_events(const proto::Frame& frame, bool fleeting) {
  if (std::exchange(run_, frame.run()) != frame.run()) {
    mark(proto::Mark::RESET);
    run_moved_ = false;
    jammed_sent_ms_.reset();
  }
  if (frame.playing() && fleeting && !std::exchange(run_moved_, true)) {
    coming_marks_.push_back(first_motion_mark);
  }
  const int jams = frame.has_snapshot() ? frame.readings().jams_size() : jams_;
  const int jams_before = std::exchange(jams_, jams);
  const bool returning =
      jams_before == 0 && jammed_sent_ms_ && frame.sent_ms() - *jammed_sent_ms_ < same_jam_ms;
  if (jams > jams_before && !returning) mark(proto::Mark::JAM);
  if (jams > 0) jammed_sent_ms_ = frame.sent_ms();
}

// A packet is a ServerMessage, whose frame has the number of Chunk's frames; so joining packets
// end to end gives a Chunk.
void Recorder::append(const std::string& packet, std::uint64_t sent_ms) {
  end_ms_ = end_ms_ ? *end_ms_ + place_step(last_sent_ms_, sent_ms) : 0;
  last_sent_ms_ = sent_ms;
  if (!open_) open_ = {.start_ms = *end_ms_};
  open_->end_ms = *end_ms_;
  open_->bytes += packet;
}

void Recorder::move_into(BenchRecord& record) {
  record.chunks = std::exchange(closed_, {});
  if (open_ && handed_ms_ != end_ms_) record.chunks.push_back(*open_);
  record.marks = std::exchange(marks_, {});
  handed_ms_ = end_ms_;
  unsaved_ = false;
}

void Recorder::note_save(bool worked) {
  if (worked) saved_ms_ = handed_ms_;
  if (handed_ms_ == saved_ms_) return;
  handed_ms_ = saved_ms_;
  lose_unsaved();
}

// What is lost leaves no hole among the places.
void Recorder::lose_unsaved() {
  open_.reset();
  closed_.clear();
  marks_.clear();
  end_ms_ = handed_ms_;
  after_gap_ = true;
}

}  // namespace ropelab
