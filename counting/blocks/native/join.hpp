// Meeting in the middle. The bottom of a rectangle is a flipped top, so two forward layers that end on the
// same row give the count: the sum, over pairs of states with that row's walls whose parts make whole
// regions, of the product of their counts.
#pragma once

#include <atomic>

#include "parcel.hpp"
#include "system/native/limbs.hpp"

namespace tilery {

using Total = std::array<u64, 4>;

// Adds the tilings that pair the blocks of two pieces. Each stands for its mirror image too.
// If the two halves are one stage, each pair of blocks is tried once and stands for both orders.
void join(const Work& top, const Inbox& top_inbox, const Work& bottom, const Inbox& bottom_inbox,
          Total& total, const std::atomic<bool>& stopped);

}  // namespace tilery
