#include "server/lesson/room/audience.hpp"

#include <utility>

#include "server/lesson/bench/rules.hpp"
#include "server/lesson/room/groups.hpp"
#include "server/lesson/room/news.hpp"
#include "server/lesson/room/pool.hpp"

namespace ropelab {
namespace {

using proto::ServerMessage;

constexpr Ticks overview_interval{14};  // About four times a second, and always on a frame.
constexpr Ticks settling_time = 2 * overview_interval;
constexpr Ticks batch_interval{3 * ticks_per_frame};
constexpr std::chrono::seconds prompt_after_acting{2};
constexpr std::size_t thumbnail_bytes = 32 << 10;
constexpr std::size_t overview_bytes = 128 << 10;  // At one time. The rest of the benches come next.

template <typename Part>
Packet packed(Part* (ServerMessage::*field)(), Part part) {
  ServerMessage message;
  *(message.*field)() = std::move(part);
  return pack(message);
}

void send_if_new(Peer& peer, Packet& had, const Packet& packet) {
  if (!had || (had != packet && *had != *packet)) peer.send(packet);
  had = packet;
}

Packet thumbnail_of(BenchId id, Bench& bench) {
  proto::Thumbnail thumbnail;
  thumbnail.set_bench(id);
  thumbnail.set_playing(bench.playing());
  if (bench.snapshot().ByteSizeLong() <= thumbnail_bytes) *thumbnail.mutable_snapshot() = bench.snapshot();
  return packed(&ServerMessage::mutable_thumbnail, std::move(thumbnail));
}

}  // namespace

void Audience::add(Peer& peer, Seat& seat, bool reads_deltas) {
  viewers_[&peer] = {.seat = &seat, .reads_deltas = reads_deltas};
}

void Audience::remove(Peer& peer) {
  viewers_.erase(&peer);
  if (viewers_.empty()) watched_.clear();
}

Seat* Audience::seat_of(Peer& peer) {
  const auto found = viewers_.find(&peer);
  return found == viewers_.end() ? nullptr : found->second.seat;
}

void Audience::notify(BenchId bench, const std::string& text) {
  for (const auto& [peer, viewer] : viewers_) {
    if (viewer.seat->role() != proto::GUEST && room_.bench_of(*viewer.seat) == bench) peer->notify(text);
  }
}

// Merely looking at each viewer 30 times a second would be most of the cost of a lesson at rest.
bool Audience::has_nothing_to_tell(Ticks tick) {
  if (std::exchange(stirred_version_, room_.version()) != room_.version()) stir(tick);
  bool frame_due = false;
  for (const BenchId id : watched_) {
    const Station& station = room_.station(id);
    if (station.bench.has_news()) stir(tick);
    frame_due |= station.frame_due(tick);
  }
  return !frame_due && settled(tick);
}

bool Audience::settled(Ticks tick) const {
  return stirred_version_ == room_.version() && tick - stirred_ > settling_time;
}

void Audience::broadcast(Time now, Ticks tick) {
  if (has_nothing_to_tell(tick)) return;
  Packets packets;
  for (auto& [peer, viewer] : viewers_) {
    if (peer->behind()) {
      stir(tick);
      continue;
    }
    if (viewer.room_version != room_.version()) tell_news(*peer, viewer, packets, now);
    if (viewer.station) tell_of_bench(*peer, viewer, packets);
  }
  send_frames(now, tick);
  flush_batches(tick);
  if (tick - overviewed_ < overview_interval) return;
  overviewed_ = tick;
  send_pool();
  send_thumbnails();
}

void Audience::tell_news(Peer& peer, Viewer& viewer, Packets& packets, Time now) {
  const Seat& seat = *viewer.seat;
  const bool teacher = seat.is_teacher();
  const auto tell = [&](int kind, std::uint32_t variant, auto field, const auto& make) {
    Packet& packet = packets[{kind, variant, teacher}];
    if (!packet) packet = packed(field, make());
    send_if_new(peer, viewer.told[kind], packet);
  };
  viewer.room_version = room_.version();

  const bool guest = seat.role() == proto::GUEST;
  tell(ServerMessage::kClassroom, guest, &ServerMessage::mutable_classroom, [&] {
    proto::Classroom classroom = classroom_of(room_, teacher, now);
    if (!guest) return classroom;
    proto::Classroom benches;
    benches.set_title(classroom.title());
    *benches.mutable_groups() = classroom.groups();
    return benches;
  });
  proto::Place place = place_of(room_, seat);
  tell(ServerMessage::kPlace, seat.id(), &ServerMessage::mutable_place, [&] { return place; });
  if (guest) return;

  const bool projector = seat.role() == proto::PROJECTOR;
  tell(ServerMessage::kRoster, projector, &ServerMessage::mutable_roster,
       [&] { return projector ? nameless_teachers_of(room_) : roster_of(room_, teacher); });
  if (const std::uint32_t step = place.step(); !room_.plan.steps().empty()) {
    tell(ServerMessage::kPlan, step, &ServerMessage::mutable_plan,
         [&] { return plan_of(room_, step, teacher); });
    tell(ServerMessage::kPoll, step, &ServerMessage::mutable_poll,
         [&] { return poll_of(room_, step, teacher); });
  }
  tell(ServerMessage::kQuickPoll, 0, &ServerMessage::mutable_quick_poll,
       [&] { return quick_poll_of(room_, teacher); });
  if (viewer.station && viewer.bench == place.bench()) return;
  viewer.bench = place.bench();
  viewer.station = &room_.station(viewer.bench);
  viewer.reception = {};
  viewer.table_version = 0;
  viewer.scene_version = 0;
  viewer.undoable.reset();
}

void Audience::tell_of_bench(Peer& peer, Viewer& viewer, Packets& packets) {
  const Bench& bench = viewer.station->bench;
  const bool teacher = viewer.seat->is_teacher();
  const Editor& editor = bench.editor();
  const std::tuple can(editor.can_undo(viewer.seat->id()), editor.can_redo(viewer.seat->id()),
                       teacher ? editor.last_student().value_or(nobody) : nobody);
  if (std::exchange(viewer.undoable, can) != can) {
    proto::Undoable undoable;
    undoable.set_undo(std::get<0>(can));
    undoable.set_redo(std::get<1>(can));
    undoable.set_student(std::get<2>(can));
    peer.send(packed(&ServerMessage::mutable_undoable, undoable));
  }
  if (teacher && std::exchange(viewer.scene_version, bench.scene_version()) != bench.scene_version()) {
    send_if_new(peer, viewer.told[ServerMessage::kSlips],
                packed(&ServerMessage::mutable_slips, slips_in(bench.scene())));
  }
  const Table& table = viewer.station->table;
  if (std::exchange(viewer.table_version, table.version()) != table.version()) {
    Packet& packet = packets[{ServerMessage::kTable, viewer.bench, teacher}];
    if (!packet) packet = packed(&ServerMessage::mutable_table, table.shown(teacher));
    peer.send(packet);
  }
}

void Audience::send_frames(Time now, Ticks tick) {
  const auto is_ready = [&](Peer* peer, const Viewer& viewer) {
    return viewer.room_version == room_.version() && !peer->behind();
  };
  std::bitset<limits::benches> watched;
  std::bitset<limits::benches> framed;
  seen_live_.reset();
  for (const auto& [peer, viewer] : viewers_) {
    if (!viewer.station) continue;
    const std::uint64_t had = viewer.reception.frame_number;
    const bool awaits = (had == 0 || had != viewer.station->frame_number()) && is_ready(peer, viewer);
    if (awaits || had > 0) watched.set(viewer.bench);
    if (!viewer.seat->in_replay) seen_live_.set(viewer.bench);
    if (awaits || (had > 0 && viewer.station->frame_due(tick))) framed.set(viewer.bench);
  }

  watched_.clear();
  bool solved = false;
  for (auto& [id, station] : room_.stations) {
    if (watched[id]) watched_.push_back(id);
    if (!framed[id]) continue;
    solved |= station.make_frame(tick);
  }

  for (auto& [peer, viewer] : viewers_) {
    if (!viewer.station || !framed[viewer.bench]) continue;
    const bool ready = is_ready(peer, viewer);
    if (ready) send_frame(*peer, viewer, now);
    ++(ready ? metrics_.frames_sent : metrics_.frames_skipped);
  }
  for (const BenchId id : watched_) {
    if (framed[id]) room_.note_frame(id);
  }
  if (solved) room_.changed();
}

// One that reads no deltas may be running the world on from each frame's arrival.
void Audience::send_frame(Peer& peer, Viewer& viewer, Time now) {
  const Seat& seat = *viewer.seat;
  Bench& bench = viewer.station->bench;
  const bool only_watches = now - seat.acted >= prompt_after_acting && !bench.holding(seat.id());
  viewer.has_held_frames = only_watches && viewer.reads_deltas && viewer.reception.frame_number > 0 &&
                           bench.encoder().sent_delta();
  const Packet& packet = viewer.station->frame_for(viewer.reception, seat.is_teacher(), viewer.reads_deltas);
  viewer.has_held_frames ? peer.hold(packet) : peer.send(packet);
}

void Audience::flush_batches(Ticks tick) {
  if (std::exchange(batch_, tick / batch_interval) == tick / batch_interval) return;
  for (auto& [peer, viewer] : viewers_) {
    if (std::exchange(viewer.has_held_frames, false)) peer->flush();
  }
}

void Audience::send_pool() {
  if (room_.state.groups().empty()) return;
  std::uint64_t versions = 0;
  for (const auto& [id, station] : room_.stations) versions += station.table.version();
  if (std::exchange(pooled_versions_, versions) != versions) pools_ = {};

  const bool shown = room_.state.spotlight().on() == proto::Spotlight::POOL;
  for (auto& [peer, viewer] : viewers_) {
    if (!(viewer.seat->is_teacher() || (shown && viewer.station)) || peer->behind()) continue;
    const bool teacher = viewer.seat->is_teacher();
    Packet& pool = pools_.at(teacher ? 1 : 0);
    if (!pool) pool = packed(&ServerMessage::mutable_pool, pool_of(room_, teacher));
    send_if_new(*peer, viewer.told[ServerMessage::kPool], pool);
  }
}

void Audience::send_thumbnails() {
  std::vector<std::pair<Peer*, Viewer*>> watchers;
  for (auto& [peer, viewer] : viewers_) {
    if (!viewer.seat->wants_overview) viewer.pictured.clear();
    if (viewer.seat->wants_overview && !peer->behind()) watchers.emplace_back(peer, &viewer);
  }
  if (watchers.empty()) return;

  std::vector<BenchId> ids = benches_in_use(room_);
  std::ranges::rotate(ids, std::ranges::lower_bound(ids, next_pictured_));
  std::size_t bytes = 0;
  for (const BenchId id : ids) {
    next_pictured_ = id;
    if (bytes > overview_bytes) return stir(overviewed_);
    Bench& bench = room_.station(id).bench;
    Packet packet;
    for (const auto& [peer, viewer] : watchers) {
      if (std::exchange(viewer->pictured[id], bench.version()) == bench.version()) continue;
      if (!packet) packet = thumbnail_of(id, bench);
      peer->send(packet);
    }
    bytes += packet ? packet->size() : 0;
  }
}

}  // namespace ropelab
