// What one change did to a bench, in a form that can be made again, or backwards, after other changes.
#pragma once

#include <map>

#include "edit/draft.hpp"

namespace ropelab::edit {

class Patch {
 public:
  Patch() = default;
  Patch(const Draft& before, const Draft& after);

  bool empty() const { return empty_; }
  std::size_t size() const { return from_.parts.size() + to_.parts.size() + 1; }
  const Ids& touched() const { return touched_; }
  Patch reversed() const;

  // Throws a Refusal that names a later change in the way. On a bench that has played, pieces have moved
  // by themselves, so that is no obstacle: those that must fit together are put back.
  void apply(Draft& bench, bool played) const;

 private:
  void check_pieces(const Draft& bench, bool played) const;
  void check_nothing_new_on(const Draft& bench, const std::string& id) const;
  void apply_pieces(Draft& bench) const;
  void apply_pairs(Draft& bench) const;

  // Only the mechanisms that the change touched, and the surfaces that it changed.
  Draft from_;
  Draft to_;
  Ids touched_;
  std::map<std::string, std::size_t> list_places_;  // Of the pieces that it adds or removes.
  bool needs_places_ = false;                       // It moves or joins pieces, in either direction.
  bool needs_places_reversed_ = false;
  bool empty_ = true;
};

// Those pieces' mechanisms, in either of two drafts.
Ids mechanisms_in_both(const Draft& one, const Draft& other, Ids ids);

// Replaces those pieces, with their connections and surfaces, by the source's.
void transplant(const Draft& source, const Ids& ids, Draft& target);

}  // namespace ropelab::edit
