// The subcommands of `ropelab`, one source file each. Bad input throws a Refusal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ropelab::cli {

struct ReadingsOptions {
  double seconds = 0;
  double every = 0;  // 0 for every step or frame.
  std::vector<std::string> names;
};

// Where a lesson is, and who asks. Each command uses the fields that it has flags for.
struct LessonOptions {
  std::string server;
  std::string code;
  std::string key;
  std::string name;
};

struct LoadOptions {
  enum class Workload {
    busy,    // One bench where everything moves, and two people drag a slack rope's end round a circle.
    groups,  // Threes, each with an Atwood machine that runs for 28 s.
    rows,    // The same, and every student records a row every 2 s.
    rest,    // That machine, paused.
  };

  Workload workload = Workload::busy;
  std::optional<int> server_pid;
  int rooms = 0;
  int clients = 31;
  double seconds = 0;
};

void simulate(const std::string& scene_path, const ReadingsOptions& readings);

// Lists the ready scenes or, given an id, prints that one.
void scenes(const std::string& id);

void host(const LessonOptions& lesson, const std::string& scene_path, bool play);
void replay(const LessonOptions& lesson, std::uint32_t bench, const ReadingsOptions& readings);
void export_lesson(const LessonOptions& lesson, const std::string& path);
void import_lesson(const LessonOptions& lesson, const std::string& path);
void watch(const LessonOptions& lesson, const ReadingsOptions& readings, bool own_engine);
void load(const LessonOptions& lesson, const LoadOptions& options);

}  // namespace ropelab::cli
