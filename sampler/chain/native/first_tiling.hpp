// A search for any one tiling of a family, from which the chain can start. Nothing here needs to be uniform.
//
// Cover the first loose cell with a randomly grown region that leaves no pocket of an impossible area. When
// that keeps failing, loosen a region beside the pocket and go on. A hard spot thus drifts about until it
// meets open space or another hard spot that makes up for it.
#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>

#include "dice.hpp"
#include "tiling.hpp"

namespace tilery::chain {

class FirstTiling {
 public:
  FirstTiling(const Family& family, Tiling& tiling, Dice& dice)
      : family_(family),
        tiling_(tiling),
        dice_(dice),
        flood_(family),
        turn_of_(family.image.size()),
        loose_(family.area()) {
    for (int size = family.smallest; size <= family.largest; ++size) {
      if (family.allowed[size]) sizes_.push_back(size);
    }
    order_cells();
  }

  // Gives up after looking at `patience` cells without getting further than ever before.
  bool search(std::int64_t patience) {
    tiling_.clear();
    const bool dominoes = family_.smallest == 2 && family_.largest == 2 && family_.order == 1;
    for (int record = loose_; loose_ > 0;) {
      if (dice_.stopped() || effort_ > patience) return false;
      const int root = in_turn_[waiting_.top()];
      if (tiling_[root] != kLoose) {
        waiting_.pop();
      } else if (!cover(root) && !(dominoes && shift_dominoes(root))) {
        if (dominoes) return false;
        do evict_near(root);
        while (dice_.below(3) == 0);
      } else if (loose_ < record) {
        record = loose_;
        effort_ = 0;
      }
    }
    return true;
  }

 private:
  static constexpr int kTries = 6;
  template <class Item>
  using LeastFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

  // Reading order. Under a symmetry, first the cells that it fixes, which have the least choice, and then
  // inwards, so that what is left over at the end lies in one piece.
  void order_cells() {
    in_turn_ = family_.cells;
    std::ranges::stable_sort(in_turn_, {}, [&](int cell) {
      return std::pair(!family_.fixed(cell), -family_.distance(cell, family_.image[cell]));
    });
    for (int turn = 0; turn < family_.area(); ++turn) {
      turn_of_[in_turn_[turn]] = turn;
      waiting_.push(turn);
    }
  }

  // The loose cells connected to `cell`, or more than `limit` of them.
  const std::vector<int>& pocket(int cell, int limit) {
    const auto& cells = flood_.from(cell, limit, [&](int next) { return tiling_[next] == kLoose; });
    effort_ += std::ssize(cells) + 4;
    return cells;
  }

  static int horizon(int size) { return 8 * size + 32; }

  bool cover(int root) {
    for (int attempt = 0; attempt < kTries; ++attempt) {
      int size = choose_size();
      const int limit = horizon(size), room = static_cast<int>(pocket(root, limit).size());
      if (room < size) size = room;
      if (!family_.allowed[size]) continue;
      const bool own_image =
          family_.fixed(root) || (flood_.reached(family_.image[root]) && dice_.below(3) == 0);
      // A pocket that is impossible already may stay so while it shrinks, and one that is not seen whole
      // may have to be cut to let the search go on.
      const int excused = (room <= limit ? !family_.fillable[room] : attempt == kTries - 1);
      grow(root, size, own_image);
      if (acceptable(size) && impossible_pockets(limit) <= excused) return true;
      for (int region : grown_) loosen(region);
    }
    return false;
  }

  // Mostly one of the smaller sizes; with a set number of regions, one near the mean that is still needed.
  int choose_size() {
    const int choices = static_cast<int>(sizes_.size());
    if (family_.regions == 0) {
      int among = 8;
      while (among < choices && dice_.below(16) == 0) among *= 4;
      return sizes_[dice_.below(std::min(among, choices))];
    }
    const int mean = loose_ / std::max(family_.regions - regions_, 1);
    int index = static_cast<int>(std::ranges::lower_bound(sizes_, mean) - sizes_.begin());
    for (const int step = dice_.below(2) ? 1 : -1; dice_.below(2);) index += step;
    return sizes_[std::clamp(index, 0, choices - 1)];
  }

