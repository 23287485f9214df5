#include "pattern.hpp"

#include <bit>

namespace tilery {
namespace {

Pattern with_slot(Pattern pattern, int col, int slot) {
  return pattern ^ static_cast<u64>(slot_at(pattern, col) ^ slot) << 4 * col;
}

// The top bit of each column of `pattern` that has `slot`.
u64 columns_of(Pattern pattern, int slot) {
  constexpr u64 ones = 0x1111111111111111;
  const u64 difference = pattern ^ slot * ones;
  return ~(((difference & 7 * ones) + 7 * ones) | difference) & 8 * ones >> 4;
}

// The most cells under an arch of `cells` cells, `feet` of them in the slice, that spans `gap` columns.
// To hold a box of some rows and columns, an arch needs a cell for each side and corner that it covers.
int room_under(int cells, int feet, int gap) {
  int room = 0;
  for (int cols = gap; cols <= cells; ++cols) {
    const int path = cells - std::max(0, feet - 2 - (cols - gap));
    const int rows = (path + gap - 2) / 2 - cols;
    if (rows > 0) room = std::max(room, gap + (rows - 1) * cols);
  }
  return room;
}

}  // namespace

Pattern with_name(Pattern pattern, int slot, int name) {
  return pattern ^ (columns_of(pattern, slot) >> 3) * (slot ^ name);
}

u32 walls_of(Pattern pattern, int width) {
  u32 walls = 0;
  for (int col = 1; col < width; ++col)
    walls = 2 * walls + (slot_at(pattern, col) != slot_at(pattern, col - 1));
  return walls;
}

Pattern mirrored(Pattern pattern, int width) {
  Pattern image = ~kMayJoin;
  Areas names;
  names.fill(kNoPart);
  for (int col = 0; col < width; ++col) {
    const int slot = slot_at(pattern, width - 1 - col);
    if (slot != kNoPart && names[slot] == kNoPart) names[slot] = col;
    image = with_slot(image, col, names[slot]);
  }
  return image;
}

Areas mirrored_slots(Pattern pattern, Pattern image, int width) {
  Areas slots;
  slots.fill(kNoPart);
  for (int col = 0; col < width; ++col) slots[slot_at(pattern, col)] = slot_at(image, width - 1 - col);
  return slots;
}

bool make_move(Pattern& pattern, int width, int col, bool inside, int choice, Move& move) {
  const int left = col ? slot_at(pattern, col - 1) : kNoPart, up = slot_at(pattern, col);
  const bool joins_up = !(choice & 2), joins_left = !(choice & 1);
  if (!inside && choice != 3) return false;
  if ((joins_up && up == kNoPart) || (joins_left && left == kNoPart)) return false;
  if (left == up ? joins_up != joins_left : joins_up && joins_left && !(pattern & kMayJoin)) return false;
  move.choice = choice;
  move.left = joins_left ? left : kNoPart;
  move.up = joins_up && up != move.left ? up : kNoPart;
  move.grown = inside ? std::min({move.left, move.up, static_cast<u8>(col)}) : kNoPart;
  move.ousted = !joins_up && up == col ? up : kNoPart;
  move.heir = kNoPart;

  const int next_up = col + 1 < width ? slot_at(pattern, col + 1) : kNoPart;
  const bool may_join = inside && !joins_up && next_up != kNoPart && next_up != up && next_up != move.left;
  pattern = with_slot(pattern & ~kMayJoin, col, kNoPart);
  if (move.ousted != kNoPart)
    if (const u64 rest = columns_of(pattern, up))
      pattern = with_name(pattern, up, move.heir = std::countr_zero(rest) / 4);
  if (move.left != kNoPart && move.up != kNoPart)
    pattern = with_name(pattern, std::max(left, up), move.grown);
  pattern = with_slot(pattern, col, move.grown) | (may_join ? kMayJoin : 0);
  return true;
}

bool advance(Box& box, const Move& move, int size, int cells) {
  if (move.finishes() && box.high[move.ousted] < size) return false;
  for (Areas* corner : {&box.low, &box.high}) {
    Areas& areas = *corner;
    const int sum = areas[move.left] + areas[move.up] + 1, kept = areas[move.ousted];
    areas[move.left] = areas[move.up] = areas[move.ousted] = 0;
    areas[move.heir] = kept, areas[move.grown] = sum, areas[kNoPart] = 0;
  }
  const int spare = std::min(cells - box.least_sum(), size);
  if (spare < 0 || box.low[move.grown] > size) return false;
  for (int slot = 0; slot < kSlots; ++slot)
    box.high[slot] = std::min<u8>(std::min<u8>(box.high[slot], size), box.low[slot] + spare);
  return true;
}

bool squeeze(Box& box, Pattern pattern, int width, int last) {
  for (int right = 2; right < width; ++right) {
    const int arch = slot_at(pattern, right);
    if (arch >= right - 1 || slot_at(pattern, right - 1) == arch) continue;
    int left = right - 1, least = 0;
    for (; slot_at(pattern, left) != arch; --left)
      if (slot_at(pattern, left) == left) least += box.low[left];
    const int feet = std::popcount(columns_of(pattern, arch)), gap = right - left - 1;
    // Across the step, fill in the missing cells of the row: one more for the arch, and the rest under it.
    const int missing = left <= last && last < right ? right - last : 0;
    const int room = room_under(box.high[arch] + (missing > 0), feet, gap) - std::max(missing - 1, 0);
    for (int slot = left + 1; slot < right; ++slot)
      if (slot_at(pattern, slot) == slot && !box.clip(slot, 0, box.low[slot] + room - least)) return false;
  }
  return true;
}

bool retreat(Box& box, const Move& move, Box target, int size) {
  const int least = target.low[move.grown] - 1, most = target.high[move.grown] - 1;
  if (move.grown != kNoPart && !(box.clip(move.left, least - box.high[move.up], most - box.low[move.up]) &&
                                 box.clip(move.up, least - box.high[move.left], most - box.low[move.left])))
    return false;
  const u8 low = move.finishes() ? size : target.low[move.heir];
  const u8 high = move.finishes() ? size : target.high[move.heir];
  for (const int slot : {move.left, move.up, move.grown, move.heir})
    target.low[slot] = 0, target.high[slot] = size;
  target.low[move.ousted] = low, target.high[move.ousted] = high;
  return box.clip(target);
}

}  // namespace tilery
