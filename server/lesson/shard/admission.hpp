#pragma once

#include "server/lesson/shard/copies.hpp"
#include "server/lesson/shard/loaded_lessons.hpp"

namespace ropelab {

// Lets people in, from a Hello to a lesson, a home or the desk, and sends teachers away when their key is
// revoked.
class Admission {
 public:
  Admission(SharedServices& services, Scheduler& scheduler, Sessions& sessions, LoadedLessons& lessons,
            Copies& copies)
      : services_(services), scheduler_(scheduler), sessions_(sessions), lessons_(lessons), copies_(copies) {}

  void await_hello(SessionId id);
  void greet(Session& session, const proto::ClientMessage& message);  // It may throw a Refusal.
  void check_keys_again();

 private:
  void slow_down(Session& session);
  void consider(Session& session);
  void await_turn(Session& session);
  std::string check_key(Session& session);  // Gives the pass for its tab.
  void open_desk(Session& session, std::string tab_pass);
  void find_lesson(Session& session);
  void open_home(Session& session, const ClassRecord& school_class);
  DeskSession::Guard guard_for(const Session& session);
  // Asks the database, and then takes the session's next step, if it is still there.
  void ask(const Session& session, auto question, auto then);

  SharedServices& services_;
  Scheduler& scheduler_;
  Sessions& sessions_;
  LoadedLessons& lessons_;
  Copies& copies_;
};

}  // namespace ropelab
