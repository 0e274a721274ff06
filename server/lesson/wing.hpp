#pragma once

#include <future>

#include "server/lesson/lesson_host.hpp"

namespace ropelab {

// The connections of one event loop. It admits people, passes what they send to their lessons, brings lessons
// in from the database when somebody comes, and saves them. Make every call from that one loop.
class Wing {
 public:
  using VisitId = std::uint64_t;

  // It must outlive every job that it posts.
  Wing(School& school, Clock clock, Post loop, Post workers);

  VisitId connect(std::shared_ptr<Peer> peer, std::string_view code, std::string address);  // Or "desk".
  void receive(VisitId id, std::string_view bytes);
  void disconnect(VisitId id);

  void tick();

  // Says goodbye to everybody and starts a last save. Go on ticking until it has closed().
  void close();
  bool closed() const;
  bool all_saved() const;

 private:
  struct Visit {
    enum class Stage { greeting, waiting, at_desk, in_lesson, dismissed };

    std::shared_ptr<Peer> peer;
    LessonHost::Applicant applicant;
    Stage stage = Stage::greeting;
    std::string key;
    std::shared_ptr<LessonHost> lesson;
    std::vector<std::string> early;  // What it sent while it was waiting.
    std::size_t early_bytes = 0;

    // At the desk.
    std::string tab_pass;
    std::string device;
    std::shared_ptr<ErrandQueue> errands;
    std::size_t unanswered = 0;
    CommandBudget budget;
  };

  void handle(VisitId id, Visit& visit, std::string_view bytes);
  void greet(VisitId id, Visit& visit, const proto::ClientMessage& message);
  void admit(VisitId id, Visit& visit);
  void seat(VisitId id, Visit& visit, std::shared_ptr<LessonHost> lesson);
  std::shared_ptr<LessonHost> load(const LessonRecord& record);
  void send_desk(VisitId id, Visit& visit);
  void settle(VisitId id, Visit& visit, Visit::Stage stage);
  void serve_desk(VisitId id, Visit& visit, const proto::Command& command);
  static void dismiss(Visit& visit, proto::Goodbye::Cause cause, const std::string& text);
  static void end(Visit& visit);
  void follow(const Archivist::Change& change);
  void abandon(LessonId lost, proto::Goodbye::Cause cause, const std::string& text);
  void unload(LessonId id);
  void autosave(Time now);
  void write_once_all_are_ready();
  void write();
  void note_failure(LessonId id, const std::optional<std::string>& failure);
  void check_keys();

  // Runs a step of a visit, if it is still there, and ends the visit if the step throws.
  void attend(VisitId id, const std::function<void(Visit&)>& step);
  // Asks the database on its thread, and gives `then` the answer to get() on this one.
  template <typename Ask, typename Then>
  void query(Ask ask, Then then, Store::Priority priority = Store::Priority::ordinary);

  School& school_;
  Scheduler scheduler_;
  std::unordered_map<VisitId, Visit> visits_;
  std::unordered_map<LessonId, std::shared_ptr<LessonHost>> lessons_;
  VisitId last_visit_ = 0;
  Time last_autosave_;
  Time keys_checked_;
  bool writing_ = false;        // One save at a time: a later one leaves out what an earlier one carried.
  std::set<LessonId> failing_;  // Their last save did.
};

template <typename Ask, typename Then>
void Wing::query(Ask ask, Then then, Store::Priority priority) {
  using Result = std::invoke_result_t<Ask, Database&>;
  auto task = std::make_shared<std::packaged_task<Result(Database&)>>(std::move(ask));
  auto job = [post = scheduler_.loop, task = std::move(task),
              then = std::move(then)](Database& database) mutable {
    (*task)(database);
    post([task = std::move(task), then = std::move(then)] { then(task->get_future().share()); });
  };
  school_.store().submit(std::move(job), priority);
}

}  // namespace ropelab
