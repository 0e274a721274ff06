#pragma once

#include "server/lesson/live/live_lesson.hpp"
#include "server/lesson/work/strand.hpp"

namespace ropelab {

// The only way to a LiveLesson: jobs that run in order on the workers, where one step or command may take
// seconds. They reply with jobs for the event loop. Anything that a job throws leaves the lesson in doubt, so
// the lesson is dropped.
class LessonStrand {
 public:
  struct Events {
    std::function<void(LiveLesson&)> after_each_job;                   // On the strand.
    std::function<void(proto::Goodbye::Cause, const Phrase&)> failed;  // On the loop.
  };

  LessonStrand(Post workers, Post loop, Events events)
      : strand_(std::move(workers)), to_loop_(std::move(loop)), events_(std::move(events)) {}

  // These are for the loop.
  void load(std::function<std::unique_ptr<LiveLesson>()> make);
  void unload();  // No reply or event reaches the loop after this.
  bool loaded() const { return loaded_; }
  void post(auto job) { strand_.post(on_lesson(std::move(job))); }
  void defer(auto job) { strand_.defer(on_lesson(std::move(job))); }  // Until the next post().

  void reply(Job job) { to_loop_.post(if_loaded(std::move(job))); }
  void defer_reply(Job job) { to_loop_.defer(if_loaded(std::move(job))); }  // Until the next reply().

 private:
  Job on_lesson(auto job) {
    return [this, job = std::move(job)]() mutable {
      try {
        if (!lesson_) return;
        job(*lesson_);
        events_.after_each_job(*lesson_);
      } catch (const std::exception& error) {
        give_up(error);
      }
    };
  }
  Job if_loaded(Job job);
  void give_up(const std::exception& error);
  void fail(proto::Goodbye::Cause cause, const Phrase& why);

  Strand strand_;
  Strand to_loop_;
  const Events events_;
  std::unique_ptr<LiveLesson> lesson_;  // The strand's alone. Null once it has failed.
  bool loaded_ = true;                  // The loop's alone.
};

}  // namespace ropelab
