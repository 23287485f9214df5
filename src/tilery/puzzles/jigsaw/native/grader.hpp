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
  static constexpr int kGuess = kTechniques;  // stands for a digit that no technique gave

  int technique = kHiddenSingle;  // of the last step

  // Uses the techniques below `limit`, and always the singles.
  explicit Grader(int limit, int longest_chain = INT_MAX) : limit_(limit), longest_chain_(longest_chain) {}

  Reason& reason() { return reason_; }  // of the last step
  const Reason& reason() const { return reason_; }

  // Makes one deduction. False when there is none to make.
  bool step(Marks& marks) {
    if (marks.broken || marks.solved()) return false;
    reason_.clear();
    if (const auto single = marks.place_single()) {
      technique = single->house < 0 ? kNakedSingle : kHiddenSingle;
      reason_.options.push_back(*single);
      return true;
    }
    for (technique = kLockedCandidates; technique < limit_; ++technique)
      if (apply(technique, marks)) return true;
    return false;
  }

  void deduce(Marks& marks) {
    while (step(marks)) continue;
  }

  // Tries one technique, other than the singles.
  bool apply(int which, Marks& marks) {
    switch (which) {
      case kLockedCandidates:
        return locked_candidates(marks, reason_);
      case kLeftovers:
        return law_of_leftovers(marks, reason_);
      case kNakedPair:
        return naked_subset(marks, 2, reason_);
      case kHiddenPair:
        return hidden_subset(marks, 2, reason_);
      case kCommonNeighbours:
        return common_neighbours(marks, reason_);
      case kNakedTriple:
        return naked_subset(marks, 3, reason_);
      case kHiddenTriple:
        return hidden_subset(marks, 3, reason_);
      case kXWing:
        return fish(marks, 2, reason_);
      case kXYWing:
        return xy_wing(marks, reason_);
      case kNakedQuad:
        return naked_subset(marks, 4, reason_);
      case kHiddenQuad:
        return hidden_subset(marks, 4, reason_);
      case kSwordfish:
        return fish(marks, 3, reason_);
      case kJellyfish:
        return fish(marks, 4, reason_);
      default:
        return chains_.strike(marks, longest_chain_, reason_);
    }
  }

 private:
  int limit_, longest_chain_;
  Chains chains_;
  Reason reason_;
};

}  // namespace tilery::jigsaw
