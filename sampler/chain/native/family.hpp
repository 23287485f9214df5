// A board and a rule, laid out for the chain.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

namespace tilery::chain {

// A cell and its distinct images under the symmetry, in the order in which the map visits them.
struct Orbit {
  std::array<int, 4> cells;
  int length = 0;

  const int* begin() const { return cells.data(); }
  const int* end() const { return cells.data() + length; }
};

struct Box {
  int top, left, rows, cols;
};

// Cells are indices into the rectangle with a rim of holes around it, so every cell has eight neighbours.
struct Family {
  // `images` gives, in reading order, where the symmetry sends each cell, or -1 for a hole.
  // `spans` are the allowed sizes, none above the area.
  Family(int rows, int cols, const std::int32_t* images, const std::vector<std::pair<int, int>>& spans,
         int regions, bool fillomino)
      : rows(rows),
        cols(cols),
        stride(cols + 1),
        sides{-stride, -1, 1, stride},
        smallest(spans.front().first),
        largest(spans.back().second),
        regions(regions),
        fillomino(fillomino),
        image((rows + 2) * stride + 1, -1) {
    for (int index = 0; index < rows * cols; ++index) {
      if (images[index] < 0) continue;
      cells.push_back(at(index / cols, index % cols));
      image[cells.back()] = at(images[index] / cols, images[index] % cols);
    }
    int least = rows + cols;
    for (int cell : cells) {
      if (!fixed(cell)) order = image[image[cell]] == cell ? 2 : 4;
      least = std::min(least, distance(cell, image[cell]));
    }
    for (int cell : cells) {
      if (distance(cell, image[cell]) <= std::max(least, 1)) seam.push_back(cell);
    }
    tabulate_sizes(spans);
  }

  int area() const { return static_cast<int>(cells.size()); }
  int at(int row, int col) const { return (row + 1) * stride + col + 1; }
  int row_of(int cell) const { return cell / stride - 1; }
  int col_of(int cell) const { return cell % stride - 1; }
  int distance(int a, int b) const {
    return std::max(std::abs(row_of(a) - row_of(b)), std::abs(col_of(a) - col_of(b)));
  }
  bool has(int place) const { return image[place] >= 0; }
  bool fixed(int cell) const { return image[cell] == cell; }

  bool beside_image(int cell) const { return std::ranges::find(sides, image[cell] - cell) != sides.end(); }

  // The rows and columns of the board that are within `reach` of a cell's.
  Box around(int cell, int reach) const {
    const int top = std::max(row_of(cell) - reach, 0), left = std::max(col_of(cell) - reach, 0);
    return {top, left, std::min(row_of(cell) + reach + 1, rows) - top,
            std::min(col_of(cell) + reach + 1, cols) - left};
  }

  // A random place in the box, which may be a hole.
  template <class Choices>
  int pick(Choices& dice, const Box& box) const {
    const int row = box.top + dice.below(box.rows);
    return at(row, box.left + dice.below(box.cols));
  }

  Orbit orbit(int cell) const {
    Orbit orbit{{cell}, 1};
    if (order == 1) return orbit;
    for (int next = image[cell]; next != cell; next = image[next]) orbit.cells[orbit.length++] = next;
    return orbit;
  }

  const int rows, cols, stride;
  const std::array<int, 4> sides;  // the steps to a cell's four neighbours
  const int smallest, largest;     // of the allowed sizes
  const int regions;               // how many there must be, or 0 for any number
  const bool fillomino;
  // A region is either its own image or one of `order` disjoint copies. (Under a quarter turn nothing
  // lies between: a region that a half turn fixes surrounds the centre, and so must meet its own image.)
  int order = 1;
  std::vector<int> image;
  std::vector<int> cells;
  std::vector<int> seam;       // the cells that are or touch their own image, or else come nearest to it
  std::vector<char> allowed;   // by size
  std::vector<char> fillable;  // by area: whether it is a sum of allowed sizes

 private:
  void tabulate_sizes(const std::vector<std::pair<int, int>>& spans) {
    allowed.assign(area() + 1, false);
    for (auto [low, high] : spans) std::fill(allowed.begin() + low, allowed.begin() + high + 1, true);
    fillable.assign(area() + 1, false);
    std::vector<int> fillable_below(area() + 2, 0);
    for (int n = 0; n <= area(); ++n) {
      fillable[n] = n == 0 || std::ranges::any_of(spans, [&](auto span) {
                      return span.first <= n && fillable_below[n - span.first + 1] >
                                                    fillable_below[std::max(n - span.second, 0)];
                    });
      fillable_below[n + 1] = fillable_below[n] + fillable[n];
    }
  }
};

}  // namespace tilery::chain
