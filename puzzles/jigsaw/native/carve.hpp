// Turns a filled grid into a puzzle by taking clues away.
#pragma once

#include <atomic>

#include "search.hpp"

namespace tilery::jigsaw {

using Orbit = std::vector<int>;

struct Brief {
  std::vector<Orbit> orbits;  // cells that are given or blank together
  int least, limit;           // needs a technique from `least` on, and only techniques below `limit`
  int fewest_clues;
  int tries;
};

class Carver {
 public:
  Grid clues;

  Carver(const Layout& layout, const Brief& brief, std::uint64_t seed, const std::atomic<bool>& stop)
      : brief_(brief), stop_(stop), random_(seed), search_(layout, random_), marks_(layout) {}

  // Leaves a puzzle in `clues` and its solution in `filling`, and returns the techniques that it needs, or 0
  // if no try reached the grade. Every try keeps the layout, so that the grade does not bias the layouts.
  Mask run(Grid& filling) {
    std::vector<Orbit> orbits = brief_.orbits;
    for (int attempt = 0; attempt < brief_.tries && !stop_; ++attempt) {
      if (const Grid* fresh = attempt > 0 ? search_.fill(2) : nullptr) filling = *fresh;
      random_.shuffle(orbits);
      thin_out(filling, orbits);
      marks_.reset(clues);
      deduce(marks_, brief_.limit);
      if (marks_.solved() && marks_.used >> brief_.least) return marks_.used;
    }
    return 0;
  }

 private:
  const Brief& brief_;
  const std::atomic<bool>& stop_;
  Random random_;
  Search search_;
  Marks marks_;

  // One pass is enough: a clue that is needed now is still needed once others have gone.
  void thin_out(const Grid& filling, const std::vector<Orbit>& orbits) {
    clues = filling;
    int left = static_cast<int>(clues.size());
    for (const Orbit& orbit : orbits) {
      const int size = static_cast<int>(orbit.size());
      if (left - size < brief_.fewest_clues) continue;
      for (int cell : orbit) clues[cell] = 0;
      if (deducible(orbit))
        left -= size;
      else
        for (int cell : orbit) clues[cell] = filling[cell];
    }
  }

  // Once the orbit's digits are won back, what remains is the last puzzle, which is known to be solvable.
  bool deducible(const Orbit& orbit) {
    marks_.reset(clues);
    for (int cell : orbit)
      while (!marks_.digits()[cell])
        if (stop_ || !step(marks_, brief_.limit)) return false;
    return true;
  }
};

}  // namespace tilery::jigsaw
