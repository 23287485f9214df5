// A search for any one tiling of a family, from which the chain can start. Nothing here needs to be uniform.
//
// Cover the first loose cell with a randomly grown region that leaves no pocket of an impossible area. When
// that keeps failing, loosen a region beside the pocket and go on. A hard spot thus drifts about until it
// meets open space or another hard spot that makes up for it. The number of walls is left to annealing, in
// runner.hpp.
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>

#include "choices.hpp"
#include "tiling.hpp"

namespace tilery::chain {

// What makes the results of two searches unlike each other; _chain.pyi describes the fields.
struct Bias {
  int direction = 0, size = 0;
};

class FirstTiling {
 public:
  FirstTiling(const Family& family, Tiling& tiling, Bias bias, RandomChoices& choices)
      : family_(family),
        tiling_(tiling),
        bias_(bias),
        choices_(choices),
        flood_(family),
        position_(family.places),
        loose_(family.area()) {
    for (int size = family.sizes.least; size <= family.sizes.most; ++size) {
      if (family.sizes.has(size)) sizes_.push_back(size);
    }
    order_cells();
  }

  // Gives up after looking at `patience` cells without getting further than ever before.
  bool search(std::int64_t patience) {
    tiling_.clear();
    const bool dominoes = family_.sizes.least == 2 && family_.sizes.most == 2 && family_.symmetry.order == 1;
    for (int record = loose_; loose_ > 0;) {
      if (choices_.stopped() || effort_ > patience) return false;
      const int root = order_[waiting_.top()];
      if (tiling_[root] != kLoose) {
        waiting_.pop();
      } else if (!cover(root) && !(dominoes && shift_dominoes(root))) {
        if (dominoes) return false;
        do evict_near(root);
        while (choices_.below(3) == 0);
      } else if (loose_ < record) {
        record = loose_;
        effort_ = 0;
      }
    }
    return family_.regions.has(tiling_.regions());
  }

 private:
  static constexpr int kTries = 6;
  template <class Item>
  using LeastFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

  // Reading order, turned or flipped by the bias. Under a symmetry, first the cells that it fixes, which have
  // the least choice, and then inwards, so that what is left over at the end is connected.
  void order_cells() {
    const Symmetry& symmetry = family_.symmetry;
    order_ = family_.cells;
    if (const int direction = bias_.direction) {
      std::ranges::sort(order_, {}, [&](int cell) {
        const int row = family_.row_of(cell) * (direction & 1 ? -1 : 1);
        const int col = family_.col_of(cell) * (direction & 2 ? -1 : 1);
        return direction & 4 ? std::pair(col, row) : std::pair(row, col);
      });
    }
    if (symmetry.order > 1) {
      std::ranges::stable_sort(order_, {}, [&](int cell) {
        int spread = 0;
        for (int copy : symmetry.orbit(cell)) spread = std::max(spread, family_.distance(cell, copy));
        return std::pair(!symmetry.fixed(cell), -spread);
      });
    }
    for (int position = 0; position < family_.area(); ++position) {
      position_[order_[position]] = position;
      waiting_.push(position);
    }
  }

  // The loose cells connected to `cell`, or more than `limit` of them.
  const std::vector<int>& pocket(int cell, int limit) {
    const auto& cells = flood_.from<true>(cell, limit, [&](int next) { return tiling_[next] == kLoose; });
    effort_ += std::ssize(cells) + 4;
    return cells;
  }

  static int horizon(int size) { return 8 * size + 32; }

  bool cover(int root) {
    for (int attempt = 0; attempt < kTries; ++attempt) {
      int size = bias_.size && attempt < kTries / 2 && choices_.below(16) ? bias_.size : choose_size();
      const int limit = horizon(size), room = static_cast<int>(pocket(root, limit).size());
      if (room < size) size = room;
      if (!family_.sizes.has(size)) continue;
      const Stabiliser& stabiliser = choose_stabiliser(root);
      // A pocket that is impossible already may stay so while it shrinks, and one that is not seen whole
      // may have to be cut to let the search go on.
      const int excused = (room <= limit ? !family_.fillable[room] : attempt == kTries - 1);
      grow(root, size, stabiliser);
      if (acceptable(size) && impossible_pockets(limit) <= excused) return true;
      for (int region : grown_) loosen(region);
    }
    return false;
  }

