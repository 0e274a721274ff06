// What a scene's rules lock, checked on what a change has led to. A hidden value is locked too.
#pragma once

#include "edit/draft.hpp"

namespace ropelab::edit {

// What may change all the same. Each includes those before it.
enum class Leeway : std::uint8_t {
  none,
  hanging,  // Where loose pieces are, since a rope's length raises and lowers them.
  motion,   // All that a run or a knife can change.
  history,  // Whether a piece is there: whoever made a locked copy may take that back.
};

bool has_locks(const proto::Scene& scene);
bool is_locked(const Draft& bench, const std::string& id, const std::string& path);

// Throws a Refusal that names something locked in `before` that is different in `after`.
void check_locks(const Draft& before, const Draft& after, Leeway leeway = Leeway::none);

// The hooks and shafts by which carrying some pieces would drag a locked one along, each seen from the free
// side.
std::vector<proto::Connection> hooks_on_locked(const Draft& bench, const std::vector<std::string>& pieces);

// A run moves even locked pieces. This puts them back as they are in `was`, with whatever is hooked on them,
// or refuses if that cannot follow.
void put_locked_back(const Draft& was, Draft& now);

}  // namespace ropelab::edit
