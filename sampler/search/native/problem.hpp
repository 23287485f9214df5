// A board and a rule, laid out for the search.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "src/tilery/system/native/numbers.hpp"

namespace tilery::search {

using Pairs = std::vector<std::pair<int, int>>;
using Ratio = std::pair<int, int>;  // a numerator and a denominator

// What Python says of a family; problem.py describes the fields. Places are numbered in reading order.
struct Description {
  int rows, cols;
  bool wraps_across, wraps_down;
  std::vector<std::vector<int>> images;
  Pairs given_walls, given_open;
  Spans sizes, regions, open_edges;
  std::array<Ratio, 2> open_edges_per_cell;
  Ratio excess_per_cell;
  bool coloured, fillomino, rectangles, no_crossings, no_cuts;
  std::vector<std::tuple<Spans, int, std::vector<Pairs>>> pieces;
  std::vector<std::vector<int>> form_images;
};

constexpr int kNowhere = 0;  // a place off the board, which is its own neighbour
constexpr int kMargin = 2;   // the rows and columns of such places round the board

// One way in which a piece can lie. Its offsets count from the top left corner of the rectangle round it.
struct Form {
  std::vector<int> offsets;
  int piece, height = 0, width = 0, open_edges = 0;
};

// A form with one of its cells on the cell that is to be covered. `near` has a bit for each place within
// kMargin of that cell which the form covers, so that one test rules out most of the ways that do not fit.
struct Anchoring {
  std::uint32_t near;
  int form, row, col;
};

struct Piece {
  Numbers copies;
  int awkwardness, size = 0;
  int excess = 0;  // how many more cells of one colour of a chessboard than of the other it can cover
  std::vector<Anchoring> anchorings = {};
};

struct Problem {
  // The given edges of one cell, with a bit for each side.
  struct GivenSides {
    std::uint8_t walls = 0, open = 0;
  };

  explicit Problem(const Description& described)
      : rows(described.rows),
        cols(described.cols),
        stride(cols + kMargin),
        places((rows + 2 * kMargin) * stride + kMargin),
        images(lay_out(described.images)),
        cells(list_cells()),
        next(list_neighbours(described)),
        line_lengths(measure_lines()),
        edges(count_edges()),
        sizes(described.sizes, area()),
        regions(described.regions, area()),
        open_edges(described.open_edges, edges),
        open_edges_per_cell(described.open_edges_per_cell),
        excess_per_cell(described.excess_per_cell),
        coloured(described.coloured),
        fillomino(described.fillomino),
        rectangles(described.rectangles),
        no_crossings(described.no_crossings),
        no_cuts(described.no_cuts),
        has_local_rule(fillomino || rectangles || no_crossings || no_cuts || !described.given_walls.empty() ||
                       !described.given_open.empty()),
        fillable(sums_of(described.sizes, area())),
        form_images(described.form_images),
        givens(places) {
    mark_givens(described.given_walls, &GivenSides::walls);
    mark_givens(described.given_open, &GivenSides::open);
    for (const auto& [copies, awkwardness, shapes] : described.pieces) {
      pieces.push_back({Numbers(copies, copies.back().second), awkwardness});
      for (const Pairs& shape : shapes) add_form(shape);
    }
  }

  int area() const { return static_cast<int>(cells.size()); }
  int at(int row, int col) const { return (row + kMargin) * stride + col + kMargin; }
  int at(int index) const { return at(index / cols, index % cols); }
  int row_of(int cell) const { return (cell - kMargin) / stride - kMargin; }
  int col_of(int cell) const { return (cell - kMargin) % stride; }
  bool has(int place) const { return images[0][place] != kNowhere; }
  int colour(int cell) const { return !coloured ? 0 : (row_of(cell) + col_of(cell)) % 2 ? -1 : 1; }
  bool symmetric() const { return images.size() > 1; }

  // The neighbour on `side`, unless a given wall stands between.
  int beyond(int cell, int side) const {
    return givens[cell].walls >> side & 1 ? kNowhere : next[cell][side];
  }

  // The number of the line between two columns, or two rows, on which this side of a cell lies.
  int line(int cell, int side) const {
    const int first = side == 0 || side == 3 ? next[cell][side] : cell;
    return side % 2 ? col_of(first) : cols + row_of(first);
  }

