// A tiling under change: cells leave and join regions one at a time, each in constant time.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "family.hpp"

namespace tilery::chain {

constexpr int kHole = -1;
constexpr int kLoose = -2;  // a cell of the board that is in no region just now

// Breadth-first search whose cost is that of the cells it finds, not of the board.
class Flood {
 public:
  explicit Flood(const Family& family) : family_(family), seen_(family.places, false) {}

  // The cells that `start` reaches through cells that are `open`; it stops once it has more than `limit`.
  // With `kKeepsWalls` it crosses no given wall.
  template <bool kKeepsWalls = false, class Open>
  const std::vector<int>& from(int start, int limit, Open&& open) {
    for (int cell : found_) seen_[cell] = false;
    found_.assign(1, start);
    seen_[start] = true;
    for (std::size_t next = 0; next < found_.size() && std::ssize(found_) <= limit; ++next) {
      const unsigned walls = kKeepsWalls ? family_.givens[found_[next]].walls : 0;
      for (int side = 0; side < 4; ++side) {
        const int cell = found_[next] + family_.sides[side];
        if (seen_[cell] || !open(cell) || walls >> side & 1) continue;
        seen_[cell] = true;
        found_.push_back(cell);
      }
    }
    return found_;
  }

  bool reached(int cell) const { return seen_[cell]; }

 private:
  const Family& family_;
  std::vector<char> seen_;
  std::vector<int> found_;
};

class Tiling {
 public:
  explicit Tiling(const Family& family)
      : family_(family), label_(family.places, kHole), place_(family.places), flood_(family) {
    clear();
  }

  int operator[](int cell) const { return label_[cell]; }
  const std::vector<int>& cells(int region) const { return regions_[region].cells; }
  int size(int region) const { return static_cast<int>(cells(region).size()); }
  bool sizes_allowed() const { return misfits_ == 0; }
  int regions() const { return filled_; }
  // While cells are loose, their edges count as walls, and none of their givens counts as broken.
  int walls() const { return family_.edges - open_edges_; }
  int broken_givens() const { return broken_givens_; }

  // Whether a move may end with this number of walls.
  bool tolerates(int walls) const { return family_.walls.distance(walls) <= leeway; }
  int leeway = 0;  // how far the walls may be from an allowed number; it is 0 once a first tiling is found

  void clear() {
    for (int cell : family_.cells) label_[cell] = kLoose;
    spare_.clear();
    for (int region = 0; region < std::ssize(regions_); ++region) {
      regions_[region].cells.clear();
      regions_[region].euler = 0;
      regions_[region].spare = false;
    }
    used_ = filled_ = misfits_ = open_edges_ = broken_givens_ = 0;
  }

  // Reads region numbers that count up from 0 by first appearance, in reading order.
  void read(const std::int32_t* labels) {
    clear();
    for (int cell : family_.cells) {
      const int region = labels[family_.row_of(cell) * family_.cols + family_.col_of(cell)];
      if (region < 0 || region > used_) throw std::invalid_argument("regions must be numbered in order");
      attach(cell, region == used_ ? empty_region() : region);
    }
  }

  void write(std::int32_t* labels) const {
    std::fill_n(labels, family_.rows * family_.cols, kHole);
    std::vector<int> number(used_, -1);
    int count = 0;
    for (int cell : family_.cells) {
      if (number[label_[cell]] < 0) number[label_[cell]] = count++;
      labels[family_.row_of(cell) * family_.cols + family_.col_of(cell)] = number[label_[cell]];
    }
  }

  int empty_region() {
    while (!spare_.empty() && size(spare_.back()) > 0) {
      regions_[spare_.back()].spare = false;
      spare_.pop_back();
    }
    if (!spare_.empty()) return spare_.back();
    if (used_ == std::ssize(regions_)) regions_.emplace_back();
    return used_++;
  }

  void attach(int cell, int region) {
    Region& own = regions_[region];
    place_[cell] = size(region);
    misfits_ += misfit(place_[cell] + 1) - misfit(place_[cell]);
    own.cells.push_back(cell);
    const Share share = share_of(cell, region);
    own.euler += share.euler;
    open_edges_ += share.open_edges;
    filled_ += place_[cell] == 0;
    if (family_.givens[cell]) broken_givens_ += givens_broken_by(cell, region);
    label_[cell] = region;
  }

