#include "server/lesson/shard/home_session.hpp"

#include "say/classes.hpp"
#include "say/joining.hpp"
#include "server/lesson/archive/class_views.hpp"
#include "server/lesson/common/phrases.hpp"
#include "server/lesson/news/viewers.hpp"

namespace ropelab {

HomeSession::HomeSession(SharedServices& services, Scheduler& scheduler, Peer& peer, ClassRecord school_class,
                         StudentRecord student, DeskSession::Guard guard)
    : date_(services.date),
      clock_(scheduler.clock),
      peer_(peer),
      class_(std::move(school_class)),
      student_(std::move(student)),
      guard_(std::move(guard)),
      queue_(std::make_shared<DiskWorkQueue>(services.database_thread, scheduler)) {}

void HomeSession::send_home(Job then) {
  struct HomeAsRead {
    Packet packet;
    Phrase failure;
  };
  const auto home = std::make_shared<HomeAsRead>();
  const auto read = [home, record = class_, student = student_, now = date_()](Disk& disk) {
    try {
      home->packet = packed(&proto::ServerMessage::mutable_home, home_of(disk, record, student, now));
    } catch (const std::exception& error) {
      home->failure = why_work_failed(error);
    }
    return proto::Answer();
  };
  ++unsent_;
  queue_->add(read,
              [this, guard = guard_, home, then = std::move(then)](const proto::Answer&, double seconds) {
                guard([&] {
                  --unsent_;
                  budget_.charge(clock_(), seconds);
                  if (!home->packet) throw Refusal(say::home_unreadable(home->failure));
                  peer_.send(home->packet);
                  if (then) then();
                });
              });
}

void HomeSession::serve(const proto::Command& command) {
  proto::Answer answer;
  answer.set_number(command.number());
  try {
    if (!command.has_read_class()) throw Refusal(say::home_only_reads());
    check_disk_queue(unsent_);
    budget_.admit(clock_());
    send_home([this, answer] { peer_.answer(answer); });
  } catch (const Refusal& refusal) {
    set_refusal(answer, refusal.phrase());
    peer_.answer(answer);
  }
}

void HomeSession::follow(const ClassEvent& event) {
  if (event.id != class_.id) return;
  if (!event.record) throw Refusal(say::this_class_deleted());
  class_ = *event.record;
  const auto listed = std::ranges::find(class_.students, student_.id, &StudentRecord::id);
  if (listed == class_.students.end()) throw Refusal(say::student_deleted());
  if (listed->token != student_.token) throw Refusal(say::personal_code_wrong());
  student_ = *listed;
  send_home(nullptr);
}

}  // namespace ropelab