  const int rows, cols, stride, places;
  const std::vector<std::vector<int>> images;  // of each cell under each symmetry, the identity first
  const std::vector<int> cells;
  const std::vector<std::array<int, 4>>
      next;                             // by place: what lies above, to the right, below and to the left
  const std::vector<int> line_lengths;  // in edges
  const int edges;
  const Numbers sizes, regions, open_edges;
  const std::array<Ratio, 2> open_edges_per_cell;
  const Ratio excess_per_cell;
  const bool coloured, fillomino, rectangles, no_crossings, no_cuts;
  const bool has_local_rule;         // whether a region can break the rule by where it lies
  const std::vector<char> fillable;  // by area: whether it is a sum of allowed sizes
  const std::vector<std::vector<int>> form_images;
  std::vector<GivenSides> givens;  // by place
  std::vector<Piece> pieces;       // none if regions may have any shape
  std::vector<Form> forms;

 private:
  std::vector<std::vector<int>> lay_out(const std::vector<std::vector<int>>& maps) const {
    std::vector laid_out(maps.size(), std::vector(places, kNowhere));
    for (std::size_t map = 0; map < maps.size(); ++map) {
      for (int index = 0; index < rows * cols; ++index) {
        if (maps[map][index] >= 0) laid_out[map][at(index)] = at(maps[map][index]);
      }
    }
    return laid_out;
  }

  std::vector<int> list_cells() const {
    std::vector<int> found;
    for (int place = 0; place < places; ++place) {
      if (has(place)) found.push_back(place);
    }
    return found;
  }

  // Holes have neighbours too, so that two steps lead from a cell to the one across its corner.
  std::vector<std::array<int, 4>> list_neighbours(const Description& described) const {
    const auto wrapped = [&](int row, int col) {
      if (described.wraps_down) row = (row + rows) % rows;
      if (described.wraps_across) col = (col + cols) % cols;
      return row < 0 || row >= rows || col < 0 || col >= cols ? kNowhere : at(row, col);
    };
    std::vector<std::array<int, 4>> found(places);
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        found[at(row, col)] = {wrapped(row - 1, col), wrapped(row, col + 1), wrapped(row + 1, col),
                               wrapped(row, col - 1)};
      }
    }
    return found;
  }

  std::vector<int> measure_lines() const {
    std::vector<int> lengths(rows + cols);
    for (int cell : cells) {
      for (int side : {1, 2}) lengths[line(cell, side)] += has(next[cell][side]);
    }
    return lengths;
  }

  int count_edges() const {
    int count = 0;
    for (int length : line_lengths) count += length;
    return count;
  }

  void mark_givens(const Pairs& given, std::uint8_t GivenSides::* kind) {
    for (auto [one, other] : given) {
      for (int side = 0; side < 4; ++side) {
        if (next[at(one)][side] != at(other)) continue;
        givens[at(one)].*kind |= 1 << side;
        givens[at(other)].*kind |= 1 << (side ^ 2);
      }
    }
  }

  // Adds a form, given as sorted cells, to the last piece.
  void add_form(const Pairs& shape) {
    Piece& piece = pieces.back();
    Form form{{}, static_cast<int>(pieces.size()) - 1};
    const auto covers = [&](int row, int col) {
      return std::ranges::binary_search(shape, std::pair(row, col));
    };
    int excess = 0;
    for (auto [row, col] : shape) {
      form.offsets.push_back(row * stride + col);
      form.height = std::max(form.height, row + 1), form.width = std::max(form.width, col + 1);
      form.open_edges += covers(row + 1, col) + covers(row, col + 1);
      excess += (row + col) % 2 ? -1 : 1;
      std::uint32_t near = 0;
      for (int down = -kMargin; down <= kMargin; ++down) {
        for (int across = -kMargin; across <= kMargin; ++across)
          near = near << 1 | covers(row + down, col + across);
      }
      piece.anchorings.push_back({near, static_cast<int>(forms.size()), row, col});
    }
    piece.size = static_cast<int>(shape.size());
    piece.excess = std::max(piece.excess, std::abs(excess));
    forms.push_back(std::move(form));
  }
};

}  // namespace tilery::search
