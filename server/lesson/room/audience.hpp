#pragma once

#include <array>
#include <bitset>
#include <unordered_map>

#include "server/lesson/metrics.hpp"
#include "server/lesson/room/room.hpp"

namespace ropelab {

// A room's connections, and what each has been sent. One that falls behind is sent nothing until it has
// caught up, and then only the newest of everything.
//
// A system call costs far more than a frame's bytes. So those who only watch get motion three frames at a
// time, and whoever acts gets each at once. The page's Player counts on the times that this goes by.
class Audience {
 public:
  Audience(Room& room, Metrics& metrics) : room_(room), metrics_(metrics) {}

  void add(Peer& peer, Seat& seat, bool reads_deltas);
  void remove(Peer& peer);
  Seat* seat_of(Peer& peer);
  bool empty() const { return viewers_.empty(); }

  // A bench waits until somebody has seen it, so the first to come sees it from where it stood.
  const std::vector<BenchId>& watched() const { return watched_; }
  bool is_seen_live(BenchId bench) const { return seen_live_[bench]; }  // Not all there are in a replay.

  void notify(BenchId bench, const std::string& text);
  void broadcast(Time now, Ticks tick);
  void stir(Ticks tick) { stirred_ = tick; }  // Something has happened that may have to be told.
  bool settled(Ticks tick) const;             // All has been told.

 private:
  struct Viewer {
    Seat* seat;
    bool reads_deltas;
    bool has_held_frames = false;
    std::uint64_t room_version = 0;
    std::map<int, Packet> told;  // By the kind of message.
    std::map<BenchId, std::uint64_t> pictured;

    // These start afresh at each bench.
    BenchId bench = 0;
    Station* station = nullptr;
    Reception reception;
    std::uint64_t table_version = 0;
    std::uint64_t scene_version = 0;
    std::optional<std::tuple<bool, bool, SeatId>> undoable;
  };
  using Packets = std::map<std::tuple<int, std::uint32_t, bool>, Packet>;  // Made once for all who get them.

  bool has_nothing_to_tell(Ticks tick);
  void tell_news(Peer& peer, Viewer& viewer, Packets& packets, Time now);
  void tell_of_bench(Peer& peer, Viewer& viewer, Packets& packets);
  void send_frames(Time now, Ticks tick);
  void send_frame(Peer& peer, Viewer& viewer, Time now);
  void flush_batches(Ticks tick);
  void send_pool();
  void send_thumbnails();

  Room& room_;
  Metrics& metrics_;
  std::unordered_map<Peer*, Viewer> viewers_;
  std::vector<BenchId> watched_;
  std::bitset<limits::benches> seen_live_;
  Ticks stirred_{};
  std::uint64_t stirred_version_ = 0;
  Ticks overviewed_{};
  std::int64_t batch_ = 0;
  std::array<Packet, 2> pools_;  // For students, and for teachers.
  std::uint64_t pooled_versions_ = 0;
  BenchId next_pictured_ = 0;
};

}  // namespace ropelab
