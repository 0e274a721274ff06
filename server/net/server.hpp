#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace ropelab {

struct SharedServices;
class Routes;
class Workers;

// HTTP and WebSocket on one port. HTTP is served on the calling thread; each WebSocket moves to the
// event loop that its lesson's code picks. The lessons themselves run on the workers.
class Server {
 public:
  Server(const std::string& bind, std::uint16_t port);  // Listens at once, or throws a Refusal.
  ~Server();

  std::uint16_t port() const;

  // Returns after SIGINT or SIGTERM, once everybody has been told and the last save is over:
  // true if that save worked. A worker may still be busy.
  bool run(SharedServices& services, Workers& workers, const Routes& routes, unsigned threads);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace ropelab
