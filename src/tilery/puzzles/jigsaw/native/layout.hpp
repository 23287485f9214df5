// The fixed geometry of one jigsaw: its houses, how they overlap, and its leftovers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

namespace tilery::jigsaw {

// A set of digits, or of positions in a house, both counted from 0.
using Mask = std::uint32_t;
// One number per cell in reading order; digits count from 1 here, and 0 is a blank.
using Grid = std::vector<std::int32_t>;

// The cells of each house, as houses.py lists them: rows, columns, regions, and then any others.
using Houses = std::vector<std::vector<int>>;

constexpr int kMaxSize = 31;
constexpr int kMaxSeats = 5;      // houses that one cell may lie in
constexpr int kMaxLeftovers = 4;  // people do not compare larger groups of cells

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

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
struct Leftovers {
  std::vector<int> houses;  // the lines, then the regions
  std::array<std::vector<int>, 2> sides;
};

// A house is a group of cells that holds each digit once. Only leftovers and fish care which kind it is.
class Layout {
 public:
  const int size, cells, houses;
  std::vector<Leftovers> leftovers;
  // A variant may have groups of cells that repeat no digit but are no houses. Each is a ring, in which a
  // cell names the next. If there are none, this is empty.
  std::vector<int> mates;

  explicit Layout(const Houses& members)
      : size(checked_size(members)),
        cells(size * size),
        houses(static_cast<int>(members.size())),
        seats_(cells),
        overlaps_(houses * houses) {
    for (int house = 0; house < houses; ++house)
      for (int position = 0; position < size; ++position) {
        const int cell = members[house][position];
        require(0 <= cell && cell < cells, "a house leaves the grid");
        Seats& mine = seats_[cell];
        require(mine.count < kMaxSeats, "a cell lies in too many houses");
        require(std::min(mine.count, 3) == std::min(house / size, 3),
                "a cell has one row, column and region");
        mine.seats[mine.count++] = {house, bit(position)};
        members_.push_back(cell);
      }
    for (int cell = 0; cell < cells; ++cell)
      for (const Seat& seat : seats(cell))
        for (const Seat& other : seats(cell)) overlaps_[seat.house * houses + other.house] |= seat.position;
    for (int start : {0, size})
      for (int first = start; first < start + size; ++first) find_leftovers(first, start, start + size);
  }

  int cell(int house, int position) const { return members_[house * size + position]; }
  std::span<const Seat> seats(int cell) const {
    return std::span(seats_[cell].seats).first(seats_[cell].count);
  }
  // The positions in `house` of the cells that also lie in `other`.
  Mask overlap(int house, int other) const { return overlaps_[house * houses + other]; }

  // The positions in `house` of the cells that share a house with `cell`.
  Mask seen_from(int cell, int house) const {
    Mask seen = 0;
    for (const Seat& seat : seats(cell)) seen |= overlap(house, seat.house);
    return seen;
  }

  template <class Visit>
  void for_each_mate(int cell, Visit&& visit) const {
    if (mates.empty()) return;
    for (int mate = mates[cell]; mate != cell; mate = mates[mate]) visit(mate);
  }

  bool lies_in(int cell, int house) const {
    return std::ranges::any_of(seats(cell), [&](const Seat& seat) { return seat.house == house; });
  }

  bool sees(int one, int other) const {
    const Seat& row = seats(other)[0];
    return one != other && (seen_from(one, row.house) & row.position);
  }

 private:
  struct Seats {
    std::array<Seat, kMaxSeats> seats;
    int count = 0;
  };

  std::vector<int> members_;
  std::vector<Seats> seats_;
  std::vector<Mask> overlaps_;

  static int checked_size(const Houses& members) {
    const std::size_t n = members.empty() ? 0 : members[0].size();
    require(1 <= n && n <= kMaxSize && members.size() >= 3 * n, "a layout has rows, columns and regions");
    for (const auto& house : members) require(house.size() == n, "the houses differ in size");
    return static_cast<int>(n);
  }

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
      auto& [named, sides] = leftovers.emplace_back();
      for (int line = first; line <= last; ++line) named.push_back(line);
      for (int region = 0; region < size; ++region)
        if (chosen & bit(region)) named.push_back(2 * size + region);
      for (int cell = 0; cell < cells; ++cell) {
        const int line = seats(cell)[start == 0 ? 0 : 1].house;
        const bool in_lines = first <= line && line <= last;
        const bool in_regions = chosen & bit(seats(cell)[2].house - 2 * size);
        if (in_lines != in_regions) sides[in_regions].push_back(cell);
      }
    }
  }
};

}  // namespace tilery::jigsaw
