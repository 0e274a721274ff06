#pragma once

#include "server/lesson/commands/links.hpp"
#include "server/lesson/shard/sessions.hpp"

namespace ropelab {

// A shard's private copies of shared links. Each is a live lesson with one seat and no code, so only that
// seat's token leads to it. What it hands over to be saved is thrown away.
class Copies {
 public:
  Copies(SharedServices& services, Scheduler& scheduler, Sessions& sessions)
      : services_(services), scheduler_(scheduler), sessions_(sessions) {}

  void admit(Session& session);  // Its Hello has a share token. It may throw a Refusal.
  void tick(Time now);
  void each_second(Time now);

 private:
  using Id = CopyPlaces::Id;
  struct Copy {
    std::string link;
    TeacherId teacher;
    std::string seat_token;
    std::shared_ptr<VisitorsQueue::Account> account;
    std::shared_ptr<LessonHandle> lesson;
    Time acted;  // When it was opened, or last had a command.
    std::uint64_t last_command = 0;
  };
  struct Granted {
    Id id;
    CopySource source;
  };

  bool return_to_copy(Session& session);
  void look_up(Session& session);
  void open(Session& session, const Granted& granted);
  void drop_changes(Id id);
  void age(Id id, Time now);
  void close(Id id, const Phrase& why);

  SharedServices& services_;
  Scheduler& scheduler_;
  Sessions& sessions_;
  std::map<Id, Copy> copies_;
};

}  // namespace ropelab
