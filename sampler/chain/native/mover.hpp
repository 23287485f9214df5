// Lifts cells out of their regions and gives them to others, always together with their images under the
// symmetry, and remembers where they came from so that a move can be undone.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "tiling.hpp"

namespace tilery::chain {

class Mover {
 public:
  using Homes = std::array<int, kMostMaps>;  // the regions of a cell and of its images

  Mover(const Family& family, Tiling& tiling)
      : family_(family), symmetry_(family.symmetry), tiling_(tiling), moved_(family.places, false) {}

  // Loosens the cell and its images, unless that cuts a region in two, or empties one that may not `vanish`.
  bool lift(int cell, bool vanish, Homes& homes) {
    if (symmetry_.order > 1) return lift_with_images(cell, vanish, homes);
    homes[0] = tiling_[cell];
    if ((!vanish && tiling_.size(homes[0]) == 1) || !tiling_.detach_unless_cut(cell)) return false;
    remember(cell, homes[0]);
    return true;
  }

  // Takes back the cell that was just given away.
  void retract(int cell) {
    if (symmetry_.order == 1) return tiling_.detach(cell);
    for (int copy : symmetry_.orbit(cell)) tiling_.detach(copy);
  }

  void put_back(int cell, const Homes& homes) {
    int index = 0;
    for (int copy : symmetry_.orbit(cell)) tiling_.attach(copy, homes[index++]);
  }

  // Finds one neighbour in each region that could take the loose `cell`, and returns how many there are. A
  // cell on an axis can go only to a region that is symmetric about that axis.
  int find_takers(int cell, std::array<int, 4>& neighbours) const {
    int count = 0;
    const bool fixed = symmetry_.order > 1 && symmetry_.fixed(cell);
    for (int side : family_.sides) {
      const int neighbour = cell + side, region = tiling_[neighbour];
      bool taker = region >= 0;
      for (int known = 0; known < count; ++known) taker &= tiling_[neighbours[known]] != region;
      if (fixed && taker) taker = within(symmetry_.fixing(cell), keeping_region(neighbour));
      neighbours[count] = neighbour;
      count += taker;
    }
    return count;
  }

  // The maps that take the region of `cell` to itself.
  Maps keeping_region(int cell) const {
    return symmetry_.taking(cell, [&](int image) { return tiling_[image] == tiling_[cell]; });
  }

  // Adds the loose `cell` to the region of its `neighbour`.
  void give(int cell, int neighbour) {
    tiling_.attach(cell, tiling_[neighbour]);
    if (symmetry_.order == 1) return;
    const Orbit orbit = symmetry_.orbit(cell);
    for (int index = 1; index < orbit.length; ++index)
      tiling_.attach(orbit.cells[index], tiling_[symmetry_.image(orbit.maps[index], neighbour)]);
  }

  // How many cells of the orbit are connected to `cell` within it: 1, 2 across an axis, or the central 4.
  int touching_images(int cell) const {
    if (symmetry_.order == 1) return 1;
    return 1 << std::ranges::count_if(symmetry_.orbit(cell),
                                      [&](int copy) { return family_.touch(cell, copy); });
  }

  // Makes new regions of the loose cell and its images: one each, or with those that touch `together`.
  void start_regions(int cell, bool together) {
    const Orbit orbit = symmetry_.orbit(cell);
    const bool central = together && touching_images(cell) == 4;
    for (const int* copy = orbit.begin(); copy != orbit.end(); ++copy) {
      const int* partner = std::find_if(orbit.begin(), copy, [&](int earlier) {
        return central || (together && family_.touch(*copy, earlier));
      });
      tiling_.attach(*copy, partner == copy ? tiling_.empty_region() : tiling_[*partner]);
    }
  }

  // Whether a region that has gained or lost a cell now breaks the rule of Fillomino.
  bool made_clash() const {
    return std::ranges::any_of(origins_, [&](auto moved) {
      const auto [cell, home] = moved;
      return home != tiling_[cell] && (tiling_.clashes(tiling_[cell]) || tiling_.clashes(home));
    });
  }

  // Makes the changes of `other` a part of this move, so that they are undone with it.
  void include(const Mover& other) {
    for (auto [cell, home] : other.origins_) remember(cell, home);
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
  bool lift_with_images(int cell, bool vanish, Homes& homes) {
    const Orbit orbit = symmetry_.orbit(cell);
    // The four central cells may be a region of their own, which is cut in two halfway through vanishing.
    const bool whole = vanish && orbit.length == 4 && tiling_.size(tiling_[cell]) == 4 &&
                       std::ranges::all_of(orbit, [&](int copy) { return tiling_[copy] == tiling_[cell]; });
    for (int index = 0; index < orbit.length; ++index) {
      const int copy = orbit.cells[index];
      homes[index] = tiling_[copy];
      if (whole) {
        tiling_.detach(copy);
        continue;
      }
      if ((vanish || tiling_.size(homes[index]) > 1) && tiling_.detach_unless_cut(copy)) continue;
      while (index-- > 0) tiling_.attach(orbit.cells[index], homes[index]);
      return false;
    }
    for (int index = 0; index < orbit.length; ++index) remember(orbit.cells[index], homes[index]);
    return true;
  }

  void remember(int cell, int home) {
    if (!std::exchange(moved_[cell], true)) origins_.emplace_back(cell, home);
  }

  const Family& family_;
  const Symmetry& symmetry_;
  Tiling& tiling_;
  std::vector<char> moved_;
  std::vector<std::pair<int, int>> origins_;  // each cell lifted in this move, with the region it began in
};

}  // namespace tilery::chain
