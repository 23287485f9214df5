// A board and a rule, laid out for the chain.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "src/tilery/system/native/numbers.hpp"
#include "symmetry.hpp"

namespace tilery::chain {

struct Rectangle {
  int top, left, rows, cols;
};

// Where a move picks its cells: in one rectangle, or in either of two.
struct Area {
  std::array<Rectangle, 2> rectangles;
  int count;
};

using Edges = std::vector<std::pair<int, int>>;

// What Python says of a family; _chain.pyi describes the fields. Cells are numbered in reading order.
struct Description {
  int rows, cols;
  const std::int32_t* images;
  int maps;
  std::vector<std::vector<int>> stabilisers;
  Spans sizes, regions, walls;
  bool fillomino;
  Edges given_walls, given_open;
  const std::int32_t* given_sizes;
};

// Cells are indices into the rectangle with a rim of holes around it, so every cell has eight neighbours.
struct Family {
  // The given edges of one cell, with a bit for each of `sides`.
  struct GivenSides {
    std::uint8_t walls = 0, open = 0;

    explicit operator bool() const { return walls | open; }
  };

  explicit Family(const Description& described)
      : rows(described.rows),
        cols(described.cols),
        stride(cols + 1),
        places((rows + 2) * stride + 1),
        sides{-stride, -1, 1, stride},
        symmetry(lay_out_images(described), described.stabilisers),
        cells(list_cells()),
        edges(count_edges()),
        sizes(described.sizes, area()),
        regions(described.regions, area()),
        walls(described.walls, edges),
        fillomino(described.fillomino),
        givens(places),
        given_size(places, 0) {
    for (int index = 0; index < rows * cols; ++index) given_size[at(index)] = described.given_sizes[index];
    mark_givens(described.given_walls, &GivenSides::walls);
    mark_givens(described.given_open, &GivenSides::open);
    for (int cell : cells) {
      if (givens[cell]) given_cells.push_back(cell);
    }
    find_axes();
    fillable = sums_of(described.sizes, area());
  }

  int area() const { return static_cast<int>(cells.size()); }
  int at(int row, int col) const { return (row + 1) * stride + col + 1; }
  int at(int index) const { return at(index / cols, index % cols); }
  int row_of(int cell) const { return cell / stride - 1; }
  int col_of(int cell) const { return cell % stride - 1; }
  int distance(int a, int b) const {
    return std::max(std::abs(row_of(a) - row_of(b)), std::abs(col_of(a) - col_of(b)));
  }
  bool has(int place) const { return symmetry.image(0, place) >= 0; }
  bool touch(int cell, int other) const { return std::ranges::find(sides, other - cell) != sides.end(); }

  // The rows and columns of the board that are within `reach` of a cell's.
  Rectangle around(int cell, int reach) const {
    const int top = std::max(row_of(cell) - reach, 0), left = std::max(col_of(cell) - reach, 0);
    return {top, left, std::min(row_of(cell) + reach + 1, rows) - top,
            std::min(col_of(cell) + reach + 1, cols) - left};
  }

  // A random place in the area, which may be a hole.
  template <class Choices>
  int pick(Choices& choices, const Area& area) const {
    const Rectangle& rectangle = area.rectangles[area.count > 1 ? choices.below(area.count) : 0];
    const int row = rectangle.top + choices.below(rectangle.rows);
    return at(row, rectangle.left + choices.below(rectangle.cols));
  }

  const int rows, cols, stride, places;
  const std::array<int, 4> sides;  // what to add to a cell for each of its neighbours
  const Symmetry symmetry;
  const std::vector<int> cells;
  const int edges;
  const Numbers sizes, regions, walls;
  const bool fillomino;
  std::vector<GivenSides> givens;  // by place
  std::vector<int> given_size;     // by place: the size of the whole given region that a hole stands for
  std::vector<int> given_cells;    // the cells that have a given edge
  std::vector<int> axes;           // the cells that are or touch an image of theirs, or come nearest to one
  std::vector<char> fillable;      // by area: whether it is a sum of allowed sizes

 private:
  std::vector<std::vector<int>> lay_out_images(const Description& described) const {
    std::vector images(described.maps, std::vector(places, -1));
    const std::int32_t* image = described.images;
    for (auto& map : images) {
      for (int index = 0; index < rows * cols; ++index, ++image)
        map[at(index)] = *image < 0 ? -1 : at(*image);
    }
    return images;
  }

  std::vector<int> list_cells() const {
    std::vector<int> found;
    for (int place = 0; place < places; ++place) {
      if (has(place)) found.push_back(place);
    }
    return found;
  }

  int count_edges() const {
    int count = 0;
    for (int cell : cells) count += has(cell + 1) + has(cell + stride);
    return count;
  }

  void mark_givens(const Edges& given, std::uint8_t GivenSides::* kind) {
    for (auto [one, other] : given) {
      for (int side = 0; side < 4; ++side) {
        if (at(one) + sides[side] != at(other)) continue;
        givens[at(one)].*kind |= 1 << side;
        givens[at(other)].*kind |= 1 << (3 - side);
      }
    }
  }

  void find_axes() {
    std::vector<int> nearest(symmetry.order, rows + cols);
    const auto gap = [&](int map, int cell) {
      return std::max(distance(cell, symmetry.image(map, cell)), 1);
    };
    for (int map = 1; map < symmetry.order; ++map) {
      for (int cell : cells) nearest[map] = std::min(nearest[map], gap(map, cell));
    }
    for (int cell : cells) {
      bool near = false;
      for (int map = 1; map < symmetry.order; ++map) near |= gap(map, cell) == nearest[map];
      if (near) axes.push_back(cell);
    }
  }
};

}  // namespace tilery::chain
