// Coupling from the past (Propp and Wilson, 1996), which makes an exact draw out of a Markov chain.
//
// Think of a chain that has run for ever, with coins fixed for each sweep before now. Where it is now is an
// exact draw. To find that out, start from every state some sweeps ago: if all arrive at one state, it does
// not matter where the endless run was then. When a sweep keeps an order among the states, the lowest and the
// highest enclose all others, so only those two need be followed. If they have not met, start further back,
// with the same coins for the sweeps that were tried already: fresh ones would favour states that meet fast.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "src/tilery/system/native/random.hpp"

namespace tilery::coupling {

// Leaves the draw in `bounds`, which follows the two extreme states, and returns false if it was stopped.
// Each sweep has a generator of its own, seeded by the next word of `random`, the latest sweep first. So the
// draw does not depend on how far back each attempt starts.
template <class Bounds>
bool couple_from_the_past(Bounds& bounds, Random& random, const std::atomic<bool>& stop) {
  std::vector<std::uint64_t> seeds;
  for (std::size_t sweeps = 1;; sweeps *= 2) {
    while (seeds.size() < sweeps) seeds.push_back(random.next());
    bounds.reset();
    for (std::size_t ago = sweeps; ago-- > 0;) {
      if (stop.load(std::memory_order_relaxed)) return false;
      bounds.sweep(Random(seeds[ago]));
    }
    if (bounds.met()) return true;
  }
}

}  // namespace tilery::coupling
