#include "server/lesson/news/overview_sender.hpp"

#include <utility>

#include "server/lesson/news/pool.hpp"
#include "server/lesson/state/groups.hpp"

namespace ropelab {
namespace {

constexpr std::size_t thumbnail_bytes = 32 << 10;
constexpr std::size_t overview_bytes = 128 << 10;  // At one time.

Packet thumbnail_of(BenchId id, Simulation& simulation) {
  proto::Thumbnail thumbnail;
  thumbnail.set_bench(id);
  thumbnail.set_playing(simulation.playing());
  if (simulation.snapshot().ByteSizeLong() <= thumbnail_bytes)
    *thumbnail.mutable_snapshot() = simulation.snapshot();
  return packed(&proto::ServerMessage::mutable_thumbnail, std::move(thumbnail));
}

}  // namespace

bool OverviewSender::send_if_due(Ticks tick) {
  if (tick - last_sent_ < interval) return false;
  last_sent_ = tick;
  send_pool();
  return send_thumbnails();
}

void OverviewSender::send_pool() {
  if (lesson_.state.groups().empty()) return;
  std::uint64_t versions = 0;
  for (const auto& [id, bench] : lesson_.benches) versions += bench.table.version();
  if (std::exchange(pooled_versions_, versions) != versions) pools_ = {};

  const bool shown = lesson_.state.spotlight().on() == proto::Spotlight::POOL;
  for (Viewer& viewer : viewers_.all()) {
    const bool teacher = viewer.seat->is_teacher();
    if (!(teacher || (shown && viewer.bench)) || viewer.peer->behind()) continue;
    Packet& pool = pools_.at(teacher ? 1 : 0);
    if (!pool) pool = packed(&proto::ServerMessage::mutable_pool, pool_of(lesson_, teacher));
    viewer.send_if_new(proto::ServerMessage::kPool, pool);
  }
}

bool OverviewSender::send_thumbnails() {
  std::vector<Viewer*> watchers;
  for (Viewer& viewer : viewers_.all()) {
    if (!viewer.seat->wants_overview) viewer.pictured.clear();
    if (viewer.seat->wants_overview && !viewer.peer->behind()) watchers.push_back(&viewer);
  }
  if (watchers.empty()) return false;

  std::vector<BenchId> ids = benches_in_use(lesson_);
  std::ranges::rotate(ids, std::ranges::lower_bound(ids, next_pictured_));
  std::size_t bytes = 0;
  for (const BenchId id : ids) {
    next_pictured_ = id;
    if (bytes > overview_bytes) return true;
    Simulation& simulation = lesson_.bench(id).simulation;
    Packet packet;
    for (Viewer* viewer : watchers) {
      if (std::exchange(viewer->pictured[id], simulation.version()) == simulation.version()) continue;
      if (!packet) packet = thumbnail_of(id, simulation);
      viewer->peer->send(packet);
    }
    bytes += packet ? packet->size() : 0;
  }
  return false;
}

}  // namespace ropelab
