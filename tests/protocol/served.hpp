// The real server, on loopback, with a data folder of its own.
#pragma once

#include <arpa/inet.h>

#include "base/refusal.hpp"
#include "client/native/client.hpp"
#include "tests/lesson/messages.hpp"
#include "tests/protocol/process.hpp"

namespace ropelab {

// A plain TCP connection to the server under test.
class RawSocket {
 public:
  explicit RawSocket(const std::string& port, int receive_buffer = 0)
      : file_(socket(AF_INET, SOCK_STREAM, 0)) {
    const timeval patience{.tv_sec = 60};
    setsockopt(file_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (receive_buffer > 0) setsockopt(file_, SOL_SOCKET, SO_RCVBUF, &receive_buffer, sizeof receive_buffer);
    const sockaddr_in address{AF_INET, htons(std::stoi(port)), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(file_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }
  RawSocket(const RawSocket&) = delete;
  ~RawSocket() { close(file_); }

  void write(const std::string& bytes) const { ::send(file_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }

  // One short binary WebSocket message, under a mask of zeros.
  static std::string framed(const std::string& bytes) {
    return std::string{'\x82', static_cast<char>(0x80 | bytes.size()), 0, 0, 0, 0} + bytes;
  }
  void write_message(const std::string& text) const {
    write(framed(from_text<proto::ClientMessage>(text).SerializeAsString()));
  }

  // Up to `end`, or else until the server hangs up.
  std::string read(const std::string& end = "") const {
    std::string bytes;
    for (char chunk[4096]; end.empty() || bytes.find(end) == std::string::npos;) {
      const auto size = recv(file_, chunk, sizeof chunk, 0);
      EXPECT_FALSE(size < 0 && errno == EAGAIN) << "the server neither answered nor hung up";
      if (size <= 0) break;
      bytes.append(chunk, size);
    }
    return bytes;
  }

 private:
  int file_;
};

class Served : public testing::Test {
 protected:
  void SetUp() override { start(); }

  // On the same port and folder as before, if it has run before.
  void start() {
    server.emplace("ropelab-server", flags(port, folder.path()), key);
    ASSERT_TRUE(eventually([&] { return server->ended() || server->out().ends_with("stops.\n"); }));
    ASSERT_FALSE(server->ended()) << server->err();
    url = printed("Address for the class: ");
    port = url.substr(url.rfind(':') + 1);
  }

  std::vector<std::string> flags(const std::string& on_port, const std::string& data) const {
    return {"--bind", "127.0.0.1", "--port", on_port, "--data", data, "--threads", threads};
  }

  static std::string printed_by(const Process& program, const std::string& label) {
    const std::string rest = program.out().substr(program.out().find(label) + label.size());
    return rest.substr(0, rest.find('\n'));
  }
  std::string printed(const std::string& label) const { return printed_by(*server, label); }

  std::string get(const std::string& path, const std::string& headers = "") const {
    const RawSocket socket(port);
    socket.write("GET " + path + " HTTP/1.1\r\nHost: lab.example\r\nConnection: close\r\n" + headers +
                 "\r\n");
    return socket.read();
  }

  std::string upgrade(const RawSocket& socket, const std::string& headers = "") const {
    socket.write("GET /ws/" + code + " HTTP/1.1\r\nHost: lab.example:81\r\nConnection: Upgrade\r\n" +
                 "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + headers + "\r\n");
    return socket.read("\r\n\r\n");
  }

  double metric(const std::string& name) const {
    const std::string text = get("/metrics");
    const std::string label = "\nropelab_" + name + " ";
    return std::stod(text.substr(text.find(label) + label.size()));
  }

  static proto::Answer ask(Client& client, const std::string& text) {
    return client.command(from_text<proto::Command>(text));
  }

  static proto::Answer must(Client& client, const std::string& text) {
    proto::Answer answer = ask(client, text);
    EXPECT_EQ(answer.refusal(), "") << text;
    return answer;
  }

  static void run_to(Client& client, std::uint64_t step) {
    ASSERT_TRUE(eventually([&] { return client.next_frame().step() >= step; }));
  }

  void open(const std::string& scene, bool play = false) {
    Client desk(url, "desk", Client::teacher(key));
    code = must(desk, "open_lesson { scene { " + scene + " } play: " + std::to_string(play) + " }").code();
  }

  Client teacher() const { return {url, code, Client::teacher(key)}; }
  Client student(const std::string& nickname = "Ada") const { return {url, code, Client::student(nickname)}; }

  TemporaryFolder folder;
  std::optional<Process> server;
  std::string key = "a key & more";
  std::string port = "0";
  std::string threads = "2";
  std::string url;
  std::string code;
};

}  // namespace ropelab
