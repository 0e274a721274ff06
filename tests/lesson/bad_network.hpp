// Pages on a bad network, before a server that crashes. Messages are delayed and repeated, connections are
// cut with messages on the way, and readers stall.
#pragma once

#include <random>

#include "tests/lesson/classroom.hpp"

namespace ropelab {

// What a page does: it numbers its commands, and sends the unanswered again after reconnecting.
struct Page {
  using Then = std::function<void(const proto::Answer&)>;

  std::string hello;
  Guest* view = nullptr;  // Its last connection, which it goes on showing while it has none.
  bool online = false;
  bool removed = false;
  proto::Welcome welcome;
  std::uint64_t last_number = 0;
  std::map<std::uint64_t, std::pair<std::string, Then>> unanswered;
  std::deque<std::string> on_the_way;
};

class BadNetwork : public Classroom {
 protected:
  virtual void overhear(const Page& page, const proto::ServerMessage& message) = 0;

  std::size_t below(std::size_t limit) { return random() % limit; }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  bool fault(std::size_t odds) { return faulty && one_in(odds); }

  void reconnect(Page& page) {
    const Guest* cut = page.online ? page.view : nullptr;
    Guest& guest = connect(code);
    guest.overheard = [this, &page, &guest](const proto::ServerMessage& message) {
      hear(page, guest, message);
    };
    page.view = &guest;
    page.online = true;
    const std::string personal = page.welcome.personal_code();
    const std::string claim = !personal.empty() && one_in(5) ? "personal_code: '" + personal
                                                             : "seat_token: '" + page.welcome.seat_token();
    say(guest, "hello { protocol: 1 delta_format: 1 " + page.hello + " " + claim + "' }");
    if (cut) shard->disconnect(cut->session);  // The server hears of it only now.
    next_frame();
    page.removed = guest.goodbye().text().find("removed you") != std::string::npos;
    EXPECT_TRUE(page.removed || !guest.closed) << guest.goodbye().text();
    page.on_the_way.clear();
    for (const auto& [number, waiting] : page.unanswered) page.on_the_way.push_back(waiting.first);
  }

  void issue(Page& page, proto::Command command, Page::Then then = nullptr) {
    proto::ClientMessage message;
    command.set_number(++page.last_number);
    command.set_bench(page.view->place().bench());
    command.set_run(page.view->frame().run());
    *message.mutable_command() = std::move(command);
    page.on_the_way.push_back(message.SerializeAsString());
    page.unanswered[page.last_number] = {page.on_the_way.back(), std::move(then)};
  }
  void issue(Page& page, const std::string& text, Page::Then then = nullptr) {
    issue(page, from_text<proto::Command>(text), std::move(then));
  }

  // Some of what is on the way, or all of it once the network is sound.
  void deliver(Page& page) {
    if (page.removed) return;
    if ((!page.online || page.view->closed) && !fault(2)) reconnect(page);
    while (page.online && !page.on_the_way.empty() && !fault(4)) {
      shard->receive(page.view->session, page.on_the_way.front());
      if (fault(150)) return crash_midway();
      deaf = fault(30) ? page.view : nullptr;
      settle();
      if (std::exchange(deaf, nullptr)) return reconnect(page);
      if (!fault(8)) page.on_the_way.pop_front();
    }
  }

  template <typename Command>
  proto::Answer insist(Page& page, const Command& command) {
    proto::Answer given;
    issue(page, command, [&](const proto::Answer& answer) { given = answer; });
    for (int tries = 0; tries < 200 && !page.unanswered.empty() && !page.removed; ++tries) deliver(page);
    EXPECT_TRUE(page.unanswered.empty() || page.removed);
    page.unanswered.clear();
    next_frame();
    return given;
  }

  // Perhaps after the effect was shown, and perhaps after it was saved.
  void crash_midway() {
    now += 40ms;
    shard->tick();
    thread.run_only(*database_thread, below(8));
    restart();
  }

  void restart() {
    crash();
    ++restarts;
    for (Page& page : pages) page.online = false;
  }

  std::mt19937 random;
  bool faulty = true;
  int restarts = 0;
  std::deque<Page> pages;

 private:
  void hear(Page& page, Guest& guest, const proto::ServerMessage& message) {
    overhear(page, message);
    if (&guest == deaf || &guest != page.view) return;
    if (message.has_welcome()) {
      const bool same = page.welcome.seat() == 0 || page.welcome.seat() == message.welcome().seat();
      EXPECT_TRUE(same || message.welcome().role() != proto::STUDENT) << "a student has lost their seat";
      page.welcome = message.welcome();
    }
    const auto waiting = page.unanswered.extract(message.answer().number());
    if (waiting && waiting.mapped().second) waiting.mapped().second(message.answer());
  }

  const Guest* deaf = nullptr;  // What it is sent is lost with the connection.
};

}  // namespace ropelab