  // How symmetric the region of `root` is to be, just after its pocket was found. Mostly as little as it may.
  const Stabiliser& choose_stabiliser(int root) {
    const Symmetry& symmetry = family_.symmetry;
    const Maps needed = symmetry.fixing(root);
    const Maps reached = symmetry.taking(root, [&](int image) { return flood_.reached(image); });
    const Stabiliser* chosen = nullptr;
    int seen = 0;
    for (const Stabiliser& stabiliser : symmetry.stabilisers) {
      if (!within(needed, stabiliser.maps)) continue;
      if (!chosen || (within(stabiliser.maps, reached) && choices_.below(3 + seen++) == 0))
        chosen = &stabiliser;
    }
    return *chosen;
  }

  // Mostly one of the smaller sizes. If those could make a wrong number of regions, one near the mean that is
  // still needed.
  int choose_size() {
    const int options = static_cast<int>(sizes_.size());
    int among = 8;
    while (among < options && choices_.below(16) == 0) among *= 4;
    const int size = sizes_[choices_.below(std::min(among, options))];
    const int expected = tiling_.regions() + loose_ / size;
    if (!family_.regions.restricted ||
        (family_.regions.has(expected) && family_.regions.has_any(expected + 1, expected + 1)))
      return size;
    const int mean = loose_ / std::max(family_.regions.round_up(expected) - tiling_.regions(), 1);
    int index = static_cast<int>(std::ranges::lower_bound(sizes_, mean) - sizes_.begin());
    for (const int step = choices_.below(2) ? 1 : -1; choices_.below(2);) index += step;
    return sizes_[std::clamp(index, 0, options - 1)];
  }

  // Grows a region and its images, into `grown_`. Cells that a given open edge joins to it come first, and
  // then nooks, so that few pockets are left.
  void grow(int root, int size, const Stabiliser& stabiliser) {
    const Symmetry& symmetry = family_.symmetry;
    grown_.clear();
    const int pull = choices_.below(4), noise = 2 << choices_.below(5);
    const int symmetric = std::popcount(stabiliser.maps);
    LeastFirst<std::pair<int, int>> candidates;
    for (int cell = root;; cell = candidates.top().second) {
      add(cell, stabiliser);
      const int room = size - tiling_.size(grown_[0]);
      if (room <= 0) return;
      for (int side = 0; side < 4; ++side) {
        const int next = cell + family_.sides[side];
        if (tiling_[next] != kLoose || !within(symmetry.fixing(next), stabiliser.maps)) continue;
        const int rank = 8 * openness(next) + pull * family_.distance(root, next) + choices_.below(noise);
        candidates.emplace(family_.givens[cell].open >> side & 1 ? -1 : rank, next);
      }
      const auto unfit = [&](int next) {
        if (tiling_[next] != kLoose) return true;
        if (symmetric > 1 && symmetric > room * std::popcount(symmetry.fixing(next))) return true;
        return family_.givens[next] && !part_fits(next, room);
      };
      while (!candidates.empty() && unfit(candidates.top().second)) candidates.pop();
      if (candidates.empty()) return;
      effort_ += 16;
    }
  }

  void add(int cell, const Stabiliser& stabiliser) {
    const Orbit orbit = family_.symmetry.orbit(cell);
    for (int index = 0; index < orbit.length; ++index) {
      const int copy = stabiliser.copy_of[orbit.maps[index]];
      if (copy == std::ssize(grown_)) grown_.push_back(tiling_.empty_region());
      tiling_.attach(orbit.cells[index], grown_[copy]);
      --loose_;
    }
  }

  // The number of loose cells that `cell` could be joined to.
  int openness(int cell) const {
    int open = 0;
    for (int side = 0; side < 4; ++side)
      open += can_join(cell, side) && tiling_[cell + family_.sides[side]] == kLoose;
    return open;
  }

  bool can_join(int cell, int side) const { return !(family_.givens[cell].walls >> side & 1); }

  // Whether the growing region can take `cell` with the loose cells that given open edges join to it.
  bool part_fits(int cell, int room) {
    part_.assign(1, cell);
    for (std::size_t next = 0; next < part_.size(); ++next) {
      const int member = part_[next];
      if (std::ssize(part_) > room || tiling_.givens_broken_by(member, grown_[0]) > 0) return false;
      for (int side = 0; side < 4; ++side) {
        const int other = member + family_.sides[side];
        const bool joined = family_.givens[member].open >> side & 1;
        if (joined && tiling_[other] == kLoose && std::ranges::find(part_, other) == part_.end())
          part_.push_back(other);
      }
    }
    return true;
  }

