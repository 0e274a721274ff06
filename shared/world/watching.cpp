#include "world/watching.hpp"

namespace ropelab::engine {

void Watching::start(const std::vector<std::unique_ptr<Equipment>>& pieces,
                     const std::vector<const proto::PieceState*>& states, double seconds,
                     const std::function<Check(int)>& check_of) {
  for (int piece = 0; piece < std::ssize(pieces); ++piece) {
    if (auto* watcher = dynamic_cast<Watcher*>(pieces[piece].get())) watchers_[piece] = watcher;
  }
  if (watchers_.empty()) return;
  for (const auto& piece : pieces) {
    for (const Body& body : piece->bodies) {
      // What is being carried is held still, but keeps its mass.
      if (body.outline && (body.moves() || body.x.mass > 0))
        strides_.emplace_back(body, &body == &piece->bodies.front());
    }
  }
  for (const auto& [piece, watcher] : watchers_)
    watcher->start(states[piece], seconds, strides_, check_of(piece));
}

void Watching::begin_step() {
  for (Stride& stride : strides_) stride.begin();
}

void Watching::finish_step(double start_seconds, bool jolted) {
  for (Stride& stride : strides_) stride.finish(jolted);
  for (const auto& [piece, watcher] : watchers_) watcher->watch(start_seconds, strides_);
}

void Watching::write(proto::Snapshot& snapshot) const {
  for (const auto& [piece, watcher] : watchers_) watcher->write(*snapshot.mutable_pieces(piece));
}

}  // namespace ropelab::engine
