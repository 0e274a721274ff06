// A classroom, with ways to read its recordings and to move its lessons.
#pragma once

#include "sync/recording.hpp"
#include "tests/lesson/classroom.hpp"

namespace ropelab {

class Archive : public Classroom {
 protected:
  Guest& desk(const std::string& key = "key") { return greet("desk", "teacher_key: '" + key + "'"); }
  std::string coded(const std::string& more = "") const { return "{ code: '" + code + "' " + more + " }"; }

  proto::Recording read(Guest& reader, const std::string& request = "") {
    now += 10ms;  // Stays within the limit on commands a second.
    const proto::Answer answer = ask(reader, "read_recording " + coded(request));
    EXPECT_EQ(answer.refusal(), "");
    return answer.recording();
  }

  // Each frame, by its place.
  std::vector<std::pair<std::uint64_t, proto::Frame>> replay(Guest& reader, BenchId bench = 0) {
    std::vector<std::pair<std::uint64_t, proto::Frame>> frames;
    RecordingReader recording;
    proto::Recording part;
    do {
      part = read(reader, "bench: " + std::to_string(bench) + " after: " + std::to_string(part.last()));
      for (recording.add(part); recording.next();) frames.emplace_back(recording.ms(), recording.frame());
    } while (part.more());
    return frames;
  }

  proto::Timeline timeline(Guest& reader, BenchId bench = 0) {
    const proto::Answer answer = ask(reader, "read_timeline " + coded("bench: " + std::to_string(bench)));
    EXPECT_EQ(answer.refusal(), "");
    return answer.timeline();
  }

  proto::Frame frame_at(Guest& reader, std::uint64_t ms) {
    RecordingReader recording;
    recording.add(read(reader, "most_chunks: 1 from_ms: " + std::to_string(ms)));
    while (recording.next(ms)) {
    }
    return recording.frame();
  }

  std::string exported(const std::function<void()>& between_parts = [] {}) {
    Guest& at_desk = desk();
    std::string file;
    proto::Answer answer;
    do {
      answer = must(at_desk, "export_lesson " + coded("next: '" + answer.next() + "'"));
      file += answer.file();
      between_parts();
    } while (!answer.next().empty());
    return file;
  }

  // The last answer, which has the new code or a refusal.
  proto::Answer import(Guest& at_desk, const std::string& file, std::size_t part_bytes = 512 << 10) {
    proto::Answer answer;
    std::size_t sent = 0;
    do {
      proto::Command command;
      command.mutable_import_lesson()->set_part(file.substr(sent, part_bytes));
      command.mutable_import_lesson()->set_next(answer.next());
      command.mutable_import_lesson()->set_last((sent += part_bytes) >= file.size());
      now += 10ms;
      answer = ask(at_desk, command);
    } while (!answer.next().empty());
    return answer;
  }

  Sqlite raw() const { return {Database::file_in(folder.path()), Sqlite::Access::write}; }
  std::int64_t rows(const std::string& table) const { return raw().integer("SELECT count(*) FROM " + table); }
};

inline std::vector<proto::Mark::Kind> kinds_in(const proto::Timeline& timeline) {
  std::vector<proto::Mark::Kind> kinds;
  for (const proto::Mark& mark : timeline.marks()) kinds.push_back(mark.kind());
  return kinds;
}

// Frames have no maps, so equal ones have equal bytes.
inline std::vector<std::string> bytes_of(const std::vector<std::pair<std::uint64_t, proto::Frame>>& frames) {
  std::vector<std::string> all;
  all.reserve(frames.size());
  for (const auto& [ms, frame] : frames) all.push_back(std::to_string(ms) + frame.SerializeAsString());
  return all;
}

}  // namespace ropelab
