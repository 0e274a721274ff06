// What a scene's rules hide, and how it is kept from everybody but a teacher.
#pragma once

#include <map>
#include <set>
#include <string>

#include "proto/messages.pb.h"

namespace ropelab {

using Hidden = std::set<std::string>;  // Names, as in Rules.hidden.

Hidden hidden_in(const proto::Scene& scene);  // With its slips spelled out.
bool can_be_hidden(std::string_view name);
bool is_reading(std::string_view name);  // And not a value that somebody set.
// Whether a column's source is of one of the scene's pieces, or of the whole bench.
bool has_source(const proto::Scene& scene, const std::string& source);

// All that some names take from a bench as it stands.
class Secrets {
 public:
  Secrets() = default;
  Secrets(const proto::Snapshot& snapshot, const Hidden& hidden);

  // Whether what the page fills a table's column from would give any of it away.
  bool are_told_by(const std::string& source) const;
  void take_from(proto::Frame& frame) const;

 private:
  void take_from(proto::Readings& readings) const;
  void spread(const proto::Snapshot& snapshot, const std::set<std::string>& pullers);

  std::map<std::string, unsigned> parts_;  // By piece.
  unsigned anywhere_ = 0;
  bool spreads_ = false;          // A pull is hidden, and so is all that feels it.
  std::set<std::string> values_;  // As sources.
};

// Takes out what is named, and the readings that would only spell a hidden value out, such as the
// weight arrow of a hidden mass. What instruments measure stays, unless it is named too.
// The scene's rules then list these names, so that a blank is not taken for a zero.
void veil(proto::Snapshot& snapshot, const Hidden& hidden);
void veil(proto::Frame& frame, const Hidden& hidden);

}  // namespace ropelab
