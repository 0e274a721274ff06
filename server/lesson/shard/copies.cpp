#include "server/lesson/shard/copies.hpp"

#include "say/joining.hpp"
#include "say/sharing.hpp"
#include "server/lesson/common/names.hpp"
#include "server/lesson/work/query.hpp"

namespace ropelab {
namespace {

// How long a copy lasts, from its last command or from when its visitor left.
struct CopyLife {
  std::chrono::minutes longest;
  std::chrono::seconds sure;         // After this, it gives way to a newcomer who finds no room;
  std::chrono::seconds sure_unused;  // and after this, if it has never had a command.
};
constexpr CopyLife idle_copy{std::chrono::hours(2), std::chrono::minutes(20), std::chrono::minutes(5)};
constexpr CopyLife empty_copy{std::chrono::minutes(15), std::chrono::minutes(2), std::chrono::seconds(5)};

// A visitor is a student whatever else their Hello holds, a teacher's key included.
proto::Hello visitors_hello(const proto::Hello& given) {
  proto::Hello hello;
  hello.set_share_token(typed_code(given.share_token()));
  hello.set_delta_format(given.delta_format());
  hello.set_nickname(say::visitors_nickname().sentence);
  hello.set_seat_token(given.seat_token());
  if (given.seat_token().empty()) hello.set_ticket(given.ticket().empty() ? random_secret() : given.ticket());
  return hello;
}

std::string visitors_seat_token(const proto::Hello& hello) {
  return hello.seat_token().empty() ? token_for_ticket(hello, proto::STUDENT) : hello.seat_token();
}

void enter_copy(Session& session, const std::shared_ptr<LessonHandle>& lesson) {
  lesson->join(session.peer, {.hello = session.applicant.hello});
  session.lesson = lesson;
  session.admit();
}

}  // namespace

void Copies::admit(Session& session) {
  session.applicant.hello = visitors_hello(session.applicant.hello);
  if (!return_to_copy(session)) look_up(session);
}

bool Copies::return_to_copy(Session& session) {
  const proto::Hello& hello = session.applicant.hello;
  const std::string seat_token = visitors_seat_token(hello);
  for (const auto& [id, copy] : copies_) {
    if (!same_secret(copy.link, hello.share_token()) || !same_secret(copy.seat_token, seat_token)) continue;
    services_.copy_places.set_spare_from(id, Time::max());
    enter_copy(session, copy.lesson);
    return true;
  }
  return false;
}

// The place is taken on the database's thread, where links are revoked too, so no copy can slip between.
void Copies::look_up(Session& session) {
  const auto read = [this, &services = services_, loop = scheduler_.loop, applicant = session.applicant,
                     now = scheduler_.clock()](Database& database) {
    // At any other address than its own, a link's copies would be spread over the shards.
    const auto link = database.links().with_token(applicant.hello.share_token());
    if (!link || link->token != applicant.code || !services.keys.has_key(link->teacher)) {
      services.guesses.note(applicant.address, now);
      throw Refusal(say::link_wrong());
    }
    if (!applicant.hello.seat_token().empty()) throw Refusal(say::copy_gone());
    const auto lose = [this, loop](Id id, const Phrase& why) { loop([this, id, why] { close(id, why); }); };
    const Id id = services.copy_places.take({link->token, applicant.address, lose}, now);
    try {
      return Granted{id, read_copy_source(database, *link)};
    } catch (...) {
      services.copy_places.give_up(id);
      throw;
    }
  };
  query(services_.database_thread, scheduler_.loop, read, [this, id = session.id](const auto& outcome) {
    const Granted* granted = nullptr;
    try {
      granted = &outcome.get();
    } catch (const std::exception&) {
      return sessions_.attend(id, [&](Session&) { outcome.get(); });
    }
    // It may have gone meanwhile, or have come twice with one ticket.
    sessions_.attend(id, [&](Session& waiting) {
      if (!return_to_copy(waiting)) open(waiting, *granted);
    });
    if (!copies_.contains(granted->id)) services_.copy_places.give_up(granted->id);
  });
}

void Copies::open(Session& session, const Granted& granted) {
  const Id id = granted.id;
  const auto account = std::make_shared<VisitorsQueue::Account>(scheduler_.clock, scheduler_.workers);
  const auto lesson = std::make_shared<LessonHandle>(
      services_, scheduler_, "",
      LessonHandle::Events{[this, id] { drop_changes(id); },
                           [this, id](proto::Goodbye::Cause cause, const Phrase& why) {
                             close(id, cause == proto::Goodbye::REFUSED ? why : say::copy_gone());
                           }},
      [&queue = services_.visitors_queue, account](Job job) { queue.post(account, std::move(job)); });
  lesson->load_copy([source = granted.source, peer = session.peer] {
    NewCopy made = copy_of(source);
    if (made.withholds_feedback) peer->notify(say::feedback_withheld());
    return std::move(made.record);
  });
  const LinkRecord& link = granted.source.link;
  copies_[id] = {link.token, link.teacher, visitors_seat_token(session.applicant.hello),
                 account,    lesson,       scheduler_.clock()};
  ++services_.metrics.copies;
  enter_copy(session, lesson);
}

void Copies::tick(Time now) {
  services_.visitors_queue.resume(now);
  for (const auto& [id, copy] : copies_) {
    // A strand takes on what comes while it runs, so a heavy bench would never let the others have a turn.
    if (!copy.account->running) copy.lesson->tick(now);
  }
}

void Copies::each_second(Time now) {
  for (auto next = copies_.begin(); next != copies_.end();) age((next++)->first, now);
}

void Copies::age(Id id, Time now) {
  const Copy& copy = copies_.at(id);
  if (!services_.keys.has_key(copy.teacher)) return close(id, say::link_revoked());
  const std::optional<Time> left = copy.lesson->empty_since();
  const CopyLife& life = left ? empty_copy : idle_copy;
  const Time since = left.value_or(copy.acted);
  if (now - since >= life.longest) return close(id, say::copy_idle(life.longest.count()));
  services_.copy_places.set_spare_from(id, since + (copy.last_command > 0 ? life.sure : life.sure_unused));
  if (!left) copy.lesson->saves().ask();  // For its recording, which would otherwise pile up.
}

void Copies::drop_changes(Id id) {
  Copy& copy = copies_.at(id);
  SaveCycle& saves = copy.lesson->saves();
  if (!saves.ready(scheduler_.clock())) return;
  const LessonRecord changes = saves.take();
  if (changes.heading.ended) return close(id, say::lesson_ended());
  for (const SeatRecord& seat : changes.seats) {
    if (std::exchange(copy.last_command, seat.last_command) != seat.last_command)
      copy.acted = scheduler_.clock();
  }
  saves.note_write({}, std::nullopt, Recorded::nothing_new);
}

void Copies::close(Id id, const Phrase& why) {
  const auto gone = copies_.extract(id);
  if (!gone) return;
  for (Session& session : sessions_.all()) {
    if (session.lesson == gone.mapped().lesson) session.dismiss(proto::Goodbye::REFUSED, why);
  }
  gone.mapped().lesson->unload();
  services_.copy_places.give_up(id);
  --services_.metrics.copies;
}

}  // namespace ropelab
