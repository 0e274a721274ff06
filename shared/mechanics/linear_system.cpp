#include "mechanics/linear_system.hpp"

#include <Eigen/SparseLU>
#include <numeric>

namespace ropelab::engine {
namespace {

constexpr std::size_t widest_band = 96;

// Gaussian elimination with row exchanges. Row r starts at cells[r x stride], and only its columns from
// r - half to r + 2 half are touched.
bool eliminate(double* cells, std::size_t stride, std::size_t half, std::vector<double>& values) {
  const std::size_t size = values.size();
  std::size_t end = 0;
  for (std::size_t k = 0; k < size; ++k) {
    const std::size_t rows = std::min(size, k + half + 1);
    std::size_t best = k;
    for (std::size_t r = k + 1; r < rows; ++r) {
      if (std::abs(cells[r * stride + k]) > std::abs(cells[best * stride + k])) best = r;
    }
    end = std::clamp(best + half + 1, end, size);
    double* pivot = cells + k * stride;
    if (best != k) {
      std::swap_ranges(pivot + k, pivot + end, cells + best * stride + k);
      std::swap(values[k], values[best]);
    }
    // The mass of an ideal part can be lost in rounding. It then stays as it was guessed.
    const double inverse = pivot[k] = pivot[k] != 0 ? 1 / pivot[k] : 0;
    std::size_t last = end;
    while (last > k + 1 && pivot[last - 1] == 0) --last;
    for (std::size_t r = k + 1; r < rows; ++r) {
      double* row = cells + r * stride;
      if (row[k] == 0) continue;
      const double factor = row[k] * inverse;
      for (std::size_t c = k + 1; c < last; ++c) row[c] -= factor * pivot[c];
      values[r] -= factor * values[k];
    }
  }
  double sum = 0;
  for (std::size_t k = size; k-- > 0;) {
    const double* row = cells + k * stride;
    double rest = values[k];
    for (std::size_t c = std::min(size, k + 2 * half + 1); --c > k;) rest -= row[c] * values[c];
    sum += values[k] = rest * row[k];
  }
  return std::isfinite(sum);
}

}  // namespace

void LinearSystem::reset(std::size_t size) {
  size_ = size;
  if (size <= most_dense) cells_.assign(size * size, 0.0);
  entries_.clear();
}

bool LinearSystem::solve(std::vector<double>& values) {
  if (size_ <= most_dense) return eliminate(cells_.data(), size_, size_, values);
  // The last order usually serves again.
  std::size_t half = places_.size() == size_ ? half_width() : SIZE_MAX;
  if (half > ordered_half_width_) {
    order_into_band();
    half = ordered_half_width_ = half_width();
  }
  return half <= widest_band ? solve_banded(values, half) : solve_scattered(values);
}

std::size_t LinearSystem::half_width() const {
  int widest = 0;
  for (const Entry& entry : entries_)
    widest = std::max(widest, std::abs(places_[entry.row()] - places_[entry.col()]));
  return widest;
}

// Cuthill and McKee's order: breadth first, from where such a search ends.
void LinearSystem::order_into_band() {
  std::vector<int> starts(size_ + 1);
  for (const Entry& entry : entries_) {
    ++starts[entry.row()];
    ++starts[entry.col()];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> neighbours(starts.back());
  for (const Entry& entry : entries_) {
    neighbours[--starts[entry.row()]] = entry.col();
    neighbours[--starts[entry.col()]] = entry.row();
  }

  std::vector<int> order;
  places_.assign(size_, -1);
  const auto search_from = [&](int root) {
    const auto visit = [&](int unknown) {
      if (places_[unknown] >= 0) return;
      places_[unknown] = static_cast<int>(order.size());
      order.push_back(unknown);
    };
    std::size_t next = order.size();
    for (visit(root); next < order.size(); ++next) {
      for (int i = starts[order[next]]; i < starts[order[next] + 1]; ++i) visit(neighbours[i]);
    }
  };
  for (int root = 0; root < static_cast<int>(size_); ++root) {
    if (places_[root] >= 0) continue;
    const std::size_t done = order.size();
    search_from(root);
    const int far_end = order.back();
    for (; order.size() > done; order.pop_back()) places_[order.back()] = -1;
    search_from(far_end);
  }
}

bool LinearSystem::solve_banded(std::vector<double>& values, std::size_t half) {
  const std::size_t stride = 3 * half;
  cells_.assign(size_ * (stride + 1), 0.0);
  double* cells = cells_.data() + half;
  for (const Entry& entry : entries_)
    cells[places_[entry.row()] * stride + places_[entry.col()]] += entry.value();
  ordered_.resize(size_);
  for (std::size_t i = 0; i < size_; ++i) ordered_[places_[i]] = values[i];
  const bool solved = eliminate(cells, stride, half, ordered_);
  for (std::size_t i = 0; i < size_; ++i) values[i] = ordered_[places_[i]];
  return solved;
}

bool LinearSystem::solve_scattered(std::vector<double>& values) const {
  const auto size = static_cast<Eigen::Index>(size_);
  Eigen::SparseMatrix<double> matrix(size, size);
  matrix.setFromTriplets(entries_.begin(), entries_.end());

  // A body that touches hundreds must be eliminated last and on its own row, or the factors are dense.
  Eigen::PermutationMatrix<Eigen::Dynamic> order;
  Eigen::AMDOrdering<int>()(matrix, order);
  Eigen::SparseLU<Eigen::SparseMatrix<double>, Eigen::NaturalOrdering<int>> factors;
  factors.isSymmetric(true);
  factors.setPivotThreshold(1e-6);
  factors.compute(order.inverse() * matrix * order);
  if (factors.info() != Eigen::Success) return false;
  Eigen::Map<Eigen::VectorXd> column(values.data(), size);
  const Eigen::VectorXd answer = factors.solve(order.inverse() * column);
  column = order * answer;
  return column.allFinite();
}

}  // namespace ropelab::engine
