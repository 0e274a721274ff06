#pragma once

#include <future>

#include "server/lesson/lesson.hpp"
#include "server/lesson/school.hpp"

namespace ropelab {

// The lessons and connections of one event loop. It admits people, brings lessons in from the
// database when somebody comes, and saves them. Make every call from that one loop.
class Wing {
 public:
  using VisitId = std::uint64_t;
  using Post = std::function<void(std::function<void()>)>;  // Runs work on the loop, from any thread.

  Wing(School& school, Clock clock, Post post);

  // `code` is a lesson's, or "desk". The peer must stay alive until disconnect().
  VisitId connect(Peer& peer, std::string_view code, std::string address);
  void receive(VisitId id, std::string_view bytes);
  void disconnect(VisitId id);

  void tick();

  // Says goodbye to everybody and submits a last save. Flush the store to wait for it.
  void close();
  bool save_failing() const { return save_failing_; }

 private:
  struct Visit {
    enum class Stage { greeting, waiting, at_desk, seated, dismissed };

    Peer* peer;
    std::string code;
    std::string address;
    Stage stage = Stage::greeting;
    proto::Hello hello;
    std::optional<TeacherId> teacher;
    std::string key;
    LessonId lesson = 0;             // Once it is seated.
    std::size_t errands = 0;         // At the desk.
    std::vector<std::string> early;  // What it sent while it was waiting.
    std::size_t early_bytes = 0;
    CommandBudget budget;
  };

  void handle(VisitId id, Visit& visit, std::string_view bytes);
  void greet(VisitId id, Visit& visit, const proto::ClientMessage& message);
  void admit(VisitId id, Visit& visit);
  void seat(VisitId id, Visit& visit, Lesson* lesson);
  Lesson& load(const LessonRecord& record);
  Lesson* lesson_with(LessonId id);
  void send_desk(VisitId id, TeacherId teacher);
  void settle(VisitId id, Visit& visit, Visit::Stage stage);
  void serve_desk(VisitId id, Visit& visit, const proto::Command& command);
  void dismiss(Visit& visit, proto::Goodbye::Cause cause, const std::string& text);
  void follow(const Archivist::Change& change);
  void abandon(LessonId lost, proto::Goodbye::Cause cause, const std::string& text);
  void save();
  void write(std::vector<LessonRecord> changes, const std::vector<LessonId>& ids);
  void check_keys();

  // Gives `done` the errand's answer, or one with its refusal.
  void run(const Errand& errand, const std::function<void(proto::Answer)>& done);
  void run(LessonId id, const Lesson::Task& task);

  // Runs a step of a visit, if it is still there, and ends the visit if the step throws.
  void attend(VisitId id, const std::function<void(Visit&)>& step);
  // Asks the database on its thread, and gives `then` the answer to get() on this one.
  template <typename Ask, typename Then>
  void query(Ask ask, Then then, Store::Priority priority = Store::Priority::ordinary);

  School& school_;
  Clock clock_;
  Post post_;
  std::unordered_map<VisitId, Visit> visits_;
  std::unordered_map<LessonId, Lesson> lessons_;
  std::vector<std::function<void()>> after_save_;
  std::multimap<Time, std::function<void()>> alarms_;
  VisitId last_visit_ = 0;
  Time last_save_;
  Time keys_checked_;
  bool saving_ = false;  // One save at a time: a later one leaves out what an earlier one carried.
  bool save_failing_ = false;
  bool closed_ = false;
};

template <typename Ask, typename Then>
void Wing::query(Ask ask, Then then, Store::Priority priority) {
  using Result = std::invoke_result_t<Ask, Database&>;
  const auto task = std::make_shared<std::packaged_task<Result(Database&)>>(std::move(ask));
  const auto job = [post = post_, task, then](Database& database) {
    (*task)(database);
    post([task, then] { then(task->get_future().share()); });
  };
  school_.store().submit(job, priority);
}

}  // namespace ropelab
