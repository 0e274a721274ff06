#pragma once

#include "server/lesson/shard/sessions.hpp"

namespace ropelab {

// The lessons that a shard has in memory. One stays until it is deleted, fails, or has long been empty.
class LoadedLessons {
 public:
  struct Events {
    Job handed_over;  // Something to save.
    std::function<void(LessonId)> unloaded;
  };

  LoadedLessons(SharedServices& services, Scheduler& scheduler, Sessions& sessions, Events events);

  std::shared_ptr<LessonHandle> with_code(const std::string& code) const;  // Or null.
  std::shared_ptr<LessonHandle> load(const LessonRecord& record);          // Unless it is here already.
  void unload_unused(Time now);
  bool contains(LessonId id) const { return lessons_.contains(id); }
  auto all() const { return std::views::values(lessons_); }

 private:
  void follow(const LessonEvents::Event& event);
  void follow(const ClassEvent& event);
  void abandon(LessonId id, proto::Goodbye::Cause cause, const Phrase& why);
  void unload(LessonId id);

  SharedServices& services_;
  Scheduler& scheduler_;
  Sessions& sessions_;
  Events events_;
  std::unordered_map<LessonId, std::shared_ptr<LessonHandle>> lessons_;
};

}  // namespace ropelab
