#pragma once

#include <unordered_map>

#include "server/lesson/shard/desk_session.hpp"
#include "server/lesson/shard/home_session.hpp"
#include "server/lesson/shard/lesson_handle.hpp"

namespace ropelab {

using SessionId = std::uint64_t;

// One client, from connecting until it has gone. What it sends goes to its lesson, desk or home.
struct Session {
  enum class Stage { greeting, waiting, admitted, dismissed };

  void receive(std::string_view bytes);  // After its Hello.
  void admit();                          // To its lesson, desk or home, which gets what it sent meanwhile.
  void dismiss(proto::Goodbye::Cause cause, const Phrase& why);
  void end();

  SessionId id;
  std::shared_ptr<Peer> peer;
  Applicant applicant;
  Stage stage = Stage::greeting;
  proto::Role role = proto::GUEST;  // Once it is admitted.
  std::string key;
  std::shared_ptr<LessonHandle> lesson;
  std::unique_ptr<DeskSession> desk;
  std::unique_ptr<HomeSession> home;
  std::shared_ptr<Job> turn;       // While its personal code waits to be tried.
  std::vector<std::string> early;  // What it sent while it was waiting.
  std::size_t early_bytes = 0;
};

class Sessions {
 public:
  explicit Sessions(Metrics& metrics) : metrics_(metrics) {}

  Session& add(std::shared_ptr<Peer> peer, Applicant applicant);
  void remove(SessionId id);
  auto all() { return std::views::values(sessions_); }

  // Runs a step of a session, if it is still there, and ends the session if the step throws.
  void attend(SessionId id, const std::function<void(Session&)>& step);

 private:
  Metrics& metrics_;
  std::unordered_map<SessionId, Session> sessions_;
  SessionId last_id_ = 0;
};

}  // namespace ropelab
