// The relay: regions pass cells along until every size is allowed again.
//
// Lift a random cell out of its region and give it to a random region beside it, or let it stand alone. If
// all sizes are now allowed, stop. If not, the region that took it lets go of a random cell, which is given
// away in turn. With one size the spare cell wanders until it comes back to the region that is one short.
//
// Why the uniform distribution is kept: run any relay from X to Y backwards, and it is a relay from Y to X
// that has the same chance. Both start with one cell out of the whole area. Each time a cell is in hand, both
// see the same board and so choose among the same takers. Each time a region lets go, both choose among the
// same cells. Both are equally long, so running out of patience undoes both or neither. Hence P(X, Y) =
// P(Y, X), and that still holds when relays that end outside the family are undone.
//
// Under a symmetry the images of the cell do as it does, and the argument holds for orbits of cells.
#pragma once

#include <utility>
#include <vector>

#include "tiling.hpp"

namespace tilery::chain {

class Relay {
 public:
  Relay(const Family& family, Tiling& tiling)
      : family_(family),
        tiling_(tiling),
        loners_(family.allowed[1] && family.regions == 0),
        moved_(family.image.size(), false) {}

  // `patience` is the most times that a cell is given away.
  template <class Choices>
  void attempt(Choices& dice, int patience) {
    const int cell = family_.cells[dice.below(family_.area())];
    if (!lift(cell)) return;
    if (!pass_on(cell, dice, patience) || (family_.fillomino && clashes())) undo();
    for (auto [moved, home] : homes_) moved_[moved] = false;
    homes_.clear();
  }

 private:
  template <class Choices>
  bool pass_on(int cell, Choices& dice, int patience) {
    while (patience-- > 0) {
      std::array<int, 4> doors;
      const int takers = find_takers(cell, doors), choice = dice.below(takers + loners_);
      if (choice == takers) {
        if (!tiling_.sizes_allowed()) continue;
        for (int copy : family_.orbit(cell)) tiling_.attach(copy, tiling_.empty_region());
        return true;
      }
      const int taker = tiling_[doors[choice]];
      give(cell, doors[choice]);
      if (tiling_.sizes_allowed()) return true;
      if (patience == 0) break;
      // A cell on the axis weighs less than a cell with its images, so like is only traded for like.
      const int next = tiling_.cells(taker)[dice.below(tiling_.size(taker))];
      if (next != cell && family_.fixed(next) == family_.fixed(cell) && lift(next)) {
        cell = next;
      } else {
        for (int copy : family_.orbit(cell)) tiling_.detach(copy);
      }
    }
    return false;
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

  // Loosens the cell and its images, provided that the relay could put them back as they were: they leave
  // connected regions behind, or they stand alone and may do so again.
  bool lift(int cell) {
    const Orbit orbit = family_.orbit(cell);
    const bool lone = loners_ && tiling_.size(tiling_[cell]) == 1;
    std::array<int, 4> homes;
    for (int index = 0; index < orbit.length; ++index) {
      const int copy = orbit.cells[index];
      homes[index] = tiling_[copy];
      if ((lone || tiling_.size(homes[index]) > 1) && tiling_.detach_unless_cut(copy)) continue;
      while (index-- > 0) tiling_.attach(orbit.cells[index], homes[index]);
      return false;
    }
    for (int index = 0; index < orbit.length; ++index) {
      const int copy = orbit.cells[index];
      if (!std::exchange(moved_[copy], true)) homes_.emplace_back(copy, homes[index]);
    }
    return true;
  }

  bool clashes() const {
    return std::ranges::any_of(homes_, [&](auto moved) {
      const auto [cell, home] = moved;
      return tiling_.clashes(tiling_[cell]) || (home != tiling_[cell] && tiling_.clashes(home));
    });
  }

  void undo() {
    for (auto [cell, home] : homes_) {
      if (tiling_[cell] == home) continue;
      if (tiling_[cell] != kLoose) tiling_.detach(cell);
      tiling_.attach(cell, home);
    }
  }

  const Family& family_;
  Tiling& tiling_;
  const bool loners_;  // whether regions of one cell may come and go
  std::vector<char> moved_;
  std::vector<std::pair<int, int>> homes_;  // each cell lifted in this relay, with the region it began in
};

}  // namespace tilery::chain
