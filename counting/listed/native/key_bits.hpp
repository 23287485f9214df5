// Writing and reading the fields of a key, which lie end to end from its lowest bit.
#pragma once

#include "src/tilery/system/native/support.hpp"

namespace tilery {

class KeyWriter {
 public:
  explicit KeyWriter(u64* key) : next_(key) {}

  // `value` must fit in `bits`, which are fewer than 64.
  void put(u64 value, size_t bits) {
    word_ |= value << used_;
    if ((used_ += bits) < 64) return;
    used_ -= 64, *next_++ = word_, word_ = value >> (bits - used_);
  }

  void put_wide(u128 value, size_t bits) {
    if (bits > 63) put(value & ~u64{0} >> 1, 63), value >>= 63, bits -= 63;
    put(value, bits);
  }

  void close() {
    if (used_) *next_ = word_;
  }

 private:
  u64 *next_, word_ = 0;
  size_t used_ = 0;
};

class KeyReader {
 public:
  explicit KeyReader(const u64* key) : next_(key) {}

  u64 get(size_t bits) {
    u64 value = word_;
    if (bits <= left_) {
      word_ >>= bits, left_ -= bits;
    } else {
      value |= *next_ << left_;
      word_ = *next_++ >> (bits - left_), left_ += 64 - bits;
    }
    return value & ((u64{1} << bits) - 1);
  }

  u128 get_wide(size_t bits) {
    const u64 low = get(std::min<size_t>(bits, 63));
    return bits > 63 ? u128{get(bits - 63)} << 63 | low : low;
  }

 private:
  const u64* next_;
  u64 word_ = 0;
  size_t left_ = 0;
};

}  // namespace tilery
