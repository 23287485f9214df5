// A table can be far larger than memory, and a walk reads a tiny part of it. So its counts are not checked
// when it is opened: each page is checked the first time that it is read.
#pragma once

#include <atomic>
#include <stdexcept>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

constexpr size_t kPageWords = 2048;

struct DamagedPage : std::runtime_error {
  DamagedPage() : std::runtime_error("its contents have changed") {}
};

// Every operation here can be undone, so a change to any one word changes the result.
inline u64 page_checksum(const u64* page) {
  const auto mix = [](u64 sum, u64 word) { return std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29); };
  u64 sums[8] = {1, 2, 3, 4, 5, 6, 7, 8}, all = 0;  // several, so that the multiplications overlap
  for (size_t at = 0; at < kPageWords; at += 8)
    for (size_t lane = 0; lane < 8; ++lane) sums[lane] = mix(sums[lane], page[at + lane]);
  for (const u64 sum : sums) all = mix(all, sum);
  return all;
}

// Words that any number of threads may read.
class Pages {
 public:
  // Without `checksums`, the words have been checked already.
  Pages(std::span<const u64> words, std::span<const u64> checksums)
      : words_(words.data()),
        checksums_(checksums.data()),
        sound_(new std::atomic<bool>[words.size() / kPageWords + 1]) {
    std::fill_n(sound_.get(), words.size() / kPageWords + 1, checksums.empty());
  }

  // Throws DamagedPage if the word's page is not as it was written.
  u64 operator[](u64 index) const {
    if (!sound_[index / kPageWords].load(std::memory_order_relaxed)) [[unlikely]]
      check(index / kPageWords);
    return words_[index];
  }

  void prefetch(u64 index) const { tilery::prefetch(words_ + index); }

 private:
  TILERY_NOINLINE void check(u64 page) const {
    if (page_checksum(words_ + page * kPageWords) != checksums_[page]) throw DamagedPage();
    sound_[page].store(true, std::memory_order_relaxed);
  }

  const u64 *words_, *checksums_;
  std::unique_ptr<std::atomic<bool>[]> sound_;  // by page
};

}  // namespace tilery
