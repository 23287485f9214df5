// The redraw: cut a few regions afresh, in a way drawn uniformly from all possible ways.
//
// Choose some cells, the anchors, without looking at the tiling. The regions that hold an anchor make up the
// patch. List the ways to cut the patch so that the rule is kept and every region holds an anchor; take one.
//
// Why the uniform distribution is kept: from each of those tilings the same anchors give the same patch and
// so the same list, whence P(X, Y) = P(Y, X). Giving up on a patch that is too large or too slow to list does
// no harm, since that too happens from all of them or from none. (Choosing among adjacent pairs of regions
// would be wrong: a redraw changes how many such pairs there are.)
#pragma once

#include <algorithm>
#include <vector>

#include "patch.hpp"

namespace tilery::chain {

class Redraw {
 public:
  Redraw(const Family& family, Tiling& tiling)
      : family_(family), tiling_(tiling), narrow_(family), wide_(family) {}

  // The anchors are `origin` and `others` more cells of the area.
  template <class Choices>
  void scattered(Choices& choices, int origin, int others, const Area& area, int budget) {
    anchors_.clear();
    add_anchor(origin);
    while (others-- > 0) add_anchor(family_.pick(choices, area));
    redraw(choices, budget);
  }

  // The anchors fill a rectangle whose sides are at most `reach`.
  template <class Choices>
  void window(Choices& choices, int reach, int budget) {
    const int rows = 1 + choices.below(std::min(reach, family_.rows)),
              top = choices.below(family_.rows - rows + 1);
    const int cols = 1 + choices.below(std::min(reach, family_.cols)),
              left = choices.below(family_.cols - cols + 1);
    anchors_.clear();
    for (int row = top; row < top + rows; ++row) {
      for (int col = left; col < left + cols; ++col) add_anchor(family_.at(row, col));
    }
    redraw(choices, budget);
  }

 private:
  void add_anchor(int place) {
    if (!family_.has(place)) return;
    for (int cell : family_.symmetry.orbit(place)) anchors_.push_back(cell);
  }

  template <class Choices>
  void redraw(Choices& choices, int budget) {
    if (!gather()) return;
    if (std::ssize(cells_) <= narrow_.kCapacity) return draw(narrow_, choices, budget);
    draw(wide_, choices, budget);
  }

  // Finds the patch, unless it is too large, or too small to hold two regions.
  bool gather() {
    regions_.clear();
    int area = 0;
    for (int anchor : anchors_) {
      const int region = tiling_[anchor];
      if (std::ranges::find(regions_, region) != regions_.end()) continue;
      regions_.push_back(region);
      area += tiling_.size(region);
      if (area > wide_.kCapacity) return false;
    }
    if (area < 2 * family_.sizes.least) return false;
    cells_.clear();
    for (int region : regions_) {
      cells_.insert(cells_.end(), tiling_.cells(region).begin(), tiling_.cells(region).end());
    }
    std::ranges::sort(cells_);
    return true;
  }

  template <class Set, class Choices>
  void draw(Patch<Set>& patch, Choices& choices, int budget) {
    const int ways = patch.list(tiling_, cells_, anchors_, static_cast<int>(regions_.size()), budget);
    choices.spend(static_cast<int>(cells_.size()) + budget - patch.budget_left());
    if (ways > 1) patch.apply(choices.below(ways), tiling_, cells_);
  }

  const Family& family_;
  Tiling& tiling_;
  Patch<Narrow> narrow_;
  Patch<Wide> wide_;
  std::vector<int> anchors_, regions_, cells_;
};

}  // namespace tilery::chain
