// Lifts cells out of their regions and gives them to others, always together with their images under the
// symmetry, and remembers where they came from.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "tiling.hpp"

namespace tilery::chain {

class Hand {
 public:
  using Homes = std::array<int, 4>;  // the regions of a cell and of its images

  Hand(const Family& family, Tiling& tiling)
      : family_(family), tiling_(tiling), moved_(family.image.size(), false) {}

  // Loosens the cell and its images, unless that cuts a region in two, or empties one that may not `vanish`.
  bool lift(int cell, bool vanish, Homes& homes) {
    const Orbit orbit = family_.orbit(cell);
    for (int index = 0; index < orbit.length; ++index) {
      const int copy = orbit.cells[index];
      homes[index] = tiling_[copy];
      if ((vanish || tiling_.size(homes[index]) > 1) && tiling_.detach_unless_cut(copy)) continue;
      while (index-- > 0) tiling_.attach(orbit.cells[index], homes[index]);
      return false;
    }
    for (int index = 0; index < orbit.length; ++index) {
      const int copy = orbit.cells[index];
      if (!std::exchange(moved_[copy], true)) origins_.emplace_back(copy, homes[index]);
    }
    return true;
  }

  // Takes back the cell that was just given away.
  void retract(int cell) {
    for (int copy : family_.orbit(cell)) tiling_.detach(copy);
  }

  void put_back(int cell, const Homes& homes) {
    int index = 0;
    for (int copy : family_.orbit(cell)) tiling_.attach(copy, homes[index++]);
  }

  // One neighbour in each region that could take the loose `cell`; returns how many.
  int find_takers(int cell, std::array<int, 4>& doors) const {
    int count = 0;
    for (int side : family_.sides) {
      const int door = cell + side, region = tiling_[door];
      bool taker = region >= 0;
      for (int known = 0; known < count; ++known) taker &= tiling_[doors[known]] != region;
      if (family_.order > 1 && taker && family_.fixed(cell)) taker = tiling_[family_.image[door]] == region;
      doors[count] = door;
      count += taker;
    }
    return count;
  }

  void give(int cell, int door) {
    for (int copy : family_.orbit(cell)) {
      tiling_.attach(copy, tiling_[door]);
      door = family_.image[door];
    }
  }

  // Makes new regions of the cell and its images: one each, or one of them all `together`.
  void found(int cell, bool together) {
    for (int copy : family_.orbit(cell)) {
      tiling_.attach(copy, together && copy != cell ? tiling_[cell] : tiling_.empty_region());
    }
  }

  // Whether a region that has gained or lost a cell now breaks the rule of Fillomino.
  bool made_clash() const {
    return std::ranges::any_of(origins_, [&](auto moved) {
      const auto [cell, home] = moved;
      return home != tiling_[cell] && (tiling_.clashes(tiling_[cell]) || tiling_.clashes(home));
    });
  }

  // Ends a move: keeps all its changes, or returns every cell to where it was before.
  void finish(bool keep) {
    for (auto [cell, home] : origins_) {
      moved_[cell] = false;
      if (keep || tiling_[cell] == home) continue;
      if (tiling_[cell] != kLoose) tiling_.detach(cell);
      tiling_.attach(cell, home);
    }
    origins_.clear();
  }

 private:
  const Family& family_;
  Tiling& tiling_;
  std::vector<char> moved_;
  std::vector<std::pair<int, int>> origins_;  // each cell lifted in this move, with the region it began in
};

}  // namespace tilery::chain
