// The two sources of choices. A move makes every choice through one of them, so the same code can be run at
// random, or along each of its branches to find its exact transition matrix.
#pragma once

#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include "src/tilery/system/native/platform.hpp"
#include "src/tilery/system/native/random.hpp"

namespace tilery::chain {

class RandomChoices : public Random {
 public:
  RandomChoices(std::uint64_t seed, const std::atomic<bool>& stop, std::int64_t most_steps = INT64_MAX)
      : Random(seed), stop_(stop), most_steps_(most_steps) {}

  // Moves count their steps, which measure their work in the same way on every machine.
  void spend(int steps) { steps_ += steps; }
  std::int64_t steps() const { return steps_; }

  // Whether the result is no longer wanted, as after Ctrl-C or too many steps.
  bool stopped() const { return steps_ > most_steps_ || stop_.load(std::memory_order_relaxed); }

 private:
  const std::atomic<bool>& stop_;
  const std::int64_t most_steps_;
  std::int64_t steps_ = 0;
};

// Replays one sequence of choices; `advance` turns to the next, until all have been played.
class EveryChoice {
 public:
  using Fraction = std::pair<std::uint64_t, std::uint64_t>;

  int below(int n) { return play({0, n, 1, n}); }
  int pick(const std::vector<int>& items) { return items[below(static_cast<int>(items.size()))]; }
  bool chance(int ways, int out_of) { return ways >= out_of || play({0, 2, ways, out_of}) == 0; }
  void spend(int) {}
  bool stopped() const { return false; }

  // The chance that RandomChoices would make the choices just played.
  Fraction likelihood() const {
    std::uint64_t ways = 1, out_of = 1;
    for (const Digit& digit : digits_) {
      ways *= digit.range == 2 && digit.value == 1 ? digit.out_of - digit.ways : digit.ways;
      if (multiply_wraps(out_of, digit.out_of)) throw std::overflow_error("too many choices");
    }
    return {ways, out_of};
  }

  bool advance() {
    played_ = 0;
    while (!digits_.empty() && ++digits_.back().value == digits_.back().range) digits_.pop_back();
    return !digits_.empty();
  }

 private:
  struct Digit {
    int value, range;
    int ways, out_of;  // the chance of the value 0
  };

  int play(const Digit& fresh) {
    if (played_ == digits_.size()) digits_.push_back(fresh);
    return digits_[played_++].value;
  }

  std::vector<Digit> digits_;
  std::size_t played_ = 0;
};

}  // namespace tilery::chain
