// Each limit against the real server: the refusal names it, and the lesson goes on as it was.
#include "base/limits.hpp"

#include <list>

#include "tests/protocol/served.hpp"

namespace ropelab {
namespace {

using testing::ThrowsMessage;

class Limits : public Served {
 protected:
  static std::string anchors(int count) {
    std::string scene;
    for (int i = 0; i < count; ++i) scene += " equipment { id: 'a" + std::to_string(i) + "' anchor {} }";
    return scene;
  }

  static std::string ropes(int count) {
    std::string scene;
    for (int i = 0; i < count; ++i) {
      scene += " equipment { id: 'r" + std::to_string(i) + "' rope { a_at { x: -5 } b_at { x: 5 } } }";
    }
    return scene;
  }

  static std::string piece(const std::string& fields) { return "equipment { id: 'p' " + fields + " }"; }

  static std::string load(Client& client, const std::string& scene) {
    return ask(client, "load_scene { scene { version: 1 " + scene + " } }").refusal();
  }

  static std::string message(const std::string& text) {
    return RawSocket::framed(from_text<proto::ClientMessage>(text).SerializeAsString());
  }

  // All that the server sends to somebody who starts with these bytes, until it hangs up.
  std::string reply_to(const std::string& bytes) const {
    const RawSocket socket(port);
    upgrade(socket);
    socket.write(bytes);
    return socket.read();
  }
};

TEST_F(Limits, ARefusalNamesItsLimitAsAValueToo) {
  open(atwood);
  Client host = teacher();
  const proto::Answer steps = ask(host, "single_step { steps: 241 }");
  EXPECT_EQ(steps.refusal(), "A single step can be at most 240 steps long.");
  EXPECT_EQ(spelled(steps.phrase()), "single_step_too_long(limit: 240)");

  Client desk(url, "desk", Client::teacher(key));
  EXPECT_EQ(spelled(ask(desk, "import_lesson { part: 'ropelab lesson 3\\n' last: true }").phrase()),
            "import_refused(cause: format_too_new(format: 3, newest: 2))");

  const auto goodbye = from_text<proto::Phrase>(
      "code: 'protocol_differs' values { name: 'spoken' number: 1 } values { name: 'wanted' number: 2 }");
  EXPECT_THAT(reply_to(message("hello { protocol: 2 }")), HasSubstr(goodbye.SerializeAsString()));
}

TEST_F(Limits, ASceneAtEachLimitLoadsAndOneJustPastItIsRefused) {
  const struct {
    std::string at, past, refusal;
  } cases[] = {
      {anchors(1000), anchors(1001), "to 1000"},
      {ropes(20), ropes(21), "to 200 m"},
      {piece("at { x: 1000 } anchor {}"), piece("at { x: 1000.001 } anchor {}"), "from -1000 to 1000 m"},
      {piece("at { x: -1000 } anchor {}"), piece("at { x: -1000.001 } anchor {}"), "from -1000 to 1000 m"},
      {piece("at { y: 2000 } anchor {}"), piece("at { y: 2000.001 } anchor {}"), "from 0 to 2000 m"},
      {piece("at { y: 0 } anchor {}"), piece("at { y: -0.001 } anchor {}"), "from 0 to 2000 m"},
      {piece("weight { mass: 0.001 }"), piece("weight { mass: 0.0009 }"), "from 0.001 to 100000 kg"},
      {piece("weight { mass: 100000 }"), piece("weight { mass: 100000.1 }"), "from 0.001 to 100000 kg"},
      {piece("pulley { radius: 1 mass: 0 }"), piece("weight { mass: 0 }"), "from 0.001 to 100000 kg"},
      {piece("table { length: 0.01 }"), piece("table { length: 0.009 }"), "from 0.01 to 2000 m"},
      {piece("table { length: 2000 }"), piece("table { length: 2000.1 }"), "from 0.01 to 2000 m"},
  };
  open(atwood);
  Client host = teacher();
  for (const auto& [at, past, refusal] : cases) {
    EXPECT_TRUE(eventually([&] { return load(host, at).empty(); })) << load(host, at);
    const auto before = piece_ids(teacher().frame());
    std::string said;
    EXPECT_TRUE(eventually([&] { return (said = load(host, past)).find("from") != std::string::npos; }));
    EXPECT_THAT(said, HasSubstr(refusal));
    EXPECT_EQ(piece_ids(teacher().frame()), before);
  }
}

TEST_F(Limits, AFullBenchTakesNoMorePieces) {
  open("version: 1" + anchors(limits::pieces));
  Client host = teacher();
  EXPECT_THAT(ask(host, "edit { place { piece { anchor {} } } }").refusal(), HasSubstr("1000"));
}

TEST_F(Limits, DeepNestingIsRefused) {
  open(atwood);
  Client host = teacher();
  const std::string file = R"({"equipment": )" + std::string(100'000, '[');
  EXPECT_THAT(ask(host, "load_scene { file: '" + file + "' }").refusal(), HasSubstr("column 16"));

  // Field 15 is unknown, so as a group it may hold itself.
  const auto hello_with_levels = [](int levels) {
    const std::string hello = from_text<proto::ClientMessage>("hello { protocol: 2 }").SerializeAsString();
    return RawSocket::framed(hello + std::string(levels, 15 << 3 | 3) + std::string(levels, 15 << 3 | 4));
  };
  EXPECT_THAT(reply_to(hello_with_levels(32)), HasSubstr("protocol 1, not 2"));
  EXPECT_THAT(reply_to(hello_with_levels(33)), HasSubstr("at most 32 levels"));
}

TEST_F(Limits, ALessonHasSixtyFourBenchesAndTwoHundredSeats) {
  open(atwood);
  std::list<RawSocket> sockets;
  for (int i = 0; i < limits::seats; ++i) {
    const RawSocket& socket = sockets.emplace_back(port);
    upgrade(socket);
    socket.write_message("hello { protocol: 1 nickname: 'S" + std::to_string(i) + "' }");
  }
  for (const RawSocket& socket : sockets) socket.read(code);
  EXPECT_THAT([&] { student(); }, ThrowsMessage<Refusal>(HasSubstr("200 seats")));
  Client host = teacher();
  EXPECT_THAT(ask(host, "form_groups { size: 1 }").refusal(), HasSubstr("64"));
  must(host, "form_groups { size: 4 }");
}

TEST_F(Limits, AFloodOfCommandsIsRefusedOnlyToItsSender) {
  open(atwood);
  Client host = teacher();
  Client ada = student();
  const auto release = from_text<proto::Command>("release {}");
  std::string refusal;
  EXPECT_TRUE(eventually([&] {
    std::uint64_t last = 0;
    for (int i = 0; i < 2 * limits::commands_per_second; ++i) last = ada.send(release);
    return !(refusal = ada.await(last).refusal()).empty();
  }));
  EXPECT_THAT(refusal, HasSubstr("120"));
  must(host, "play {}");
}

TEST_F(Limits, NothingButAKnownHelloOpensAConnection) {
  open(atwood);
  EXPECT_THAT(reply_to(message("command { number: 1 play {} }")), HasSubstr("must be a Hello"));
  EXPECT_THAT(reply_to(message("hello { protocol: 2 }")), HasSubstr("protocol 1, not 2"));
  EXPECT_THAT(reply_to(RawSocket::framed("\xff")), HasSubstr("could not be read"));
  EXPECT_THAT([&] { student(std::string(5000, 'x')); }, ThrowsMessage<Refusal>(HasSubstr("32 characters")));
  EXPECT_FALSE(teacher().frame().playing());
}

TEST_F(Limits, AConnectionThatSaysNothingIsClosed) {
  open(atwood);
  const RawSocket before_request(port);
  EXPECT_THAT(reply_to(""), HasSubstr("No Hello came in 10 s"));
  EXPECT_EQ(before_request.read(), "");
}

// Kept whole, these would be more than the server's cap on memory.
TEST_F(Limits, UnfinishedHellosAreNotKept) {
  open(atwood);
  const std::string promise_of_a_terabyte{'\x82', '\xff', 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  EXPECT_THAT(reply_to(promise_of_a_terabyte + std::string(40'000, 'x')), HasSubstr("at most 32 kB"));
  std::list<RawSocket> sockets;
  for (int i = 0; i < 600; ++i) {
    upgrade(sockets.emplace_back(port));
    sockets.back().write(promise_of_a_terabyte + std::string(limits::message_bytes, 'x'));
  }
  EXPECT_EQ(piece_ids(student().frame()).size(), 4);
}

TEST_F(Limits, HeadersAreBounded) {
  const RawSocket socket(port);
  socket.write("GET / HTTP/1.1\r\nCookie: " + std::string(8192, 'x'));
  EXPECT_THAT(socket.read(), HasSubstr("at most 8 kB"));
}

}  // namespace
}  // namespace ropelab
