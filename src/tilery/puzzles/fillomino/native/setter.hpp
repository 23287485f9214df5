// Makes a puzzle from a solution.
//
// First clues are taken away for as long as the grade's techniques can put them back. That ends at a set from
// which none can go, but seldom at a small one. So a search goes on from there: it takes a clue away all the
// same, and then moves clues, and redraws regions if it may, where the grader gets stuck, until the grader
// finishes again.
#pragma once

#include <optional>

#include "grader.hpp"

namespace tilery::fillomino {

// An expert puzzle that is made here needs at most so many chains.
constexpr int kMostChains = 5;

struct Request {
  std::vector<std::vector<int>> orbits;  // the sets of cells that are given or blank together
  bool fixed_places;                     // whether all of `orbits` are given, and no other cell
  Numbers values;                        // for each cell, the number that its clue must have, or kBlank
  std::optional<Grade> grade;            // without one, any will do
  std::vector<bool> allowed;             // for each number of clues up to the area, whether it will do
  int aim;                               // the search ends at an allowed number that is at most this
  bool clue_every_region;
  std::vector<int> sizes;  // of the regions that may be redrawn, rising; with none the solution stays
  std::int64_t effort;  // the ticks of the clock after which the search settles for its best puzzle, if any
};

struct Puzzle {
  Numbers clues, solution;
  Path path;
};

struct Attempt {
  std::optional<Puzzle> puzzle;
  int fewest;  // the clues of the sparsest puzzle of the grade that was met, allowed or not; -1 if unknown
};

Attempt set_puzzle(const Grid& grid, const Numbers& solution, const Request& request, std::uint64_t seed,
                   Clock& clock);

}  // namespace tilery::fillomino
