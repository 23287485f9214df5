// What the bindings of every sudoku share: checks of their input, and a solving path that Ctrl-C can stop.
#pragma once

#include "path.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace tilery::jigsaw {

using Grids = std::vector<Grid>;
using Seeds = std::vector<std::uint64_t>;
using Reasoning = std::tuple<bool, Grid, std::vector<Step>, Effort>;

inline void check_digits(const Layout& layout, const Grid& digits, int least = 0) {
  require(std::ssize(digits) == layout.cells, "the digits and the layout differ in size");
  for (int digit : digits) require(least <= digit && digit <= layout.size, "a digit is out of range");
}

// The function `reason` of _jigsaw.pyi, with any grader.
template <class AnyGrader>
Reasoning reason_with(AnyGrader grader, const Layout& layout, const Grid& clues, double seconds,
                      const Grid& solution) {
  check_digits(layout, clues);
  if (!solution.empty()) check_digits(layout, solution, 1);
  Path path(layout, clues, std::move(grader));
  std::atomic<bool> stop{false};
  const auto halted = halt_after(seconds, stop);
  parallel_for(1, 1, stop, [&](std::size_t, int) {
    while (!halted() && (path.deduce_one() || (!solution.empty() && path.reveal_one(solution)))) continue;
  });
  Effort effort = path.finish();
  return {path.marks().broken, path.marks().digits(), std::move(path.steps), std::move(effort)};
}

}  // namespace tilery::jigsaw
