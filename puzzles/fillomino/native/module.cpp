#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <limits>
#include <string>

#include "digger.hpp"
#include "solver.hpp"
#include "system/native/parallel.hpp"

namespace tilery::fillomino {
namespace {

// A grade's place in the list of difficulties, and the names of the techniques used.
using Rating = std::pair<int, std::vector<std::string>>;

Rating rating(Steps steps) {
  Rating result{grade_of(steps), {}};
  for (int step = 0; step < kSteps; ++step)
    if (steps[step]) result.second.push_back(kTechniques[step].name);
  return result;
}

// Runs task(index, clock) for each index, away from the GIL. A task ends early when time runs out.
template <class Task>
void run_timed(std::size_t count, int threads, double seconds, Task&& task) {
  std::atomic<bool> stop{false};
  parallel_for(count, threads, stop, [&](std::size_t index, int) {
    Clock clock(seconds, stop);
    try {
      task(index, clock);
    } catch (const OutOfTime&) {
    }
  });
}

std::pair<std::vector<Numbers>, bool> solve(int cols, const Numbers& clues, std::size_t limit, double seconds,
                                            int small) {
  const Grid grid(cols, clues);
  if (!clues_fit(clues, grid.area())) return {{}, true};
  std::vector<Numbers> solutions;
  bool finished = false;
  run_timed(1, 1, seconds, [&](std::size_t, Clock& clock) {
    const Slots slots(clues, grid.area(), small);
    Solver solver(grid, slots, clues, clock);
    while (solutions.size() < limit &&
           solver.next(std::numeric_limits<std::int64_t>::max()) == Outcome::kFound)
      solutions.push_back(solver.solution());
    finished = true;
  });
  return {std::move(solutions), finished};
}

std::optional<Rating> rate(int cols, const Numbers& clues, const Numbers& solution, double seconds) {
  std::optional<Rating> result;
  run_timed(1, 1, seconds, [&](std::size_t, Clock& clock) {
    result = rating(grade(Grid(cols, clues), clues, solution, clock));
  });
  return result;
}

std::vector<std::optional<std::pair<Numbers, Rating>>> dig_all(
    int cols, const std::vector<Numbers>& solutions, const std::vector<std::uint64_t>& seeds,
    std::vector<std::vector<int>> orbits, std::optional<int> wanted, bool clue_every_region, int tries,
    int threads) {
  Request request{std::move(orbits), std::nullopt, clue_every_region, tries};
  if (wanted) request.grade = Grade(*wanted);
  std::vector<std::optional<std::pair<Numbers, Rating>>> results(solutions.size());
  run_timed(solutions.size(), threads, std::numeric_limits<double>::infinity(),
            [&](std::size_t i, Clock& clock) {
              if (auto puzzle = dig(Grid(cols, solutions[i]), solutions[i], request, seeds.at(i), clock))
                results[i] = {puzzle->clues, rating(puzzle->steps)};
            });
  return results;
}

}  // namespace
}  // namespace tilery::fillomino

NB_MODULE(_fillomino, module) {
  using namespace nanobind::literals;
  using namespace tilery::fillomino;
  module.doc() = "Private kernels of tilery.puzzles.fillomino.";
  module.def("solve", solve, "cols"_a, "clues"_a, "limit"_a, "seconds"_a, "small"_a = Slots::kSmall);
  module.def("rate", rate, "cols"_a, "clues"_a, "solution"_a, "seconds"_a);
  module.def("dig", dig_all, "cols"_a, "solutions"_a, "seeds"_a, "orbits"_a, "grade"_a.none(),
             "clue_every_region"_a, "tries"_a, "threads"_a);
}
