#include "scene/readings_csv.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <utility>

#include "scene/named_readings.hpp"

namespace ropelab {
namespace {

std::string number_cell(double value) {
  std::array<char, 32> digits{};
  const double without_negative_zero = value + 0.0;
  const auto written =
      std::to_chars(digits.begin(), digits.end(), without_negative_zero, std::chars_format::general, 9);
  return {digits.data(), written.ptr};
}

// A name holds a piece's id, which somebody chose; a spreadsheet must not run it as a formula.
std::string text_cell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

ReadingsCsv::ReadingsCsv(std::ostream& out, std::vector<std::string> names, double every)
    : out_(out), names_(std::move(names)), every_(every) {}

void ReadingsCsv::write(double time, const proto::Snapshot& snapshot, const proto::Readings& readings) {
  out_ << row(time, snapshot, readings);
}

void ReadingsCsv::offer(double time, const proto::Snapshot& snapshot, const proto::Readings& readings) {
  if (time == last_time_) return;
  std::string current = row(time, snapshot, readings);
  const auto multiples_up_to = [&](double t) { return std::floor(t / every_ + 1e-9); };
  if (every_ <= 0) {
    out_ << std::exchange(current, "");
  } else if (!last_time_ || time < *last_time_) {  // The first frame, or the first since a reset.
    if (std::abs(std::remainder(time, every_)) < 1e-9) out_ << std::exchange(current, "");
  } else {
    const double by_halfway = multiples_up_to((*last_time_ + time) / 2);
    if (by_halfway > multiples_up_to(*last_time_)) out_ << last_row_;
    if (multiples_up_to(time) > by_halfway) out_ << std::exchange(current, "");
  }
  last_time_ = time;
  last_row_ = std::move(current);
}

std::string ReadingsCsv::row(double time, const proto::Snapshot& snapshot, const proto::Readings& readings) {
  if (!started_) {
    std::string header = "t";
    for (const std::string& name : names_) {
      named_reading(name, snapshot, readings);
      header += "," + text_cell(name);
    }
    out_ << header << '\n';
    started_ = true;
  }
  std::string cells = number_cell(time);
  for (const std::string& name : names_) {
    cells += ',';
    if (const auto value = find_reading(name, snapshot, readings)) cells += number_cell(*value);
  }
  return cells + '\n';
}

}  // namespace ropelab
