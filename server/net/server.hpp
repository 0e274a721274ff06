#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace ropelab {

class School;
class Site;

// HTTP and WebSocket on one port. HTTP is served on the calling thread; each WebSocket moves to the
// event loop that its lesson's code picks, so a lesson needs no lock.
class Server {
 public:
  Server(const std::string& bind, std::uint16_t port);  // Listens at once, or throws a Refusal.
  ~Server();

  std::uint16_t port() const;

  // Returns after SIGINT or SIGTERM, once everybody has been told and the last save is over:
  // true if that save worked.
  bool run(School& school, const Site& site, unsigned threads);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace ropelab
