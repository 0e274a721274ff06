#pragma once

#include "server/lesson/shard/desk_session.hpp"

namespace ropelab {

// A student's connection to their class. Make every call from the event loop.
class HomeSession {
 public:
  HomeSession(SharedServices& services, Scheduler& scheduler, Peer& peer, ClassRecord school_class,
              StudentRecord student, DeskSession::Guard guard);

  void open(Job opened) { send_home(std::move(opened)); }
  void serve(const proto::Command& command);
  void follow(const ClassEvent& event);  // It throws a Refusal if the student may not stay.

 private:
  void send_home(Job then);

  const DateSource& date_;
  const Clock& clock_;
  Peer& peer_;
  ClassRecord class_;
  StudentRecord student_;
  DeskSession::Guard guard_;
  std::shared_ptr<DiskWorkQueue> queue_;
  std::size_t unsent_ = 0;
  CommandBudget budget_;
};

}  // namespace ropelab
