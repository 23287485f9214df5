// What a person has written on the grid so far, and the questions about it that every technique asks.
//
// A part is a connected group of filled cells with one number. A shape is a way to lay one whole region: it
// has the right size, covers no other number and no cell from which its own is struck, and takes in every
// part with its number that it touches.
#pragma once

#include "grid.hpp"

namespace tilery::fillomino {

constexpr int kNone = -1;  // in place of a cell or a slot

class Marks {
 public:
  Marks(const Grid& grid, const Slots& slots, Clock& clock);

  bool empty(int cell) const { return slot_[cell] == kNone; }
  int slot(int cell) const { return slot_[cell]; }
  int part(int cell) const { return part_[cell]; }  // one cell of the part, which stands for it
  int lacks(int cell) const { return slots_.size(slot_[cell]) - size_[part_[cell]]; }
  bool touches(int cell, int slot) const;
  // Whether the number in an empty cell would join its neighbours into a part that is too large.
  bool overfills(int cell, int slot) const { return gain(cell, slot) > slots_.size(slot); }
  bool admits(int cell, int slot) const;

  // Calls visit(side) for each side of each cell of a part.
  template <class Visit>
  void for_sides(int cell, Visit&& visit) const {
    int member = cell;
    do {
      for (Side side : grid_.sides(member)) visit(side);
    } while ((member = next_[member]) != cell);
  }

  void fill(int cell, int slot);
  std::size_t now() const { return changes_.size(); }
  void undo(std::size_t then);  // takes back the numbers filled in since

  // A strike is a number ruled out of a cell. While `consulted` is set, it gathers the strikes looked at.
  int strike(int cell, int slot) const { return cell * slots_.count() + slot; }
  void set_struck(int strike, bool struck) { struck_[strike] = struck; }
  std::vector<int>* consulted = nullptr;

  // Whether enough cells that may hold this number can be reached from `cell`, not counting `without`.
  bool has_room(int cell, int slot, int without = kNone);
  // Whether some shape covers `cell` and avoids `without`. A search that runs long may wrongly say yes.
  bool fits(int cell, int slot, int without = kNone);
  // The empty cells of the shape that `fits` has just found; none if its search ran long.
  const std::vector<int>& shape() const { return shape_; }
  // The empty cells of each such shape. False if there are more than `most`, or the search ran long.
  bool list_shapes(int cell, int slot, int without, int most, std::vector<std::vector<int>>& shapes);

 private:
  struct Change {
    int cell, absorbed;  // a cell was filled, or else the part `cell` took in the part `absorbed`
  };

  int gain(int cell, int slot) const;
  void relabel(int cell, int part);
  bool search(int cell, int slot, int without);
  bool grow(std::size_t from, int lacking);
  void absorb(int part);
  void offer(int cell);
  void retract(std::size_t offered, std::size_t absorbed);

  const Grid& grid_;
  const Slots& slots_;
  Clock& clock_;
  std::vector<int> slot_, part_, size_, next_;  // `next_` links the cells of each part in a ring
  std::vector<std::uint8_t> struck_;
  std::vector<Change> changes_;
  CellSet room_;

  // The search for shapes.
  int sought_ = 0, without_ = kNone, tries_left_ = 0, most_ = 0;
  bool must_backtrack_ = false;
  std::vector<std::uint8_t> seen_;  // empty cells that are on offer, and parts that are absorbed
  std::vector<int> offered_, absorbed_, shape_;
  std::vector<std::vector<int>>* shapes_ = nullptr;
};

}  // namespace tilery::fillomino
