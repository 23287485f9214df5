// Backtracking, with the grader's deductions between guesses.
#pragma once

#include <functional>

#include "grader.hpp"
#include "src/tilery/puzzles/native/partition.hpp"

namespace tilery::starbattle {

// The house that has the fewest open cells for each star that it lacks. Some house must lack one.
template <class Cells>
int tightest_house(const Marks<Cells>& marks) {
  int best = 0, cells = 1, need = 0;
  for (int house = 0; house < 3 * marks.layout->size; ++house)
    if (const int open = marks.open_in(house).count(); open * need < cells * marks.needs[house])
      best = house, cells = open, need = marks.needs[house];
  return best;
}

template <class Cells>
class Search {
 public:
  std::vector<Cells> solutions;

  // It looks only for solutions that the `maps` leave unchanged.
  Search(const Maps& maps, int limit, Random& random) : maps_(maps), random_(random), grader_(limit) {}

  // True if it found `wanted` solutions or saw all there are, and false if it was `halted` first.
  bool run(const Marks<Cells>& start, std::size_t wanted, const std::function<bool()>& halted) {
    solutions.clear();
    for (std::vector<Marks<Cells>> levels{start}; !levels.empty() && solutions.size() < wanted;) {
      if (halted()) return false;
      Marks<Cells>& marks = levels.back();
      grader_.deduce(marks);
      if (marks.solved() && images(marks.stars) == marks.stars) solutions.push_back(marks.stars);
      if (marks.broken || !marks.open) {
        levels.pop_back();
        continue;
      }
      // The next level tries the guess; this one keeps the case in which it is wrong.
      const Cells guess = images(Cells::of(random_.pick(marks.open_in(tightest_house(marks)).list())));
      Marks<Cells> tried = marks;
      (guess - marks.stars).for_each([&](int cell) { tried.place(cell); });
      marks.cross(guess);
      levels.push_back(tried);
    }
    return true;
  }

 private:
  const Maps& maps_;
  Random& random_;
  Grader<Cells> grader_;

  Cells images(Cells cells) const {
    for (const auto& map : maps_) Cells(cells).for_each([&](int cell) { cells |= Cells::of(map[cell]); });
    return cells;
  }
};

}  // namespace tilery::starbattle
