#include "server/net/outlet.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace ropelab {
namespace {

using namespace std::string_literals;

class Outlets : public testing::Test {
 protected:
  Outlets() {
    const int room = 4096;
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
  }
  ~Outlets() override {
    for (const int end : ends) close(end);
  }

  std::array<int, 2> ends{};
};

TEST_F(Outlets, KeepMessagesWholeAndInOrderForASlowReader) {
  Outlet outlet(ends[0]);
  std::string expected;
  for (const auto& [size, head] : {std::pair(125, "\x82\x7d"s),
                                   {126, "\x82\x7e\0\x7e"s},
                                   {65535, "\x82\x7e\xff\xff"s},
                                   {65536, "\x82\x7f\0\0\0\0\0\x01\0\0"s},
                                   {0, "\x82\0"s}}) {
    std::string body;
    for (int i = 0; i < size; ++i) body += static_cast<char>(i % 251);
    outlet.put_message(std::make_shared<const std::string>(body));
    outlet.put_bytes("ping");
    expected.append(head).append(body).append("ping");
  }
  EXPECT_GT(outlet.queued_bytes(), 100'000U);

  std::string received;
  std::array<char, 777> sip{};
  for (ssize_t got = 0; (got = recv(ends[1], sip.data(), sip.size(), MSG_DONTWAIT)) > 0; outlet.flush())
    received.append(sip.data(), got);
  EXPECT_TRUE(received == expected);
  EXPECT_TRUE(outlet.empty());
  EXPECT_FALSE(outlet.failed());
}

TEST_F(Outlets, FailWithoutASignalOnceTheReaderHasGone) {
  Outlet outlet(ends[0]);
  shutdown(ends[1], SHUT_RDWR);
  outlet.put_bytes("ping");
  EXPECT_TRUE(outlet.failed());
}

}  // namespace
}  // namespace ropelab
