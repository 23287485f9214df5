// All that the kernels need beyond standard C++20, and so all that depends on the compiler, the processor or
// the system. No other file tests for any of those.
//
// A few differences need care everywhere else:
// - `long` has 32 bits on Windows, so the kernels do not use it.
// - MinGW-w64 may free a thread_local before it destroys it, so the kernels have none.
// - A plain `char` has no sign on ARM Linux, so it holds only text and flags.
// - `u64` and `size_t` are different types on macOS, so a std::min that mixes them must name its type.
#pragma once

#if !defined(__GNUC__) || !defined(__SIZEOF_INT128__)
#error "Tilery needs a 64-bit GCC or Clang. On Windows, use the GCC of MinGW-w64."
#endif

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

#define TILERY_INLINE __attribute__((always_inline))
#define TILERY_NOINLINE __attribute__((noinline))

// Stands before a loop, to have it unrolled so many times.
#define TILERY_UNROLL(times) TILERY_PRAGMA(GCC unroll times)
#define TILERY_PRAGMA(words) _Pragma(#words)

namespace tilery {

static_assert(std::endian::native == std::endian::little, "tables and keys are little-endian");

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using u128 = unsigned __int128;
using std::size_t;

// Sixteen bytes as several numbers, to each of which an operator applies at once.
using u8x16 = u8 __attribute__((vector_size(16)));
using u64x2 = u64 __attribute__((vector_size(16)));

// The same for any type of word, and for any number of them that is a power of two.
template <class Word, size_t Count = 16 / sizeof(Word)>
struct VectorOf {
  typedef Word Type __attribute__((vector_size(Count * sizeof(Word))));
};

// Writes the sums of `Count` pairs of words. All may lie at any address.
template <size_t Count, class Sum, class Term>
TILERY_INLINE inline void add_vector(Sum* result, const Sum* sums, const Term* terms) {
  typename VectorOf<Sum, Count>::Type left;
  typename VectorOf<Term, Count>::Type right;
  __builtin_memcpy(&left, sums, sizeof left), __builtin_memcpy(&right, terms, sizeof right);
  left += __builtin_convertvector(right, decltype(left));
  __builtin_memcpy(result, &left, sizeof left);
}

// A word at any address.
template <class Word>
struct __attribute__((packed, may_alias)) Unaligned {
  Word value;

  Unaligned() = default;
  TILERY_INLINE Unaligned(Word word) : value(word) {}
  TILERY_INLINE operator Word() const { return value; }
};

// Both change their first argument, and return whether it wrapped.
TILERY_INLINE inline bool add_wraps(u128& sum, u128 term) { return __builtin_add_overflow(sum, term, &sum); }
TILERY_INLINE inline bool multiply_wraps(u64& product, u64 factor) {
  return __builtin_mul_overflow(product, factor, &product);
}

// For a plain word that several threads share. They order nothing else. Apple's library lacks
// std::atomic_ref.
inline u64 load_shared(const u64& word) { return __atomic_load_n(&word, __ATOMIC_RELAXED); }
inline void set_shared_bits(u64& word, u64 bits) { __atomic_fetch_or(&word, bits, __ATOMIC_RELAXED); }

// Hints that memory will soon be used. The last one fills only the outer caches.
TILERY_INLINE inline void prefetch(const void* address) { __builtin_prefetch(address); }
TILERY_INLINE inline void prefetch_to_write(const void* address) { __builtin_prefetch(address, 1); }
TILERY_INLINE inline void prefetch_for_later(const void* address) { __builtin_prefetch(address, 0, 2); }

constexpr size_t kHugePage = size_t{1} << 21;

// Asks the system to give this memory in huge pages. Only Linux does that for an ordinary user.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

#if defined(__SANITIZE_ADDRESS__)
constexpr bool kAddressSanitizer = true;
#elif defined(__has_feature)
constexpr bool kAddressSanitizer = __has_feature(address_sanitizer);
#else
constexpr bool kAddressSanitizer = false;
#endif

// Memory straight from the system. The allocator of Linux would keep much of it after it is freed.
inline void* take_pages(size_t bytes) {
#ifdef __linux__
  if (!kAddressSanitizer) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? throw std::bad_alloc() : start;
  }
#endif
  return operator new(bytes);
}

inline void give_pages(void* start, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  if (!kAddressSanitizer) return void(munmap(start, bytes));
#endif
  operator delete(start);
}

// vectorized(kernel) runs `kernel` compiled for the widest vectors that this processor has. All that the
// kernel calls is inlined into it, unless it is marked otherwise.
#ifdef __x86_64__
inline bool has_wide_vectors() {
  static const bool wide =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !std::getenv("TILERY_PORTABLE");
  return wide;
}

// On Windows, GCC does not align its stack for these vectors, so CMakeLists.txt has them moved unaligned.
template <class Kernel>
__attribute__((target("avx2,bmi,bmi2"), flatten)) decltype(auto) run_wide(Kernel&& kernel) {
  return kernel();
}

template <class Kernel>
decltype(auto) vectorized(Kernel&& kernel) {
  return has_wide_vectors() ? run_wide(kernel) : kernel();
}
#else
inline bool has_wide_vectors() { return false; }

template <class Kernel>
decltype(auto) vectorized(Kernel&& kernel) {
  return kernel();
}
#endif

}  // namespace tilery
