#pragma once

#include "storage/parts.hpp"

namespace ropelab {

// One bench's recording, marks and named saves. A bench that does not exist has none.
//
// The first call that meets a damaged row sets it aside and throws Damage. Later calls find the rest.
class Recordings {
 public:
  Recordings(Sqlite& sqlite, LessonId lesson, BenchId bench)
      : sqlite_(sqlite), lesson_id_(lesson), lesson_(sqlite, lesson), bench_(bench) {}

  std::optional<std::string> idle_frame();             // Nothing if there is no such bench.
  std::optional<std::uint64_t> recorded_ms();          // The place of the last frame.
  std::optional<std::uint64_t> place_to_go_on_from();  // The same, or a later one if that is damaged.
  void check_complete();

  void put(const ChunkRecord& chunk);  // Instead of any that starts at the same place.
  // Both go through an index, and so take no longer in a long recording.
  std::optional<ChunkRecord> chunk_at(std::uint64_t ms);    // The last that starts at or before a place.
  std::optional<ChunkRecord> chunk_from(std::uint64_t ms);  // The first that ends at or after it.

  void put(const MarkRecord& mark);
  std::vector<MarkRecord> marks(int most);  // The latest, by place and then by falling kind. -1 gives all.

  std::int64_t add(const SaveRecord& save);  // Returns its id.
  std::vector<SaveRecord> saves();           // In order, without their snapshots.
  std::optional<SaveRecord> save(std::int64_t id);
  void put(const SaveRecord& save);  // Instead of the one with its id.
  void delete_save(std::int64_t id);

 private:
  std::optional<ChunkRecord> first_chunk(Statement row);  // Still compressed.
  std::optional<ChunkRecord> packed_chunk_at(std::uint64_t ms);
  SaveRecord save_in(const Statement& row);
  [[noreturn]] void leave_out(const Statement& row, const Phrase& loss, const std::function<void()>& erase);

  Sqlite& sqlite_;
  LessonId lesson_id_;
  LessonParts lesson_;
  BenchId bench_;
};

}  // namespace ropelab
