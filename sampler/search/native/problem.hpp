// A board and a rule, laid out for the search.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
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
  std::pair<int, int> period;
  bool square;
  int edges;
  std::span<const std::int32_t> neighbours, ends;
  std::vector<std::vector<int>> images;
  Pairs given_walls, given_open;
  Spans sizes, regions, open_edges, sums, seats;
  std::vector<int> weights, margins;
  std::array<Ratio, 2> open_edges_per_cell;
  Ratio excess_per_cell;
  bool coloured, fillomino, rectangles, no_crossings, no_cuts;
  std::vector<std::tuple<Spans, int, std::vector<std::pair<Pairs, int>>>> pieces;
  std::vector<std::vector<int>> form_images;
};

constexpr int kNowhere = 0;  // a place off the board, which is its own neighbour on squares
constexpr int kMargin = 2;   // the rows and columns of such places round the board

// One way in which a piece can lie. Its offsets count from the top left corner of a block of the lattice.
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
  // What lies beyond one side of a place, and what the givens say of the edge there.
  struct Side {
    int place : 30 = kNowhere;
    unsigned wall : 1 = false, open : 1 = false;

    int unwalled() const { return wall ? kNowhere : place; }
  };

  explicit Problem(const Description& described)
      : rows(described.rows),
        cols(described.cols),
        stride(cols + kMargin),
        places((rows + 2 * kMargin) * stride + kMargin),
        images(lay_out(described.images)),
        cells(list_cells()),
        period(described.period),
        square(described.square),
        starts_(list_starts(described)),
        sides_(list_sides(described)),
        line_lengths(described.no_cuts ? measure_lines() : std::vector<int>()),
        edges(described.edges),
        sizes(described.sizes, area()),
        regions(described.regions, area()),
        open_edges(described.open_edges, edges),
        seats(described.seats, area()),
        sums(described.sums),
        weights(by_place(described.weights)),
        margins(by_place(described.margins)),
        open_edges_per_cell(described.open_edges_per_cell),
        excess_per_cell(described.excess_per_cell),
        coloured(described.coloured),
        fillomino(described.fillomino),
        rectangles(described.rectangles),
        no_crossings(described.no_crossings),
        no_cuts(described.no_cuts),
        has_local_rule(fillomino || rectangles || no_crossings || no_cuts || !described.given_walls.empty() ||
                       !described.given_open.empty() || weighted()),
        fillable(sums_of(described.sizes, area())),
        form_images(described.form_images) {
    mark_givens(described.given_walls, true);
    mark_givens(described.given_open, false);
    for (const auto& [copies, awkwardness, shapes] : described.pieces) {
      pieces.push_back({Numbers(copies, copies.back().second), awkwardness});
      for (const auto& [shape, open] : shapes) add_form(shape, open);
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

  bool is_graph() const { return !period.first; }
  bool weighted() const { return !weights.empty(); }
  bool allows_sum(int sum) const {
    return std::ranges::any_of(sums, [&](auto span) { return span.first <= sum && sum <= span.second; });
  }

  // Whether a form may have its corner here, so that its cells keep their phases.
  bool in_phase(int row, int col) const {
    return square || (row % period.first == 0 && col % period.second == 0);
  }

  // Holes have sides too, so that on squares two steps lead from a cell to the one across its corner.
  std::span<const Side> sides(int place) const {
    if (square) return {&sides_[4 * place], 4};
    return {&sides_[starts_[place]], &sides_[starts_[place + 1]]};
  }
  // The same as a loop over `sides`, for the hottest ones, since the compiler can unroll it on squares.
  void each_side(int place, auto&& visit) const {
    if (square) {
      for (int side = 0; side < 4; ++side) visit(Side(sides_[4 * place + side]));
    } else {
      for (const Side& side : sides(place)) visit(side);
    }
  }
  // One of the four sides of a square: above, to the right, below and to the left.
  const Side& side(int place, int side) const { return sides_[4 * place + side]; }
  int next(int place, int side) const { return sides_[4 * place + side].place; }

  // The number of the line between two columns, or two rows, on which this side of a cell lies.
  int line(int cell, int side) const {
    const int first = side == 0 || side == 3 ? next(cell, side) : cell;
    return side % 2 ? col_of(first) : cols + row_of(first);
  }

  const int rows, cols, stride, places;
  const std::vector<std::vector<int>> images;  // of each cell under each symmetry, the identity first
  const std::vector<int> cells;
  const std::pair<int, int> period;
  const bool square;

 private:
  const std::vector<int> starts_;  // by place: where its sides begin
  std::vector<Side> sides_;

 public:
  const std::vector<int> line_lengths;  // in edges, if the rule forbids cuts
  const int edges;
  const Numbers sizes, regions, open_edges, seats;
  const Spans sums;
  const std::vector<int> weights, margins;  // by place, if there are any
  const std::array<Ratio, 2> open_edges_per_cell;
  const Ratio excess_per_cell;
  const bool coloured, fillomino, rectangles, no_crossings, no_cuts;
  const bool has_local_rule;         // whether a region can break the rule by where it lies
  const std::vector<char> fillable;  // by area: whether it is a sum of allowed sizes
  const std::vector<std::vector<int>> form_images;
  std::vector<Piece> pieces;  // none if regions may have any shape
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

  std::vector<int> by_place(const std::vector<int>& values) const {
    std::vector<int> laid_out(values.empty() ? 0 : places);
    for (int index = 0; index < std::ssize(values); ++index) laid_out[at(index)] = values[index];
    return laid_out;
  }

  std::vector<int> list_starts(const Description& described) const {
    std::vector<int> starts(places + 1, square ? 4 : 0);
    for (int index = 0; index < rows * cols; ++index)
      starts[at(index)] = described.ends[index] - (index ? described.ends[index - 1] : 0);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
    return starts;
  }

  std::vector<Side> list_sides(const Description& described) const {
    std::vector<Side> found(starts_.back() + 1);
    for (int index = 0, given = 0; index < rows * cols; ++index) {
      for (Side* side = &found[starts_[at(index)]]; given < described.ends[index]; ++given, ++side) {
        if (described.neighbours[given] >= 0) side->place = at(described.neighbours[given]);
      }
    }
    return found;
  }

  std::vector<int> measure_lines() const {
    std::vector<int> lengths(rows + cols);
    for (int cell : cells) {
      for (int side : {1, 2}) lengths[line(cell, side)] += has(next(cell, side));
    }
    return lengths;
  }

  void mark_givens(const Pairs& given, bool walls) {
    for (auto [one, other] : given) {
      for (auto [from, to] : {std::pair(at(one), at(other)), std::pair(at(other), at(one))}) {
        for (int side = starts_[from]; side < starts_[from + 1]; ++side)
          if (sides_[side].place == to) sides_[side].wall |= walls, sides_[side].open |= !walls;
      }
    }
  }

  // Adds a form, given as sorted cells, to the last piece.
  void add_form(const Pairs& shape, int open) {
    Piece& piece = pieces.back();
    Form form{{}, static_cast<int>(pieces.size()) - 1};
    form.open_edges = open;
    const auto covers = [&](int row, int col) {
      return std::ranges::binary_search(shape, std::pair(row, col));
    };
    int excess = 0;
    for (auto [row, col] : shape) {
      form.offsets.push_back(row * stride + col);
      form.height = std::max(form.height, row + 1), form.width = std::max(form.width, col + 1);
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
