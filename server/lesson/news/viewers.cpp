#include "server/lesson/news/viewers.hpp"

namespace ropelab {

void Viewer::send_if_new(int kind, const Packet& packet) {
  Packet& had = told[kind];
  if (!had || (had != packet && *had != *packet)) peer->send(packet);
  had = packet;
}

Seat* Viewers::seat_of(Peer& peer) {
  const auto found = viewers_.find(&peer);
  return found == viewers_.end() ? nullptr : found->second.seat;
}

void Viewers::notify_at(const Lesson& lesson, BenchId bench, const Phrase& notice) const {
  for (const Viewer& viewer : all()) {
    if (viewer.seat->role() != proto::GUEST && lesson.bench_of(*viewer.seat) == bench)
      viewer.peer->notify(notice);
  }
}

void Viewers::notify_teachers(const Phrase& notice) const {
  for (const Viewer& viewer : all()) {
    if (viewer.seat->is_teacher()) viewer.peer->notify(notice);
  }
}

}  // namespace ropelab
