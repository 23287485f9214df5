// The detour: leave the family for a while, and come back to it somewhere else.
//
// Relays never change the number of regions when the sizes are 8 to 10, say, and a redraw would have to list
// the tilings of 40 cells to do so. In a detour a region can be born as one cell and grow, or dwindle away,
// and cells that are given as joined can pass to another region one by one. It moves single cells of an
// area from region to region, and tolerates a few flaws: regions of a wrong size, a wrong number of
// regions or of walls, and broken givens. It ends at the first moment with no flaw, or is undone when that
// takes too long.
//
// Why the uniform distribution is kept: give a tiling the weight 1 / (the product of the penalties of its
// flaws). Each step passes one Metropolis test for each factor of that weight, so the chances of a path from
// X to Y and of the same path backwards are as the weight of Y to that of X. In the family both are 1, whence
// P(X, Y) = P(Y, X). The penalties decide only how soon a detour comes back.
#pragma once

#include <bit>
#include <cstdlib>
#include <vector>

#include "edge_flaws.hpp"
#include "mover.hpp"

namespace tilery::chain {

class Detour {
 public:
  Detour(const Family& family, Tiling& tiling) : family_(family), tiling_(tiling), mover_(family, tiling) {}

  // `penalties[size]` is for a region of a wrong size, which must be within the table, and `penalties[0]` for
  // a wrong number of regions. None may exceed 1,000. `most_flaws` bounds those two kinds of flaw together,
  // where a region and its images count as one.
  template <class Choices>
  void attempt(Choices& choices, const Area& area, const std::vector<int>& penalties, int most_flaws,
               int patience) {
    flaws_ = 0;
    bool back = true;
    do {
      choices.spend(1);
      const int cell = family_.pick(choices, area);
      if (family_.has(cell) && step(cell, choices, penalties, most_flaws))
        back = flaws_ == 0 && tiling_.broken_givens() == 0 && tiling_.tolerates(tiling_.walls());
    } while (!back && --patience > 0 && !choices.stopped());
    mover_.finish(back);
  }

 private:
  // The flaws in the sizes that one step changes, and in the number of regions.
  struct Flaws {
    int count = 0, penalty = 1;
    bool barred = false;
  };

  // Returns whether the cell has moved.
  template <class Choices>
  bool step(int cell, Choices& choices, const std::vector<int>& penalties, int most_flaws) {
    const int home = tiling_[cell], home_size = tiling_.size(home), regions = tiling_.regions();
    const int edge_flaws_before = edge_flaws(family_, tiling_);
    Mover::Homes homes;
    if (!mover_.lift(cell, true, homes)) return false;
    const auto refuse = [&] { return mover_.put_back(cell, homes), false; };
    // The options are the takers, then standing alone, then standing with the images that it touches. Any but
    // the present one is proposed, so there are as many options for the step back.
    std::array<int, 4> neighbours;
    const int takers = mover_.find_takers(cell, neighbours), left = tiling_.size(home);
    const int touching = mover_.touching_images(cell), others = takers + (touching > 1);
    if (others == 0 || (left == 0 && home_size != 1 && home_size != touching)) return refuse();
    int present = left > 0 ? 0 : takers + (home_size > 1);
    while (left > 0 && tiling_[neighbours[present]] != home) ++present;
    int choice = choices.below(others);
    choice += choice >= present;

    // Work out the sizes first, since most steps are turned down.
    const bool joins = choice < takers;
    const int copies = family_.symmetry.orbit(cell).length;
    const int taker = joins ? tiling_[neighbours[choice]] : kLoose,
              taker_size = joins ? tiling_.size(taker) : 0;
    const int gain = joins ? copies_taken(cell, neighbours[choice]) : choice > takers ? touching : 1;
    const int regions_after = tiling_.regions() + (joins ? 0 : copies / gain);
    // Between a region and its image cells are swapped, and no size changes.
    const bool swap = std::find(homes.begin(), homes.begin() + copies, taker) != homes.begin() + copies;
    const Flaws before = swap ? Flaws{} : flaws(penalties, home_size, taker_size, regions);
    const Flaws after = swap ? Flaws{} : flaws(penalties, left, taker_size + gain, regions_after);
    const int total = flaws_ + after.count - before.count;
    if (after.barred || total > most_flaws || !choices.chance(before.penalty, after.penalty)) return refuse();

    joins ? mover_.give(cell, neighbours[choice]) : mover_.start_regions(cell, choice > takers);
    if ((family_.fillomino && (clashes(tiling_[cell]) || clashes(home))) ||
        !accepts_edge_flaws(edge_flaws_before, edge_flaws(family_, tiling_), choices)) {
      mover_.retract(cell);
      return refuse();
    }
    flaws_ = total;
    return true;
  }

  // How many of the cell and its images would go to the region of `neighbour`.
  int copies_taken(int cell, int neighbour) const {
    if (family_.symmetry.order == 1) return 1;
    return std::popcount(mover_.keeping_region(neighbour)) / std::popcount(family_.symmetry.fixing(cell));
  }

  Flaws flaws(const std::vector<int>& penalties, int size, int other_size, int regions) const {
    Flaws found;
    if (!family_.regions.has(regions))
      found = {1, penalties[0], family_.regions.beyond(regions) > family_.symmetry.order};
    for (int each : {size, other_size}) {
      if (each == 0 || family_.sizes.has(each)) continue;
      if (each >= std::ssize(penalties)) return {.barred = true};
      ++found.count;
      found.penalty *= penalties[each];
    }
    return found;
  }

  // Regions of a wrong size may touch their like.
  bool clashes(int region) const {
    return family_.sizes.has(tiling_.size(region)) && tiling_.clashes(region);
  }

  const Family& family_;
  Tiling& tiling_;
  Mover mover_;
  int flaws_ = 0;  // in the sizes and the number of regions
};

}  // namespace tilery::chain
