// What is stored of a lesson. Snapshots, data tables, plans and the class's state are serialised protobuf
// messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "say/damage.hpp"

namespace ropelab {

using TeacherId = std::int64_t;
using LessonId = std::int64_t;
using ClassId = std::int64_t;
using StudentId = std::uint32_t;
using BenchId = std::uint32_t;

inline Phrase name_of_bench(BenchId bench) {
  return bench == 0 ? say::demonstration_bench() : say::groups_bench(bench);
}

struct TeacherRecord {
  TeacherId id = 0;
  std::string key;  // Empty once it is revoked, or damaged.
  std::string name;
};

// One of a teacher's own plans. The summary is beside it so that a list needn't read it.
struct PlanRecord {
  std::int64_t id = 0;
  std::string summary;
  std::string plan;
  bool damaged = false;  // It then has only its id.
};

struct StudentRecord {
  StudentId id = 0;  // Never used again in its class.
  std::string name;
  std::string personal_code;
  std::string token;  // What their devices keep.

  bool operator==(const StudentRecord&) const = default;
};

struct ClassRecord {
  ClassId id = 0;
  std::string code;
  TeacherId teacher = 0;
  std::string name;
  std::vector<StudentRecord> students;

  bool operator==(const ClassRecord&) const = default;
};

struct SeatRecord {
  std::uint32_t id = 0;
  std::string token;
  std::string nickname;
  int role = 0;  // A proto::Role.
  BenchId bench = 0;
  std::uint64_t last_command = 0;
  bool removed = false;
  std::string memory;  // A SeatMemory.

  bool operator==(const SeatRecord&) const = default;
};

// A part of a bench's recording, with the places of its first and last frames.
struct ChunkRecord {
  std::uint64_t start_ms = 0;
  std::uint64_t end_ms = 0;
  std::string bytes;

  bool operator==(const ChunkRecord&) const = default;
};

inline constexpr int gap_mark = 4;  // Mark::GAP

struct MarkRecord {
  int kind = 0;
  std::uint64_t ms = 0;

  bool operator==(const MarkRecord&) const = default;
};

// A bench as somebody kept it, by name.
struct SaveRecord {
  std::int64_t id = 0;
  std::string name;
  std::uint64_t ms = 0;
  std::string snapshot;
  std::string setup;
  std::uint32_t seat = 0;     // Who kept it, if that is known,
  std::uint64_t command = 0;  // and by which of their commands.
};

struct BenchRecord {
  BenchId id = 0;
  std::uint32_t run = 0;
  bool playing = false;
  double speed = 1;
  std::string snapshot;
  // A save that leaves one of these out keeps the stored one.
  std::optional<std::string> setup;
  std::optional<std::string> data_table;
  std::string idle_frame;  // Says how long the bench has rested since its last chunk.
  // A save adds these to the recording. Loading gives only the place of its last frame.
  std::vector<ChunkRecord> chunks;
  std::vector<MarkRecord> marks;
  std::optional<std::uint64_t> recorded_ms;

  bool operator==(const BenchRecord&) const = default;
};

// What is kept of a bench for one step of the plan.
struct StepBenchRecord {
  BenchId bench = 0;
  std::uint32_t step = 0;  // Its id.
  std::string kept;        // A KeptBench.

  bool operator==(const StepBenchRecord&) const = default;
};

struct LessonHeading {
  LessonId id = 0;
  std::string code;
  TeacherId teacher = 0;
  std::string title;
  std::int64_t opened_unix_seconds = 0;
  bool ended = false;
  std::string opening;        // Names the command that opened it, if that may come again.
  std::uint32_t edition = 0;  // As it was loaded. See Database::rewrite().

  bool operator==(const LessonHeading&) const = default;
};

// Loading gives every bench and seat; a save lists only those that changed.
struct LessonRecord {
  LessonHeading heading;
  std::vector<BenchRecord> benches;
  std::vector<SeatRecord> seats;
  // A save that leaves one of these out keeps the stored one.
  std::optional<std::string> state;
  std::optional<std::string> plan;
  bool retitled = false;  // Else a save keeps the stored title, which the desk may just have changed.
  std::vector<StepBenchRecord> step_benches;
  std::vector<std::string>
      damage;  // Loading says what of it was ever found damaged, as that was worded then.
  std::optional<ClassRecord> school_class;  // Given when it is added or loaded.

  bool operator==(const LessonRecord&) const = default;
};

enum class Recorded { nothing_new, all, over_quota };  // What a save did with a lesson's recordings.

}  // namespace ropelab
