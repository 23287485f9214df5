#include "solver.hpp"

#include <array>
#include <climits>

namespace tilery::fillomino {
namespace {

// Testing a cell costs a flood fill, and the cells nearest a region are by far the likeliest bottlenecks.
constexpr int kBottleneckTests = 6;

}  // namespace

Solver::Solver(const Grid& grid, const Slots& slots, const Numbers& clues, Clock& clock)
    : Search(grid.size() * slots.count() + grid.edges(), clock),
      grid_(grid),
      slots_(slots),
      region_(grid.size()),
      room_(grid.size()),
      joined_(grid.size()),
      is_pending_(grid.size() * slots_.count()),
      relied_on_(grid.size() * slots_.count()) {
  for (int cell = 0; cell < grid.size(); ++cell) {
    std::vector<Literal> any_slot, alone{has(cell, 0)};
    for (int slot = 0; slot < slots_.count(); ++slot) any_slot.push_back(has(cell, slot));
    if (clues[cell] == kHole) {
      for (Literal literal : any_slot) require({negation(literal)});
      continue;
    }
    if (clues[cell] > 0) require({has(cell, slots_.of(clues[cell]))});
    require(any_slot);
    for (Side side : grid.sides(cell)) {
      alone.push_back(open(side.edge));
      require({negation(has(cell, 0)), negation(open(side.edge))});
    }
    require(alone);
  }
  require_corners();
}

// No wall ends in the middle of a region: three open edges round a corner open the fourth.
void Solver::require_corners() {
  for (int cell : grid_.cells()) {
    std::vector<Literal> walls;
    const int right = cell + 1, below = cell + grid_.cols();
    if (right % grid_.cols() == 0 || below >= grid_.size()) continue;
    for (int end : {cell, below + 1})
      for (Side side : grid_.sides(end))
        if (side.cell == right || side.cell == below) walls.push_back(negation(open(side.edge)));
    if (walls.size() < 4) continue;
    for (int fourth = 0; fourth < 4; ++fourth) {
      std::vector<Literal> clause = walls;
      clause[fourth] = negation(clause[fourth]);
      require(clause);
    }
  }
}

Numbers Solver::solution() {
  Numbers numbers(grid_.size(), kHole);
  for (int cell : grid_.cells()) {
    if (numbers[cell] != kHole) continue;
    gather(cell, slot_at(cell), region_);
    for (int member : region_) numbers[member] = region_.size();
  }
  return numbers;
}

// The slot that the cell is known to have, or -1.
int Solver::slot_at(int cell) const {
  for (int slot = 0; slot < slots_.count(); ++slot)
    if (holds(has(cell, slot))) return slot;
  return -1;
}

bool Solver::one_of(Literal a, Literal b, Literal c) {
  if (fails(a)) return fails(b) ? imply(c, std::array{a, b}) : !fails(c) || imply(b, std::array{a, c});
  return !fails(b) || !fails(c) || imply(a, std::array{b, c});
}

// An open edge joins equal slots, and equal sizes are joined. Two `other` regions may touch.
bool Solver::link(int cell, Side side, int slot) {
  const Literal here = has(cell, slot), there = has(side.cell, slot), edge = open(side.edge);
  return one_of(negation(edge), negation(here), there) && one_of(negation(edge), negation(there), here) &&
         (slot == slots_.other() || one_of(negation(here), negation(there), edge));
}

bool Solver::on_assigned(Literal literal) {
  const int variable = literal / 2, cell = variable / slots_.count(), slot = variable % slots_.count();
  if (cell >= grid_.size()) return on_edge(variable - open(0) / 2);
  if (literal == has(cell, slot)) {
    for (int rival = 0; rival < slots_.count(); ++rival)
      if (rival != slot && !imply(negation(has(cell, rival)), std::array{negation(literal)})) return false;
    wake(literal);
  } else {
    for (Literal region : relied_on_[variable])
      if (holds(region)) wake(region);
    relied_on_[variable].clear();
    if (slot > 0)
      for (Side side : grid_.sides(cell)) wake(has(side.cell, slot));
  }
  for (Side side : grid_.sides(cell))
    if (!link(cell, side, slot)) return false;
  return true;
}

bool Solver::on_edge(int edge) {
  const auto [a, b] = grid_.ends(edge);
  for (int slot = 0; slot < slots_.count(); ++slot)
    if (!link(a, {b, edge}, slot)) return false;
  for (int end : {a, b})
    if (holds(has(end, slots_.other()))) wake(has(end, slots_.other()));
  return true;
}

void Solver::wake(Literal literal) {
  if (fails(literal) || is_pending_[literal / 2]) return;
  is_pending_[literal / 2] = true;
  pending_.push_back(literal);
}

// Waking is only a short cut. A region that it misses is caught later, by `on_complete` at the latest.
bool Solver::on_quiet() {
  while (!pending_.empty() && quiet()) {
    const int variable = pending_.back() / 2;
    pending_.pop_back();
    if (!is_pending_[variable]) continue;
    is_pending_[variable] = false;
    if (!check(variable / slots_.count(), variable % slots_.count())) return false;
  }
  return true;
}

bool Solver::on_complete() {
  for (int cell : grid_.cells()) wake(has(cell, slot_at(cell)));
  return on_quiet();
}

void Solver::on_conflict() {
  for (Literal literal : pending_) is_pending_[literal / 2] = false;
  pending_.clear();
}

bool Solver::check(int cell, int slot) {
  if (fails(has(cell, slot))) return true;
  clock_.tick();
  if (!holds(has(cell, slot))) {
    if (has_room(cell, slot, -1)) return true;
    explain_room(slot, -1);
    for (int member : room_)
      if (!imply(negation(has(member, slot)), failed_)) return false;
    return true;
  }
  gather(cell, slot, region_);
  for (int member : region_) is_pending_[has(member, slot) / 2] = false;
  if (!(slot == slots_.other() ? check_other(cell) : check_overfill(slot))) return false;
  if (region_.size() >= slots_.size(slot)) return true;
  if (quiet()) return check_room(cell, slot);
  wake(has(cell, slot));  // after the cheap consequences
  return true;
}

// The cells known to share a region with `cell`, nearest first.
void Solver::gather(int cell, int slot, CellSet& region) const {
  region.restart(cell);
  region.flood(grid_, INT_MAX, [&](Side side) {
    return holds(slot == slots_.other() ? open(side.edge) : has(side.cell, slot));
  });
}

// Bars the slot from each neighbour of `region_` that would make it too large.
bool Solver::check_overfill(int slot) {
  const int size = slots_.size(slot);
  auto too_many = [&](const CellSet& cells, int from) {
    failed_.clear();
    for (int index = from; index <= size; ++index) failed_.push_back(negation(has(cells[index], slot)));
    return std::span(failed_);
  };
  if (region_.size() > size) return conflict(too_many(region_, 0));
  for (int member : region_) {
    for (Side exit : grid_.sides(member)) {
      const Literal grows = has(exit.cell, slot);
      if (holds(grows) || fails(grows)) continue;
      auto joins = [&](Side side) { return holds(has(side.cell, slot)); };
      auto joins_more = [&](Side side) { return joins(side) && !region_.has(side.cell); };
      if (region_.size() < size && std::ranges::none_of(grid_.sides(exit.cell), joins_more)) continue;
      joined_.restart(exit.cell);
      if (joined_.flood(grid_, size + 1, joins)) imply(negation(grows), too_many(joined_, 1));
    }
  }
  return true;
}

// Whether a region of this slot could spread far enough from `cell` without the cell `without`.
bool Solver::has_room(int cell, int slot, int without) {
  room_.restart(cell);
  return room_.flood(grid_, slots_.size(slot), [&](Side side) {
    return side.cell != without && !fails(has(side.cell, slot)) && !fails(open(side.edge));
  });
}

// Lists what hems in `room_`, but for the cell `without`.
void Solver::explain_room(int slot, int without) {
  failed_.clear();
  for (int member : room_) {
    for (Side side : grid_.sides(member)) {
      if (room_.has(side.cell) || side.cell == without) continue;
      failed_.push_back(fails(has(side.cell, slot)) ? has(side.cell, slot) : open(side.edge));
    }
  }
}

// An unfinished region needs room, and takes each cell without which it would have too little.
bool Solver::check_room(int cell, int slot) {
  const Literal region = has(cell, slot);
  auto rely_on_room = [&] {
    for (int member : room_) {
      if (holds(has(member, slot))) continue;
      std::vector<Literal>& regions = relied_on_[has(member, slot) / 2];
      if (std::ranges::find(regions, region) == regions.end()) regions.push_back(region);
    }
  };
  if (!has_room(cell, slot, -1)) {
    explain_room(slot, -1);
    return imply(negation(region), failed_);
  }
  rely_on_room();
  needed_.clear();
  for (int member : room_)
    if (!holds(has(member, slot)) && std::ssize(needed_) < kBottleneckTests) needed_.push_back(member);
  for (int candidate : needed_) {
    if (has_room(cell, slot, candidate)) {
      rely_on_room();
      continue;
    }
    explain_room(slot, candidate);
    failed_.push_back(negation(region));
    return imply(has(candidate, slot), failed_);
  }
  return true;
}

// A region in the slot `other` is known by its edges. It has no wall inside it, and once it is closed its
// size must be neither one that has a slot nor that of a neighbour.
bool Solver::check_other(int cell) {
  for (int member : region_) {
    for (Side side : grid_.sides(member)) {
      if (!region_.has(side.cell) || holds(open(side.edge))) continue;
      failed_.clear();
      explain_shape(region_, false);
      return imply(open(side.edge), failed_);
    }
  }
  if (!closed(region_)) return true;
  failed_.clear();
  explain_shape(region_, true);
  if (const int slot = slots_.of(region_.size()); slot != slots_.other())
    return imply(has(cell, slot), failed_);
  joined_.clear();
  for (int member : region_) {
    for (Side side : grid_.sides(member)) {
      if (region_.has(side.cell) || joined_.has(side.cell) || !holds(has(side.cell, slots_.other())))
        continue;
      gather(side.cell, slots_.other(), joined_);
      if (joined_.size() != region_.size() || !closed(joined_)) continue;
      explain_shape(joined_, true);
      return conflict(failed_);
    }
  }
  return true;
}

bool Solver::closed(const CellSet& region) const {
  for (int member : region)
    for (Side side : grid_.sides(member))
      if (!region.has(side.cell) && !fails(open(side.edge))) return false;
  return true;
}

// Adds to the reason the open edges that hold a region together, and the walls round it.
void Solver::explain_shape(const CellSet& region, bool with_walls) {
  for (int member : region) {
    for (Side side : grid_.sides(member)) {
      if (holds(open(side.edge)) && member < side.cell) failed_.push_back(negation(open(side.edge)));
      if (with_walls && !region.has(side.cell)) failed_.push_back(open(side.edge));
    }
  }
}

}  // namespace tilery::fillomino
