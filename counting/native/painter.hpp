// From the choices of a walk to a grid of region numbers, counted by first appearance, with -1 in holes.
#pragma once

#include <algorithm>

#include "support.hpp"

namespace tilery {

// Cells are numbered in reading order on the board as the user gave it.
class Painter {
 public:
  virtual ~Painter() = default;
  virtual size_t cells() const = 0;

  // Writes to `labels`. `spare` has room for as many numbers as there are cells.
  virtual void paint(const u32* choices, int* labels, int* spare) const = 0;
};

// For rules that choose walls. `deciders` has two entries to a cell, for the edges above it and to its left:
// 32 times a turn plus the bit of that turn's choice, kWall where there is always a wall, or kHole.
class WallPainter final : public Painter {
 public:
  static constexpr int kWall = -1, kHole = -2;

  WallPainter(Input<int> deciders, int cols)
      : deciders_(deciders.data(), deciders.data() + deciders.size()), cols_(cols) {}

  size_t cells() const override { return deciders_.size() / 2; }

  void paint(const u32* choices, int* labels, int* parent) const override {
    const auto joined = [&](int decider) {
      return decider >= 0 && !(choices[decider / 32] >> decider % 32 & 1);
    };
    const int count = cells();
    // A cell points to an earlier cell of its region, and the region's first cell to itself.
    for (int cell = 0; cell < count; ++cell) {
      int first = joined(deciders_[2 * cell + 1]) ? parent[cell - 1] : cell;
      if (joined(deciders_[2 * cell])) {
        int above = parent[cell - cols_];
        while (parent[above] != above) above = parent[above];
        parent[std::max(first, above)] = std::min(first, above);
        first = std::min(first, above);
      }
      parent[cell] = first;
    }
    for (int cell = 0, regions = 0; cell < count; ++cell) {
      if (deciders_[2 * cell] == kHole)
        labels[cell] = -1;
      else
        labels[cell] = parent[cell] == cell ? regions++ : labels[parent[cell]];
    }
  }

 private:
  std::vector<int> deciders_;
  int cols_;
};

// For rules that place pieces. Choice k puts shape k - 1, given as offsets in scan order, at the turn's cell.
// `cell_of` gives the cell of each turn, and `image` the cell that the symmetry takes each cell to.
class PiecePainter final : public Painter {
 public:
  PiecePainter(std::vector<std::vector<int>> shapes, Input<int> cell_of, Input<int> image)
      : shapes_(std::move(shapes)),
        cell_of_(cell_of.data(), cell_of.data() + cell_of.size()),
        image_(image.data(), image.data() + image.size()) {}

  size_t cells() const override { return cell_of_.size(); }

  void paint(const u32* choices, int* labels, int* numbers) const override {
    std::fill_n(labels, cells(), -1);
    int placed = 0;
    for (size_t turn = 0; turn < cells(); ++turn) {
      if (!choices[turn]) continue;
      const int end = placed + copies(turn, choices[turn]);
      for (const int offset : shapes_[choices[turn] - 1])
        for (int copy = placed, cell = cell_of_[turn + offset]; copy < end; cell = image_[cell])
          labels[cell] = copy++;
      placed = end;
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
  // A placement's images are each the same cells or wholly other ones, so one cell tells how many differ.
  int copies(size_t turn, u32 choice) const {
    const auto& shape = shapes_[choice - 1];
    int count = 1;
    for (int cell = image_[cell_of_[turn]];; cell = image_[cell], ++count)
      if (std::ranges::any_of(shape, [&](int offset) { return cell_of_[turn + offset] == cell; }))
        return count;
  }

  std::vector<std::vector<int>> shapes_;
  std::vector<int> cell_of_, image_;
};

}  // namespace tilery
