#pragma once

#include "server/lesson/access/applicant.hpp"
#include "server/lesson/live/commits.hpp"
#include "server/lesson/live/inbox.hpp"
#include "server/lesson/news/viewers.hpp"

namespace ropelab {

// Who is in a lesson. It gives people their seats, welcomes them once that is on the disk, and sees them out.
class Attendance {
 public:
  struct Events {
    std::function<void()> first_viewer_comes;
    std::function<void(Peer&)> teacher_welcomed;
  };

  Attendance(Lesson& lesson, Viewers& viewers, Commits& commits, Inbox& inbox, const Clock& clock,
             Events events)
      : lesson_(lesson),
        viewers_(viewers),
        commits_(commits),
        inbox_(inbox),
        clock_(clock),
        events_(std::move(events)) {}

  bool knows(const Applicant& applicant);  // If not, they are not to learn of this lesson.
  // The caller has checked any key. It may throw a Refusal. The peer must stay alive until leave().
  void join(Peer& peer, const Applicant& applicant);
  void welcome_arrivals();
  void follow(ClassRecord school_class);  // It sees out those whose personal code was reset.
  bool is_present(Peer& peer) { return seat_of(peer) != nullptr; }
  void receive(Peer& peer, const proto::ClientMessage& message, Time arrival);
  void leave(Peer& peer);
  // Sees out whoever may no longer be here, and takes hands off benches that they may no longer touch.
  void enforce_rights();

 private:
  struct Arrival {
    SeatId seat;
    bool reads_deltas;
    std::uint64_t commit;
    WaitingMessages early;
  };

  Seat* seat_of(Peer& peer);
  const StudentRecord* listed_student(const Applicant& applicant) const;
  Seat* known_seat(const Applicant& applicant);
  Seat& new_seat(const Applicant& applicant);
  void welcome(Peer& peer, Arrival arrival);
  void dismiss_the_barred();
  void withdraw_forbidden_hands();

  Lesson& lesson_;
  Viewers& viewers_;
  Commits& commits_;
  Inbox& inbox_;
  const Clock& clock_;
  Events events_;
  std::map<Peer*, Arrival> arrivals_;
  std::uint64_t enforced_version_ = 0;
};

}  // namespace ropelab
