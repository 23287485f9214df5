// The rule for piece sets. A turn is a cell; if it is still free, a piece is placed with its first cell
// there.
//
// A state is a window of marks on the cells from the turn's onward.
// A cell has `planes` marks: the first says that it is covered, and under Fillomino one for each size says
// that it touches a region of that size.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstring>
#include <string>

#include "rule.hpp"

namespace tilery {

struct PieceTerms {
  // Masks are little-endian bytes.
  struct Placement {
    u16 choice;  // above 0, which passes over a covered cell
    std::string needs_clear, marks;
  };
  struct Turn {
    std::vector<u32> placements;  // by rising choice
    bool hole;
    std::string cells, lefts;  // after the turn: the board's cells, and those with a cell to their left
  };

  std::vector<Placement> placements;
  std::vector<Turn> turns;
  size_t window, planes, width;
  u32 least, divisor;  // of the pieces' sizes; `least` is 0 if pockets are not to be looked for
};

template <size_t Bits>
class PieceRule final : public Rule {
 public:
  explicit PieceRule(PieceTerms terms) : terms_(std::move(terms)), words_((terms_.window + 63) / 64) {
    for (const auto& placement : terms_.placements) {
      needs_clear_.push_back(mask_of(placement.needs_clear));
      marks_.push_back(mask_of(placement.marks));
    }
    for (size_t turn = 0; terms_.least && turn < turns(); ++turn) {
      cells_.push_back(mask_of(terms_.turns[turn].cells));
      lefts_.push_back(mask_of(terms_.turns[turn].lefts));
    }
    for (size_t cell = terms_.window; terms_.least && cell < Bits; ++cell) beyond_.set(cell);
  }

  size_t words() const override { return words_; }
  size_t turns() const override { return terms_.turns.size(); }

  void expand(size_t index, const u64* key, Steps& steps) const override {
    const PieceTerms::Turn& turn = terms_.turns[index];
    const Mask marks = marks_of(key);
    const auto add = [&](u16 choice, const Mask& next) {
      std::memcpy(steps.add(choice), &next, key_bytes());
    };
    if (marks[0] || turn.hole) return add(0, marks >> terms_.planes);
    for (const u32 number : turn.placements) {
      if ((marks & needs_clear_[number]).any()) continue;
      const Mask next = (marks | marks_[number]) >> terms_.planes;
      if (!terms_.least || !has_bad_pocket(index, next)) add(terms_.placements[number].choice, next);
    }
  }

  std::optional<u64> outcome(size_t, const u64* key) const override {
    const Mask marks = marks_of(key);
    for (size_t mark = 0; mark < terms_.window; mark += terms_.planes)
      if (marks[mark]) return std::nullopt;
    return 0;
  }

 private:
  using Mask = std::bitset<Bits>;

  size_t key_bytes() const { return Bits == 64 ? 8 : 8 * words_; }

  Mask marks_of(const u64* key) const {
    Mask marks;
    std::memcpy(static_cast<void*>(&marks), key, key_bytes());
    return marks;
  }

  static Mask mask_of(const std::string& bytes) {
    Mask mask;
    std::memcpy(static_cast<void*>(&mask), bytes.data(), std::min(bytes.size(), Bits / 8));
    return mask;
  }

  // Whether the covered cells shut in a set of free cells that no pieces can add up to.
  bool has_bad_pocket(size_t turn, const Mask& covered) const {
    const Mask& lefts = lefts_[turn];
    Mask free = cells_[turn] & ~covered;
    const auto flood = [&](Mask reached) {
      for (Mask before; before != reached;) {
        before = reached;
        reached |= ((reached << 1 & lefts) | (reached & lefts) >> 1 | reached << terms_.width |
                    reached >> terms_.width) &
                   free;
      }
      free ^= reached;
      return reached;
    };
    flood(free & beyond_);
    for (size_t cell = 0; free.any(); ++cell) {
      if (!free[cell]) continue;
      const size_t size = flood(Mask().set(cell)).count();
      if (size < terms_.least || size % terms_.divisor) return true;
    }
    return false;
  }

  PieceTerms terms_;
  size_t words_;
  std::vector<Mask> needs_clear_, marks_, cells_, lefts_;
  Mask beyond_;
};

}  // namespace tilery
