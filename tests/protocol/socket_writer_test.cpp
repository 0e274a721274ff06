#include "server/net/socket_writer.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "base/limits.hpp"

namespace ropelab {
namespace {

using namespace std::string_literals;

class SocketWriters : public testing::Test {
 protected:
  SocketWriters() {
    const int room = 4096;
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
  }
  ~SocketWriters() override {
    for (const int end : ends) close(end);
  }

  static Packet packet(std::string bytes) { return std::make_shared<const std::string>(std::move(bytes)); }

  std::string arrived() const {
    std::array<char, 777> sip{};
    const ssize_t got = recv(ends[1], sip.data(), sip.size(), MSG_DONTWAIT);
    return {sip.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))};
  }

  std::array<int, 2> ends{};
  int alerts = 0;
  std::function<void()> alert = [this] { ++alerts; };
};

TEST_F(SocketWriters, KeepMessagesWholeAndInOrderForASlowReader) {
  SocketWriter writer(ends[0], alert);
  std::string expected;
  for (const auto& [size, head] : {std::pair(125, "\x82\x7d"s),
                                   {126, "\x82\x7e\0\x7e"s},
                                   {65535, "\x82\x7e\xff\xff"s},
                                   {65536, "\x82\x7f\0\0\0\0\0\x01\0\0"s},
                                   {0, "\x82\0"s}}) {
    std::string body;
    for (int i = 0; i < size; ++i) body += static_cast<char>(i % 251);
    writer.send(packet(body));
    writer.put_bytes("ping");
    expected.append(head).append(body).append("ping");
  }
  EXPECT_EQ(alerts, 1);
  EXPECT_TRUE(writer.resume().waiting);

  std::string received;
  for (std::string sip; !(sip = arrived()).empty(); writer.resume()) received += sip;
  EXPECT_TRUE(received == expected);
  EXPECT_FALSE(writer.resume().waiting);
  EXPECT_FALSE(writer.resume().failed);
}

TEST_F(SocketWriters, FailForWhatWaitsAndNotForOneLongMessage) {
  SocketWriter writer(ends[0], alert);
  writer.send(packet(std::string(2 * limits::queued_bytes, 'x')));
  writer.send(packet(std::string(limits::queued_bytes, 'x')));
  EXPECT_FALSE(writer.resume().failed);
  writer.send(packet("x"));
  EXPECT_TRUE(writer.resume().failed);
}

TEST_F(SocketWriters, LetWhatIsHeldGoAheadOfTheNextMessageOrAtAFlush) {
  SocketWriter writer(ends[0], alert);
  writer.hold(packet("x"));
  writer.hold(packet("y"));
  EXPECT_EQ(arrived(), "");
  writer.send(packet("z"));
  EXPECT_EQ(arrived(), "\x82\1x\x82\1y\x82\1z");
  writer.hold(packet("x"));
  writer.flush();
  EXPECT_EQ(arrived(), "\x82\1x");
  EXPECT_EQ(alerts, 0);
}

TEST_F(SocketWriters, SendNoMessageAfterTheLast) {
  SocketWriter writer(ends[0], alert);
  writer.close(packet("x"));
  writer.send(packet("y"));
  writer.close(packet("z"));
  EXPECT_EQ(arrived(), "\x82\1x");
  EXPECT_EQ(alerts, 1);
  EXPECT_TRUE(writer.resume().closed);
}

TEST_F(SocketWriters, LeaveADetachedSocketAlone) {
  SocketWriter writer(ends[0], alert);
  writer.hold(packet("x"));
  writer.detach();
  writer.flush();
  writer.put_bytes("ping");
  EXPECT_EQ(arrived(), "");
}

TEST_F(SocketWriters, FailWithoutASignalOnceTheReaderHasGone) {
  SocketWriter writer(ends[0], alert);
  shutdown(ends[1], SHUT_RDWR);
  writer.put_bytes("ping");
  EXPECT_EQ(alerts, 1);
  EXPECT_TRUE(writer.resume().failed);
}

}  // namespace
}  // namespace ropelab
