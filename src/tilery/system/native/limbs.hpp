// Whole numbers of any size, as 64-bit limbs with the least significant first.
#pragma once

#include <bit>

#include "support.hpp"

namespace tilery {

using Limbs = std::span<const u64>;

// Stands for a count that is unknown or does not fit in a limb.
constexpr u64 kMany = ~u64{0};

inline Limbs trimmed(Limbs number) {
  size_t size = number.size();
  while (size > 0 && number[size - 1] == 0) --size;
  return number.first(size);
}

// The caller leaves room in `sum` for the result.
inline void add_to(u64* sum, Limbs term) {
  u64 carry = 0;
  for (const u64 limb : term) {
    const u128 total = u128{*sum} + limb + carry;
    *sum++ = static_cast<u64>(total);
    carry = static_cast<u64>(total >> 64);
  }
  for (; carry; ++sum) carry = ++*sum == 0;
}

// The caller leaves room in `sum` for the result.
inline void add_product(u64* sum, Limbs left, Limbs right) {
  for (const u64 factor : left) {
    u64 carry = 0;
    u64* place = sum++;
    for (const u64 limb : right) {
      const u128 total = u128{factor} * limb + *place + carry;
      *place++ = static_cast<u64>(total);
      carry = static_cast<u64>(total >> 64);
    }
    if (carry) add_to(place, {&carry, 1});
  }
}

// Subtracts `term` from `number` unless that would go below zero. Both are trimmed, and `number` stays so.
inline bool take_from(std::vector<u64>& number, Limbs term) {
  if (term.size() > number.size()) return false;
  if (term.size() == number.size()) {
    size_t top = term.size();
    while (top > 0 && term[top - 1] == number[top - 1]) --top;
    if (top > 0 && term[top - 1] > number[top - 1]) return false;
  }
  u64 borrow = 0;
  for (size_t i = 0; i < term.size() || borrow; ++i) {
    const u128 rest = u128{number[i]} - (i < term.size() ? term[i] : 0) - borrow;
    number[i] = static_cast<u64>(rest);
    borrow = static_cast<u64>(rest >> 127);
  }
  while (!number.empty() && number.back() == 0) number.pop_back();
  return true;
}

inline nb::object to_int(Limbs number) {
  const nb::bytes bytes(number.empty() ? "" : reinterpret_cast<const char*>(number.data()),
                        number.size_bytes());
  return nb::handle(reinterpret_cast<PyObject*>(&PyLong_Type)).attr("from_bytes")(bytes, "little");
}

// One count for each state of a layer, all with the same number of limbs.
struct Counts {
  size_t limbs = 1;
  std::vector<u64> data;

  // Zeros, each with room for a value of `bits` bits.
  void reset(size_t states, size_t bits) {
    limbs = bits / 64 + (bits % 64 != 0 || bits == 0);
    data.assign(states * limbs, 0);
  }

  u64* at(size_t state) { return data.data() + state * limbs; }
  Limbs operator[](size_t state) const { return trimmed({data.data() + state * limbs, limbs}); }
  size_t size() const { return data.size() / limbs; }

  // The length of the largest count.
  size_t bits() const {
    for (size_t limb = limbs; limb-- > 0;) {
      u64 any = 0;
      for (size_t i = limb; i < data.size(); i += limbs) any |= data[i];
      if (any) return 64 * limb + std::bit_width(any);
    }
    return 0;
  }
};

}  // namespace tilery
