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

// The most cells under an arch of `cells` cells, `feet` of them on the frontier, that spans `gap` columns.
// To go round a rectangle, an arch needs a cell for each side of a cell and each corner that it covers.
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

bool make_step(Pattern& pattern, int width, int col, bool inside, int choice, Step& step) {
  const int left = col ? slot_at(pattern, col - 1) : kNoPart, up = slot_at(pattern, col);
  const bool joins_up = !(choice & 2), joins_left = !(choice & 1);
  if (!inside && choice != 3) return false;
  if ((joins_up && up == kNoPart) || (joins_left && left == kNoPart)) return false;
  if (left == up ? joins_up != joins_left : joins_up && joins_left && !(pattern & kMayJoin)) return false;
  step.choice = choice;
  step.left = joins_left ? left : kNoPart;
  step.up = joins_up && up != step.left ? up : kNoPart;
  step.grown = inside ? std::min({step.left, step.up, static_cast<u8>(col)}) : kNoPart;
  step.ousted = !joins_up && up == col ? up : kNoPart;
  step.heir = kNoPart;

  const int next_up = col + 1 < width ? slot_at(pattern, col + 1) : kNoPart;
  const bool may_join = inside && !joins_up && next_up != kNoPart && next_up != up && next_up != step.left;
  pattern = with_slot(pattern & ~kMayJoin, col, kNoPart);
  if (step.ousted != kNoPart)
    if (const u64 rest = columns_of(pattern, up))
      pattern = with_name(pattern, up, step.heir = std::countr_zero(rest) / 4);
  if (step.merges()) pattern = with_name(pattern, std::max(left, up), step.grown);
  pattern = with_slot(pattern, col, step.grown) | (may_join ? kMayJoin : 0);
  return true;
}

bool advance(Bounds& bounds, const Step& step, int size, int cells) {
  if (step.finishes() && bounds.high[step.ousted] < size) return false;
  for (Areas* corner : {&bounds.low, &bounds.high}) {
    Areas& areas = *corner;
    const int sum = areas[step.left] + areas[step.up] + 1, kept = areas[step.ousted];
    areas[step.left] = areas[step.up] = areas[step.ousted] = 0;
    areas[step.heir] = kept, areas[step.grown] = sum, areas[kNoPart] = 0;
  }
  const int spare = std::min(cells - bounds.least_sum(), size);
  if (spare < 0 || bounds.low[step.grown] > size) return false;
  for (int slot = 0; slot < kSlots; ++slot)
    bounds.high[slot] = std::min<u8>(std::min<u8>(bounds.high[slot], size), bounds.low[slot] + spare);
  return true;
}

bool squeeze(Bounds& bounds, Pattern pattern, int width, int last) {
  for (int right = 2; right < width; ++right) {
    const int arch = slot_at(pattern, right);
    if (arch >= right - 1 || slot_at(pattern, right - 1) == arch) continue;
    int left = right - 1, least = 0;
    for (; slot_at(pattern, left) != arch; --left)
      if (slot_at(pattern, left) == left) least += bounds.low[left];
    const int feet = std::popcount(columns_of(pattern, arch)), gap = right - left - 1;
    // If the arch spans the place where the frontier changes rows, imagine the row filled in as far as its
    // right foot. That adds one cell to the arch, and the other missing cells take up room under it.
    const int missing = left <= last && last < right ? right - last : 0;
    const int room = room_under(bounds.high[arch] + (missing > 0), feet, gap) - std::max(missing - 1, 0);
    for (int slot = left + 1; slot < right; ++slot)
      if (slot_at(pattern, slot) == slot && !bounds.clip(slot, 0, bounds.low[slot] + room - least))
        return false;
  }
  return true;
}

bool retreat(Bounds& bounds, const Step& step, Bounds target, int size) {
  const int least = target.low[step.grown] - 1, most = target.high[step.grown] - 1;
  if (step.grown != kNoPart &&
      !(bounds.clip(step.left, least - bounds.high[step.up], most - bounds.low[step.up]) &&
        bounds.clip(step.up, least - bounds.high[step.left], most - bounds.low[step.left])))
    return false;
  const u8 low = step.finishes() ? size : target.low[step.heir];
  const u8 high = step.finishes() ? size : target.high[step.heir];
  for (const int slot : {step.left, step.up, step.grown, step.heir})
    target.low[slot] = 0, target.high[slot] = size;
  target.low[step.ousted] = low, target.high[step.ousted] = high;
  return bounds.clip(target);
}

}  // namespace tilery
