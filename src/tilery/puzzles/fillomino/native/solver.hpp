// The complete solver: the rules of Fillomino, stated to the clause-learning search.
//
// There is a variable for "this cell has this slot" and one for "this edge is open". A solution fixes them
// all, so assignments and solutions correspond one to one.
#pragma once

#include "grid.hpp"
#include "search.hpp"

namespace tilery::fillomino {

class Solver : public Search {
 public:
  // Every clue needs a slot. Which further sizes have one affects only the speed.
  Solver(const Grid& grid, const Slots& slots, const Numbers& clues, Clock& clock);

  // The solution that `next` has just found.
  Numbers solution();

 private:
  Literal has(int cell, int slot) const { return 2 * (cell * slots_.count() + slot); }
  Literal open(int edge) const { return has(grid_.size(), edge); }
  int slot_at(int cell) const;
  void require_corners();

  bool on_assigned(Literal literal) override;
  bool on_quiet() override;
  bool on_complete() override;
  void on_conflict() override;

  bool one_of(Literal a, Literal b, Literal c);
  bool link(int cell, Side side, int slot);
  bool on_edge(int edge);
  void wake(Literal literal);

  bool check(int cell, int slot);
  void gather(int cell, int slot, CellSet& region) const;
  bool check_overfill(int slot);
  bool has_room(int cell, int slot, int without);
  void explain_room(int slot, int without);
  bool check_room(int cell, int slot);
  bool check_other(int cell);
  bool closed(const CellSet& region) const;
  void explain_shape(const CellSet& region, bool with_walls);

  const Grid& grid_;
  const Slots& slots_;
  CellSet region_, room_, joined_;
  std::vector<Literal> pending_, failed_;        // `has` literals whose regions need a check; a reason
  std::vector<std::uint8_t> is_pending_;         // by variable
  std::vector<std::vector<Literal>> relied_on_;  // by variable: the regions that counted it as room
  std::vector<int> needed_;
};

}  // namespace tilery::fillomino
