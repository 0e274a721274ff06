#pragma once

#include "server/lesson/errand_queue.hpp"
#include "server/lesson/lesson.hpp"
#include "server/lesson/school.hpp"
#include "server/lesson/unsaved.hpp"
#include "server/lesson/work/strand.hpp"

namespace ropelab {

// A lesson, as its event loop sees it. The Lesson itself is touched only on a strand of the workers, where
// one step or command may take seconds; so no call here waits for it. Make every call from the loop.
//
// The lesson hands over what a command changed at once, and its motion when it is asked. Work can therefore
// be saved even while the lesson is busy.
class LessonHost : public std::enable_shared_from_this<LessonHost> {
 public:
  struct Applicant {
    proto::Hello hello;
    std::string code;  // As it was typed, so perhaps an old one.
    std::string address;
    std::optional<TeacherId> teacher;  // Whose key it gave.
  };
  struct Events {
    Job handed_over;
    std::function<void(proto::Goodbye::Cause, const std::string&)> failed;
  };

  LessonHost(School& school, Scheduler& scheduler, Events events);

  void load(LessonRecord record);
  void unload();  // No event comes after this.
  const std::string& code() const { return code_; }
  bool unused_since(Time time) const;  // Nobody has been here, and nothing is left to do.

  void join(const std::shared_ptr<Peer>& peer, Applicant applicant);  // Or it is dismissed.
  void receive(const std::shared_ptr<Peer>& peer, std::string_view bytes);
  void leave(const std::shared_ptr<Peer>& peer);  // Once for each join().
  void tick(Time now);
  void rename(const std::string& title);

  // A save: ask for it, take it when it is ready, and say how the writing went.
  void ask_for_save();
  bool save_coming(Time now) const { return stage_ == Stage::asked && !too_busy(now); }
  bool save_awaited() const { return wanted_commit_ > taken_commit_; }  // Answers are held back for it.
  bool save_ready(Time now) const;
  LessonRecord take_save();
  void note_save(LessonRecord record, const std::optional<std::string>& failure, Recorded recorded);
  bool save_over(Time now) const;  // Or the lesson is too busy to add to it.
  bool all_saved() const { return unsaved_.empty(); }

 private:
  enum class Stage { idle, asked, handed_over, writing };

  // These run on the strand.
  void seat(Lesson& lesson, Peer& peer, const Applicant& applicant);
  static void deliver(Lesson& lesson, Peer& peer, std::string_view bytes, Time arrival);
  void attend(Lesson& lesson, Peer& peer, const Job& work) const;
  void follow_up(Lesson& lesson);
  void give_up(const std::exception& error);
  void fail(proto::Goodbye::Cause cause, const std::string& text);

  Post keeping_alive(const Post& post);
  template <typename Work>
  Job on_lesson(Work work);
  Job if_loaded(Job job);
  void rouse();
  void start(Lesson::Task task);
  void run(Lesson::Task task);
  void gather_if_wanted();
  void keep(std::optional<LessonRecord> changes);
  void take_answered(Lesson::Changes changes);
  void end_save();
  bool too_busy(Time now) const;

  School& school_;
  Scheduler& scheduler_;
  Strand strand_{keeping_alive(scheduler_.workers)};
  Strand to_loop_{keeping_alive(scheduler_.loop)};
  std::unique_ptr<Lesson> lesson_;   // The strand's alone. Null once it has failed.
  std::uint64_t handed_commit_ = 0;  // The strand's too.
  std::atomic<bool> tick_waiting_ = false;
  std::atomic<Ticks> idle_until_{};

  std::optional<Events> events_;
  std::string code_;
  std::size_t visitors_ = 0;
  Time last_left_;
  bool roused_ = false;  // The lesson has been told something since its last tick was posted.
  std::optional<Time> skipped_tick_;
  std::shared_ptr<ErrandQueue> errands_;

  Unsaved unsaved_;
  std::uint64_t wanted_commit_ = 0;
  std::uint64_t taken_commit_ = 0;
  std::uint64_t written_commit_ = 0;
  Stage stage_ = Stage::idle;
  Time asked_;
  bool gathering_wanted_ = false;
  bool writing_wanted_ = false;
  std::vector<Lesson::Task> after_this_save_;
  std::vector<Lesson::Task> after_next_save_;
};

// Counts a wrong guess, and throws its Refusal.
[[noreturn]] void refuse_code(School& school, const LessonHost::Applicant& applicant, Time now);

// Anything that the lesson throws leaves it in doubt.
template <typename Work>
Job LessonHost::on_lesson(Work work) {
  return [this, work = std::move(work)]() mutable {
    try {
      if (!lesson_) return;
      work(*lesson_);
      follow_up(*lesson_);
    } catch (const std::exception& error) {
      give_up(error);
    }
  };
}

}  // namespace ropelab
