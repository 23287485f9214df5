// From the choices of a walk to a grid of region numbers, counted by first appearance, with -1 in holes.
//
// Cells are numbered in reading order on the board as the user gave it. A tiling is first sketched: each
// cell points to an earlier cell of its region, the region's first cell to itself, and a hole to kHole.
#pragma once

#include <algorithm>
#include <limits>
#include <utility>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

constexpr int kHole = -1;

class Painter {
 public:
  // The first and the last turn that may join a cell to another.
  struct Turns {
    int first = std::numeric_limits<int>::max(), last = -1;

    void cover(int from, int to) { first = std::min(first, from), last = std::max(last, to); }
  };

  virtual ~Painter() = default;
  size_t cells() const { return blank_.size(); }
  const std::vector<int>& blank() const { return blank_; }  // the sketch in which no cells are joined
  const std::vector<Turns>& turns() const { return turns_; }

  // Adds to a blank sketch what the turns from `first` up to `end` choose.
  virtual void draw(const u32* choices, size_t first, size_t end, int* sketch) const = 0;

  // Labels the first `cells` cells, which hold all that the turns before `end` join, as if later turns chose
  // walls. `sketch` is room to work in. Returns the number of regions among those cells.
  template <class Label>
  int paint(const u32* choices, size_t end, int cells, int* sketch, Label* labels) const {
    std::copy_n(blank_.data(), cells, sketch);
    draw(choices, 0, end, sketch);
    // Each pointer in turn gives way to its label. This has no branches, as they could not be guessed.
    int regions = 0;
    for (int cell = 0; cell < cells; ++cell) {
      const int pointer = std::exchange(sketch[cell], regions);
      labels[cell] = sketch[cell] = pointer == kHole ? kHole : sketch[pointer];
      regions += pointer == cell;
    }
    return regions;
  }

 protected:
  explicit Painter(Input<bool> mask) : turns_(mask.size()), blank_(mask.size()) {
    for (size_t cell = 0; cell < cells(); ++cell) blank_[cell] = mask.data()[cell] ? cell : kHole;
  }

  std::vector<Turns> turns_;

 private:
  std::vector<int> blank_;
};

// For rules that choose walls. Each row of `edges` has two cells, a turn, and the bit of that turn's choice
// that puts a wall between them. The rows are sorted by turn.
class WallPainter final : public Painter {
 public:
  WallPainter(Input<bool> mask, Input<int> edges) : Painter(mask) {
    for (const int* row = edges.data(); row != edges.data() + edges.size(); row += 4) {
      starts_.resize(row[2] + 1, edges_.size());
      edges_.push_back({row[0], row[1], row[2], u32{1} << row[3]});
      for (const int cell : {row[0], row[1]}) turns_[cell].cover(row[2], row[2]);
    }
    starts_.push_back(edges_.size());
  }

  void draw(const u32* choices, size_t first, size_t end, int* sketch) const override {
    const auto from = [&](size_t turn) {
      return edges_.data() + starts_[std::min(turn, starts_.size() - 1)];
    };
    // The open edges are picked out first, without a branch, since that could not be guessed.
    for (const Edge *next = from(first), *const last = from(end); next < last;) {
      constexpr size_t kRun = 256;
      const Edge* open[kRun];
      size_t count = 0;
      for (const Edge* const stop = next + std::min<size_t>(kRun, last - next); next < stop; ++next)
        open[count] = next, count += !(choices[next->turn] & next->bit);
      for (const Edge* const joining : std::span(open, count)) {
        const Edge edge = *joining;
        int one = sketch[sketch[edge.one]], other = sketch[sketch[edge.other]];
        while (sketch[one] != one) one = sketch[one];
        while (sketch[other] != other) other = sketch[other];
        sketch[one] = sketch[other] = sketch[edge.one] = sketch[edge.other] = std::min(one, other);
      }
    }
  }

 private:
  struct Edge {
    int one, other, turn;
    u32 bit;
  };

  std::vector<Edge> edges_;
  std::vector<size_t> starts_;  // by turn: its first edge
};

// For rules that place pieces. Choice k puts shape k - 1, given as offsets in scan order, at the turn's cell.
// Each row of `images` gives, for one map of the rule's group of symmetries, the cell that it takes the cell
// of each turn to. The identity is among them.
class PiecePainter final : public Painter {
 public:
  PiecePainter(Input<bool> mask, std::vector<std::vector<int>> shapes, Input<int> images)
      : Painter(mask), shapes_(std::move(shapes)), images_(images.data(), images.data() + images.size()) {
    int longest = 0;
    for (const std::vector<int>& shape : shapes_) longest = std::max(longest, std::ranges::max(shape));
    for (size_t at = 0; at < images_.size(); ++at) {
      const int turn = at % cells();
      turns_[images_[at]].cover(turn - longest, turn);
    }
  }

  void draw(const u32* choices, size_t first, size_t end, int* sketch) const override {
    for (size_t turn = first; turn < end; ++turn) {
      if (!choices[turn]) continue;
      const std::vector<int>& shape = shapes_[choices[turn] - 1];
      for (size_t at = turn; at < images_.size(); at += cells()) {
        const int* image = &images_[at];
        int root = image[shape[0]];
        for (const int offset : shape) root = std::min(root, image[offset]);
        for (const int offset : shape) sketch[image[offset]] = root;
      }
    }
  }

 private:
  std::vector<std::vector<int>> shapes_;
  std::vector<int> images_;
};

}  // namespace tilery
