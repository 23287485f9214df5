#include "grader.hpp"

#include <climits>

namespace tilery::fillomino {
namespace {

constexpr int kChainMoves = 8;  // forced moves that "what if" may follow
constexpr int kFewNumbers = 3;  // "crowding" tries every number of a cell that has at most so many left

}  // namespace

Grade grade_of(Steps steps) {
  Grade grade = kEasy;
  for (int step = 0; step < kSteps; ++step)
    if (steps[step]) grade = kTechniques[step].grade;
  return grade;
}

Grader::Grader(const Grid& grid, const Slots& slots, const Numbers& solution, Clock& clock)
    : grid_(grid),
      slots_(slots),
      solution_(solution),
      clock_(clock),
      slot_(grid.size(), kEmpty),
      depth_(grid.size()),
      barred_(grid.size() * slots.count()),
      region_(grid.size()),
      exits_(grid.size()),
      room_(grid.size()),
      joined_(grid.size()),
      visited_(grid.size()),
      finished_(grid.size()) {}

Steps Grader::deduce(const Numbers& clues, Grade limit, std::span<const int> focus,
                     std::span<const int> goal) {
  undo(0);
  finished_.clear();
  for (int cell : grid_.cells()) slot_[cell] = clues[cell] > 0 ? slots_.of(clues[cell]) : kEmpty;
  Steps used;
  for (int step = 0; std::ranges::any_of(goal, [&](int cell) { return empty(cell); });) {
    if (step == kSearch || kTechniques[step].grade > limit) return used.set(kSearch);
    const std::size_t before = changes_.size();
    apply(Step(step), focus);
    if (changes_.size() == before) {
      ++step;
    } else {
      used.set(std::exchange(step, 0));
    }
  }
  return used;
}

void Grader::apply(Step step, std::span<const int> focus) {
  visited_.clear();
  for (int cell : focus) {
    if (visited_.has(cell) || finished_.has(cell)) continue;
    clock_.tick();
    if (!empty(cell)) {
      if (step == kOnlyExit) only_exit(cell);
      if (step == kBottleneck) bottleneck(cell);
      continue;
    }
    if (step == kLoneCell) lone_cell(cell);
    if (step == kOnlyNumber) only_number(cell);
    if (step == kReach) reach(cell);
    if (step == kCrowding) assume(cell, 0);
    if (step == kWhatIf) assume(cell, kChainMoves);
  }
}

bool Grader::touches(int cell, int slot) const {
  return std::ranges::any_of(grid_.sides(cell), [&](Side side) { return slot_[side.cell] == slot; });
}

void Grader::fill(int cell, int slot) {
  slot_[cell] = slot;
  changes_.push_back({cell, kEmpty});
}

void Grader::bar(int cell, int slot) {
  barred_[cell * slots_.count() + slot] = true;
  changes_.push_back({cell, slot});
}

void Grader::undo(std::size_t changes) {
  for (; changes_.size() > changes; changes_.pop_back()) {
    const auto [cell, barred] = changes_.back();
    if (barred == kEmpty) {
      slot_[cell] = kEmpty;
    } else {
      barred_[cell * slots_.count() + barred] = false;
    }
  }
}

void Grader::gather(int cell, CellSet& region) const {
  region.restart(cell);
  region.flood(grid_, INT_MAX, [&](Side side) { return slot_[side.cell] == slot_[cell]; });
}

// Finds the `region_` of a filled cell and its `exits_`, and bars its number from the neighbours that would
// make it too large. Returns whether it must still grow.
bool Grader::survey(int cell) {
  const int slot = slot_[cell], size = slots_.size(slot);
  auto joins = [&](Side side) { return slot_[side.cell] == slot; };
  auto joins_more = [&](Side side) { return joins(side) && !region_.has(side.cell); };
  auto overfills = [&](int exit) {
    if (std::ranges::none_of(grid_.sides(exit), joins_more)) return region_.size() >= size;
    joined_.restart(exit);
    return joined_.flood(grid_, size + 1, joins);
  };
  gather(cell, region_);
  exits_.clear();
  for (int member : region_) {
    for (Side side : grid_.sides(member)) {
      if (!allows(side.cell, slot)) continue;
      if (overfills(side.cell)) {
        bar(side.cell, slot);
      } else {
        exits_.add(side.cell);
      }
    }
  }
  return region_.size() < size;
}

// Whether the region of a filled cell can reach its size without the cell `without`.
bool Grader::has_room(int cell, int without) {
  const int slot = slot_[cell];
  room_.restart(cell);
  return room_.flood(grid_, slots_.size(slot), [&](Side side) {
    return side.cell != without && (slot_[side.cell] == slot || allows(side.cell, slot));
  });
}

// Whether an empty cell could lie in a region of this size that has no number yet.
bool Grader::can_hide(int cell, int slot) {
  if (touches(cell, slot)) return false;
  room_.restart(cell);
  return room_.flood(grid_, slots_.size(slot),
                     [&](Side side) { return allows(side.cell, slot) && !touches(side.cell, slot); });
}

// Whether some region of this size is near enough to take in an empty cell.
bool Grader::can_reach(int cell, int slot) {
  const int size = slots_.size(slot);
  room_.restart(cell);
  depth_[cell] = 1;
  for (int next = 0; next < room_.size() && depth_[room_[next]] < size; ++next) {
    const int depth = depth_[room_[next]];
    for (Side side : grid_.sides(room_[next])) {
      if (slot_[side.cell] == slot) {
        gather(side.cell, joined_);
        if (joined_.size() + depth <= size) return true;
      } else if (allows(side.cell, slot) && !room_.has(side.cell)) {
        room_.add(side.cell);
        depth_[side.cell] = depth + 1;
      }
    }
  }
  return false;
}

// Counts, up to `enough`, the slots that an empty cell could have; `last` becomes one of them.
int Grader::count_numbers(int cell, int enough, int& last) {
  int count = 0;
  for (int slot = 0; slot < slots_.count() && count < enough; ++slot) {
    if (!allows(cell, slot) || !(can_hide(cell, slot) || can_reach(cell, slot))) continue;
    ++count;
    last = slot;
  }
  return count;
}

void Grader::only_exit(int cell) {
  bool unfinished;
  while ((unfinished = survey(cell)) && exits_.size() == 1) fill(exits_[0], slot_[cell]);
  for (int member : region_) (unfinished ? visited_ : finished_).add(member);
}

void Grader::lone_cell(int cell) {
  auto shut = [&](Side side) { return !empty(side.cell) && !allows(cell, slot_[side.cell]); };
  if (std::ranges::all_of(grid_.sides(cell), shut)) fill(cell, slots_.of(1));
}

// A cell that the region cannot do without lies in every way to reach its size, so in the first one found.
void Grader::bottleneck(int cell) {
  gather(cell, region_);
  for (int member : region_) visited_.add(member);
  has_room(cell, -1);
  exits_.clear();
  for (int member : room_)
    if (empty(member)) exits_.add(member);
  for (int candidate : exits_) {
    clock_.tick();
    if (!has_room(cell, candidate)) fill(candidate, slot_[cell]);
  }
}

void Grader::only_number(int cell) {
  int slot = kEmpty;
  if (count_numbers(cell, 2, slot) == 1 && slot != slots_.other()) fill(cell, slot);
}

void Grader::reach(int cell) {
  for (int slot = 0; slot < slots_.count(); ++slot)
    if (allows(cell, slot) && !can_hide(cell, slot) && !can_reach(cell, slot)) bar(cell, slot);
}

// Tries numbers in an empty cell. With no moves to follow, only the ones that catch the eye: its neighbours',
// or all if they are few.
void Grader::assume(int cell, int moves) {
  int last = kEmpty;
  const bool all = moves > 0 || count_numbers(cell, kFewNumbers + 1, last) <= kFewNumbers;
  for (int slot = 0; slot < slots_.other(); ++slot) {
    if (!allows(cell, slot) || slot == slots_.of(solution_[cell])) continue;
    if ((all || touches(cell, slot)) && refutes(cell, slot, moves)) bar(cell, slot);
  }
}

// Whether this number leads to a dead end within so many forced moves.
bool Grader::refutes(int cell, int slot, int moves) {
  const std::size_t start = changes_.size();
  fill(cell, slot);
  bool alive = true;
  for (std::size_t next = start; alive && next < changes_.size(); ++next) {
    clock_.tick();
    const auto [changed, barred] = changes_[next];
    alive = follow(changed, moves);
    for (Side side : grid_.sides(changed))
      if (alive && (barred == kEmpty || slot_[side.cell] == barred)) alive = follow(side.cell, moves);
  }
  undo(start);
  return !alive;
}

// Looks at one cell under an assumption, and makes its forced move if any are left. False at a dead end.
bool Grader::follow(int cell, int& moves) {
  int slot = slot_[cell], forced = -1;
  if (empty(cell)) {
    const int count = count_numbers(cell, moves > 0 ? 2 : 1, slot);
    if (count == 0) return false;
    if (count == 1 && slot != slots_.other()) forced = cell;
  } else if (!finished_.has(cell)) {
    if (!survey(cell)) return region_.size() == slots_.size(slot);
    if (!has_room(cell, -1)) return false;
    for (int exit : exits_)
      if (moves > 0 && forced < 0 && !has_room(cell, exit)) forced = exit;
  }
  if (forced >= 0 && moves > 0) {
    --moves;
    fill(forced, slot);
  }
  return true;
}

}  // namespace tilery::fillomino
