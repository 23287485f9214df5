// What a rule tells the scan: a first state, the steps from each state, and which states end a tiling.
#pragma once

#include <algorithm>
#include <optional>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

// The steps out of some states, in order. A state is a key of a fixed number of words.
class Steps {
 public:
  u8 wanted = 0xFF;  // a bit for each of the first choices; a rule may spare itself the others

  size_t size() const { return size_; }
  std::span<const u64> keys() const { return {keys_.data(), size_ * words_}; }
  std::span<const u16> choices() const { return {choices_.data(), size_}; }
  void clear(size_t words) { size_ = 0, words_ = words; }

  // Adds a step, and returns its key to be filled in. The key starts as zeros.
  u64* add(u16 choice) {
    if (size_ == choices_.size()) grow();
    u64* key = &keys_[size_ * words_];
    choices_[size_++] = choice, key[0] = key[words_ - 1] = 0;
    if (words_ > 2) std::fill_n(key, words_, 0);
    return key;
  }

  // Keeps those of the steps from `first` on that `keep(choice, key)` accepts. It may write to a key past its
  // first `written` words.
  template <class Keep>
  void filter(size_t first, size_t written, Keep keep) {
    size_t kept = first;
    for (size_t step = first; step < size_; ++step) {
      u64* key = &keys_[kept * words_];
      if (kept < step) std::copy_n(&keys_[step * words_], written, key);
      if (keep(choices_[step], key)) choices_[kept++] = choices_[step];
    }
    size_ = kept;
  }

 private:
  TILERY_NOINLINE void grow() { choices_.resize(2 * size_ + 64), keys_.resize(choices_.size() * words_); }

  size_t size_ = 0, words_ = 0;
  std::vector<u64> keys_;
  std::vector<u16> choices_;
};

// The scan takes the board in turns. On a long board the turns repeat, and only one period is stated.
// Each tiling must be exactly one path of steps, and the order of the choices is the order of the tilings.
class Rule {
 public:
  virtual ~Rule() = default;

  // The length of a key. The first state is all zeros.
  virtual size_t words() const = 0;
  virtual size_t turns() const = 0;

  // Appends the steps that `key` may take on `turn`, by rising choice. Several threads call this at once.
  // The keys may be longer than `words()`. The rest of them belongs to a rule that narrows this one.
  virtual void expand(size_t turn, const u64* key, Steps& steps) const = 0;

  // If the board may end before `turn` in the state `key`, the value by which the count is split, or else 0.
  virtual std::optional<u64> outcome(size_t turn, const u64* key) const = 0;
};

}  // namespace tilery
