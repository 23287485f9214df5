// The two sources of choices. A move makes every choice through `below(n)`, so the same code can be run at
// random (Dice) or along each of its branches in turn (Odometer).
#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace tilery::chain {

// The generator xoshiro256++ of Blackman and Vigna, seeded through SplitMix64 as they advise.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) {
    for (auto& word : state_) {
      word = seed += 0x9e3779b97f4a7c15;
      word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
      word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
      word ^= word >> 31;
    }
  }

  // Each of 0..n-1 with exactly the same chance, by Lemire's method: the 2^32 mod n draws that would
  // favour some values are thrown away.
  int below(int n) {
    const auto range = static_cast<std::uint32_t>(n);
    for (;;) {
      const std::uint64_t product = (next() >> 32) * range;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= range || low >= -range % range) return static_cast<int>(product >> 32);
    }
  }

 private:
  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a, shifted = b << 17;
    c ^= a, d ^= b, b ^= c, a ^= d, c ^= shifted, d = std::rotl(d, 45);
    return result;
  }

  std::uint64_t state_[4];
};

// Replays one sequence of choices; `advance` turns to the next, until all have been played.
class Odometer {
 public:
  int below(int n) {
    if (played_ == digits_.size()) digits_.push_back({0, n});
    return digits_[played_++].value;
  }

  // Dice would make the choices just played once in this many tries.
  std::uint64_t odds() const {
    std::uint64_t product = 1;
    for (const Digit& digit : digits_) {
      if (__builtin_mul_overflow(product, digit.range, &product))
        throw std::overflow_error("too many choices");
    }
    return product;
  }

  bool advance() {
    played_ = 0;
    while (!digits_.empty() && ++digits_.back().value == digits_.back().range) digits_.pop_back();
    return !digits_.empty();
  }

 private:
  struct Digit {
    int value, range;
  };
  std::vector<Digit> digits_;
  std::size_t played_ = 0;
};

}  // namespace tilery::chain
