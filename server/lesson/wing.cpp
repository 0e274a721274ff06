#include "server/lesson/wing.hpp"

#include <utility>

#include "server/lesson/commands/desk.hpp"
#include "server/lesson/incoming.hpp"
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

}  // namespace

Wing::Wing(School& school, Clock clock, Post loop, Post workers)
    : school_(school),
      scheduler_(std::move(clock), std::move(loop), std::move(workers)),
      last_autosave_(scheduler_.clock()),
      keys_checked_(last_autosave_) {
  school.archivist().listen(
      [this](const Archivist::Change& change) { scheduler_.loop([this, change] { follow(change); }); });
}

void Wing::attend(VisitId id, const std::function<void(Visit&)>& step) {
  const auto found = visits_.find(id);
  if (found == visits_.end() || found->second.stage == Visit::Stage::dismissed) return;
  try {
    step(found->second);
  } catch (const std::exception& error) {
    dismiss_for(*found->second.peer, error);
    end(found->second);
  }
}

void Wing::dismiss(Visit& visit, Goodbye::Cause cause, const std::string& text) {
  visit.peer->dismiss(cause, text);
  end(visit);
}

void Wing::end(Visit& visit) {
  visit.stage = Visit::Stage::dismissed;
  if (const auto lesson = std::exchange(visit.lesson, nullptr)) lesson->leave(visit.peer);
}

Wing::VisitId Wing::connect(std::shared_ptr<Peer> peer, std::string_view code, std::string address) {
  const VisitId id = ++last_visit_;
  Visit& visit = visits_[id] = {.peer = std::move(peer),
                                .applicant = {.code = typed_code(code), .address = std::move(address)}};
  ++school_.metrics().connections;
  if (scheduler_.closing) dismiss(visit, Goodbye::RESTARTING, restarting);
  scheduler_.set_alarm(scheduler_.clock() + hello_deadline, [this, id] {
    attend(id, [](Visit& late) {
      if (late.stage == Visit::Stage::greeting) dismiss(late, Goodbye::RESTARTING, "No Hello came in 10 s.");
    });
  });
  return id;
}

void Wing::disconnect(VisitId id) {
  end(visits_.at(id));
  visits_.erase(id);
  --school_.metrics().connections;
}

void Wing::receive(VisitId id, std::string_view bytes) {
  attend(id, [&](Visit& visit) {
    if (visit.stage == Visit::Stage::greeting) return greet(id, visit, parse_message(bytes));
    if (visit.stage != Visit::Stage::waiting) return handle(id, visit, bytes);
    visit.early_bytes += bytes.size();
    if (visit.early.size() >= most_early_messages || visit.early_bytes > 2 * limits::message_bytes) {
      throw Refusal("Too much was sent before the Hello was answered.");
    }
    visit.early.emplace_back(bytes);
  });
}

void Wing::handle(VisitId id, Visit& visit, std::string_view bytes) try {
  if (visit.lesson) return visit.lesson->receive(visit.peer, bytes);
  const proto::ClientMessage message = take_message(*visit.peer, bytes);
  if (message.has_command()) serve_desk(id, visit, message.command());
} catch (const Refusal& refusal) {
  visit.peer->notify(refusal.what());
}

void Wing::serve_desk(VisitId id, Visit& visit, const proto::Command& command) {
  // A long import would be cut short if its parts were held against the desk.
  const auto reply = [this, id, number = command.number(), charged = !command.has_import_lesson()](
                         proto::Answer answer, double seconds) {
    answer.set_number(number);
    attend(id, [&](Visit& teacher) {
      --teacher.unanswered;
      if (charged) teacher.budget.charge(scheduler_.clock(), seconds);
      teacher.peer->answer(answer);
    });
  };
  try {
    check_errands(visit.unanswered++);
    visit.budget.admit(scheduler_.clock());
    visit.errands->add(desk_work(command, *visit.applicant.teacher, visit.device, school_), reply);
    if (changes_desk(command)) send_desk(id, visit);
  } catch (const Refusal& refusal) {
    reply(refusing(refusal.what()), 0);
  }
}

void Wing::tick() {
  const Time now = scheduler_.clock();
  write();
  if (scheduler_.closing) return;
  scheduler_.ring_alarms(now);
  for (const auto& [id, lesson] : lessons_) lesson->tick(now);
  if (now - last_autosave_ >= save_interval) autosave(now);
  if (now - keys_checked_ >= key_check_interval) check_keys();
  ++school_.metrics().ticks;
}

void Wing::follow(const Archivist::Change& change) {
  if (!lessons_.contains(change.lesson)) return;
  if (!change.title) return abandon(change.lesson, Goodbye::REFUSED, "This lesson has been deleted.");
  lessons_.at(change.lesson)->rename(*change.title);
}

void Wing::abandon(LessonId lost, Goodbye::Cause cause, const std::string& text) {
  for (auto& [id, visit] : visits_) {
    if (visit.lesson == lessons_.at(lost)) dismiss(visit, cause, text);
  }
  unload(lost);
}

void Wing::unload(LessonId id) {
  lessons_.extract(id).mapped()->unload();
  --school_.metrics().lessons;
  note_failure(id, std::nullopt);
}

void Wing::close() {
  scheduler_.closing = true;
  for (auto& [id, visit] : visits_) dismiss(visit, Goodbye::RESTARTING, restarting);
  for (const auto& [id, lesson] : lessons_) lesson->ask_for_save();
}

}  // namespace ropelab
