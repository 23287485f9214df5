// The ways in which some empty cells can make a sum.
#pragma once

#include "cages.hpp"
#include "src/tilery/puzzles/jigsaw/native/marks.hpp"

namespace tilery::killer {

constexpr int kMaxArranged = 5;  // people do not try the arrangements of more cells

// Empty cells, and what their digits add up to.
struct Group {
  int sum = 0, size = 0;
  std::array<int, kMaxKiller> cells;

  void add(int cell) { cells[size++] = cell; }
  std::span<const int> members() const { return std::span(cells).first(size); }
};

// What all the ways have in common. If there is no way, nothing is `possible`.
struct Ways {
  std::array<Mask, kMaxKiller> possible{};  // the digits that each cell has in some way
  Mask required = ~Mask{0};                 // the digits that every way has
};

// The sets of `size` different digits that add up to `sum`, in rising order as numbers.
inline std::span<const Mask> sets_with(int size, int sum) {
  constexpr int kSums = kMaxKiller * (kMaxKiller + 1) / 2 + 1;
  static const auto table = [] {
    std::vector<std::vector<Mask>> sets((kMaxKiller + 1) * kSums);
    for (Mask set = 0; set < bit(kMaxKiller); ++set) {
      int total = 0;
      for_each_bit(set, [&](int digit) { total += digit + 1; });
      sets[count(set) * kSums + total].push_back(set);
    }
    return sets;
  }();
  if (sum < 0 || sum >= kSums) return {};
  return table[size * kSums + sum];
}

// The sets of different digits that are left somewhere in the group, without regard to where.
inline Ways combinations(const Marks& marks, const Group& group) {
  Mask left = 0, used = 0;
  for (int cell : group.members()) left |= marks.candidates(cell);
  Ways ways;
  for (Mask set : sets_with(group.size, group.sum)) {
    if (set > left) break;
    if (!(set & ~left)) used |= set, ways.required &= set;
  }
  for (int place = 0; place < group.size; ++place) ways.possible[place] = used;
  return ways;
}

// Gives each cell one of its own marks, in every way that makes the sum.
class Arrangements {
 public:
  // Two cells differ if `differ(one, other)`. Every way must have the `wanted` digits.
  template <class Differ>
  Arrangements(const Marks& marks, const Group& group, Mask wanted, Differ&& differ)
      : size_(group.size), wanted_(wanted) {
    for (int place = size_ - 1; place >= 0; --place) {
      const Mask digits = marks_[place] = marks.candidates(group.cells[place]);
      least_[place] = least_[place + 1] + lowest(digits) + 1;
      most_[place] = most_[place + 1] + static_cast<int>(std::bit_width(digits));
      for (int earlier = 0; earlier < place; ++earlier)
        if (differ(group.cells[earlier], group.cells[place])) rivals_[place] |= bit(earlier);
    }
    extend(0, group.sum, 0);
  }

  const Ways& ways() const { return ways_; }

 private:
  int size_;
  Mask wanted_;
  Ways ways_;
  std::array<Mask, kMaxArranged> marks_{}, rivals_{}, chosen_{};
  std::array<int, kMaxArranged + 1> least_{}, most_{};  // what the cells from each place on can add up to

  bool extend(int place, int sum, Mask used) {
    if (place == size_) {
      if (wanted_ & ~used) return false;
      ways_.required &= used;
      return true;
    }
    const int low = std::max(sum - most_[place + 1], 1), high = std::min(sum - least_[place + 1], kMaxKiller);
    if (low > high) return false;
    Mask digits = marks_[place] & (bit(high) - bit(low - 1)), fitting = 0;
    for_each_bit(rivals_[place], [&](int earlier) { digits &= ~chosen_[earlier]; });
    for_each_bit(digits, [&](int digit) {
      chosen_[place] = bit(digit);
      if (extend(place + 1, sum - digit - 1, used | bit(digit))) fitting |= bit(digit);
    });
    ways_.possible[place] |= fitting;
    return fitting != 0;
  }
};

// The ways to fill the empty cells of a cage, as closely as a person would work them out.
inline Ways cage_ways(const Marks& marks, const Group& group, Mask wanted = 0) {
  if (group.size > kMaxArranged) return combinations(marks, group);
  return Arrangements(marks, group, wanted, [](int, int) { return true; }).ways();
}

}  // namespace tilery::killer
