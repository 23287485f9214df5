// Any one tiling of a board by dominoes or by lozenges, which is a perfect matching of its cells.
#pragma once

#include <atomic>
#include <vector>

namespace tilery::coupling {

// The cell that shares a piece with each cell, or nothing if there is no tiling. `inside` marks the cells
// of a grid with rows of `stride` places, and with a rim of holes all round. A cell is joined to those beside
// it, and to the one below it if `joins_below(cell)`.
std::vector<int> match_cells(const std::vector<char>& inside, int stride, const std::atomic<bool>& stop,
                             auto joins_below) {
  const int places = static_cast<int>(inside.size());
  std::vector<int> mate(places, -1), came_from(places, -1), queue;
  const auto join = [&](int cell, int other) { mate[cell] = other, mate[other] = cell; };
  const auto single = [&](int cell) { return inside[cell] && mate[cell] < 0; };
  const auto joins = [&](int cell, int side) {
    return side * side == 1 || joins_below(side > 0 ? cell : cell + side);
  };
  const int sides[] = {1, stride, -1, -stride};
  for (int side : {1, stride}) {
    for (int cell = 0; cell < places; ++cell) {
      if (single(cell) && single(cell + side) && joins(cell, side)) join(cell, cell + side);
    }
  }
  // Each cell that is left needs a path of pieces that leads to another, and along which all can shift.
  for (int root = 0; root < places; ++root) {
    if (!single(root)) continue;
    int end = -1;
    queue.assign(1, root);
    for (std::size_t next = 0; next < queue.size() && end < 0; ++next) {
      for (int side : sides) {
        const int cell = queue[next] + side;
        if (end >= 0 || !inside[cell] || came_from[cell] >= 0 || !joins(queue[next], side)) continue;
        came_from[cell] = queue[next];
        mate[cell] < 0 ? void(end = cell) : queue.push_back(mate[cell]);
      }
    }
    if (end < 0 || stop) return {};
    while (end >= 0) {
      const int displaced = mate[came_from[end]];
      join(end, came_from[end]);
      end = displaced;
    }
    for (int cell : queue) {
      for (int side : sides) came_from[cell + side] = -1;
    }
  }
  return mate;
}

}  // namespace tilery::coupling
