// Numbers keys in the order in which they first come. A hash only says where to look: keys are compared
// whole.
#pragma once

#include <utility>

#include "src/tilery/system/native/limbs.hpp"

namespace tilery {

class Numbering {
 public:
  explicit Numbering(size_t words) : words_(words) {}

  size_t size() const { return size_; }
  size_t bytes() const { return bytes_of(keys_) + bytes_of(slots_); }
  const u64* key(size_t state) const { return keys_.data() + state * words_; }
  void drop_keys() { slots_ = Scattered<u32>(), keys_ = Scattered<u64>(); }

  // Fresh memory is dear, so a numbering that is still empty can take that of an `old` one.
  void take_index(Numbering& old) { slots_.swap(old.slots_), slots_.clear(); }
  void take_keys(Numbering& old) { keys_.swap(old.keys_), keys_.clear(); }

  // Makes room for so many `states` in all.
  void expect(size_t states) {
    reserve_for(keys_, states * words_);
    if (3 * states < 2 * slots_.size()) return;
    if (states >= size_t{1} << 30) throw std::bad_alloc();
    const size_t slots = std::bit_ceil(3 * states / 2 + 2), known = std::exchange(size_, 0);
    if (slots > slots_.capacity()) slots_ = Scattered<u32>();
    slots_.assign(slots, 0);
    for (size_t begin = 0; begin < known; begin += kRun) {
      u32 numbers[kRun];
      number_run(key(begin), std::min(kRun, known - begin), numbers);
    }
  }

  // Appends the number of each of `keys` to `numbers`.
  void number(std::span<const u64> keys, Large<u32>& numbers) {
    const size_t count = keys.size() / words_, start = numbers.size();
    expect(size_ + count);
    keys_.resize((size_ + count) * words_), numbers.resize(start + count);
    for (size_t begin = 0; begin < count; begin += kRun)
      number_run(&keys[begin * words_], std::min(kRun, count - begin), &numbers[start + begin]);
    keys_.resize(size_ * words_);
  }

 private:
  static constexpr size_t kRun = 1024, kAhead = 16;  // keys

  void number_run(const u64* keys, size_t count, u32* numbers) {
    with_limbs(words_, [&](auto words) {
      u32* const slots = slots_.data();
      u64* const stored = keys_.data();
      const u32 last = slots_.size() - 1;
      size_t size = size_;
      u32 hashes[kRun + 2 * kAhead];
      for (size_t i = 0; i < count; ++i) hashes[i] = hash({keys + i * words, words});
      std::fill_n(hashes + count, 2 * kAhead, 0);
      for (size_t i = 0; i < count; ++i) {
        // A slot is asked for, and later the key that it probably names.
        const u32 soon = hashes[i + kAhead], likely = slots[soon & last] ^ (soon & ~last);
        prefetch(slots + (hashes[i + 2 * kAhead] & last));
        prefetch(stored + std::min<size_t>(likely, size) * words);
        const u64* wanted = keys + i * words;
        const u32 mark = hashes[i] & ~last;
        for (u32 at = hashes[i] & last;; at = (at + 1) & last) {
          if (!slots[at]) {
            for (size_t word = 0; word < words; ++word) stored[size * words + word] = wanted[word];
            slots[at] = mark | (numbers[i] = size++);
            break;
          }
          const u32 state = numbers[i] = slots[at] ^ mark;
          if (state > last) continue;
          u64 difference = 0;
          for (size_t word = 0; word < words; ++word)
            difference |= stored[state * words + word] ^ wanted[word];
          if (!difference) break;
        }
      }
      size_ = size;
    });
  }

  // Its top bit is set, so that a slot in use is never 0.
  static u32 hash(std::span<const u64> key) {
    u64 mixed = 0;
    for (const u64 word : key) {
      const u128 product = u128{mixed ^ word ^ 0x2545F4914F6CDD1D} * 0x9E3779B97F4A7C15;
      mixed = static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
    }
    return mixed * 0x9E3779B97F4A7C15 >> 32 | 1u << 31;
  }

  size_t words_, size_ = 0;
  Scattered<u64> keys_;
  // The low bits of a hash choose a slot. It holds a number in those bits and the rest of the hash above, or
  // 0.
  Scattered<u32> slots_;
};

}  // namespace tilery