  void detach(int cell) { detach(cell, share_of(cell, label_[cell])); }

  // How many of the cell's given edges to cells that are not loose would be broken with it in `region`.
  int givens_broken_by(int cell, int region) const {
    const auto [walls, open] = family_.givens[cell];
    int broken = 0;
    for (int side = 0; side < 4; ++side) {
      const int other = label_[cell + family_.sides[side]];
      if (other >= 0) broken += (other == region ? walls : open) >> side & 1;
    }
    return broken;
  }

  // Takes `cell` out of its region unless that would cut the region in two.
  bool detach_unless_cut(int cell) {
    const int region = label_[cell];
    const Share share = share_of(cell, region);
    // With an Euler share of 0 or 1 the cell's neighbours hold together within the eight cells around it. If
    // they do not, only a loop around something else could join them.
    if (share.euler < 0 && (regions_[region].euler == 1 || !bypassed(cell))) return false;
    detach(cell, share);
    return true;
  }

  // Whether a region of the same size shares a side with this one, which Fillomino forbids.
  bool clashes(int region) const {
    for (int cell : cells(region)) {
      for (int side : family_.sides) {
        const int other = label_[cell + side];
        if (other >= 0 && other != region && size(other) == size(region)) return true;
        if (other == kHole && family_.given_size[cell + side] == size(region)) return true;
      }
    }
    return false;
  }

 private:
  struct Region {
    std::vector<int> cells;
    int euler = 0;  // cells - inner edges + 2x2 blocks, which for a connected region is 1 - loops
    bool spare = false;
  };

  // What one cell adds to its region's Euler number, and to the open edges.
  struct Share {
    int euler, open_edges;
  };

  int misfit(int size) const { return size > 0 && !family_.sizes.has(size); }

  Share share_of(int cell, int region) const {
    const int* at = &label_[cell];
    const int stride = family_.stride;
    const int up = at[-stride] == region, down = at[stride] == region;
    const int left = at[-1] == region, right = at[1] == region;
    const int blocks = (up & left & (at[-stride - 1] == region)) + (up & right & (at[1 - stride] == region)) +
                       (down & left & (at[stride - 1] == region)) +
                       (down & right & (at[stride + 1] == region));
    const int open_edges = up + down + left + right;
    return {1 - open_edges + blocks, open_edges};
  }

  void detach(int cell, Share share) {
    const int region = label_[cell];
    Region& own = regions_[region];
    misfits_ += misfit(size(region) - 1) - misfit(size(region));
    own.cells[place_[cell]] = own.cells.back();
    place_[own.cells.back()] = place_[cell];
    own.cells.pop_back();
    own.euler -= share.euler;
    open_edges_ -= share.open_edges;
    filled_ -= own.cells.empty();
    if (family_.givens[cell]) broken_givens_ -= givens_broken_by(cell, region);
    label_[cell] = kLoose;
    if (own.cells.empty() && !std::exchange(own.spare, true)) spare_.push_back(region);
  }

  // Whether the cell's neighbours in its region are joined by some other way. Searching a little further from
  // each in turn costs about as much as the smallest part or the shortest loop, however large the region.
  bool bypassed(int cell) {
    const auto open = [&](int next) { return next != cell && label_[next] == label_[cell]; };
    const auto joined = [&](int side) { return !open(cell + side) || flood_.reached(cell + side); };
    for (int limit = 16;; limit *= 4) {
      for (int side : family_.sides) {
        if (!open(cell + side)) continue;
        const bool whole = std::ssize(flood_.from(cell + side, limit, open)) <= limit;
        if (std::ranges::all_of(family_.sides, joined)) return true;
        if (whole) return false;
      }
    }
  }

  const Family& family_;
  std::vector<int> label_;
  std::vector<int> place_;  // of each cell in its region's list
  std::vector<Region> regions_;
  std::vector<int> spare_;  // regions that were emptied; some may have been filled again since
  int used_ = 0;            // region numbers in use so far
  int misfits_ = 0;         // regions of a size that is not allowed
  int filled_ = 0;          // regions that have a cell
  int open_edges_ = 0, broken_givens_ = 0;
  Flood flood_;
};

}  // namespace tilery::chain
