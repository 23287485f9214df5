#include "digger.hpp"

#include "solver.hpp"
#include "system/native/random.hpp"

namespace tilery::fillomino {
namespace {

// Both bound the work on one clue, which stays if they are not enough. Neither depends on the machine.
constexpr int kFocusRadius = 7;
constexpr int kConflictLimit = 3000;
// The first tries favour few clues. If they all miss the grade, wholly random orders give more variety.
constexpr int kThriftyTries = 8;

// The full grid has one solution, and each removal keeps it so: a second solution would have to differ in
// the cells just emptied, or it would have fitted the clues before. So only those cells need proving.
class Digger {
 public:
  Digger(const Grid& grid, const Numbers& solution, const Request& request, Clock& clock)
      : grid_(grid),
        solution_(solution),
        request_(request),
        clock_(clock),
        slots_(solution, grid.area()),
        grader_(grid, slots_, solution, clock),
        region_(grid.size()) {}

  Numbers run(const std::vector<std::vector<int>>& orbits) {
    clues_ = solution_;
    for (const std::vector<int>& orbit : orbits) {
      for (int cell : orbit) clues_[cell] = kBlank;
      if (!dispensable(orbit))
        for (int cell : orbit) clues_[cell] = solution_[cell];
    }
    return clues_;
  }

 private:
  bool dispensable(const std::vector<int>& orbit) {
    if (request_.clue_every_region && !std::ranges::all_of(orbit, [&](int cell) { return clued(cell); }))
      return false;
    if (request_.grade) return deducible(orbit, *request_.grade);
    return deducible(orbit, kMedium) || forced(orbit);
  }

  bool clued(int cell) {
    region_.restart(cell);
    region_.flood(grid_, solution_[cell], [&](Side side) { return solution_[side.cell] == solution_[cell]; });
    return std::ranges::any_of(region_, [&](int member) { return clues_[member] != kBlank; });
  }

  const CellSet& surroundings(const std::vector<int>& orbit) {
    region_.clear();
    for (int cell : orbit) region_.add(cell);
    region_.flood(grid_, grid_.size(), [&](Side side) {
      return std::ranges::any_of(orbit,
                                 [&](int cell) { return grid_.distance(cell, side.cell) <= kFocusRadius; });
    });
    return region_;
  }

  bool deducible(const std::vector<int>& orbit, Grade limit) {
    return !grader_.deduce(clues_, limit, surroundings(orbit), orbit)[kSearch];
  }

  bool forced(const std::vector<int>& orbit) {
    Solver solver(grid_, slots_, clues_, clock_);
    solver.differ(solution_, orbit);
    solver.confine(surroundings(orbit));
    return solver.next(kConflictLimit) == Outcome::kExhausted;
  }

  const Grid& grid_;
  const Numbers& solution_;
  const Request& request_;
  Clock& clock_;
  Slots slots_;
  Grader grader_;
  CellSet region_;
  Numbers clues_;
};

// A clue at the tip of a region pins down more than one in its middle, so the middles should go first.
void sort_middles_first(std::vector<std::vector<int>>& orbits, const Grid& grid, const Numbers& solution) {
  std::ranges::stable_sort(orbits, std::greater{}, [&](const std::vector<int>& orbit) {
    int open_edges = 0;
    for (int cell : orbit)
      for (Side side : grid.sides(cell)) open_edges += solution[side.cell] == solution[cell];
    return open_edges;
  });
}

}  // namespace

Steps grade(const Grid& grid, const Numbers& clues, const Numbers& solution, Clock& clock) {
  const Slots slots(solution, grid.area());
  return Grader(grid, slots, solution, clock).deduce(clues, kExpert, grid.cells(), grid.cells());
}

std::optional<Graded> dig(const Grid& grid, const Numbers& solution, const Request& request,
                          std::uint64_t seed, Clock& clock) {
  Digger digger(grid, solution, request, clock);
  Random random(seed);
  std::vector<std::vector<int>> orbits = request.orbits;
  for (int attempt = 0; attempt < request.tries; ++attempt) {
    random.shuffle(orbits);
    if (attempt < kThriftyTries) sort_middles_first(orbits, grid, solution);
    const Numbers clues = digger.run(orbits);
    const Steps steps = grade(grid, clues, solution, clock);
    if (!request.grade || (grade_of(steps) == *request.grade && !steps[kSearch])) return Graded{clues, steps};
  }
  return std::nullopt;
}

}  // namespace tilery::fillomino
