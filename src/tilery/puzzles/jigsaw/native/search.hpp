// Backtracking on a budget. It settles most grids at once; the SAT solver takes those that it does not.
#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "grader.hpp"
#include "src/tilery/system/native/random.hpp"

namespace tilery::jigsaw {

// `AnyGrader` makes the deductions between guesses. A variant has its own, which also checks its rules.
template <class AnyGrader = Grader>
class Search {
 public:
  std::vector<Grid> solutions;
  std::function<bool()> halted;  // if it is set, a run gives up once this is true

  Search(const Layout& layout, Random& random, AnyGrader grader = Grader(kLeftovers + 1))
      : random_(random), grader_(std::move(grader)) {
    levels_.emplace_back(layout);
  }

  // Looks for `wanted` solutions with at most `guesses` guesses. True if it found them or saw all there are.
  bool run(const Grid& clues, std::size_t wanted, std::int64_t guesses) {
    solutions.clear();
    levels_[0].reset(clues);
    for (std::size_t depth = 0;;) {
      Marks& marks = levels_[depth];
      grader_.deduce(marks);
      if (marks.solved()) solutions.push_back(marks.digits());
      if (marks.solved() || marks.broken) {
        if (solutions.size() == wanted || depth-- == 0) return true;
        continue;
      }
      if (guesses-- == 0 || (halted && halted())) return false;
      // The next level tries the guess; this one keeps the case in which it is wrong.
      const auto [cell, digit] = guess(marks);
      if (++depth == levels_.size())
        levels_.push_back(marks);
      else
        levels_[depth] = marks;
      levels_[depth].place(cell, digit);
      marks.strike(cell, bit(digit));
    }
  }

  // A random filling of the empty grid, or nothing. Many short runs do better than one long one, which an
  // early wrong guess can trap.
  const Grid* fill(int runs) {
    const Layout& layout = levels_[0].layout();
    Grid digits(layout.size);
    std::iota(digits.begin(), digits.end(), 1);
    while (runs-- > 0) {
      Grid clues(layout.cells);
      random_.shuffle(digits);
      const int house = random_.below(layout.houses);
      for (int position = 0; position < layout.size; ++position)
        clues[layout.cell(house, position)] = digits[position];
      if (run(clues, 1, layout.cells)) return solutions.empty() ? nullptr : &solutions[0];
    }
    return nullptr;
  }

 private:
  Random& random_;
  AnyGrader grader_;
  std::deque<Marks> levels_;

  int pick(Mask mask) {
    for (int skip = random_.below(count(mask)); skip > 0; --skip) mask &= mask - 1;
    return lowest(mask);
  }

  // A mark from the cell, or the digit of a house, that has the fewest options.
  std::pair<int, int> guess(const Marks& marks) {
    const Layout& layout = marks.layout();
    int best = 0, fewest = kMaxSize + 1;
    for (int cell = 0; cell < layout.cells && fewest > 2; ++cell)
      if (const int options = count(marks.candidates(cell)); options && options < fewest) {
        best = cell;
        fewest = options;
      }
    for (int house = 0; house < layout.houses && fewest > 2; ++house)
      for (int digit = 0; digit < layout.size; ++digit)
        if (const Mask places = marks.places(house, digit); exactly_two(places))
          return {layout.cell(house, pick(places)), digit};
    return {best, pick(marks.candidates(best))};
  }
};

}  // namespace tilery::jigsaw
