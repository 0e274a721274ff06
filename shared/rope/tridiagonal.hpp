// A symmetric block-tridiagonal system of 2 x 2 blocks: one row for each particle of a chain.
#pragma once

#include <vector>

#include "mechanics/vec.hpp"

namespace ropelab::engine {

struct Symmetric {
  double xx = 0;
  double xy = 0;
  double yy = 0;

  void add(double weight, Vec axis) {
    xx += weight * axis.x * axis.x;
    xy += weight * axis.x * axis.y;
    yy += weight * axis.y * axis.y;
  }
  Symmetric operator+(const Symmetric& other) const { return {xx + other.xx, xy + other.xy, yy + other.yy}; }
  Symmetric operator-() const { return {-xx, -xy, -yy}; }
};

class Tridiagonal {
 public:
  struct Row {
    Symmetric own;
    Symmetric next;  // Ties it to the row after it.
    Vec push;
    Vec move;  // The answer.
  };

  void resize(std::size_t count);
  Row& operator[](std::size_t index) { return rows_[index]; }
  // Its move will be zero.
  void hold(std::size_t index);
  void solve();

 private:
  // The two halves are worked on together, one in each lane of a vector that every processor has.
  using Lanes = double __attribute__((vector_size(2 * sizeof(double))));
  // A row's move is (x, y), less the matrix times the move of the row inside it.
  struct Eliminated {
    Lanes x, y;
    Lanes xx, xy, yx, yy;
  };

  std::vector<Row> rows_;
  std::vector<Eliminated> eliminated_;
};

}  // namespace ropelab::engine
