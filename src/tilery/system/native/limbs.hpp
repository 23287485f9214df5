// Whole numbers of any size, as 64-bit limbs with the least significant first.
#pragma once

#include <bit>

#include "large.hpp"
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

// Calls `visit` with a number of limbs, as a constant if it is small, so that loops over them are unrolled.
template <class Visit>
void with_limbs(size_t limbs, Visit visit) {
  if (limbs == 1) return visit(std::integral_constant<size_t, 1>());
  if (limbs == 2) return visit(std::integral_constant<size_t, 2>());
  if (limbs == 3) return visit(std::integral_constant<size_t, 3>());
  visit(limbs);
}

// Adds a term of `held` limbs, at least one, to a sum of `length` limbs, in which the result must fit.
template <class Length>
TILERY_INLINE inline void add_within(u64* sum, Length length, const u64* term, size_t held) {
  u128 carried = 0;
  for (size_t limb = 0; limb < length; ++limb, carried >>= 64)
    sum[limb] = carried += u128{sum[limb]} + (limb == 0 || limb < held ? term[limb] : 0);
}

// The length in bits of the largest of some numbers that lie end to end, each with so many `limbs`.
inline size_t longest_bits(Limbs numbers, size_t limbs) {
  for (size_t limb = limbs; limb-- > 0;) {
    u64 any = 0;
    for (size_t i = limb; i < numbers.size(); i += limbs) any |= numbers[i];
    if (any) return 64 * limb + std::bit_width(any);
  }
  return 0;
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
  Scattered<u64> data;

  // Zeros, each with room for a value of `bits` bits.
  void reset(size_t states, size_t bits) {
    limbs = bits / 64 + (bits % 64 != 0 || bits == 0);
    data.clear(), reserve_for(data, states * limbs), data.resize(states * limbs);
  }

  u64* at(size_t state) { return data.data() + state * limbs; }
  const u64* at(size_t state) const { return data.data() + state * limbs; }
  Limbs operator[](size_t state) const { return trimmed({data.data() + state * limbs, limbs}); }
  size_t size() const { return data.size() / limbs; }
  size_t bits() const { return longest_bits(data, limbs); }
};

}  // namespace tilery
