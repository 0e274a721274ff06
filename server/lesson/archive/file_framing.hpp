// How a lesson file holds its entries: a line that gives the format, and then each entry's size, its
// compressed bytes, and a checksum of the whole file so far.
#pragma once

#include <optional>
#include <string>

#include "proto/lesson_file.pb.h"

namespace ropelab {

class FileWriter {
 public:
  FileWriter();

  void add(const proto::file::Entry& entry);
  std::size_t waiting() const { return bytes_.size(); }
  std::string take(std::size_t most_bytes);

 private:
  std::string bytes_;
  std::string checksum_;
};

class FileReader {
 public:
  void add(const std::string& part) { bytes_ += part; }
  // Nothing until more is added. Throws a Refusal that completes "The file cannot be imported: ".
  std::optional<proto::file::Entry> next();
  bool has_begun() const { return !checksum_.empty(); }
  std::size_t waiting() const { return bytes_.size(); }

 private:
  bool read_first_line();

  std::string bytes_;
  std::string checksum_;
};

}  // namespace ropelab
