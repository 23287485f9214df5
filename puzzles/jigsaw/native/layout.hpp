// The fixed geometry of one jigsaw: its houses, how they overlap, and its leftovers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace tilery::jigsaw {

// A set of digits, or of positions in a house, both counted from 0.
using Mask = std::uint32_t;
// One number per cell in reading order; digits count from 1 here, and 0 is a blank.
using Grid = std::vector<std::int32_t>;

constexpr int kMaxSize = 31;
constexpr int kMaxLeftovers = 4;  // people do not compare larger groups of cells

inline Mask bit(int index) { return Mask{1} << index; }
inline int lowest(Mask mask) { return std::countr_zero(mask); }
inline bool several(Mask mask) { return (mask & (mask - 1)) != 0; }
inline bool exactly_two(Mask mask) { return several(mask) && !several(mask & (mask - 1)); }

// Spelt out, because std::popcount is a library call on a build for any x86-64.
inline int count(Mask mask) {
  mask -= (mask >> 1) & 0x55555555;
  mask = (mask & 0x33333333) + ((mask >> 2) & 0x33333333);
  return static_cast<int>((((mask + (mask >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24);
}

template <class Visit>
void for_each_bit(Mask mask, Visit&& visit) {
  for (; mask; mask &= mask - 1) visit(lowest(mask));
}

// Where a cell sits in one of its houses.
struct Seat {
  int house;
  Mask position;
};

// Any k lines hold each digit k times, and so do any k regions. So the cells of the lines that are outside
// the regions hold the same digits as the cells of the regions that are outside the lines.
using Leftovers = std::array<std::vector<int>, 2>;

// A house is a row, a column or a region; they are numbered in that order.
class Layout {
 public:
  const int size, cells, houses;
  std::vector<Leftovers> leftovers;

  Layout(int n, const std::int32_t* regions)
      : size(n), cells(n * n), houses(3 * n), members_(3 * cells), seats_(cells), overlaps_(houses * houses) {
    std::vector<int> filled(houses);
    for (int cell = 0; cell < cells; ++cell) {
      if (regions[cell] < 0 || regions[cell] >= n || filled[2 * n + regions[cell]] == n)
        throw std::invalid_argument("a layout has n regions of n cells");
      const int homes[] = {cell / n, n + cell % n, 2 * n + regions[cell]};
      for (int kind = 0; kind < 3; ++kind) {
        const int house = homes[kind], position = filled[house]++;
        members_[house * n + position] = cell;
        seats_[cell][kind] = {house, bit(position)};
        for (int other : homes) overlaps_[house * houses + other] |= bit(position);
      }
    }
    for (int start : {0, n})
      for (int first = start; first < start + n; ++first) find_leftovers(first, start, start + n);
  }

  int cell(int house, int position) const { return members_[house * size + position]; }
  const std::array<Seat, 3>& seats(int cell) const { return seats_[cell]; }
  // The positions in `house` of the cells that also lie in `other`.
  Mask overlap(int house, int other) const { return overlaps_[house * houses + other]; }

  // The positions in `house` of the cells that share a house with `cell`.
  Mask seen_from(int cell, int house) const {
    const auto& seat = seats_[cell];
    return overlap(house, seat[0].house) | overlap(house, seat[1].house) | overlap(house, seat[2].house);
  }

  bool sees(int one, int other) const {
    const auto &a = seats_[one], &b = seats_[other];
    return one != other && (a[0].house == b[0].house || a[1].house == b[1].house || a[2].house == b[2].house);
  }

 private:
  std::vector<int> members_;
  std::vector<std::array<Seat, 3>> seats_;
  std::vector<Mask> overlaps_;

  // Matches each band of lines that begins at `first` with the regions that lie most inside it. A band that
  // ends at the far rim is left out: it has the same leftovers as the band before it.
  void find_leftovers(int first, int start, int end) {
    std::vector<int> inside(size), order(size);
    std::iota(order.begin(), order.end(), 0);
    for (int last = first; last + 1 < end; ++last) {
      for (int region = 0; region < size; ++region) inside[region] += count(overlap(2 * size + region, last));
      std::sort(order.begin(), order.end(),
                [&](int a, int b) { return inside[a] != inside[b] ? inside[a] > inside[b] : a < b; });
      int spare = 0;
      Mask chosen = 0;
      for (int k = 0; k <= last - first; ++k) {
        spare += size - inside[order[k]];
        chosen |= bit(order[k]);
      }
      if (spare == 0 || spare > kMaxLeftovers) continue;
      Leftovers& sides = leftovers.emplace_back();
      for (int cell = 0; cell < cells; ++cell) {
        const int line = seats_[cell][start == 0 ? 0 : 1].house;
        const bool in_lines = first <= line && line <= last;
        const bool in_regions = chosen & bit(seats_[cell][2].house - 2 * size);
        if (in_lines != in_regions) sides[in_regions].push_back(cell);
      }
    }
  }
};

}  // namespace tilery::jigsaw
