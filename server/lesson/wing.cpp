#include "server/lesson/wing.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <spdlog/spdlog.h>

#include <utility>

#include "server/lesson/commands/desk.hpp"
#include "server/lesson/names.hpp"

namespace ropelab {
namespace {

using namespace std::chrono_literals;
using proto::Goodbye;

constexpr auto save_interval = 1s;
constexpr auto key_check_interval = 1s;
constexpr auto hello_deadline = 10s;
constexpr std::size_t most_early_messages = 1000;
const std::string restarting = "The server is restarting.";

proto::ClientMessage parse(std::string_view bytes) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  input.SetRecursionLimit(limits::nesting_levels);
  proto::ClientMessage message;
  if (!message.ParseFromCodedStream(&input) || !input.ConsumedEntireMessage()) {
    throw Refusal("A message could not be read: it is not a ClientMessage of at most 32 levels.");
  }
  message.DiscardUnknownFields();
  return message;
}

proto::Answer refusing(const std::string& cause) {
  proto::Answer answer;
  answer.set_refusal(cause);
  return answer;
}

}  // namespace

Wing::Wing(School& school, Clock clock, Post post)
    : school_(school),
      clock_(std::move(clock)),
      post_(std::move(post)),
      last_save_(clock_()),
      keys_checked_(last_save_) {
  school.archivist().listen(
      [this](const Archivist::Change& change) { post_([this, change] { follow(change); }); });
}

void Wing::attend(VisitId id, const std::function<void(Visit&)>& step) {
  const auto found = visits_.find(id);
  if (found == visits_.end() || found->second.stage == Visit::Stage::dismissed) return;
  try {
    step(found->second);
  } catch (const Refusal& refusal) {
    dismiss(found->second, Goodbye::REFUSED, refusal.what());
  } catch (const std::exception& error) {
    spdlog::error("A connection was dropped: {}", error.what());
    dismiss(found->second, Goodbye::RESTARTING, std::string("The server failed: ") + error.what() + ".");
  }
}

void Wing::dismiss(Visit& visit, Goodbye::Cause cause, const std::string& text) {
  if (std::exchange(visit.stage, Visit::Stage::dismissed) != Visit::Stage::dismissed) {
    visit.peer->dismiss(cause, text);
  }
  if (Lesson* lesson = lesson_with(visit.lesson)) lesson->leave(*visit.peer);
}

Lesson* Wing::lesson_with(LessonId id) {
  const auto found = lessons_.find(id);
  return found == lessons_.end() ? nullptr : &found->second;
}

Wing::VisitId Wing::connect(Peer& peer, std::string_view code, std::string address) {
  const VisitId id = ++last_visit_;
  Visit& visit = visits_[id] = {.peer = &peer, .code = typed_code(code), .address = std::move(address)};
  ++school_.metrics().connections;
  if (closed_) dismiss(visit, Goodbye::RESTARTING, restarting);
  alarms_.emplace(clock_() + hello_deadline, [this, id] {
    attend(id, [this](Visit& late) {
      if (late.stage == Visit::Stage::greeting) dismiss(late, Goodbye::RESTARTING, "No Hello came in 10 s.");
    });
  });
  return id;
}

void Wing::disconnect(VisitId id) {
  const auto gone = visits_.extract(id);
  --school_.metrics().connections;
  if (Lesson* lesson = lesson_with(gone.mapped().lesson)) lesson->leave(*gone.mapped().peer);
}

void Wing::receive(VisitId id, std::string_view bytes) {
  attend(id, [&](Visit& visit) {
    if (visit.stage == Visit::Stage::greeting) return greet(id, visit, parse(bytes));
    if (visit.stage != Visit::Stage::waiting) return handle(id, visit, bytes);
    visit.early_bytes += bytes.size();
    if (visit.early.size() >= most_early_messages || visit.early_bytes > 2 * limits::message_bytes) {
      throw Refusal("Too much was sent before the Hello was answered.");
    }
    visit.early.emplace_back(bytes);
  });
}

