// What the server prints that opens the desk, and where.
#include "tests/protocol/served.hpp"

namespace ropelab {
namespace {

using testing::Not;

class Keys : public Served {
 protected:
  std::string teacher_command(std::vector<std::string> words) const {
    words.insert(words.begin(), {"teacher", "--data", folder.path()});
    Process command("ropelab-server", words);
    EXPECT_EQ(command.wait(), 0) << command.err();
    return printed_by(command, "");
  }

  std::uint32_t desk_opened_by(const std::string& link) const {
    EXPECT_THAT(link, testing::StartsWith(url + "/#key=pass-"));
    return Client(url, "desk", Client::teacher(link.substr(link.find('=') + 1))).desk().teacher();
  }

  std::string log() {
    EXPECT_EQ(server->stop(SIGTERM), 0);
    return server->out() + server->err();
  }
};

TEST_F(Keys, AGivenKeyIsKeptAndIsInNoLog) {
  EXPECT_EQ(printed("Teacher's link: "), url + "/#key=$ROPELAB_TEACHER_KEY");
  EXPECT_THAT(log(), Not(testing::ContainsRegex("more|pass-")));
  key = "";
  start();
  EXPECT_EQ(teacher_command({"key"}), "a key & more");
  EXPECT_THAT(log(), Not(testing::ContainsRegex("more|pass-")));
}

TEST_F(Keys, OnlyTheFirstStartsLogHoldsAPassAndLaterLinksComeOnRequest) {
  server.reset();
  std::filesystem::remove_all(folder.path());
  key = "";
  start();
  EXPECT_EQ(desk_opened_by(printed("Teacher's link: ")), 1);
  const std::string made_up = teacher_command({"key"});
  EXPECT_EQ(made_up.size(), 32);
  EXPECT_THAT(log(), Not(HasSubstr(made_up)));

  start();
  EXPECT_EQ(Client(url, "desk", Client::teacher(made_up)).desk().teacher(), 1);
  Process as_printed("/bin/sh", {"-c", printed("This prints it:\n")});
  ASSERT_EQ(as_printed.wait(), 0) << as_printed.err();
  EXPECT_EQ(desk_opened_by(printed_by(as_printed, "")), 1);
  EXPECT_THAT(log(), Not(testing::ContainsRegex(made_up + "|pass-")));
}

TEST_F(Keys, ATerminalGetsAPassAtEveryStart) {
  server.reset();
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  ASSERT_EQ(unlockpt(terminal), 0);
  std::vector<std::string> arguments = {"-c", std::string(R"(exec "$0" "$@" >)") + ptsname(terminal),
                                        ROPELAB_BIN_DIR "/ropelab-server"};
  std::ranges::copy(flags(port, folder.path()), std::back_inserter(arguments));
  const Process at_terminal("/bin/sh", arguments);
  std::string shown;
  ASSERT_TRUE(eventually([&] {
    for (char next = 0; read(terminal, &next, 1) == 1;) shown += next;
    return shown.find("stops.") != std::string::npos;
  }));
  const std::string link = shown.substr(shown.find(url));
  EXPECT_EQ(desk_opened_by(link.substr(0, link.find('\r'))), 1);
  EXPECT_THAT(shown, Not(HasSubstr("more")));
  close(terminal);
}

TEST_F(Keys, EachTeacherHasTheirOwnLinkUntilTheyAreRevoked) {
  const std::string added = teacher_command({"add", "Room 12"});
  EXPECT_EQ(teacher_command({"key", "Room 12"}), added);
  server->stop(SIGTERM);
  start();
  EXPECT_EQ(desk_opened_by(teacher_command({"link", "Room 12"})), 2);
  teacher_command({"revoke", "Room 12"});
  Process refused("ropelab-server", {"teacher", "link", "Room 12", "--data", folder.path()});
  EXPECT_EQ(refused.wait(), 2);
  EXPECT_THAT(refused.err(), HasSubstr("has no key"));
}

}  // namespace
}  // namespace ropelab
