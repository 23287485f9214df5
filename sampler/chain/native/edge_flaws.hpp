// Broken givens and walls beyond their range, which moves tolerate for a while at a penalty.
#pragma once

#include <algorithm>

#include "tiling.hpp"

namespace tilery::chain {

constexpr int kEdgePenalty = 4;  // each flaw divides the weight of a tiling by this
constexpr int kMostEdgeFlaws = 6;

// An edge and its images count as one flaw.
inline int edge_flaws(const Family& family, const Tiling& tiling) {
  const int excess = std::max(family.walls.beyond(tiling.walls()) - tiling.leeway, 0);
  const int edges = tiling.broken_givens() + excess;
  return edges == 0 ? 0 : (edges - 1) / family.symmetry.order + 1;
}

// The Metropolis test of a change in the number of these flaws.
template <class Choices>
bool accepts_edge_flaws(int before, int after, Choices& choices) {
  if (after > kMostEdgeFlaws) return false;
  int penalty = 1;
  for (int flaws = before; flaws < after; ++flaws) penalty *= kEdgePenalty;
  return choices.chance(1, penalty);
}

}  // namespace tilery::chain
