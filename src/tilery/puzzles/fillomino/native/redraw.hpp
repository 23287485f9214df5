// Changes a solution a few regions at a time, towards one that makes a good puzzle.
#pragma once

#include "grid.hpp"
#include "src/tilery/system/native/random.hpp"

namespace tilery::fillomino {

class Redrawer {
 public:
  // `sizes` are those that a region may have, rising. A cell with one of the `values` gets it if it can.
  Redrawer(const Grid& grid, const std::vector<int>& sizes, const Numbers& values, Random& random)
      : grid_(grid),
        sizes_(sizes),
        values_(values),
        random_(random),
        patch_(grid.size()),
        region_(grid.size()) {}

  // Divides the region of `cell` and one or two beside it anew. If that fails, nothing changes.
  bool redraw(Numbers& solution, int cell) {
    patch_.clear();
    add_region(solution, cell);
    for (int more = 1 + random_.below(2), tries = 0; more > 0 && tries < kTries; ++tries) {
      const std::span<const Side> sides = grid_.sides(patch_[random_.below(patch_.size())]);
      if (sides.empty()) break;
      if (const int beside = random_.pick(sides).cell; !patch_.has(beside)) {
        add_region(solution, beside);
        --more;
      }
    }
    old_.clear();
    for (int member : patch_) old_.push_back(solution[member]);
    for (int tries = 0; tries < kTries; ++tries)
      if (divide(solution) && !std::ranges::equal(patch_, old_, {}, [&](int at) { return solution[at]; }))
        return true;
    restore(solution);
    return false;
  }

  // Redraws regions whose size `is_common` until they cover at most `most` cells, or the tries run out.
  template <class IsCommon>
  void thin_out(Numbers& solution, int most, IsCommon&& is_common) {
    std::vector<int> cells = grid_.cells();
    auto common = [&](int cell) { return is_common(solution[cell]); };
    auto covered = std::ranges::count_if(cells, common);
    for (int round = 0; round < kRounds && covered > most; ++round) {
      random_.shuffle(cells);
      for (int cell : cells) {
        if (covered <= most || !common(cell) || !redraw(solution, cell)) continue;
        const auto more = std::ranges::count_if(patch_, common) - std::ranges::count_if(old_, is_common);
        if (more > 0) {
          restore(solution);
        } else {
          covered += more;
        }
      }
    }
  }

  std::vector<int> wrong_values(const Numbers& solution) const {
    std::vector<int> cells;
    for (int cell : grid_.cells())
      if (is_wrong(cell, solution[cell])) cells.push_back(cell);
    return cells;
  }

  // Redraws regions until the cells have their values, or the tries run out. Some are redrawn anywhere, which
  // makes room.
  void meet_values(Numbers& solution, Clock& clock) {
    std::vector<int> wrong = wrong_values(solution);
    for (int tries = kValueTries * grid_.area(); tries > 0 && !wrong.empty(); --tries) {
      clock.tick();
      if (!redraw(solution, random_.pick(random_.chance(1, 4) ? grid_.cells() : wrong))) continue;
      int more = 0;
      for (int index = 0; index < patch_.size(); ++index)
        more += is_wrong(patch_[index], solution[patch_[index]]) - is_wrong(patch_[index], old_[index]);
      if (more > 0) {
        restore(solution);
        continue;
      }
      std::erase_if(wrong, [&](int cell) { return patch_.has(cell); });
      for (int cell : patch_)
        if (is_wrong(cell, solution[cell])) wrong.push_back(cell);
    }
  }

 private:
  static constexpr int kTries = 12, kRounds = 30, kValueTries = 200;

  bool is_wrong(int cell, int size) const { return values_[cell] != kBlank && values_[cell] != size; }

  void add_region(const Numbers& solution, int cell) {
    region_.restart(cell);
    region_.flood(grid_, solution[cell], [&](Side side) { return solution[side.cell] == solution[cell]; });
    for (int member : region_) patch_.add(member);
  }

  void restore(Numbers& solution) const {
    for (int index = 0; index < patch_.size(); ++index) solution[patch_[index]] = old_[index];
  }

  // Grows random regions until the patch is full. False if one of them breaks a rule.
  bool divide(Numbers& solution) {
    order_.assign(patch_.begin(), patch_.end());
    random_.shuffle(order_);
    std::ranges::stable_partition(order_, [&](int cell) { return values_[cell] != kBlank; });
    for (int cell : patch_) solution[cell] = kBlank;
    int left = patch_.size();
    for (int cell : order_) {
      if (solution[cell] != kBlank) continue;
      const auto fitting = std::ranges::upper_bound(sizes_, left) - sizes_.begin();
      if (fitting == 0) return false;
      // The mean of two draws favours middling sizes. What they leave over makes small regions enough.
      const int choices = static_cast<int>(fitting), first = random_.below(choices);
      grow(solution, cell, values_[cell] ? values_[cell] : sizes_[(first + random_.below(choices) + 1) / 2]);
      const int size = region_.size();
      if (!std::ranges::binary_search(sizes_, size)) return false;
      for (int member : region_)
        for (Side side : grid_.sides(member))
          if (solution[side.cell] == size) return false;
      for (int member : region_) solution[member] = size;
      left -= size;
    }
    return true;
  }

  // Makes `region_` a random group of blank cells round `cell`, as near to this size as there is room for.
  void grow(const Numbers& solution, int cell, int size) {
    region_.clear();
    for (edge_.assign(1, cell); !edge_.empty() && region_.size() < size;) {
      std::swap(edge_[random_.below(static_cast<int>(edge_.size()))], edge_.back());
      const int next = edge_.back();
      edge_.pop_back();
      if (region_.has(next) || is_wrong(next, size)) continue;
      region_.add(next);
      for (Side side : grid_.sides(next))
        if (solution[side.cell] == kBlank) edge_.push_back(side.cell);
    }
  }

  const Grid& grid_;
  const std::vector<int>& sizes_;
  const Numbers& values_;
  Random& random_;
  CellSet patch_, region_;
  std::vector<int> old_, order_, edge_;
};

}  // namespace tilery::fillomino
