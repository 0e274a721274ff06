#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "proto/readings.pb.h"
#include "proto/snapshot.pb.h"

namespace ropelab {

// Named readings against the bench's time, with the header `t,NAME,...` and 9 significant digits.
// The first state given checks the names, before anything is written. A reading that is gone
// later, as when its piece is removed, leaves an empty cell.
class ReadingsCsv {
 public:
  // With `every` at 0, offer() writes each new time.
  ReadingsCsv(std::ostream& out, std::vector<std::string> names, double every = 0);

  void write(double time, const proto::Snapshot& snapshot, const proto::Readings& readings);

  // For frames that come when they like: writes the one nearest each multiple of `every`.
  void offer(double time, const proto::Snapshot& snapshot, const proto::Readings& readings);

 private:
  std::string row(double time, const proto::Snapshot& snapshot, const proto::Readings& readings);

  std::ostream& out_;
  std::vector<std::string> names_;
  double every_;
  bool started_ = false;
  std::optional<double> last_time_;
  std::string last_row_;  // Empty once written.
};

}  // namespace ropelab
