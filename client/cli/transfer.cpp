// A lesson to a file, and back.
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <thread>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "client/cli/commands.hpp"
#include "client/native/client.hpp"
#include "say/command_line.hpp"
#include "say/common.hpp"

namespace ropelab::cli {
namespace {

constexpr std::size_t part_bytes = 512 << 10;

std::string last_error() { return std::generic_category().message(errno); }

proto::Answer ask(Client& desk, const proto::Command& command) {
  std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / limits::commands_per_second));
  proto::Answer answer = desk.command(command);
  if (!answer.refusal().empty()) throw Refusal(say::as_told(answer.refusal()));
  return answer;
}

// It gets its name only once it is whole and on the disk.
class NewFile {
 public:
  explicit NewFile(std::string path) : path_(std::move(path)), partial_(path_ + ".partial-XXXXXX") {
    if (std::error_code unknown; std::filesystem::exists(path_, unknown))
      throw Refusal(say::file_exists(path_));
    const int descriptor = mkstemp(partial_.data());
    if (descriptor < 0) throw Refusal(say::at_place(path_, last_error()));
    file_ = fdopen(descriptor, "w");
    check(file_ != nullptr);
  }
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile() {
    std::fclose(file_);
    unlink(partial_.c_str());
  }

  void write(const std::string& bytes) {
    check(std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
  }

  void finish() {
    check(std::fflush(file_) == 0 && fsync(fileno(file_)) == 0 &&
          std::rename(partial_.c_str(), path_.c_str()) == 0);
  }

 private:
  void check(bool worked) const {
    if (!worked) throw std::runtime_error(path_ + ": " + last_error());
  }

  std::string path_;
  std::string partial_;
  std::FILE* file_ = nullptr;
};

}  // namespace

void export_lesson(const LessonOptions& lesson, const std::string& path) {
  NewFile file(path);
  Client desk(lesson.server, "desk", Client::teacher(lesson.key));
  proto::Command command;
  command.mutable_export_lesson()->set_code(lesson.code);
  do {
    const proto::Answer answer = ask(desk, command);
    file.write(answer.file());
    command.mutable_export_lesson()->set_next(answer.next());
  } while (!command.export_lesson().next().empty());
  file.finish();
}

void import_lesson(const LessonOptions& lesson, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Refusal(say::at_place(path, last_error()));
  Client desk(lesson.server, "desk", Client::teacher(lesson.key));
  proto::Answer answer;
  while (!file.eof()) {
    std::string part(part_bytes, '\0');
    if (file.read(part.data(), std::ssize(part)).bad()) throw Refusal(say::at_place(path, last_error()));
    part.resize(file.gcount());
    proto::Command command;
    command.mutable_import_lesson()->set_part(std::move(part));
    command.mutable_import_lesson()->set_next(answer.next());
    command.mutable_import_lesson()->set_last(file.eof());
    try {
      answer = ask(desk, command);
    } catch (const Refusal& refusal) {
      throw Refusal(say::at_place(path, refusal.phrase()));
    }
  }
  std::cout << answer.code() << '\n';
}

}  // namespace ropelab::cli
