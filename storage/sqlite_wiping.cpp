#include "storage/sqlite_wiping.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <span>

#include "say/common.hpp"

namespace ropelab {
namespace {

// In the file format, a page of a table has a header, two bytes for each row, unused room, and the rows.
std::span<unsigned char> unused_room_in(std::span<unsigned char> page) {
  constexpr unsigned char leaf = 13;
  constexpr unsigned char branch = 5;  // It may have been a leaf.
  const auto number_at = [&](std::size_t place) {
    return std::size_t{boost::endian::load_big_u16(&page[place])};
  };
  const std::size_t start = (page[0] == leaf ? 8 : 12) + 2 * number_at(3);
  const std::size_t end = number_at(5);
  const bool as_expected = (page[0] == leaf || page[0] == branch) && start <= end && end <= page.size();
  return as_expected ? page.subspan(start, end - start) : page.first(0);
}

void check_file_call(int result) {
  if (result != SQLITE_OK) throw DiskFailure(say::as_told(sqlite3_errstr(result)));
}

}  // namespace

// It waits for no reader, since every save would wait with it.
void empty_log(const SqliteConnection& connection) {
  sqlite3_busy_timeout(connection.handle, 0);
  const int result =
      sqlite3_wal_checkpoint_v2(connection.handle, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  sqlite3_busy_timeout(connection.handle, busy_timeout_ms);
  connection.check(result);
}

// The log is empty, and the open query keeps anybody else from writing the file. No byte that means anything
// is written, so a crash does no harm.
void wipe_unused_room(Sqlite& sqlite, const SqliteConnection& connection, const std::string& table) {
  sqlite3_file* file = nullptr;
  connection.check(sqlite3_file_control(connection.handle, "main", SQLITE_FCNTL_FILE_POINTER, &file));
  bool written = false;
  auto row = sqlite.query(
      "SELECT (pageno - 1) * pgsize, pgsize FROM dbstat WHERE name = ? AND pagetype != 'overflow'", table);
  for (std::vector<unsigned char> page; row.next();) {
    page.resize(row.integer(1));
    check_file_call(file->pMethods->xRead(file, page.data(), page.size(), row.integer(0)));
    const auto unused = unused_room_in(page);
    if (std::ranges::count(unused, 0) == std::ssize(unused)) continue;
    std::ranges::fill(unused, 0);
    check_file_call(file->pMethods->xWrite(file, unused.data(), unused.size(),
                                           row.integer(0) + (unused.data() - page.data())));
    written = true;
  }
  if (!written) return;
  check_file_call(file->pMethods->xSync(file, SQLITE_SYNC_NORMAL));
  sqlite3_db_release_memory(connection.handle);  // Or its copies of those pages would bring the bytes back.
}

}  // namespace ropelab
