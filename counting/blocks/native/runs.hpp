// Loops over one contiguous run of counts, in words of any width.
#pragma once

#include <cstring>
#include <stdexcept>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

// The base-2 logarithm of the bytes needed for counts up to `bound`.
inline int word_for(u128 bound) {
  if (bound >> 64) throw std::overflow_error("a count outgrew 64 bits");
  return (bound > 0xFF) + (bound > 0xFFFF) + (bound > 0xFFFFFFFF);
}

// Calls `visit` with a zero of the word's type.
template <class Visit>
TILERY_INLINE inline decltype(auto) with_word(int word, Visit&& visit) {
  if (word == 0) return visit(u8{});
  if (word == 1) return visit(u16{});
  if (word == 2) return visit(u32{});
  return visit(u64{});
}

template <class Sum, class Term>
TILERY_INLINE inline void add_run(Sum* __restrict sums, const Term* __restrict terms, u64 length) {
  for (u64 i = 0; i < length; ++i) sums[i] += terms[i];
}

template <class To, class From>
TILERY_INLINE inline void copy_run(To* __restrict to, const From* __restrict from, u64 length) {
  for (u64 i = 0; i < length; ++i) to[i] = from[i];
}

// A number with as many bits as the run's largest count.
template <class Word>
TILERY_INLINE inline Word any_bits(const Word* counts, u64 length) {
  Word any = 0;
  for (u64 i = 0; i < length; ++i) any |= counts[i];
  return any;
}

}  // namespace tilery
