// The patterns of the fast path, the bounds on their areas, and what one cell's step does to both.
// docs/method/counting.md draws an example.
#pragma once

#include <algorithm>
#include <array>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

// A part is named by its slot, which is the column of its first cell on the frontier.
constexpr int kSlots = 16, kNoPart = kSlots - 1;
using Areas = std::array<u8, kSlots>;  // by slot, with 0 where no part has the slot

// A pattern has four bits for each column, which hold the slot of the part that is there. Its top bit says
// that the next cell may join the two parts beside it (see make_step).
using Pattern = u64;
constexpr Pattern kMayJoin = u64{1} << 63;
inline int slot_at(Pattern pattern, int col) { return pattern >> 4 * col & 15; }
Pattern with_name(Pattern pattern, int slot, int name);  // renames the part that has `slot`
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

// The least and the greatest area of each part.
struct Bounds {
  Areas low{}, high{};

  int extent(int slot) const { return high[slot] - low[slot] + 1; }
  int least_sum() const {
    int sum = 0;
    for (const u8 area : low) sum += area;
    return sum;
  }
  Bounds renamed(const Areas& slots) const {
    return {tilery::renamed(low, slots), tilery::renamed(high, slots)};
  }
  // Both narrow the bounds, and say whether any areas are left between them.
  bool clip(int slot, int least, int most) {
    least = std::max<int>(least, low[slot]), most = std::min<int>(most, high[slot]);
    if (least <= most) low[slot] = least, high[slot] = most;
    return least <= most;
  }
  bool clip(const Bounds& other) {
    u8 empty = 0;
    for (int slot = 0; slot < kSlots; ++slot) {
      low[slot] = std::max(low[slot], other.low[slot]), high[slot] = std::min(high[slot], other.high[slot]);
      empty |= low[slot] > high[slot];
    }
    return !empty;
  }
  // Widens the bounds to take in `other`.
  void cover(const Bounds& other) {
    for (int slot = 0; slot < kSlots; ++slot)
      low[slot] = std::min(low[slot], other.low[slot]), high[slot] = std::max(high[slot], other.high[slot]);
  }
};

// One cell's step, for all the states of a pattern at once. Fields that do not apply hold kNoPart.
//
// The cell and the parts `left` and `up` that it joins become the part `grown`. If the cell walls off the
// part whose slot is its own column, that part is `ousted`: it takes the slot `heir` of its next cell on the
// frontier, or it has no such cell and is a finished region, which must then be of full size.
struct Step {
  u32 target;  // a node
  u8 choice, left, up, grown, ousted, heir;
  u8 padding[2]{};

  bool merges() const { return left != kNoPart && up != kNoPart; }
  bool finishes() const { return ousted != kNoPart && heir == kNoPart; }
  // A cell that joins one part on both sides completes a 2x2 square inside it.
  bool completes_square() const { return choice == 0 && up == kNoPart; }
};

// The step that puts walls on the cell at `col` as `choice` says, if the pattern allows it.
//
// A wall must not end up inside a region. No region is large enough to go round another, so such a wall would
// have to end at a corner where the other three edges are open. It is therefore enough to look at each
// corner: a cell may join two parts only if both are walled off from the cell that is diagonally before it.
bool make_step(Pattern& pattern, int width, int col, bool inside, int choice, Step& step);

// Changes `bounds` to those after `step`, when `cells` have been scanned. False if no state can take it.
bool advance(Bounds& bounds, const Step& step, int size, int cells);

// A part that meets the frontier twice is an arch, and the parts in between must fit under it. Bounds on
// single areas do not see that, and would make blocks several times too large, so this narrows them.
// The frontier's columns after `last` are still those of the row above.
bool squeeze(Bounds& bounds, Pattern pattern, int width, int last);

// Narrows `bounds` to the areas that `step` can take into `target`.
bool retreat(Bounds& bounds, const Step& step, Bounds target, int size);

}  // namespace tilery
