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

// Calls `visit` with the number of counts, as a constant, that a run of this `length` is best added in at
// once.
template <class Sum, class Visit>
TILERY_INLINE inline void with_vector_length(u64 length, Visit visit) {
  constexpr size_t kWide = 32 / sizeof(Sum), kNarrow = std::min<size_t>(kWide, 8);
  if (length >= kWide) return visit(std::integral_constant<size_t, kWide>());
  if (length >= kNarrow) return visit(std::integral_constant<size_t, kNarrow>());
  visit(std::integral_constant<size_t, 1>());
}

// The same as `add_run`, in whole vectors only. The last vector overlaps the one before, so it is read first.
// It asks for the terms that lie so far `ahead`.
template <class Sum, class Term, class Count>
TILERY_INLINE inline void add_vectors(Sum* __restrict sums, const Term* __restrict terms, u64 length, Count,
                                      u64 ahead) {
  constexpr size_t kCount = Count::value;
  const u64 end = length - kCount;
  Sum last[kCount];
  add_vector<kCount>(last, sums + end, terms + end);
  prefetch(terms + end + ahead);
  for (u64 at = 0; at < end; at += kCount)
    prefetch(terms + at + ahead), add_vector<kCount>(sums + at, sums + at, terms + at);
  std::memcpy(sums + end, last, sizeof last);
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