  // Grows a region and its images, into `grown_`. Nooks are filled first, so that few pockets are left.
  void grow(int root, int size, bool own_image) {
    grown_.clear();
    for (int copy : family_.orbit(root)) {
      if (!own_image || grown_.empty()) grown_.push_back(tiling_.empty_region()), ++regions_;
      tiling_.attach(copy, grown_.back());
      --loose_;
    }
    const int pull = dice_.below(4), noise = 2 << dice_.below(5);
    LeastFirst<std::pair<int, int>> edge;
    for (int cell = root; tiling_.size(grown_[0]) < size;) {
      for (int side : family_.sides) {
        const int next = cell + side;
        if (tiling_[next] != kLoose || (!own_image && family_.fixed(next))) continue;
        int openness = 0;
        for (int way : family_.sides) openness += tiling_[next + way] == kLoose;
        edge.emplace(8 * openness + pull * family_.distance(root, next) + dice_.below(noise), next);
      }
      const int room = own_image ? size - tiling_.size(grown_[0]) : family_.order;
      const auto stale = [&](int next) {
        return tiling_[next] != kLoose || family_.orbit(next).length > room;
      };
      while (!edge.empty() && stale(edge.top().second)) edge.pop();
      if (edge.empty()) return;
      cell = edge.top().second;
      std::size_t index = 0;
      for (int copy : family_.orbit(cell)) tiling_.attach(copy, grown_[index++ % grown_.size()]), --loose_;
      effort_ += 16;
    }
  }

  bool acceptable(int size) {
    const int region = grown_[0];
    const auto inside = [&](int cell) { return tiling_[cell] == region; };
    if (tiling_.size(region) != size) return false;
    if (std::ssize(flood_.from(tiling_.cells(region)[0], size, inside)) != size) return false;
    if (family_.fillomino && tiling_.clashes(region)) return false;
    const std::int64_t wanted = family_.regions - regions_;
    return family_.regions == 0 ||
           (wanted * family_.smallest <= loose_ && loose_ <= wanted * family_.largest);
  }

  // How many pockets of at most `limit` cells beside the grown region have an area that no regions add up to.
  int impossible_pockets(int limit) {
    shore_.clear();
    for (int cell : tiling_.cells(grown_[0])) {
      for (int side : family_.sides) {
        if (tiling_[cell + side] == kLoose) shore_.push_back(cell + side);
      }
    }
    int impossible = 0;
    while (!shore_.empty()) {
      const int area = static_cast<int>(pocket(shore_.back(), limit).size());
      impossible += area <= limit && !family_.fillable[area];
      std::erase_if(shore_, [&](int cell) { return flood_.reached(cell); });
    }
    return impossible;
  }

  // Loosens a random region beside the pocket of `root`, and its images. A pocket that is a whole island
  // has none; then the trouble may be the number of regions, and one goes from anywhere.
  void evict_near(int root) {
    shore_.clear();
    for (int cell : pocket(root, horizon(family_.smallest))) {
      for (int side : family_.sides) {
        if (tiling_[cell + side] >= 0) shore_.push_back(cell + side);
      }
    }
    const std::vector<int>& options = shore_.empty() && family_.regions ? family_.cells : shore_;
    if (options.empty()) return;
    for (int copy : family_.orbit(dice_.pick(options))) {
      if (tiling_[copy] < 0) continue;
      for (int cell : tiling_.cells(tiling_[copy])) waiting_.push(turn_of_[cell]);
      loosen(tiling_[copy]);
    }
  }

  // Dominoes are a matching, whose hard spots may lie too far apart to meet by chance. This covers `root`
  // along an augmenting path, found breadth first. If there is none, there is no tiling.
  bool shift_dominoes(int root) {
    came_from_.resize(family_.image.size(), -1);
    const auto mate = [&](int cell) {
      const auto& domino = tiling_.cells(tiling_[cell]);
      return domino[domino[0] == cell];
    };
    int end = -1;
    shore_.assign(1, root);
    for (std::size_t next = 0; next < shore_.size() && end < 0; ++next) {
      for (int side : family_.sides) {
        const int cell = shore_[next] + side;
        if (end >= 0 || tiling_[cell] == kHole || came_from_[cell] >= 0) continue;
        came_from_[cell] = shore_[next];
        if (tiling_[cell] == kLoose) end = cell;
        if (end < 0) shore_.push_back(mate(cell));
      }
    }
    for (int cell = end; cell >= 0;) {
      const int partner = came_from_[cell], jilted = partner == root ? -1 : mate(partner);
      if (jilted >= 0) loosen(tiling_[partner]);
      const int region = tiling_.empty_region();
      tiling_.attach(cell, region), tiling_.attach(partner, region);
      loose_ -= 2, ++regions_;
      cell = jilted;
    }
    for (int cell : shore_) {
      for (int side : family_.sides) came_from_[cell + side] = -1;
    }
    return end >= 0;
  }

  void loosen(int region) {
    loose_ += tiling_.size(region);
    --regions_;
    while (tiling_.size(region) > 0) tiling_.detach(tiling_.cells(region).back());
  }

  const Family& family_;
  Tiling& tiling_;
  Dice& dice_;
  Flood flood_;
  std::vector<int> sizes_;
  std::vector<int> in_turn_, turn_of_;  // the cells in the order in which they are covered, and its inverse
  LeastFirst<int> waiting_;             // the turns of all loose cells, and of some that are covered since
  std::vector<int> grown_, shore_, came_from_;
  int loose_;
  int regions_ = 0;
  std::int64_t effort_ = 0;
};

}  // namespace tilery::chain
