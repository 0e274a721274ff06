#pragma once

#include <numeric>
#include <vector>

namespace ropelab::engine {

// Disjoint sets of the numbers below a size. Each set is named by its least member.
class Groups {
 public:
  explicit Groups(std::size_t size = 0) { reset(size); }

  void reset(std::size_t size) {
    parents_.resize(size);
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  int of(int member) const {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(int a, int b) {
    a = of(a);
    b = of(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  mutable std::vector<int> parents_;
};

}  // namespace ropelab::engine
