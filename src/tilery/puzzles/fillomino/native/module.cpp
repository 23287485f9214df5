#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <string>

#include "setter.hpp"
#include "solver.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace tilery::fillomino {
namespace {

// The plain values that Python gets; _fillomino.pyi explains them.
using PlainMove = std::tuple<int, int, int>;
using PlainFailure = std::pair<std::vector<PlainMove>, int>;
using PlainStep = std::tuple<std::string, PlainMove, bool, std::vector<PlainFailure>>;
using PlainPath = std::vector<PlainStep>;

PlainPath plain_path(const Path& path, const Slots& slots) {
  auto plain = [&](Move move) { return PlainMove{move.cell, slots.size(move.slot), move.part}; };
  PlainPath steps;
  for (const Step& step : path) {
    std::vector<PlainFailure> failures;
    for (const Failure& failure : step.failures) {
      failures.emplace_back(std::vector<PlainMove>(), failure.dead_end);
      std::ranges::transform(failure.moves, std::back_inserter(failures.back().first), plain);
    }
    steps.emplace_back(kLabels[step.technique].name, plain(step.move), step.placed, std::move(failures));
  }
  return steps;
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
    while (solutions.size() < limit && solver.next()) solutions.push_back(solver.solution());
    finished = true;
  });
  return {std::move(solutions), finished};
}

std::optional<std::pair<PlainPath, bool>> rate(int cols, const Numbers& clues, const Numbers& solution,
                                               double seconds) {
  std::optional<std::pair<PlainPath, bool>> result;
  run_timed(1, 1, seconds, [&](std::size_t, Clock& clock) {
    const Grid grid(cols, clues);
    const Slots slots(solution, grid.area());
    Grader grader(grid, slots, solution, clock);
    grader.start(clues);
    const bool finished = grader.deduce(kLongChain, grid.cells(), grid.cells());
    result.emplace(plain_path(grader.path(), slots), finished);
  });
  return result;
}

using Made = std::tuple<std::optional<std::tuple<Numbers, Numbers, PlainPath>>, int, std::int64_t>;

std::vector<std::optional<Made>> set_puzzles(int cols, const std::vector<Numbers>& solutions,
                                             const std::vector<std::uint64_t>& seeds,
                                             std::vector<std::vector<int>> orbits, bool fixed_places,
                                             Numbers values, std::optional<int> grade,
                                             std::vector<bool> allowed, int aim, bool clue_every_region,
                                             std::vector<int> sizes, std::int64_t effort, int threads,
                                             double seconds) {
  const Request request{std::move(orbits),
                        fixed_places,
                        std::move(values),
                        grade ? std::optional(Grade(*grade)) : std::nullopt,
                        std::move(allowed),
                        aim,
                        clue_every_region,
                        std::move(sizes),
                        effort};
  std::vector<std::optional<Made>> results(solutions.size());
  run_timed(solutions.size(), threads, seconds, [&](std::size_t i, Clock& clock) {
    const Grid grid(cols, solutions[i]);
    const auto [puzzle, fewest] = set_puzzle(grid, solutions[i], request, seeds.at(i), clock);
    results[i] = Made{std::nullopt, fewest, clock.ticks()};
    if (!puzzle) return;
    const Slots slots(puzzle->solution, grid.area());
    std::get<0>(*results[i]) = {puzzle->clues, puzzle->solution, plain_path(puzzle->path, slots)};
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
  module.def("set_puzzles", set_puzzles, "cols"_a, "solutions"_a, "seeds"_a, "orbits"_a, "fixed_places"_a,
             "values"_a, "grade"_a.none(), "allowed"_a, "aim"_a, "clue_every_region"_a, "sizes"_a, "effort"_a,
             "threads"_a, "seconds"_a);
}
