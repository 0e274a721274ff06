#pragma once

#include "storage/records.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {

// One bench's recording, marks and named saves. A bench that does not exist has none.
class Recordings {
 public:
  Recordings(Sqlite& sqlite, LessonId lesson, BenchId bench)
      : sqlite_(sqlite), lesson_(lesson), bench_(bench) {}

  std::optional<std::string> idle_frame();     // Nothing if there is no such bench.
  std::optional<std::uint64_t> recorded_ms();  // The place of the last frame.

  void put(const ChunkRecord& chunk);  // Instead of any that starts at the same place.
  // Both go through an index, and so take no longer in a long recording.
  std::optional<ChunkRecord> chunk_at(std::uint64_t ms);    // The last that starts at or before a place.
  std::optional<ChunkRecord> chunk_from(std::uint64_t ms);  // The first that ends at or after it.

  void put(const MarkRecord& mark);
  std::vector<MarkRecord> marks(int most);  // The latest, by place and then by falling kind. -1 gives all.

  std::int64_t add(const SaveRecord& save);  // Returns its id.
  std::vector<SaveRecord> saves();           // In order, without their snapshots.
  std::optional<SaveRecord> save(std::int64_t id);
  void rename_save(std::int64_t id, const std::string& name);
  void delete_save(std::int64_t id);

 private:
  Sqlite& sqlite_;
  LessonId lesson_;
  BenchId bench_;
};

}  // namespace ropelab
