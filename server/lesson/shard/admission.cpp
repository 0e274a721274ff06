#include "server/lesson/shard/admission.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "say/connections.hpp"
#include "say/joining.hpp"
#include "say/saving.hpp"
#include "server/lesson/commands/desk.hpp"
#include "server/lesson/work/query.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::seconds hello_deadline{10};
constexpr std::chrono::seconds guesser_delay{1};

// Trying again would only fail again, so it is a Refusal.
std::optional<LessonRecord> read_lesson(Database& database, const std::string& code) try {
  std::optional<LessonRecord> record = database.load_lesson(code);
  if (record && !record->damage.empty())
    spdlog::warn("Lesson {} was damaged: {}", record->heading.id, fmt::join(record->damage, "; "));
  return record;
} catch (const StorageError& error) {
  spdlog::error("A lesson cannot be restored: {}", error.what());
  throw Refusal(say::lesson_unreadable(error.phrase()));
}

void enter(Session& session, std::shared_ptr<LessonHandle> lesson) {
  lesson->join(session.peer, session.applicant);
  session.lesson = std::move(lesson);
  session.admit();
}

}  // namespace

void Admission::await_hello(SessionId id) {
  scheduler_.set_alarm(scheduler_.clock() + hello_deadline, [this, id] {
    sessions_.attend(id, [](Session& late) {
      if (late.stage == Session::Stage::greeting)
        late.dismiss(proto::Goodbye::RESTARTING, say::hello_late(hello_deadline.count()));
    });
  });
}

void Admission::greet(Session& session, const proto::ClientMessage& message) {
  if (!message.has_hello()) throw Refusal(say::hello_missing());
  if (message.hello().protocol() != protocol_version)
    throw Refusal(say::protocol_differs(protocol_version, message.hello().protocol()));
  session.applicant.hello = message.hello();
  session.stage = Session::Stage::waiting;
  // Right guesses wait too, or a quick answer alone would tell them apart.
  const Time now = scheduler_.clock();
  if (!services_.guesses.too_many_from(session.applicant.address, now)) return consider(session);
  scheduler_.set_alarm(now + guesser_delay, [this, id = session.id] {
    sessions_.attend(id, [this](Session& due) { consider(due); });
  });
}

void Admission::consider(Session& session) {
  session.key = session.applicant.hello.teacher_key();
  if (session.applicant.code == desk_code) return open_desk(session, check_key(session));
  if (!session.key.empty()) check_key(session);
  find_lesson(session);
}

std::string Admission::check_key(Session& session) {
  const auto holder = services_.keys.holder_of(session.key);
  if (!holder) {
    services_.guesses.note(session.applicant.address, scheduler_.clock());
    throw Refusal(say::key_wrong());
  }
  if (holder->expired) throw Refusal(say::pass_expired());
  session.applicant.teacher = holder->teacher;
  return holder->tab_pass;
}

void Admission::open_desk(Session& session, std::string tab_pass) {
  const auto guard = [this, id = session.id](const Job& job) {
    sessions_.attend(id, [&](Session&) { job(); });
  };
  session.desk = std::make_unique<DeskSession>(
      services_, scheduler_, *session.peer,
      DeskSession::Teacher{*session.applicant.teacher, std::move(tab_pass), session.applicant.hello.device()},
      guard);
  session.desk->open([&session] { session.admit(); });
}

void Admission::find_lesson(Session& session) {
  if (auto lesson = lessons_.with_code(session.applicant.code)) return enter(session, std::move(lesson));
  const auto read = [code = session.applicant.code](Database& database) {
    return read_lesson(database, code);
  };
  query(services_.database_thread, scheduler_.loop, read, [this, id = session.id](const auto& record) {
    sessions_.attend(id, [&](Session& waiting) {
      if (!record.get()) refuse_code(services_.guesses, waiting.applicant, scheduler_.clock());
      enter(waiting, lessons_.load(*record.get()));
    });
  });
}

// The command line changes keys in the database, behind the server's back.
void Admission::check_keys_again() {
  const auto read = [&keys = services_.keys](Database& database) {
    keys.set_teachers(database.teachers().all());
  };
  query(services_.database_thread, scheduler_.loop, read, [this](const auto&) {
    for (Session& session : sessions_.all()) {
      const std::optional<TeacherId>& teacher = session.applicant.teacher;
      if (!teacher) continue;
      // A pass that has run out meanwhile ends no lesson.
      const auto holder = services_.keys.holder_of(session.key);
      if (!holder || holder->teacher != teacher) session.dismiss(proto::Goodbye::REFUSED, say::key_revoked());
    }
  });
}

}  // namespace ropelab
