// Makes a puzzle from a solution by taking clues away.
#pragma once

#include <optional>

#include "grader.hpp"
#include "grid.hpp"

namespace tilery::fillomino {

struct Request {
  std::vector<std::vector<int>> orbits;  // the sets of cells that are given or blank together
  std::optional<Grade> grade;            // without one, clues go for as long as the solution stays unique
  bool clue_every_region;
  int tries;
};

struct Graded {
  Numbers clues;
  Steps steps;
};

// The steps that solve a puzzle whose one solution is known.
Steps grade(const Grid& grid, const Numbers& clues, const Numbers& solution, Clock& clock);

// A puzzle as requested whose only solution is `solution`, unless every try ends at another grade.
std::optional<Graded> dig(const Grid& grid, const Numbers& solution, const Request& request,
                          std::uint64_t seed, Clock& clock);

}  // namespace tilery::fillomino
