#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <optional>
#include <thread>
#include <vector>

#include "tests/storage/temporary_folder.hpp"

namespace ropelab {

// Long enough for a busy machine; a passing test never waits it out.
inline bool eventually(const std::function<bool()>& happened) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!happened()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

// One of our programs, or any other by its full path, with its output in files. It does not outlive the test.
// The server runs under a cap on its memory.
class Process {
 public:
  Process(const std::string& program, std::vector<std::string> arguments, const std::string& key = "",
          std::vector<std::string> variables = {}) {
    arguments.insert(arguments.begin(), std::filesystem::path(ROPELAB_BIN_DIR) / program);
    if (!key.empty()) variables.push_back("ROPELAB_TEACHER_KEY=" + key);
    variables.insert(variables.end(), {"PATH=/usr/bin:/bin", "ASAN_OPTIONS=hard_rss_limit_mb=2048"});
    const std::vector<char*> pointers = pointers_to(arguments);
    const std::vector<char*> environment = pointers_to(variables);
    const auto out = files_.path() / "out";
    const auto err = files_.path() / "err";

    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + program);
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(creat(out.c_str(), 0600), STDOUT_FILENO);
    dup2(creat(err.c_str(), 0600), STDERR_FILENO);
    close_range(STDERR_FILENO + 1, ~0U, 0);
    // A sanitizer reserves terabytes, and has its own cap above.
    const rlimit memory{most_bytes, most_bytes};
    if (program == "ropelab-server" && sizeof ROPELAB_SANITIZE == 1) setrlimit(RLIMIT_DATA, &memory);
    execve(pointers[0], pointers.data(), environment.data());
    _exit(127);
  }
  ~Process() {
    stop(SIGKILL);
    EXPECT_EQ(err().find("Sanitizer"), std::string::npos) << err();
  }

  pid_t id() const { return id_; }
  std::string out() const { return contents_of(files_.path() / "out"); }
  std::string err() const { return contents_of(files_.path() / "err"); }

  bool ended() {
    if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_) {
      status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }
    return status_.has_value();
  }

  int wait() {
    return eventually([this] { return ended(); }) ? *status_ : -1;
  }

  int stop(int signal) {
    if (!ended()) kill(id_, signal);
    return wait();
  }

 private:
  static constexpr rlim_t most_bytes = 512 << 20;

  static std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
    return pointers;
  }

  TemporaryFolder files_;
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace ropelab
