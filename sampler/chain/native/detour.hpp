// The detour: leave the family for a while, and come back to it somewhere else.
//
// Relays never change the number of regions when the sizes are 8 to 10, say, and a redraw would have to list
// the tilings of 40 cells to do so. In a detour a region can be born as one cell and grow, or dwindle away.
// It moves single cells of a box from region to region, and tolerates a few flaws: regions of a wrong size,
// or a wrong number of regions. It ends at the first moment with no flaw, or is undone when that takes too
// long.
//
// Why the uniform distribution is kept: give a tiling the weight 1 / (the product of the tolls of its flaws).
// Each step is a Metropolis step for those weights, so the chances of a walk from X to Y and of the same walk
// backwards are as the weight of Y to that of X. In the family both are 1, whence P(X, Y) = P(Y, X). The
// tolls decide only how soon a detour comes back.
#pragma once

#include <cstdlib>
#include <vector>

#include "hand.hpp"

namespace tilery::chain {

class Detour {
 public:
  Detour(const Family& family, Tiling& tiling) : family_(family), tiling_(tiling), hand_(family, tiling) {}

  // `tolls[size]` is for a region of a wrong size, which must be within the table, and `tolls[0]` for a wrong
  // number of regions. None may exceed 1,000. A region and its images are one flaw.
  template <class Choices>
  void attempt(Choices& dice, const Box& box, const std::vector<int>& tolls, int most_flaws, int patience) {
    flaws_ = surplus_ = 0;
    do {
      const int cell = family_.pick(dice, box);
      if (family_.has(cell)) step(cell, dice, tolls, most_flaws);
    } while (flaws_ > 0 && --patience > 0 && !dice.stopped());
    hand_.finish(flaws_ == 0);
  }

 private:
  // The flaws among the things that one step changes.
  struct Flaws {
    int count = 0, toll = 1;
    bool barred = false;
  };

  template <class Choices>
  void step(int cell, Choices& dice, const std::vector<int>& tolls, int most_flaws) {
    const int home = tiling_[cell], home_size = tiling_.size(home);
    Hand::Homes homes;
    if (!hand_.lift(cell, true, homes)) return;
    // The options are the takers, then standing alone, then standing with its images. Any but the present
    // one is proposed, so there are as many options for the step back.
    std::array<int, 4> doors;
    const int takers = hand_.find_takers(cell, doors), left = tiling_.size(home);
    int present = left > 0 ? 0 : takers + (home_size > 1);
    while (left > 0 && tiling_[doors[present]] != home) ++present;
    const int others = takers + family_.beside_image(cell);
    if (others == 0) return hand_.put_back(cell, homes);
    int choice = dice.below(others);
    choice += choice >= present;

    // Work out the sizes first, since most steps are turned down.
    const int copies = family_.orbit(cell).length;
    const int taker = choice < takers ? tiling_[doors[choice]] : kLoose;
    const int room = choice < takers ? tiling_.size(taker) : 0;
    const bool own_image = choice < takers ? tiling_[family_.image[doors[choice]]] == taker : choice > takers;
    const int grown = room + (own_image ? copies : 1);
    const int born = room > 0 ? 0 : copies / grown, gone = left > 0 ? 0 : copies / home_size;
    const int surplus = family_.regions ? surplus_ + born - gone : 0;
    // Between a region and its image cells are swapped, and no size changes.
    const bool swap = std::find(homes.begin(), homes.begin() + copies, taker) != homes.begin() + copies;
    const Flaws before = swap ? Flaws{} : flaws(tolls, home_size, room, surplus_);
    const Flaws after = swap ? Flaws{} : flaws(tolls, left, grown, surplus);
    const int total = flaws_ + after.count - before.count;
    if (after.barred || total > most_flaws || !dice.chance(before.toll, after.toll)) {
      return hand_.put_back(cell, homes);
    }

    choice < takers ? hand_.give(cell, doors[choice]) : hand_.found(cell, choice > takers);
    if (family_.fillomino && (clashes(tiling_[cell]) || clashes(home))) {
      hand_.retract(cell);
      return hand_.put_back(cell, homes);
    }
    flaws_ = total;
    surplus_ = surplus;
  }

  Flaws flaws(const std::vector<int>& tolls, int size, int other_size, int surplus) const {
    Flaws found;
    if (surplus != 0) found = {1, tolls[0], std::abs(surplus) > family_.order};
    for (int each : {size, other_size}) {
      if (each == 0 || family_.allowed[each]) continue;
      if (each >= std::ssize(tolls)) return {.barred = true};
      ++found.count;
      found.toll *= tolls[each];
    }
    return found;
  }

  // Regions of a wrong size may touch their like.
  bool clashes(int region) const { return family_.allowed[tiling_.size(region)] && tiling_.clashes(region); }

  const Family& family_;
  Tiling& tiling_;
  Hand hand_;
  int flaws_ = 0;
  int surplus_ = 0;  // regions above the number that the rule asks for
};

}  // namespace tilery::chain
