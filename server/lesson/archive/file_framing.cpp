#include "server/lesson/archive/file_framing.hpp"

#include <sodium.h>

#include <boost/endian/buffers.hpp>
#include <boost/endian/conversion.hpp>
#include <charconv>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "say/database.hpp"
#include "say/transfers.hpp"
#include "storage/compression.hpp"
#include "storage/sqlite.hpp"

namespace ropelab {
namespace {

constexpr std::string_view magic = "ropelab lesson ";
constexpr unsigned file_format = 2;
constexpr std::size_t longest_first_line = 32;
constexpr std::size_t size_bytes = 4;
constexpr std::size_t checksum_bytes = 16;

// BLAKE2b. Since each covers the one before, no entry can be lost, repeated or moved unnoticed.
std::string checksum_of(const std::string& before, std::string_view bytes) {
  const std::string both = before + std::string(bytes);
  std::string checksum(checksum_bytes, '\0');
  crypto_generichash(reinterpret_cast<unsigned char*>(checksum.data()), checksum.size(),
                     reinterpret_cast<const unsigned char*>(both.data()), both.size(), nullptr, 0);
  return checksum;
}

}  // namespace

FileWriter::FileWriter()
    : bytes_(std::string(magic) + std::to_string(file_format) + '\n'), checksum_(checksum_of("", bytes_)) {}

void FileWriter::add(const proto::file::Entry& entry) {
  if (entry.ByteSizeLong() > limits::lesson_entry_bytes) throw Refusal(say::lesson_too_large_to_export());
  const std::string packed = compress(entry.SerializeAsString());
  const boost::endian::little_uint32_buf_t size(packed.size());
  bytes_.append(reinterpret_cast<const char*>(size.data()), size_bytes);
  checksum_ = checksum_of(checksum_, packed);
  bytes_ += packed + checksum_;
}

std::string FileWriter::take(std::size_t most_bytes) {
  std::string part = bytes_.substr(0, most_bytes);
  bytes_.erase(0, part.size());
  return part;
}

bool FileReader::read_first_line() {
  const std::size_t end = bytes_.find('\n');
  if (end == std::string::npos && bytes_.size() < longest_first_line) return false;
  unsigned format = 0;
  if (end > longest_first_line || !bytes_.starts_with(magic) ||
      std::from_chars(&bytes_[magic.size()], &bytes_[end], format).ptr != &bytes_[end] || format == 0) {
    throw Refusal(say::import_not_a_lesson());
  }
  if (format > file_format) throw Refusal(say::format_too_new(format, file_format));
  checksum_ = checksum_of("", bytes_.substr(0, end + 1));
  bytes_.erase(0, end + 1);
  return true;
}

std::optional<proto::file::Entry> FileReader::next() try {
  if ((!has_begun() && !read_first_line()) || bytes_.size() < size_bytes) return std::nullopt;
  const std::size_t size =
      boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes_.data()));
  if (size > 2 * limits::lesson_entry_bytes) throw Refusal(say::import_damaged());
  if (bytes_.size() < size_bytes + size + checksum_bytes) return std::nullopt;

  const std::string packed = bytes_.substr(size_bytes, size);
  checksum_ = checksum_of(checksum_, packed);
  proto::file::Entry entry;
  if (bytes_.substr(size_bytes + size, checksum_bytes) != checksum_ ||
      !entry.ParseFromString(decompress(packed))) {
    throw Refusal(say::import_damaged());
  }
  bytes_.erase(0, size_bytes + size + checksum_bytes);
  return entry;
} catch (const StorageError&) {
  throw Refusal(say::import_damaged());
}

}  // namespace ropelab
