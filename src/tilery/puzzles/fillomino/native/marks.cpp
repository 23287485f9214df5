#include "marks.hpp"

#include <array>

namespace tilery::fillomino {
namespace {

// A search for shapes may try this many cells more than the region has. People do not look further either.
constexpr int kSpareTries = 100;

}  // namespace

Marks::Marks(const Grid& grid, const Slots& slots, Clock& clock)
    : grid_(grid),
      slots_(slots),
      clock_(clock),
      slot_(grid.size(), kNone),
      part_(grid.size()),
      size_(grid.size()),
      next_(grid.size()),
      struck_(grid.size() * slots.count()),
      room_(grid.size()),
      seen_(grid.size()) {}

bool Marks::touches(int cell, int slot) const {
  return std::ranges::any_of(grid_.sides(cell), [&](Side side) { return slot_[side.cell] == slot; });
}

bool Marks::admits(int cell, int slot) const {
  if (!empty(cell) || overfills(cell, slot)) return false;
  if (!struck_[strike(cell, slot)]) return true;
  if (consulted) consulted->push_back(strike(cell, slot));
  return false;
}

// The cells that come with an empty one: itself, and the parts beside it that no search has absorbed.
int Marks::gain(int cell, int slot) const {
  std::array<int, 4> parts{kNone, kNone, kNone, kNone};
  int cells = 1, count = 0;
  for (Side side : grid_.sides(cell)) {
    if (slot_[side.cell] != slot) continue;
    const int part = part_[side.cell];
    if (seen_[part] || part == parts[0] || part == parts[1] || part == parts[2]) continue;
    parts[count++] = part;
    cells += size_[part];
  }
  return cells;
}

void Marks::relabel(int cell, int part) {
  int member = cell;
  do {
    part_[member] = part;
  } while ((member = next_[member]) != cell);
}

// Swapping the successors of two cells joins their rings, and swapping them again parts the rings.
void Marks::fill(int cell, int slot) {
  slot_[cell] = slot;
  part_[cell] = next_[cell] = cell;
  size_[cell] = 1;
  changes_.push_back({cell, kNone});
  for (Side side : grid_.sides(cell)) {
    if (slot_[side.cell] != slot || part_[side.cell] == part_[cell]) continue;
    int large = part_[side.cell], small = part_[cell];
    if (size_[large] < size_[small]) std::swap(large, small);
    relabel(small, large);
    std::swap(next_[large], next_[small]);
    size_[large] += size_[small];
    changes_.push_back({large, small});
  }
}

void Marks::undo(std::size_t then) {
  for (; changes_.size() > then; changes_.pop_back()) {
    const auto [cell, absorbed] = changes_.back();
    if (absorbed == kNone) {
      slot_[cell] = kNone;
      continue;
    }
    size_[cell] -= size_[absorbed];
    std::swap(next_[cell], next_[absorbed]);
    relabel(absorbed, absorbed);
  }
}

bool Marks::has_room(int cell, int slot, int without) {
  clock_.tick();
  room_.restart(cell);
  return room_.flood(grid_, slots_.size(slot), [&](Side side) {
    return side.cell != without && (slot_[side.cell] == slot || admits(side.cell, slot));
  });
}

bool Marks::fits(int cell, int slot, int without) {
  shapes_ = nullptr;
  if (!search(cell, slot, without)) return false;
  if (tries_left_ >= 0) return true;
  shape_.clear();
  return has_room(cell, slot, without);
}

bool Marks::list_shapes(int cell, int slot, int without, int most, std::vector<std::vector<int>>& shapes) {
  shapes.clear();
  shapes_ = &shapes;
  most_ = most;
  return !search(cell, slot, without);
}

bool Marks::search(int cell, int slot, int without) {
  clock_.tick();
  sought_ = slot;
  without_ = without;
  tries_left_ = slots_.size(slot) + kSpareTries;
  must_backtrack_ = false;
  shape_.clear();
  int lacking = slots_.size(slot);
  if (empty(cell)) {
    if (!admits(cell, slot)) return false;
    lacking -= gain(cell, slot);
    shape_.push_back(cell);
    offer(cell);
    for (Side side : grid_.sides(cell))
      slot_[side.cell] == slot ? absorb(part_[side.cell]) : offer(side.cell);
  } else {
    lacking = lacks(cell);
    absorb(part_[cell]);
  }
  const bool stopped = grow(shape_.size(), lacking);
  retract(0, 0);
  return stopped;
}

// Meets each shape once, as in Redelmeier's count of polyominoes: a cell on offer is either taken now or
// never. Returns true to stop the search.
bool Marks::grow(std::size_t from, int lacking) {
  if (lacking == 0) {
    if (!shapes_) return true;
    shapes_->push_back(shape_);
    must_backtrack_ = true;
    return std::ssize(*shapes_) > most_;
  }
  const std::size_t offered = offered_.size(), absorbed = absorbed_.size();
  for (std::size_t next = from; next < offered; ++next) {
    if (--tries_left_ < 0) return true;
    const int cell = offered_[next], gained = gain(cell, sought_);
    if (gained > lacking) {
      must_backtrack_ = true;
      continue;
    }
    shape_.push_back(cell);
    if (gained < lacking)
      for (Side side : grid_.sides(cell))
        slot_[side.cell] == sought_ ? absorb(part_[side.cell]) : offer(side.cell);
    if (grow(next + 1, lacking - gained)) return true;
    shape_.pop_back();
    retract(offered, absorbed);
    if (!must_backtrack_) break;  // every cell within reach was taken, and they were too few
  }
  return false;
}

void Marks::absorb(int part) {
  if (seen_[part]) return;
  seen_[part] = true;
  absorbed_.push_back(part);
  for_sides(part, [&](Side side) { offer(side.cell); });
}

void Marks::offer(int cell) {
  if (seen_[cell] || cell == without_ || !admits(cell, sought_)) return;
  seen_[cell] = true;
  offered_.push_back(cell);
}

void Marks::retract(std::size_t offered, std::size_t absorbed) {
  for (; offered_.size() > offered; offered_.pop_back()) seen_[offered_.back()] = false;
  for (; absorbed_.size() > absorbed; absorbed_.pop_back()) seen_[absorbed_.back()] = false;
}

}  // namespace tilery::fillomino
