// The random generator of all the kernels. Seeds that users keep depend on its output, which must not change.
#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <utility>

namespace tilery {

// The generator xoshiro256++ of Blackman and Vigna, seeded through SplitMix64 as they advise. The standard
// library's distributions and shuffle differ between compilers, so this class has its own.
class Random {
 public:
  explicit Random(std::uint64_t seed) {
    for (auto& word : state_) {
      word = seed += 0x9e3779b97f4a7c15;
      word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
      word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
      word ^= word >> 31;
    }
  }

  // The next 64 random bits.
  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a, shifted = b << 17;
    c ^= a, d ^= b, b ^= c, a ^= d, c ^= shifted, d = std::rotl(d, 45);
    return result;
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

  bool chance(int ways, int out_of) { return ways >= out_of || below(out_of) < ways; }

  template <class Items>
  auto pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (int left = static_cast<int>(std::size(items)); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_[4];
};

}  // namespace tilery
