#include "server/lesson/news/picture_sender.hpp"

#include "scene/pictures.hpp"
#include "server/lesson/common/stored.hpp"

namespace ropelab {
namespace {

proto::ServerMessage last_told(const Viewer& viewer, int kind) {
  const auto found = viewer.told.find(kind);
  return stored<proto::ServerMessage>(found == viewer.told.end() ? std::string() : *found->second);
}

// Explanations reach a student in the poll or the paper, and only when they may be read.
void add_explanations(const Viewer& viewer, ShownWords& words) {
  const proto::ServerMessage polled = last_told(viewer, proto::ServerMessage::kPoll);
  words.add(polled.poll().solution());
  for (const proto::Poll& poll : polled.poll().more()) words.add(poll.solution());
  const proto::ServerMessage marked = last_told(viewer, proto::ServerMessage::kPaper);
  for (const proto::Paper::Entry& entry : marked.paper().entries()) words.add(entry.solution());
}

}  // namespace

void PictureSender::send(Viewer& viewer) {
  if (std::exchange(viewer.pictures_version, viewer.lesson_version) == viewer.lesson_version) return;
  if (lesson_.plan.pictures().empty() || viewer.pictures == hashes()) return;
  proto::ServerMessage message = last_told(viewer, proto::ServerMessage::kPlan);
  ShownWords words;
  words.add(message.plan());
  add_explanations(viewer, words);
  for (const proto::Picture* picture : words.pictures_from(lesson_.plan)) {
    const std::size_t hash = hashes().at(picture->name());
    if (std::exchange(viewer.pictures[picture->name()], hash) != hash)
      *message.mutable_plan()->add_pictures() = *picture;
  }
  if (!message.plan().pictures().empty()) viewer.peer->send(pack(message));
}

const std::map<std::string, std::size_t>& PictureSender::hashes() {
  if (std::exchange(hashed_version_, lesson_.version()) == lesson_.version()) return hashes_;
  hashes_.clear();
  for (const proto::Picture& picture : lesson_.plan.pictures())
    hashes_[picture.name()] = std::hash<std::string>()(picture.image());
  return hashes_;
}

}  // namespace ropelab
