// The numbers that a rule allows of something: of cells in a region, of regions, or of walls.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace tilery {

using Spans = std::vector<std::pair<int, int>>;  // rising, and each from its first number to its second

class Numbers {
 public:
  // No number above `limit` can occur, or is in `spans`.
  Numbers(const Spans& spans, int limit)
      : least(spans.front().first),
        most(spans.back().second),
        restricted(spans.size() > 1 || least > 0 || most < limit),
        next_(limit + 1, limit + 1) {
    int number = 0;
    for (auto [low, high] : spans) {
      for (; number <= high; ++number) next_[number] = std::max(number, low);
    }
  }

  bool has(int number) const { return next_[number] == number; }
  bool has_any(int low, int high) const { return low <= most && next_[low] <= std::min(high, most); }
  // The first allowed number from `number` on, or else the last one.
  int round_up(int number) const { return number > most ? most : next_[number]; }
  // How far `number` is below the least or above the most. In a gap between spans that is 0.
  int beyond(int number) const { return std::max({least - number, number - most, 0}); }
  // How far `number` is from the allowed number that `round_up` gives.
  int distance(int number) const { return std::max(round_up(number) - number, number - most); }

  const int least, most;
  const bool restricted;  // whether any number is left out

 private:
  std::vector<int> next_;
};

// For each number up to `limit`, whether it is a sum of numbers in `spans`, which must all be positive.
inline std::vector<char> sums_of(const Spans& spans, int limit) {
  std::vector<char> is_sum(limit + 1);
  std::vector<int> sums_below(limit + 2, 0);
  for (int n = 0; n <= limit; ++n) {
    is_sum[n] =
        n == 0 || std::ranges::any_of(spans, [&](auto span) {
          return span.first <= n && sums_below[n - span.first + 1] > sums_below[std::max(n - span.second, 0)];
        });
    sums_below[n + 1] = sums_below[n] + is_sum[n];
  }
  return is_sum;
}

}  // namespace tilery
