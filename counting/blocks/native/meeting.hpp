// Meeting in the middle. The bottom of a bare rectangle is a flipped top, so two forward layers that end on
// the same row give the count. It is the sum, over pairs of states that have that row's walls and whose parts
// make whole regions together, of the product of their counts.
#pragma once

#include <atomic>

#include "parcel.hpp"

namespace tilery {

// Adds the tilings that pair the blocks of two portions, each to the total for its tally. A pair stands for
// its mirror image too. If the two halves are one stage, a pair is tried once and stands for both orders.
void meet(const Work& top, const Inbox& top_inbox, const Work& bottom, const Inbox& bottom_inbox,
          std::vector<Total>& totals, const std::atomic<bool>& stopped);

}  // namespace tilery
