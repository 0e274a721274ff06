// How a wing lets people in: from a Hello to a seat or the desk.
#include <utility>

#include "server/lesson/commands/desk.hpp"
#include "server/lesson/names.hpp"
#include "server/lesson/wing.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::seconds guesser_delay{1};

proto::Role role_in(const proto::Hello& hello) {
  if (hello.teacher_key().empty()) return hello.replay_token().empty() ? proto::STUDENT : proto::GUEST;
  return hello.role() == proto::PROJECTOR || hello.role() == proto::PREVIEW ? hello.role() : proto::TEACHER;
}

}  // namespace

void Wing::greet(VisitId id, Visit& visit, const proto::ClientMessage& message) {
  if (!message.has_hello()) throw Refusal("The first message must be a Hello.");
  if (message.hello().protocol() != protocol_version) {
    throw Refusal("This server speaks protocol " + std::to_string(protocol_version) + ", not " +
                  std::to_string(message.hello().protocol()) + ". Reload the page, or update the program.");
  }
  visit.hello = message.hello();
  visit.stage = Visit::Stage::waiting;
  // Right guesses wait too, or a quick answer alone would tell them apart.
  if (!school_.is_guessing(visit.address, clock_())) return admit(id, visit);
  alarms_.emplace(clock_() + guesser_delay, [this, id] { attend(id, [&](Visit& due) { admit(id, due); }); });
}

void Wing::admit(VisitId id, Visit& visit) {
  if (visit.code == desk_code || !visit.hello.teacher_key().empty()) {
    visit.teacher = school_.teacher_with(visit.hello.teacher_key());
    if (!visit.teacher) {
      school_.note_wrong_guess(visit.address, clock_());
      throw Refusal("That teacher's key is wrong. Open the link that the server prints when it starts.");
    }
  }

  visit.key = visit.hello.teacher_key();
  if (visit.code == desk_code) return send_desk(id, *visit.teacher);

  for (auto& [lesson_id, lesson] : lessons_) {
    if (lesson.heading().code == visit.code) return seat(id, visit, &lesson);
  }
  query([code = visit.code](Database& database) { return database.load_lesson(code); },
        [this, id](const auto& record) {
          attend(id, [&](Visit& guest) { seat(id, guest, record.get() ? &load(*record.get()) : nullptr); });
        });
}

void Wing::send_desk(VisitId id, TeacherId teacher) {
  query([teacher](Database& database) { return desk_of(database, teacher); },
        [this, id](const auto& desk) {
          attend(id, [&](Visit& visit) {
            proto::ServerMessage message;
            *message.mutable_desk() = desk.get();
            visit.peer->send(pack(message));
            settle(id, visit, Visit::Stage::at_desk);
          });
        });
}

Lesson& Wing::load(const LessonRecord& record) try {
  const auto [entry, added] =
      lessons_.try_emplace(record.heading.id, record, school_.join_url(""), clock_, school_.metrics());
  if (added) ++school_.metrics().lessons;
  return entry->second;
} catch (const Refusal& refusal) {
  throw Refusal(std::string("This lesson cannot be restored: ") + refusal.what());
}

void Wing::seat(VisitId id, Visit& visit, Lesson* lesson) {
  const proto::Role role = role_in(visit.hello);
  if (!lesson || !lesson->knows(visit.hello, role, visit.code)) {
    school_.note_wrong_guess(visit.address, clock_());
    throw Refusal(role == proto::GUEST ? "This link no longer works. Ask your teacher for a new one."
                                       : "No lesson has that code. Check it with your teacher.");
  }
  if (visit.teacher && *visit.teacher != lesson->heading().teacher) {
    throw Refusal("This lesson belongs to another teacher.");
  }
  lesson->join(*visit.peer, visit.hello, role);
  visit.lesson = lesson->heading().id;
  settle(id, visit, Visit::Stage::seated);
}

void Wing::settle(VisitId id, Visit& visit, Visit::Stage stage) {
  visit.stage = stage;
  visit.hello = {};
  for (const std::string& bytes : std::exchange(visit.early, {})) handle(id, visit, bytes);
}

// The command line changes keys in the database, behind the server's back.
void Wing::check_keys() {
  keys_checked_ = clock_();
  const auto read = [&school = school_](Database& database) {
    school.set_teachers(database.teachers().all());
    return true;
  };
  query(read, [this](const auto&) {
    for (auto& [id, visit] : visits_) {
      if (!visit.teacher || school_.teacher_with(visit.key) == visit.teacher) continue;
      dismiss(visit, proto::Goodbye::REFUSED, "That teacher's key has been revoked.");
    }
  });
}

}  // namespace ropelab
