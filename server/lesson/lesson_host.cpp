#include "server/lesson/lesson_host.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "server/lesson/incoming.hpp"

namespace ropelab {
namespace {

constexpr std::size_t job_bytes = 128;  // The memory that even an empty message takes while it waits.

proto::Role role_in(const proto::Hello& hello) {
  if (hello.teacher_key().empty()) {
    if (!hello.projector_token().empty() || hello.role() == proto::PROJECTOR) return proto::PROJECTOR;
    return hello.replay_token().empty() ? proto::STUDENT : proto::GUEST;
  }
  return hello.role() == proto::PROJECTOR || hello.role() == proto::PREVIEW ? hello.role() : proto::TEACHER;
}

}  // namespace

void refuse_code(School& school, const LessonHost::Applicant& applicant, Time now) {
  school.note_wrong_guess(applicant.address, now);
  if (role_in(applicant.hello) == proto::GUEST)
    throw Refusal("This link no longer works. Ask your teacher for a new one.");
  if (role_in(applicant.hello) == proto::PROJECTOR && !applicant.teacher)
    throw Refusal("This projector's link does not work. Open the projector again from the teacher's page.");
  if (applicant.hello.personal_code().empty())
    throw Refusal("No lesson has that code. Check it with your teacher.");
  throw Refusal("No seat has that personal code in a lesson with that code. Your teacher can look both up.");
}

LessonHost::LessonHost(School& school, Scheduler& scheduler, Events events)
    : school_(school),
      scheduler_(scheduler),
      events_(std::move(events)),
      last_left_(scheduler.clock()),
      errands_(std::make_shared<ErrandQueue>(school.store(), scheduler)) {}

void LessonHost::load(LessonRecord record) {
  code_ = record.heading.code;
  strand_.post([this, record = std::move(record)] {
    try {
      lesson_ = std::make_unique<Lesson>(record, school_.join_url(""), scheduler_.clock, school_.metrics());
    } catch (const std::exception& error) {
      fail(proto::Goodbye::REFUSED, std::string("This lesson cannot be restored: ") + error.what());
    }
  });
}

void LessonHost::unload() {
  events_.reset();
  strand_.post([this] { lesson_.reset(); });
}

bool LessonHost::unused_since(Time time) const {
  return visitors_ == 0 && last_left_ <= time && stage_ == Stage::idle && unsaved_.empty();
}

void LessonHost::join(const std::shared_ptr<Peer>& peer, Applicant applicant) {
  ++visitors_;
  rouse();
  strand_.post(on_lesson([this, peer, applicant = std::move(applicant)](Lesson& lesson) {
    attend(lesson, *peer, [&] { seat(lesson, *peer, applicant); });
  }));
}

void LessonHost::seat(Lesson& lesson, Peer& peer, const Applicant& applicant) {
  const proto::Role role = role_in(applicant.hello);
  if (!lesson.knows(applicant.hello, role, applicant.code))
    refuse_code(school_, applicant, scheduler_.clock());
  if (applicant.teacher && *applicant.teacher != lesson.heading().teacher) {
    throw Refusal("This lesson belongs to another teacher.");
  }
  lesson.join(peer, applicant.hello, role, applicant.address);
}

void LessonHost::receive(const std::shared_ptr<Peer>& peer, std::string_view bytes) {
  rouse();
  peer->unread_bytes += bytes.size() + job_bytes;
  Job job = on_lesson([this, peer, bytes = std::string(bytes), arrival = scheduler_.clock()](Lesson& lesson) {
    peer->unread_bytes -= bytes.size() + job_bytes;
    if (lesson.is_present(*peer)) attend(lesson, *peer, [&] { deliver(lesson, *peer, bytes, arrival); });
  });
  // A pointer has no effect before the next tick or command, so it needs no worker until then.
  starts_with_pointer(bytes) ? strand_.defer(std::move(job)) : strand_.post(std::move(job));
}

// Once somebody is in, a bad message costs them only a notice.
void LessonHost::deliver(Lesson& lesson, Peer& peer, std::string_view bytes, Time arrival) try {
  lesson.receive(peer, take_message(peer, bytes), arrival);
} catch (const Refusal& refusal) {
  peer.notify(refusal.what());
}

// Does what somebody asked for, at the lesson's cost. If that throws, only they are sent away.
void LessonHost::attend(Lesson& lesson, Peer& peer, const Job& work) const {
  if (scheduler_.closing) return;  // They will ask the next server.
  const Time start = scheduler_.clock();
  try {
    work();
  } catch (const std::exception& error) {
    dismiss_for(peer, error);
    lesson.leave(peer);
  }
  lesson.charge_since(start);
}

void LessonHost::follow_up(Lesson& lesson) {
  if (auto changes = lesson.take_answered()) {
    const bool awaited = std::exchange(handed_commit_, changes->commit) != changes->commit;
    Job job = [this, changes = std::move(*changes)]() mutable { take_answered(std::move(changes)); };
    awaited ? to_loop_.post(std::move(job)) : to_loop_.defer(std::move(job));
  }
  for (Lesson::Task& task : lesson.take_tasks()) {
    to_loop_.post(if_loaded([this, task = std::move(task)]() mutable { start(std::move(task)); }));
  }
}

void LessonHost::leave(const std::shared_ptr<Peer>& peer) {
  --visitors_;
  rouse();
  last_left_ = scheduler_.clock();
  strand_.post(on_lesson([peer](Lesson& lesson) { lesson.leave(*peer); }));
}

void LessonHost::tick(Time now) {
  if (visitors_ == 0) return;
  if (!roused_ && frame_at(now) < idle_until_.load()) {
    skipped_tick_ = now;
  } else if (!tick_waiting_.exchange(true)) {
    roused_ = false;
    skipped_tick_.reset();
    strand_.post(on_lesson([this, now](Lesson& lesson) {
      tick_waiting_ = false;
      if (!scheduler_.closing) lesson.tick(now);
      idle_until_ = lesson.idle_until();
    }));
  }
}

// The time that it spent idle must pass first, or a bench would make up for it after the news.
void LessonHost::rouse() {
  roused_ = true;
  if (const auto skipped = std::exchange(skipped_tick_, std::nullopt)) {
    strand_.defer(on_lesson([now = *skipped](Lesson& lesson) { lesson.tick(now); }));
  }
}

void LessonHost::rename(const std::string& title) {
  rouse();
  strand_.post(on_lesson([title](Lesson& lesson) {
    lesson.room().heading.title = title;
    lesson.room().changed();
  }));
}

void LessonHost::start(Lesson::Task task) {
  if (!task.errand.after_save) return run(std::move(task));
  after_next_save_.push_back(std::move(task));
  ask_for_save();
}

void LessonHost::run(Lesson::Task task) {
  Errand::Work work = std::move(task.errand.work);
  auto finish = [this, alive = weak_from_this(), task = std::move(task)](proto::Answer answer,
                                                                         double seconds) {
    const auto self = alive.lock();
    if (!self) return;
    rouse();
    strand_.post(on_lesson([this, task, answer = std::move(answer), seconds](Lesson& lesson) mutable {
      if (!scheduler_.closing) lesson.finish(task, std::move(answer), seconds);
    }));
  };
  errands_->add(std::move(work), std::move(finish));
}

void LessonHost::give_up(const std::exception& error) {
  spdlog::error("A lesson failed, and goes back to its last save: {}", error.what());
  fail(proto::Goodbye::RESTARTING, "The lesson is going back to its last save.");
}

void LessonHost::fail(proto::Goodbye::Cause cause, const std::string& text) {
  lesson_.reset();
  to_loop_.post(
      if_loaded([this, cause, text] { std::exchange(events_, std::nullopt)->failed(cause, text); }));
}

// Only a job that is on its way to a thread owns the host. One that waits in a strand would own itself.
Post LessonHost::keeping_alive(const Post& post) {
  return [this, &post](Job job) { post([self = shared_from_this(), job = std::move(job)] { job(); }); };
}

Job LessonHost::if_loaded(Job job) {
  return [this, job = std::move(job)] {
    if (events_) job();
  };
}

}  // namespace ropelab