  bool acceptable(int size) {
    const int region = grown_[0];
    const auto inside = [&](int cell) { return tiling_[cell] == region; };
    if (tiling_.size(region) != size || tiling_.broken_givens() > 0) return false;
    for (int cell : tiling_.cells(region)) {
      for (int side = 0; side < 4; ++side) {
        if (family_.givens[cell].open >> side & 1 && !inside(cell + family_.sides[side])) return false;
      }
    }
    if (std::ssize(flood_.from(tiling_.cells(region)[0], size, inside)) != size) return false;
    if (family_.fillomino && tiling_.clashes(region)) return false;
    const int fewest = (loose_ + family_.sizes.most - 1) / family_.sizes.most,
              most = loose_ / family_.sizes.least;
    return !family_.regions.restricted ||
           family_.regions.has_any(tiling_.regions() + fewest, tiling_.regions() + most);
  }

  // How many pockets of at most `limit` cells beside the grown region have an area that no regions add up to.
  int impossible_pockets(int limit) {
    border_.clear();
    for (int cell : tiling_.cells(grown_[0])) {
      for (int side : family_.sides) {
        if (tiling_[cell + side] == kLoose) border_.push_back(cell + side);
      }
    }
    int impossible = 0;
    while (!border_.empty()) {
      const int area = static_cast<int>(pocket(border_.back(), limit).size());
      impossible += area <= limit && !family_.fillable[area];
      std::erase_if(border_, [&](int cell) { return flood_.reached(cell); });
    }
    return impossible;
  }

  // Loosens a random region beside the pocket of `root`, and its images. A pocket that is a whole island
  // has none; then the trouble may be the number of regions, and one goes from anywhere.
  void evict_near(int root) {
    border_.clear();
    for (int cell : pocket(root, horizon(family_.sizes.least))) {
      for (int side : family_.sides) {
        if (tiling_[cell + side] >= 0) border_.push_back(cell + side);
      }
    }
    const std::vector<int>& options = border_.empty() && family_.regions.restricted ? family_.cells : border_;
    if (options.empty()) return;
    for (int copy : family_.symmetry.orbit(choices_.pick(options))) {
      if (tiling_[copy] < 0) continue;
      for (int cell : tiling_.cells(tiling_[copy])) waiting_.push(position_[cell]);
      loosen(tiling_[copy]);
    }
  }

  // Dominoes are a matching, whose hard spots may lie too far apart to meet by chance. This covers `root`
  // along an augmenting path, found breadth first. If there is none, there is no tiling.
  bool shift_dominoes(int root) {
    came_from_.resize(family_.places, -1);
    const auto mate = [&](int cell) {
      const auto& domino = tiling_.cells(tiling_[cell]);
      return domino[domino[0] == cell];
    };
    int end = -1;
    border_.assign(1, root);
    for (std::size_t next = 0; next < border_.size() && end < 0; ++next) {
      for (int side = 0; side < 4; ++side) {
        const int cell = border_[next] + family_.sides[side];
        if (end >= 0 || !can_join(border_[next], side) || tiling_[cell] == kHole || came_from_[cell] >= 0)
          continue;
        came_from_[cell] = border_[next];
        if (tiling_[cell] == kLoose) end = cell;
        if (end < 0) border_.push_back(mate(cell));
      }
    }
    for (int cell = end; cell >= 0;) {
      const int partner = came_from_[cell], displaced = partner == root ? -1 : mate(partner);
      if (displaced >= 0) loosen(tiling_[partner]);
      const int region = tiling_.empty_region();
      tiling_.attach(cell, region), tiling_.attach(partner, region);
      loose_ -= 2;
      cell = displaced;
    }
    for (int cell : border_) {
      for (int side : family_.sides) came_from_[cell + side] = -1;
    }
    return end >= 0;
  }

  void loosen(int region) {
    loose_ += tiling_.size(region);
    while (tiling_.size(region) > 0) tiling_.detach(tiling_.cells(region).back());
  }

  const Family& family_;
  Tiling& tiling_;
  const Bias bias_;
  RandomChoices& choices_;
  Flood flood_;
  std::vector<int> sizes_;
  std::vector<int> order_, position_;  // the cells in the order in which they are covered, and its inverse
  LeastFirst<int> waiting_;            // the positions of all loose cells, and of some that are covered since
  std::vector<int> grown_, border_, part_, came_from_;
  int loose_;
  std::int64_t effort_ = 0;
};

}  // namespace tilery::chain
