// From the choices of a walk to a grid of region numbers, counted by first appearance, with -1 in holes.
#pragma once

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "system/native/support.hpp"

namespace tilery {

struct Canvas {
  explicit Canvas(size_t cells) : labels(cells), parents(cells), merged(cells), regions_before(cells + 1) {}

  std::vector<int> labels;
  std::vector<int> parents, merged, regions_before;  // a painter's own
};

// Cells are numbered in reading order on the board as the user gave it.
class Painter {
 public:
  virtual ~Painter() = default;
  virtual size_t cells() const = 0;

  // Paints `canvas`, which shows a tiling that has the first `kept` of these choices, unless that is 0.
  virtual void paint(const u32* choices, size_t kept, Canvas& canvas) const = 0;
};

// For rules that choose walls. `deciders` has two entries to a cell, for the edges above it and to its left:
// 32 times a turn plus the bit of that turn's choice, kWall where there is always a wall, or kHole.
class WallPainter final : public Painter {
 public:
  static constexpr int kWall = -1, kHole = -2;

  WallPainter(Input<int> deciders, int cols) : cols_(cols) {
    const auto edge = [](int decider) {
      return decider < 0 ? Edge{0, 0} : Edge{static_cast<u32>(decider) / 32, u32{1} << decider % 32};
    };
    for (const int* at = deciders.data(); at != deciders.data() + deciders.size(); at += 2)
      cells_.push_back({edge(at[0]), edge(at[1]), at[0] == kHole});
    // An edge above the first row, or left of the first column, leads across the rim of a board that wraps.
    for (int cell = 0, count = cells_.size(); cell < count; ++cell) {
      if (cell < cols && cells_[cell].above.bit)
        rim_.push_back({std::exchange(cells_[cell].above, {}), cell, count - cols + cell});
      if (cell % cols == 0 && cells_[cell].left.bit)
        rim_.push_back({std::exchange(cells_[cell].left, {}), cell, cell + cols - 1});
    }
    for (int cell = cells_.size(); cell-- > 0;) {
      const size_t turns = std::max(cells_[cell].above.turn, cells_[cell].left.turn) + 1;
      if (first_cell_.size() < turns) first_cell_.resize(turns);
      first_cell_[turns - 1] = cells_.size() - cell;
    }
    for (int from_end = 0; int& cell : std::views::reverse(first_cell_))
      cell = cells_.size() - (from_end = std::max(from_end, cell));
  }

  size_t cells() const override { return cells_.size(); }

  // A cell points to an earlier cell of its region, and the region's first cell to itself. Each cell notes
  // the first cell whose pointer it changed, so that the next tiling can undo and redo its last cells alone.
  void paint(const u32* choices, size_t kept, Canvas& canvas) const override {
    const auto joined = [&](Edge edge) { return ~choices[edge.turn] & edge.bit; };
    const Cell* cells = cells_.data();
    int* __restrict parents = canvas.parents.data(), * __restrict merged = canvas.merged.data();
    const int count = cells_.size(), cols = cols_;
    const int start = kept && rim_.empty() && kept < first_cell_.size() ? first_cell_[kept] : 0;
    int changed = start;
    for (int cell = start; start && cell < count; ++cell)
      parents[merged[cell]] = merged[cell], changed = std::min(changed, merged[cell]);
    for (int cell = start, first = start ? parents[start - 1] : 0; cell < count; ++cell) {
      if (!joined(cells[cell].left)) first = cell;
      merged[cell] = cell;
      if (joined(cells[cell].above)) {
        int above = parents[cell - cols];
        while (parents[above] != above) above = parents[above];
        if (above != first) {
          changed = std::min(changed, merged[cell] = std::max(first, above));
          first = parents[merged[cell]] = std::min(first, above);
        }
      }
      parents[cell] = first;
    }
    int* __restrict labels = canvas.labels.data(), * __restrict before = canvas.regions_before.data();
    for (int cell = changed, regions = before[cell]; cell < count; before[++cell] = regions)
      labels[cell] = parents[cell] != cell ? labels[parents[cell]] : cells[cell].hole ? -1 : regions++;
    if (!rim_.empty()) join_across_rim(choices, canvas);
  }

 private:
  struct Edge {
    u32 turn, bit;
  };
  struct Cell {
    Edge above, left;
    bool hole;
  };
  struct RimEdge {
    Edge edge;
    int one, other;
  };

  // Merges the regions of the flat rectangle that meet across the rim, and numbers the result afresh.
  void join_across_rim(const u32* choices, Canvas& canvas) const {
    const std::span<int> parents = std::span(canvas.merged).first(canvas.regions_before.back());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](int region) {
      while (parents[region] != region) region = parents[region];
      return region;
    };
    for (const auto& [edge, one, other] : rim_) {
      if (choices[edge.turn] & edge.bit) continue;
      const int a = root(canvas.labels[one]), b = root(canvas.labels[other]);
      parents[std::max(a, b)] = std::min(a, b);
    }
    // A parent comes before its children, so it has its new number by the time that they ask for it.
    for (int region = 0, regions = 0; int& parent : parents)
      parent = parent == region++ ? regions++ : parents[parent];
    for (int& label : canvas.labels)
      if (label >= 0) label = parents[label];
  }

  std::vector<Cell> cells_;
  std::vector<RimEdge> rim_;
  std::vector<int> first_cell_;  // by turn: the first with an edge that is decided then or later
  int cols_;
};

// For rules that place pieces. Choice k puts shape k - 1, given as offsets in scan order, at the turn's cell.
// `cell_of` gives the cell of each turn, and each row of `images` the cell that one map of the rule's group
// of symmetries takes each cell to. The identity is among them.
class PiecePainter final : public Painter {
 public:
  PiecePainter(std::vector<std::vector<int>> shapes, Input<int> cell_of, Input<int> images)
      : shapes_(std::move(shapes)),
        cell_of_(cell_of.data(), cell_of.data() + cell_of.size()),
        images_(images.data(), images.data() + images.size()) {}

  size_t cells() const override { return cell_of_.size(); }

  void paint(const u32* choices, size_t, Canvas& canvas) const override {
    int *labels = canvas.labels.data(), *numbers = canvas.parents.data();
    std::fill_n(labels, cells(), -1);
    int placed = 0;
    for (size_t turn = 0; turn < cells(); ++turn) {
      if (!choices[turn]) continue;
      // The images of a placement are each the same cells or wholly other ones, so one cell tells which.
      for (const int* image = images_.data(); image != images_.data() + images_.size(); image += cells()) {
        if (labels[image[cell_of_[turn]]] >= 0) continue;
        for (const int offset : shapes_[choices[turn] - 1]) labels[image[cell_of_[turn + offset]]] = placed;
        ++placed;
      }
    }
    std::fill_n(numbers, placed, -1);
    int regions = 0;
    for (int& label : std::span(labels, cells())) {
      if (label < 0) continue;
      if (numbers[label] < 0) numbers[label] = regions++;
      label = numbers[label];
    }
  }

 private:
  std::vector<std::vector<int>> shapes_;
  std::vector<int> cell_of_, images_;
};

}  // namespace tilery
