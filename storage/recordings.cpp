#include "storage/recordings.hpp"

#include <algorithm>

#include "storage/compression.hpp"

namespace ropelab {
namespace {

// SQLite's integers are signed.
std::int64_t place(std::uint64_t ms) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(ms, INT64_MAX));
}

std::uint64_t place_in(const Statement& row, int column) {
  return static_cast<std::uint64_t>(row.integer(column));
}

std::optional<ChunkRecord> first_chunk(Statement row) {
  if (!row.next()) return std::nullopt;
  return ChunkRecord{place_in(row, 0), place_in(row, 1), decompress(row.bytes(2))};
}

}  // namespace

std::optional<std::string> Recordings::idle_frame() {
  auto row = sqlite_.query("SELECT idle_frame FROM benches WHERE lesson = ? AND bench = ?", lesson_, bench_);
  return row.next() ? std::optional(row.bytes(0)) : std::nullopt;
}

std::optional<std::uint64_t> Recordings::recorded_ms() {
  auto row = sqlite_.query("SELECT end_ms FROM chunks WHERE lesson = ? AND bench = ? ORDER BY start_ms DESC",
                           lesson_, bench_);
  return row.next() ? std::optional(place_in(row, 0)) : std::nullopt;
}

void Recordings::put(const ChunkRecord& chunk) {
  sqlite_.run("REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)", lesson_, bench_, chunk.start_ms, chunk.end_ms,
              Blob{compress(chunk.bytes)});
}

std::optional<ChunkRecord> Recordings::chunk_at(std::uint64_t ms) {
  return first_chunk(sqlite_.query(R"(SELECT start_ms, end_ms, chunk FROM chunks
                                      WHERE lesson = ? AND bench = ? AND start_ms <= ? ORDER BY start_ms DESC)",
                                   lesson_, bench_, place(ms)));
}

std::optional<ChunkRecord> Recordings::chunk_from(std::uint64_t ms) {
  return first_chunk(sqlite_.query(R"(SELECT start_ms, end_ms, chunk FROM chunks
                                      WHERE lesson = ?1 AND bench = ?2 AND end_ms >= ?3 AND start_ms >= (
                                        SELECT coalesce(max(start_ms), 0) FROM chunks
                                        WHERE lesson = ?1 AND bench = ?2 AND start_ms <= ?3)
                                      ORDER BY start_ms)",
                                   lesson_, bench_, place(ms)));
}

void Recordings::put(const MarkRecord& mark) {
  sqlite_.run("REPLACE INTO marks VALUES (?, ?, ?, ?)", lesson_, bench_, mark.ms, mark.kind);
}

std::vector<MarkRecord> Recordings::marks(int most) {
  std::vector<MarkRecord> found;
  auto row = sqlite_.query(
      "SELECT kind, ms FROM marks WHERE lesson = ? AND bench = ? ORDER BY ms DESC, kind LIMIT ?", lesson_,
      bench_, most);
  while (row.next()) found.push_back({static_cast<int>(row.integer(0)), place_in(row, 1)});
  std::ranges::reverse(found);
  return found;
}

std::int64_t Recordings::add(const SaveRecord& save) {
  sqlite_.run("INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", lesson_, bench_, save.name, save.ms,
              Blob{compress(save.snapshot)}, Blob{compress(save.setup)}, save.seat, save.command);
  return sqlite_.integer("SELECT last_insert_rowid()");
}

std::vector<SaveRecord> Recordings::saves() {
  std::vector<SaveRecord> found;
  auto row = sqlite_.query(
      "SELECT id, name, ms, seat, command FROM saves WHERE lesson = ? AND bench = ? ORDER BY id", lesson_,
      bench_);
  while (row.next())
    found.push_back({row.integer(0), row.bytes(1), place_in(row, 2), "", "",
                     static_cast<std::uint32_t>(row.integer(3)), place_in(row, 4)});
  return found;
}

std::optional<SaveRecord> Recordings::save(std::int64_t id) {
  auto row = sqlite_.query(
      "SELECT name, ms, snapshot, setup, seat FROM saves WHERE lesson = ? AND bench = ? AND id = ?", lesson_,
      bench_, id);
  if (!row.next()) return std::nullopt;
  return SaveRecord{id,
                    row.bytes(0),
                    place_in(row, 1),
                    decompress(row.bytes(2)),
                    decompress(row.bytes(3)),
                    static_cast<std::uint32_t>(row.integer(4))};
}

void Recordings::rename_save(std::int64_t id, const std::string& name) {
  sqlite_.run("UPDATE saves SET name = ? WHERE lesson = ? AND bench = ? AND id = ?", name, lesson_, bench_,
              id);
}

void Recordings::delete_save(std::int64_t id) {
  sqlite_.run("DELETE FROM saves WHERE lesson = ? AND bench = ? AND id = ?", lesson_, bench_, id);
}

}  // namespace ropelab
