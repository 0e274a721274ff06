#include "storage/recordings.hpp"

#include <algorithm>

#include "say/damage.hpp"
#include "storage/compression.hpp"

namespace ropelab {
namespace {

constexpr std::uint64_t more_than_a_chunk_ms = 7000;

// SQLite's integers are signed.
std::int64_t place(std::uint64_t ms) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(ms, INT64_MAX));
}

std::uint64_t place_in(const Statement& row, int column) {
  return static_cast<std::uint64_t>(row.integer(column));
}

bool unpacks(const std::string& packed) try {
  decompress(packed);
  return true;
} catch (const Damage&) {
  return false;
}

std::optional<ChunkRecord> unpacked(std::optional<ChunkRecord> chunk) {
  if (chunk) chunk->bytes = decompress(chunk->bytes);
  return chunk;
}

}  // namespace

void Recordings::leave_out(const Statement& row, const Phrase& loss, const std::function<void()>& erase) {
  lesson_.set_aside(row.remains(), loss, erase);
  throw Damage(say::damaged_row_left_out(loss));
}

void Recordings::check_complete() {
  const std::size_t known = lesson_.damage().size();
  for (const Part* part : {&parts::chunks, &parts::marks, &parts::saves}) lesson_.note_if_incomplete(*part);
  if (const auto now = lesson_.damage(); now.size() > known)
    throw Damage(say::lesson_newly_damaged(now.back()));
}

// A damaged row is left for the lesson to mend as it opens. It only tells how long the bench has rested.
std::optional<std::string> Recordings::idle_frame() {
  auto row = lesson_.select(parts::benches, "AND bench = ?2", bench_);
  if (!row.next()) return std::nullopt;
  return row.sound() ? row.bytes(6) : "";
}

std::optional<std::uint64_t> Recordings::recorded_ms() {
  const std::optional<ChunkRecord> last = packed_chunk_at(UINT64_MAX);
  return last ? std::optional(last->end_ms) : std::nullopt;
}

std::optional<std::uint64_t> Recordings::place_to_go_on_from() try {
  return recorded_ms();
} catch (const Damage&) {
  auto row =
      sqlite_.query("SELECT start_ms FROM chunks WHERE lesson = ? AND bench = ? ORDER BY start_ms DESC",
                    lesson_id_, bench_);
  return row.next() ? std::optional(place_in(row, 0) + more_than_a_chunk_ms) : std::nullopt;
}

void Recordings::put(const ChunkRecord& chunk) {
  lesson_.put(parts::chunks, {bench_, place(chunk.start_ms)}, chunk.end_ms, Blob{compress(chunk.bytes)});
}

std::optional<ChunkRecord> Recordings::first_chunk(Statement row) {
  if (!row.next()) return std::nullopt;
  const std::uint64_t start_ms = place_in(row, 2);
  if (row.has_checksum() ? row.sound() : unpacks(row.bytes(4)))
    return ChunkRecord{start_ms, place_in(row, 3), row.bytes(4)};
  leave_out(row, say::bench_lost_seconds(name_of_bench(bench_), start_ms / 1000), [&] {
    lesson_.erase(parts::chunks, {bench_, place(start_ms)});
    put(MarkRecord{gap_mark, start_ms});
  });
}

std::optional<ChunkRecord> Recordings::packed_chunk_at(std::uint64_t ms) {
  return first_chunk(lesson_.select(parts::chunks, "AND bench = ?2 AND start_ms <= ?3 ORDER BY start_ms DESC",
                                    bench_, place(ms)));
}

std::optional<ChunkRecord> Recordings::chunk_at(std::uint64_t ms) { return unpacked(packed_chunk_at(ms)); }

// A chunk's end counts only once its checksum has been checked.
std::optional<ChunkRecord> Recordings::chunk_from(std::uint64_t ms) {
  if (auto chunk = packed_chunk_at(ms); chunk && chunk->end_ms >= ms) return unpacked(std::move(chunk));
  return unpacked(first_chunk(lesson_.select(
      parts::chunks, "AND bench = ?2 AND start_ms > ?3 ORDER BY start_ms", bench_, place(ms))));
}

void Recordings::put(const MarkRecord& mark) {
  lesson_.put(parts::marks, {bench_, place(mark.ms), mark.kind});
}

std::vector<MarkRecord> Recordings::marks(int most) {
  std::vector<MarkRecord> found;
  auto row = lesson_.select(parts::marks, "AND bench = ?2 ORDER BY ms DESC, kind LIMIT ?3", bench_, most);
  while (row.next()) {
    const LessonParts::Key key = {bench_, row.integer(2), row.integer(3)};
    if (!row.sound())
      leave_out(row, say::bench_lost_mark(name_of_bench(bench_)), [&] { lesson_.erase(parts::marks, key); });
    found.push_back({static_cast<int>(row.integer(3)), place_in(row, 2)});
  }
  std::ranges::reverse(found);
  return found;
}

// No id is used again, so a deletion that comes twice cannot hit a newer save.
std::int64_t Recordings::add(const SaveRecord& save) {
  SaveRecord added = save;
  added.id = 1 + std::max(sqlite_.integer("SELECT seq FROM sqlite_sequence WHERE name = 'saves'"),
                          sqlite_.integer("SELECT max(id) FROM saves"));
  put(added);
  return added.id;
}

void Recordings::put(const SaveRecord& save) {
  lesson_.put(parts::saves, {bench_, save.id}, save.name, save.ms, save.seat, save.command,
              Blob{compress(save.snapshot)}, Blob{compress(save.setup)});
}

SaveRecord Recordings::save_in(const Statement& row) {
  const std::int64_t id = row.integer(2);
  if (!row.sound())
    leave_out(row, say::bench_lost_save(name_of_bench(bench_)), [&] {
      lesson_.erase(parts::saves, {bench_, id});
    });
  return {.id = id,
          .name = row.bytes(3),
          .ms = place_in(row, 4),
          .seat = static_cast<std::uint32_t>(row.integer(5)),
          .command = place_in(row, 6)};
}

std::vector<SaveRecord> Recordings::saves() {
  std::vector<SaveRecord> found;
  for (auto row = lesson_.select(parts::saves, "AND bench = ?2 ORDER BY id", bench_); row.next();)
    found.push_back(save_in(row));
  return found;
}

// The plus sends it through the index that saves() reads, so that it finds whatever that lists.
std::optional<SaveRecord> Recordings::save(std::int64_t id) {
  auto row = lesson_.select(parts::saves, "AND bench = ?2 AND +id = ?3", bench_, id);
  if (!row.next()) return std::nullopt;
  SaveRecord save = save_in(row);
  save.snapshot = decompress(row.bytes(7));
  save.setup = decompress(row.bytes(8));
  return save;
}

void Recordings::delete_save(std::int64_t id) {
  sqlite_.transaction([&] {
    lesson_.erase(parts::saves, {bench_, id});
    sqlite_.script("PRAGMA incremental_vacuum");
  });
  sqlite_.wipe_later(parts::saves.table);
}

}  // namespace ropelab
