#include "server/lesson/shard/loaded_lessons.hpp"

#include "say/classes.hpp"
#include "say/joining.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::minutes empty_lesson_stay{10};  // In memory, with its undo history.

}  // namespace

LoadedLessons::LoadedLessons(SharedServices& services, Scheduler& scheduler, Sessions& sessions,
                             Events events)
    : services_(services), scheduler_(scheduler), sessions_(sessions), events_(std::move(events)) {
  services.lesson_events.listen(
      [this](const LessonEvents::Event& event) { scheduler_.loop([this, event] { follow(event); }); });
  services.class_events.listen(
      [this](const ClassEvent& event) { scheduler_.loop([this, event] { follow(event); }); });
}

std::shared_ptr<LessonHandle> LoadedLessons::with_code(const std::string& code) const {
  for (const auto& lesson : all()) {
    if (lesson->saves().latest_code() == code) return lesson;
  }
  return nullptr;
}

std::shared_ptr<LessonHandle> LoadedLessons::load(const LessonRecord& record) {
  const LessonId id = record.heading.id;
  if (lessons_.contains(id)) return lessons_.at(id);
  const auto failed = [this, id](proto::Goodbye::Cause cause, const Phrase& why) { abandon(id, cause, why); };
  const auto lesson = std::make_shared<LessonHandle>(services_, scheduler_, record.heading.code,
                                                     LessonHandle::Events{events_.handed_over, failed});
  lesson->load(record);
  ++services_.metrics.lessons;
  return lessons_[id] = lesson;
}

void LoadedLessons::unload_unused(Time now) {
  for (auto next = lessons_.begin(); next != lessons_.end();) {
    const auto& [id, lesson] = *next++;
    if (lesson->unused_since(now - empty_lesson_stay)) unload(id);
  }
}

void LoadedLessons::follow(const LessonEvents::Event& event) {
  if (!lessons_.contains(event.lesson)) return;
  if (event.rewritten) return abandon(event.lesson, proto::Goodbye::RESTARTING, say::class_list_changed());
  if (!event.title) return abandon(event.lesson, proto::Goodbye::REFUSED, say::this_lesson_deleted());
  lessons_.at(event.lesson)->rename(*event.title);
}

void LoadedLessons::follow(const ClassEvent& event) {
  for (const auto& lesson : all()) {
    if (event.record) lesson->follow(*event.record);
  }
  for (const Session& session : sessions_.all()) {
    if (session.home) sessions_.attend(session.id, [&](Session& at_home) { at_home.home->follow(event); });
  }
}

void LoadedLessons::abandon(LessonId id, proto::Goodbye::Cause cause, const Phrase& why) {
  for (Session& session : sessions_.all()) {
    if (session.lesson == lessons_.at(id)) session.dismiss(cause, why);
  }
  unload(id);
}

void LoadedLessons::unload(LessonId id) {
  lessons_.extract(id).mapped()->unload();
  --services_.metrics.lessons;
  events_.unloaded(id);
}

}  // namespace ropelab
