// The relay: regions pass cells along until every size is allowed again.
//
// Lift a random cell out of its region and give it to a random region beside it, or let it stand alone. If
// all sizes are now allowed, stop. If not, the region that took it lets go of a random cell, which is given
// away in turn. With one size the spare cell wanders until it comes back to the region that is one short.
//
// Why the uniform distribution is kept: run any relay from X to Y backwards, and it is a relay from Y to X
// that has the same chance. Both start with one cell out of the whole area. Each time a cell is loose, both
// see the same board and so choose among the same takers. Each time a region lets go, both choose among the
// same cells. Both are equally long, so running out of patience undoes both or neither. Hence P(X, Y) =
// P(Y, X), and that still holds when relays that end outside the family are undone.
//
// Under a symmetry the images of the cell do as it does. Givens are kept at every step, since a long relay
// would seldom end with all of them mended: a cell with a given open edge stays, and no cell is given across
// a given wall. Those refusals are the same in both directions.
//
// Compact tilings can be so far apart that every path between them has too many walls. So a relay may leave
// the range of walls at a penalty, and more relays then follow until one comes back. Such a series keeps the
// uniform distribution for the same reason as a detour does; see detour.hpp.
#pragma once

#include "edge_flaws.hpp"
#include "mover.hpp"

namespace tilery::chain {

class Relay {
 public:
  Relay(const Family& family, Tiling& tiling)
      : family_(family),
        tiling_(tiling),
        mover_(family, tiling),
        series_(family, tiling),
        singles_(family.sizes.has(1) && family.regions.least < family.regions.most) {}

  // `patience` is the most times that one relay gives a cell away, and `relays` the longest series.
  template <class Choices>
  void attempt(Choices& choices, int patience, int relays) {
    if (!family_.walls.restricted) return mover_.finish(relay(choices, patience));
    do {
      const int flaws = edge_flaws(family_, tiling_);
      const bool keep =
          relay(choices, patience) && accepts_edge_flaws(flaws, edge_flaws(family_, tiling_), choices);
      if (keep) series_.include(mover_);
      mover_.finish(keep);
    } while (!tiling_.tolerates(tiling_.walls()) && --relays > 0 && !choices.stopped());
    series_.finish(tiling_.tolerates(tiling_.walls()));
  }

 private:
  // Returns whether the relay ends with a tiling that keeps the rule, its walls aside.
  template <class Choices>
  bool relay(Choices& choices, int patience) {
    choices.spend(1);
    const int cell = choices.pick(family_.cells);
    return lift(cell) && pass_on(cell, choices, patience) && family_.regions.has(tiling_.regions()) &&
           !(family_.fillomino && mover_.made_clash());
  }

  template <class Choices>
  bool pass_on(int cell, Choices& choices, int patience) {
    while (patience-- > 0 && !choices.stopped()) {
      choices.spend(1);
      std::array<int, 4> neighbours;
      const int takers = mover_.find_takers(cell, neighbours), choice = choices.below(takers + singles_);
      if (choice == takers) {
        if (!tiling_.sizes_allowed()) continue;
        mover_.start_regions(cell, false);
        return true;
      }
      const int taker = tiling_[neighbours[choice]];
      mover_.give(cell, neighbours[choice]);
      if (tiling_.broken_givens() > 0) {
        mover_.retract(cell);
        continue;
      }
      if (tiling_.sizes_allowed()) return true;
      if (patience == 0) break;
      // A cell on an axis has fewer images than others, so trading one kind for the other would leave the
      // sizes wrong for good.
      const int next = choices.pick(tiling_.cells(taker));
      if (next != cell && equally_many_images(next, cell) && lift(next)) {
        cell = next;
      } else {
        mover_.retract(cell);
      }
    }
    return false;
  }

  bool equally_many_images(int cell, int other) const {
    const Symmetry& symmetry = family_.symmetry;
    if (symmetry.order == 1 || symmetry.fixing(cell) == symmetry.fixing(other)) return true;
    return symmetry.orbit(cell).length == symmetry.orbit(other).length;
  }

  // A region may vanish only if a relay could make it again.
  bool lift(int cell) {
    Mover::Homes homes;
    return !family_.givens[cell].open &&
           mover_.lift(cell, singles_ && tiling_.size(tiling_[cell]) == 1, homes);
  }

  const Family& family_;
  Tiling& tiling_;
  Mover mover_, series_;
  const bool singles_;  // whether regions of one cell may come and go
};

}  // namespace tilery::chain
