// How a wing lets people in: from a Hello to a seat or the desk.
#include <spdlog/spdlog.h>

#include <utility>

#include "server/lesson/commands/desk.hpp"
#include "server/lesson/names.hpp"
#include "server/lesson/wing.hpp"

namespace ropelab {
namespace {

constexpr std::chrono::seconds guesser_delay{1};
const std::string how_to_get_a_link =
    " Sign in with your key, or get a new link: `ropelab-server teacher link` prints one on the server.";

// Trying again would only fail again, so it is a Refusal.
std::optional<LessonRecord> read_lesson(Database& database, const std::string& code) try {
  std::optional<LessonRecord> record = database.load_lesson(code);
  if (record && !record->damage.empty())
    spdlog::warn("Lesson {} was damaged: {}", record->heading.id, fmt::join(record->damage, "; "));
  return record;
} catch (const StorageError& error) {
  spdlog::error("A lesson cannot be restored: {}", error.what());
  throw Refusal(std::string("This lesson cannot be restored: ") + error.what() + ".");
}

}  // namespace

void Wing::greet(VisitId id, Visit& visit, const proto::ClientMessage& message) {
  if (!message.has_hello()) throw Refusal("The first message must be a Hello.");
  if (message.hello().protocol() != protocol_version) {
    throw Refusal("This server speaks protocol " + std::to_string(protocol_version) + ", not " +
                  std::to_string(message.hello().protocol()) + ". Reload the page, or update the program.");
  }
  visit.applicant.hello = message.hello();
  visit.stage = Visit::Stage::waiting;
  // Right guesses wait too, or a quick answer alone would tell them apart.
  const Time now = scheduler_.clock();
  if (!school_.is_guessing(visit.applicant.address, now)) return admit(id, visit);
  scheduler_.set_alarm(now + guesser_delay, [this, id] { attend(id, [&](Visit& due) { admit(id, due); }); });
}

void Wing::admit(VisitId id, Visit& visit) {
  LessonHost::Applicant& applicant = visit.applicant;
  visit.key = applicant.hello.teacher_key();
  if (applicant.code == desk_code || !visit.key.empty()) {
    const auto holder = school_.holder_of(visit.key);
    if (!holder) {
      school_.note_wrong_guess(applicant.address, scheduler_.clock());
      throw Refusal("That teacher's key is wrong." + how_to_get_a_link);
    }
    if (holder->expired) throw Refusal("That teacher's link or sign-in has expired." + how_to_get_a_link);
    applicant.teacher = holder->teacher;
    visit.tab_pass = holder->tab_pass;
  }
  if (applicant.code == desk_code) {
    visit.device = applicant.hello.device();
    visit.errands = std::make_shared<ErrandQueue>(school_.store(), scheduler_);
    return send_desk(id, visit);
  }

  for (const auto& [lesson_id, lesson] : lessons_) {
    if (lesson->code() == applicant.code) return seat(id, visit, lesson);
  }
  query([code = applicant.code](Database& database) { return read_lesson(database, code); },
        [this, id](const auto& record) {
          attend(id, [&](Visit& guest) {
            if (!record.get()) refuse_code(school_, guest.applicant, scheduler_.clock());
            seat(id, guest, load(*record.get()));
          });
        });
}

void Wing::send_desk(VisitId id, Visit& visit) {
  const auto packet = std::make_shared<Packet>();
  const auto damage = std::make_shared<std::vector<std::string>>();
  const auto read = [packet, damage, teacher = *visit.applicant.teacher, pass = visit.tab_pass](Disk& disk) {
    proto::ServerMessage message;
    *message.mutable_desk() = desk_of(disk, teacher);
    message.mutable_desk()->set_pass(pass);
    disk.run([&](Database& database) { *damage = database.damage_at_start(); });
    *packet = pack(message);
    return proto::Answer();
  };
  visit.errands->add(read, [this, id, packet, damage](const proto::Answer& outcome, double) {
    attend(id, [&](Visit& teacher) {
      if (!*packet) throw Refusal("The desk cannot be read. " + outcome.refusal());
      teacher.peer->send(*packet);
      if (teacher.stage != Visit::Stage::at_desk && !damage->empty()) {
        teacher.peer->notify(
            fmt::format("The server's disk has damaged {}. A backup may have what is missing.",
                        fmt::join(*damage, " and ")));
      }
      settle(id, teacher, Visit::Stage::at_desk);
    });
  });
}

std::shared_ptr<LessonHost> Wing::load(const LessonRecord& record) {
  const LessonId id = record.heading.id;
  if (lessons_.contains(id)) return lessons_.at(id);
  LessonHost::Events events{.handed_over = [this] { write_once_all_are_ready(); },
                            .failed = [this, id](proto::Goodbye::Cause cause,
                                                 const std::string& text) { abandon(id, cause, text); }};
  const auto lesson = std::make_shared<LessonHost>(school_, scheduler_, std::move(events));
  lesson->load(record);
  ++school_.metrics().lessons;
  return lessons_[id] = lesson;
}

void Wing::seat(VisitId id, Visit& visit, std::shared_ptr<LessonHost> lesson) {
  lesson->join(visit.peer, visit.applicant);
  visit.lesson = std::move(lesson);
  settle(id, visit, Visit::Stage::in_lesson);
}

void Wing::settle(VisitId id, Visit& visit, Visit::Stage stage) {
  visit.stage = stage;
  visit.applicant.hello = {};
  for (const std::string& bytes : std::exchange(visit.early, {})) handle(id, visit, bytes);
}

// The command line changes keys in the database, behind the server's back.
void Wing::check_keys() {
  keys_checked_ = scheduler_.clock();
  const auto read = [&school = school_](Database& database) {
    school.set_teachers(database.teachers().all());
    return true;
  };
  query(read, [this](const auto&) {
    for (auto& [id, visit] : visits_) {
      const std::optional<TeacherId>& teacher = visit.applicant.teacher;
      if (!teacher) continue;
      // A pass that has run out meanwhile ends no lesson.
      if (const auto holder = school_.holder_of(visit.key); holder && holder->teacher == teacher) continue;
      dismiss(visit, proto::Goodbye::REFUSED, "That teacher's key has been revoked.");
    }
  });
}

}  // namespace ropelab
