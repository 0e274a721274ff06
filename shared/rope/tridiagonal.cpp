#include "rope/tridiagonal.hpp"

namespace ropelab::engine {

// An idle row makes the count odd, so that the halves are equally long.
void Tridiagonal::resize(std::size_t count) {
  const std::size_t odd = count | 1U;
  rows_.resize(odd);
  eliminated_.resize(odd / 2);
  rows_.back() = {.own = {1, 0, 1}};
}

void Tridiagonal::hold(std::size_t index) {
  rows_[index] = {.own = {1, 0, 1}};
  if (index > 0) rows_[index - 1].next = {};
}

// The Thomas algorithm, from both ends to the middle and back. Each row waits for the last one's
// division, so as little as possible comes after that.
void Tridiagonal::solve() {
  Row* const middle = &rows_[eliminated_.size()];
  Row* low = &rows_.front();
  Row* high = &rows_.back();
  Lanes taken_xx{}, taken_xy{}, taken_yy{}, taken_x{}, taken_y{};  // NOLINT(readability-isolate-declaration)
  Eliminated* done = eliminated_.data();
  for (; low != middle; ++low, --high) {
    const Lanes xx = Lanes{low->own.xx, high->own.xx} - taken_xx;
    const Lanes xy = Lanes{low->own.xy, high->own.xy} - taken_xy;
    const Lanes yy = Lanes{low->own.yy, high->own.yy} - taken_yy;
    const Lanes scale = 1 / (xx * yy - xy * xy);
    const Lanes push_x = Lanes{low->push.x, high->push.x} - taken_x;
    const Lanes push_y = Lanes{low->push.y, high->push.y} - taken_y;
    const Lanes tie_xx{low->next.xx, high[-1].next.xx};
    const Lanes tie_xy{low->next.xy, high[-1].next.xy};
    const Lanes tie_yy{low->next.yy, high[-1].next.yy};
    const Eliminated raw{yy * push_x - xy * push_y, xx * push_y - xy * push_x, yy * tie_xx - xy * tie_xy,
                         yy * tie_xy - xy * tie_yy, xx * tie_xy - xy * tie_xx, xx * tie_yy - xy * tie_xy};
    taken_xx = scale * (tie_xx * raw.xx + tie_xy * raw.yx);
    taken_xy = scale * (tie_xx * raw.xy + tie_xy * raw.yy);
    taken_yy = scale * (tie_xy * raw.xy + tie_yy * raw.yy);
    *done = {scale * raw.x, scale * raw.y, scale * raw.xx, scale * raw.xy, scale * raw.yx, scale * raw.yy};
    taken_x = tie_xx * done->x + tie_xy * done->y;
    taken_y = tie_xy * done->x + tie_yy * done->y;
    ++done;
  }

  const auto both = [](Lanes lanes) { return lanes[0] + lanes[1]; };
  const Symmetric own = middle->own + -Symmetric{both(taken_xx), both(taken_xy), both(taken_yy)};
  const Vec push = middle->push - Vec{both(taken_x), both(taken_y)};
  middle->move = Vec{own.yy * push.x - own.xy * push.y, own.xx * push.y - own.xy * push.x} /
                 (own.xx * own.yy - own.xy * own.xy);

  Lanes x{middle->move.x, middle->move.x};
  Lanes y{middle->move.y, middle->move.y};
  while (done != eliminated_.data()) {
    --done;
    const Lanes inner_x = x;
    x = done->x - (done->xx * inner_x + done->xy * y);
    y = done->y - (done->yx * inner_x + done->yy * y);
    (--low)->move = {x[0], y[0]};
    (++high)->move = {x[1], y[1]};
  }
}

}  // namespace ropelab::engine