// Once somebody is in, a bad message costs them only a notice.
void Wing::handle(VisitId id, Visit& visit, std::string_view bytes) try {
  const proto::ClientMessage message = parse(bytes);
  if (message.has_hello()) throw Refusal("Hello was already said on this connection.");
  if (message.message_case() == proto::ClientMessage::MESSAGE_NOT_SET) {
    throw Refusal("This server does not know that message.");
  }
  if (message.has_ping()) {
    proto::ServerMessage reply;
    reply.mutable_pong();
    visit.peer->send(pack(reply));
  }
  if (visit.stage == Visit::Stage::at_desk) {
    if (message.has_command()) serve_desk(id, visit, message.command());
  } else if (Lesson* lesson = lesson_with(visit.lesson)) {
    for (const auto& task : lesson->receive(*visit.peer, message)) run(visit.lesson, task);
  }
} catch (const Refusal& refusal) {
  visit.peer->notify(refusal.what());
}

void Wing::serve_desk(VisitId id, Visit& visit, const proto::Command& command) {
  const auto reply = [this, id, number = command.number()](proto::Answer answer) {
    answer.set_number(number);
    attend(id, [&](Visit& teacher) {
      --teacher.errands;
      teacher.peer->answer(answer);
    });
  };
  const Time start = clock_();
  try {
    check_errands(visit.errands++);
    visit.budget.admit(start);
    run(desk_errand(command, *visit.teacher, school_), reply);
    if (changes_desk(command)) send_desk(id, *visit.teacher);
  } catch (const Refusal& refusal) {
    reply(refusing(refusal.what()));
  }
  visit.budget.charge(start, clock_());
}

void Wing::run(const Errand& errand, const std::function<void(proto::Answer)>& done) {
  const auto work = [work = errand.work](Database& database) {
    try {
      return work(database);
    } catch (const StorageError& error) {
      return refusing(std::string("The server's disk failed: ") + error.what() + ".");
    } catch (const std::exception& refusal) {
      return refusing(refusal.what());
    }
  };
  const auto start = [this, work, done] { query(work, [done](const auto& answer) { done(answer.get()); }); };
  if (!errand.after_save) return start();
  after_save_.emplace_back(start);
  if (!saving_) save();
}

void Wing::run(LessonId id, const Lesson::Task& task) {
  run(task.errand, [this, id, task](proto::Answer answer) {
    if (Lesson* lesson = lesson_with(id)) lesson->finish(task, std::move(answer));
  });
}

void Wing::tick() {
  const Time start = clock_();
  while (!alarms_.empty() && alarms_.begin()->first <= start) alarms_.extract(alarms_.begin()).mapped()();

  bool save_due = start - last_save_ >= save_interval;
  for (auto next = lessons_.begin(); next != lessons_.end();) {
    Lesson& lesson = next++->second;
    try {
      for (const auto& task : lesson.tick()) run(lesson.heading().id, task);
      save_due |= lesson.has_unsaved_seat();
    } catch (const std::exception& error) {
      spdlog::error("Lesson {} failed, and goes back to its last save: {}", lesson.heading().id,
                    error.what());
      abandon(lesson.heading().id, Goodbye::RESTARTING, "The lesson is going back to its last save.");
    }
  }
  if (save_due && !saving_) save();
  if (start - keys_checked_ >= key_check_interval) check_keys();

  ++school_.metrics().ticks;
  school_.metrics().tick_microseconds += microseconds(clock_() - start);
}

void Wing::follow(const Archivist::Change& change) {
  Lesson* lesson = lesson_with(change.lesson);
  if (!lesson) return;
  if (!change.title) return abandon(change.lesson, Goodbye::REFUSED, "This lesson has been deleted.");
  lesson->room().heading.title = *change.title;
  lesson->room().changed();
}

void Wing::abandon(LessonId lost, Goodbye::Cause cause, const std::string& text) {
  lessons_.erase(lost);
  --school_.metrics().lessons;
  for (auto& [id, visit] : visits_) {
    if (visit.lesson == lost) dismiss(visit, cause, text);
  }
}

void Wing::close() {
  closed_ = true;
  for (auto& [id, visit] : visits_) dismiss(visit, Goodbye::RESTARTING, restarting);
  // The save under way may yet fail, so the last one must stand alone.
  if (saving_) {
    for (auto& [id, lesson] : lessons_) lesson.room().mark_unsaved();
  }
  save_failing_ = false;
  save();
}

}  // namespace ropelab
