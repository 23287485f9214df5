// Solving as a person would: always by the easiest deduction that there is.
#pragma once

#include <climits>

#include "chains.hpp"

namespace tilery::jigsaw {

// Easiest first; techniques.py gives their names and grades in the same order.
enum Technique {
  kHiddenSingle,
  kNakedSingle,
  kLockedCandidates,
  kLeftovers,
  kNakedPair,
  kHiddenPair,
  kCommonNeighbours,
  kNakedTriple,
  kHiddenTriple,
  kXWing,
  kXYWing,
  kNakedQuad,
  kHiddenQuad,
  kSwordfish,
  kJellyfish,
  kChain,
  kTechniques
};

class Grader {
 public:
  int technique = kHiddenSingle;  // of the last step
  Reason reason;                  // likewise

  // Uses the techniques below `limit`, and always the singles.
  explicit Grader(int limit, int longest_chain = INT_MAX) : limit_(limit), longest_chain_(longest_chain) {}

  // Makes one deduction. False when there is none to make.
  bool step(Marks& marks) {
    if (marks.broken || marks.solved()) return false;
    reason.clear();
    if (const auto single = marks.place_single()) {
      technique = single->house < 0 ? kNakedSingle : kHiddenSingle;
      reason.options.push_back(*single);
      return true;
    }
    for (technique = kLockedCandidates; technique < limit_; ++technique)
      if (apply(marks)) return true;
    return false;
  }

  void deduce(Marks& marks) {
    while (step(marks)) continue;
  }

 private:
  int limit_, longest_chain_;
  Chains chains_;

  bool apply(Marks& marks) {
    switch (technique) {
      case kLockedCandidates:
        return locked_candidates(marks, reason);
      case kLeftovers:
        return law_of_leftovers(marks, reason);
      case kNakedPair:
        return naked_subset(marks, 2, reason);
      case kHiddenPair:
        return hidden_subset(marks, 2, reason);
      case kCommonNeighbours:
        return common_neighbours(marks, reason);
      case kNakedTriple:
        return naked_subset(marks, 3, reason);
      case kHiddenTriple:
        return hidden_subset(marks, 3, reason);
      case kXWing:
        return fish(marks, 2, reason);
      case kXYWing:
        return xy_wing(marks, reason);
      case kNakedQuad:
        return naked_subset(marks, 4, reason);
      case kHiddenQuad:
        return hidden_subset(marks, 4, reason);
      case kSwordfish:
        return fish(marks, 3, reason);
      case kJellyfish:
        return fish(marks, 4, reason);
      default:
        return chains_.strike(marks, longest_chain_, reason);
    }
  }
};

}  // namespace tilery::jigsaw
