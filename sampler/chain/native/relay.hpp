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

#include "hand.hpp"

namespace tilery::chain {

class Relay {
 public:
  Relay(const Family& family, Tiling& tiling)
      : family_(family),
        tiling_(tiling),
        hand_(family, tiling),
        loners_(family.allowed[1] && family.regions == 0) {}

  // `patience` is the most times that a cell is given away.
  template <class Choices>
  void attempt(Choices& dice, int patience) {
    const int cell = dice.pick(family_.cells);
    if (!lift(cell)) return;
    hand_.finish(pass_on(cell, dice, patience) && !(family_.fillomino && hand_.made_clash()));
  }

 private:
  template <class Choices>
  bool pass_on(int cell, Choices& dice, int patience) {
    while (patience-- > 0 && !dice.stopped()) {
      std::array<int, 4> doors;
      const int takers = hand_.find_takers(cell, doors), choice = dice.below(takers + loners_);
      if (choice == takers) {
        if (!tiling_.sizes_allowed()) continue;
        hand_.found(cell, false);
        return true;
      }
      const int taker = tiling_[doors[choice]];
      hand_.give(cell, doors[choice]);
      if (tiling_.sizes_allowed()) return true;
      if (patience == 0) break;
      // A cell on the axis weighs less than a cell with its images, so like is only traded for like.
      const int next = dice.pick(tiling_.cells(taker));
      if (next != cell && family_.fixed(next) == family_.fixed(cell) && lift(next)) {
        cell = next;
      } else {
        hand_.retract(cell);
      }
    }
    return false;
  }

  // A region may vanish only if a relay could make it again.
  bool lift(int cell) {
    Hand::Homes homes;
    return hand_.lift(cell, loners_ && tiling_.size(tiling_[cell]) == 1, homes);
  }

  const Family& family_;
  Tiling& tiling_;
  Hand hand_;
  const bool loners_;  // whether regions of one cell may come and go
};

}  // namespace tilery::chain
