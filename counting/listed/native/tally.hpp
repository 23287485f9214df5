// Tallies: small numbers that a state carries and that steps add to, such as the walls made so far.
// A rule may bound a tally, and a count may be split by some.
#pragma once

#include <optional>
#include <utility>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

class Tallies {
 public:
  // Which values a tally may end on. If it `saturates`, larger values count as the last one listed.
  struct Terms {
    std::vector<u8> allowed;
    bool saturates;
    u64 place;  // what one of it adds to the outcome, by which a count is split
  };
  // Pairs of a tally's index and a number. No tally comes twice.
  using Amounts = std::vector<std::pair<u32, u32>>;

  explicit Tallies(const std::vector<Terms>& terms) {
    for (const auto& [allowed, saturates, place] : terms) {
      const u32 top = allowed.size() - 1, width = std::bit_width(top);
      if (bits_ % 64 + width > 64) bits_ += 64 - bits_ % 64;  // no tally lies in two words
      const u32 least = std::ranges::find(allowed, 1) - allowed.begin();
      const u32 at = width ? bits_ : 0;
      tallies_.push_back({at / 64, at % 64, (u64{1} << width) - 1, place, top, least, saturates, allowed});
      bits_ += width, idle_ &= saturates && !width;
    }
  }

  size_t bits() const { return bits_; }
  size_t words() const { return bits_ / 64 + (bits_ % 64 || !bits_); }
  bool idle() const { return idle_; }  // whether every value of every tally is alike
  u32 least(u32 index) const { return tallies_[index].least; }
  u32 top(u32 index) const { return tallies_[index].top; }
  bool saturates(u32 index) const { return tallies_[index].saturates; }

  u32 get(const u64* key, u32 index) const {
    const Tally& tally = tallies_[index];
    return key[tally.word] >> tally.shift & tally.mask;
  }

  // Adds `gains`, and says whether every tally has stayed within its bound.
  bool add(u64* key, std::span<const std::pair<u32, u32>> gains) const {
    bool within = true;
    for (const auto& [index, amount] : gains)
      within &= tallies_[index].add(key[tallies_[index].word], amount);
    return within;
  }

  // The same for tallies that fit in one `word`, which can then stay in a register.
  bool add_in_word(u64& word, std::span<const std::pair<u32, u32>> gains) const {
    bool within = true;
    for (const auto& [index, amount] : gains) within &= tallies_[index].add(word, amount);
    return within;
  }

  // Whether each tally has reached its floor, below which the rest of the board cannot bring it to an allowed
  // value.
  bool reach(const u64* key, const Amounts& floors) const {
    return std::ranges::all_of(floors,
                               [&](const auto& floor) { return get(key, floor.first) >= floor.second; });
  }

  // If the tallies may end as they are, the outcome.
  std::optional<u64> outcome(const u64* key) const {
    u64 reported = 0;
    for (u32 index = 0; index < tallies_.size(); ++index) {
      const u32 value = get(key, index);
      if (!tallies_[index].allowed[value]) return std::nullopt;
      reported += value * tallies_[index].place;
    }
    return reported;
  }

 private:
  struct Tally {
    u32 word, shift;
    u64 mask, place;
    u32 top, least;
    bool saturates;
    std::vector<u8> allowed;

    bool add(u64& holder, u32 amount) const {
      const u32 room = top - (holder >> shift & mask);
      holder += u64{std::min(amount, room)} << shift;
      return saturates | (amount <= room);
    }
  };

  std::vector<Tally> tallies_;
  size_t bits_ = 0;
  bool idle_ = true;
};

}  // namespace tilery
