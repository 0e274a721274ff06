#pragma once

#include <bitset>
#include <unordered_map>

#include "server/lesson/state/lesson.hpp"

namespace ropelab {

using BenchSet = std::bitset<limits::benches>;

// A connection that has been welcomed, and what it has been sent. One that falls behind is sent nothing until
// it has caught up, and then only the newest of everything.
struct Viewer {
  // It has been told where it is, and has taken what it was sent.
  bool is_ready(const Lesson& lesson) const { return lesson_version == lesson.version() && !peer->behind(); }
  bool has_seen_bench() const { return position.frame_number > 0; }
  bool lacks_frame() const {
    return !has_seen_bench() || position.frame_number != bench->frames.frame_number();
  }
  void send_if_new(int kind, const Packet& packet);

  Peer* peer;
  Seat* seat;
  bool reads_deltas;
  bool has_held_frames = false;
  std::uint64_t lesson_version = 0;
  std::map<int, Packet> told;  // By the kind of message.
  std::map<BenchId, std::uint64_t> pictured;
  std::map<std::string, std::size_t> pictures;  // The plan's, each as a hash,
  std::uint64_t pictures_version = 0;           // and the lesson's version when those were seen to.

  // These start afresh at each bench.
  BenchId bench_id = 0;
  Bench* bench = nullptr;
  FrameStream::Position position;
  std::uint64_t table_version = 0;
  std::uint64_t scene_version = 0;
  std::optional<std::tuple<bool, bool, SeatId>> undoable;
};

class Viewers {
 public:
  void add(Peer& peer, Seat& seat, bool reads_deltas) { viewers_[&peer] = {&peer, &seat, reads_deltas}; }
  void remove(Peer& peer) { viewers_.erase(&peer); }
  Seat* seat_of(Peer& peer);
  bool empty() const { return viewers_.empty(); }
  auto all() { return std::views::values(viewers_); }
  auto all() const { return std::views::values(viewers_); }

  void notify_at(const Lesson& lesson, BenchId bench, const Phrase& notice) const;
  void notify_teachers(const Phrase& notice) const;

 private:
  std::unordered_map<Peer*, Viewer> viewers_;
};

// A ServerMessage with that one field.
template <typename Field>
Packet packed(Field* (proto::ServerMessage::*field)(), Field value) {
  proto::ServerMessage message;
  *(message.*field)() = std::move(value);
  return pack(message);
}

}  // namespace ropelab
