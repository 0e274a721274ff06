#pragma once

#include <cstddef>
#include <vector>

namespace ropelab::engine {

// A square, sparse system of equations. Most mechanisms are small, or are chains whose unknowns can be
// ordered into a narrow band; those are solved in place, in time that grows linearly. Eigen takes the rest.
class LinearSystem {
 public:
  void reset(std::size_t size);
  void add(std::size_t row, std::size_t column, double value) {
    if (size_ <= most_dense) {
      cells_[row * size_ + column] += value;
    } else {
      entries_.push_back({static_cast<int>(row), static_cast<int>(column), value});
    }
  }
  // Replaces the right-hand side by the answer, or returns false if there is none.
  bool solve(std::vector<double>& values);

 private:
  static constexpr std::size_t most_dense = 24;

  // With the accessors that Eigen asks of a triplet.
  struct Entry {
    int row_index;
    int column_index;
    double amount;

    int row() const { return row_index; }
    int col() const { return column_index; }
    double value() const { return amount; }
  };

  std::size_t half_width() const;
  void order_into_band();
  bool solve_banded(std::vector<double>& values, std::size_t half);
  bool solve_scattered(std::vector<double>& values) const;

  std::size_t size_ = 0;
  std::vector<double> cells_;
  std::vector<Entry> entries_;
  std::vector<int> places_;  // Of the unknowns, in the band.
  std::size_t ordered_half_width_ = 0;
  std::vector<double> ordered_;
};

}  // namespace ropelab::engine
