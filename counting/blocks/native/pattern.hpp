// The patterns of the fast path, the boxes that bound their areas, and what one cell's step does to both.
#pragma once

#include <algorithm>
#include <array>

#include "system/native/support.hpp"

namespace tilery {

// A part is named by its slot, the column of its first cell.
constexpr int kSlots = 16, kNoPart = kSlots - 1;
using Areas = std::array<u8, kSlots>;  // 0 where no part has the slot

// Four bits to a column hold its slot. The top bit says that the next cell may join its two neighbours'
// parts.
using Pattern = u64;
constexpr Pattern kMayJoin = u64{1} << 63;
inline int slot_at(Pattern pattern, int col) { return pattern >> 4 * col & 15; }
Pattern with_name(Pattern pattern, int slot, int name);  // for the part that has `slot`
Pattern mirrored(Pattern pattern, int width);
Areas mirrored_slots(Pattern pattern, Pattern image, int width);  // the slot that each part has in the image
u32 walls_of(Pattern pattern, int width);  // a bit for each pair of neighbouring columns

// Moves the value of each part to its new slot.
template <class T>
std::array<T, kSlots> renamed(const std::array<T, kSlots>& values, const Areas& slots) {
  std::array<T, kSlots> moved{};
  for (int slot = 0; slot < kSlots; ++slot) moved[slots[slot]] = values[slot];
  return moved;
}

struct Box {
  Areas low{}, high{};

  int extent(int slot) const { return high[slot] - low[slot] + 1; }
  int least_sum() const {
    int sum = 0;
    for (const u8 area : low) sum += area;
    return sum;
  }
  Box renamed(const Areas& slots) const {
    return {tilery::renamed(low, slots), tilery::renamed(high, slots)};
  }
  // Both narrow the box, and say whether anything is left of it.
  bool clip(int slot, int least, int most) {
    least = std::max<int>(least, low[slot]), most = std::min<int>(most, high[slot]);
    if (least <= most) low[slot] = least, high[slot] = most;
    return least <= most;
  }
  bool clip(const Box& other) {
    u8 empty = 0;
    for (int slot = 0; slot < kSlots; ++slot) {
      low[slot] = std::max(low[slot], other.low[slot]), high[slot] = std::min(high[slot], other.high[slot]);
      empty |= low[slot] > high[slot];
    }
    return !empty;
  }
  void cover(const Box& other) {
    for (int slot = 0; slot < kSlots; ++slot)
      low[slot] = std::min(low[slot], other.low[slot]), high[slot] = std::max(high[slot], other.high[slot]);
  }
};

// One cell's step for a whole block. The parts `left` and `up` and the cell become the part `grown`.
// A part `ousted` from the cell's slot takes the slot `heir`, or else is finished and must be of full size.
struct Move {
  u32 target;
  u8 choice, left, up, grown, ousted, heir;
  u8 padding[2]{};

  bool finishes() const { return ousted != kNoPart && heir == kNoPart; }
};

// The step that puts walls on the cell at `col` as `choice` says, if the pattern allows it.
//
// No region is large enough to go round another, so a wall can lie inside a region only by ending at a corner
// of four cells. A cell may therefore join two parts only if each is walled off from the cell on its
// diagonal.
bool make_move(Pattern& pattern, int width, int col, bool inside, int choice, Move& move);

// The box that `move` takes `box` to, when `cells` have been scanned.
bool advance(Box& box, const Move& move, int size, int cells);

// A part that leaves the slice and comes back leaves little room for the parts in between. Boxes alone do not
// see that, and would be several times too large. The slice steps up by a row after the column `last`.
bool squeeze(Box& box, Pattern pattern, int width, int last);

// Narrows `box` to the areas that `move` can take into `target`.
bool retreat(Box& box, const Move& move, Box target, int size);

}  // namespace tilery
