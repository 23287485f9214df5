// The patterns of a strip in regions of one size, and what one more cell does to a pattern.
//
// Part way along a row, the frontier is the new row left of `col`, and the old row from there on:
//
//     . . d a x x      a is above the next cell, b is beside it,
//     x x b ?          and d is across its corner
//
// The size is so small that no region can ring another. A wall inside a region would then have a loose end,
// so it is enough to forbid a corner at which exactly one wall arrives.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

constexpr int kMaxWidth = 26;
constexpr u8 kFinished = kMaxWidth;  // in place of a part: a finished region, or the rim

// A value for each part, with a spare place for kFinished.
template <class T>
using PerPart = std::array<T, kMaxWidth + 1>;

struct Pattern {
  std::array<u8, kMaxWidth> cells{};  // the open part of each frontier cell, numbered from the left
  u8 parts = 0, col = 0;
  u8 residue = 0;      // of the open parts' total area, modulo the size
  bool apart = false;  // the parts above and beside the next cell already touch, across a wall

  // By bytes, since libc++ 16 cannot default a comparison that takes in an array.
  bool operator<(const Pattern& other) const { return std::memcmp(this, &other, sizeof other) < 0; }
  bool operator==(const Pattern&) const = default;
};
static_assert(std::has_unique_object_representations_v<Pattern>);

// One way to add a cell. It joins up to two parts, and the others keep their areas.
struct Move {
  Pattern target;
  u8 first = kFinished, second = kFinished;  // the parts joined; a lone one is `first`
  u8 grown = kFinished;                      // the cell's part in the target, unless it finishes a region
  PerPart<u8> renumbered{};                  // each other part's number in the target, or else kFinished
};

inline Move make_move(const Pattern& from, int width, int size, u8 first, u8 second, bool finishes) {
  constexpr u8 kGrown = kFinished + 1;
  const auto after = [&](u8 part) -> u8 {
    if (part == kFinished || (part != first && part != second)) return part;
    return finishes ? kFinished : kGrown;
  };
  const u8 corner = after(from.cells[from.col]), added = finishes ? kFinished : kGrown;
  Move move{{}, first, second};
  move.renumbered.fill(kFinished);
  Pattern& to = move.target;
  for (int col = 0; col < width; ++col) {
    const u8 part = col == from.col ? added : after(from.cells[col]);
    u8& number = part == kGrown ? move.grown : move.renumbered[part];
    if (part != kFinished && number == kFinished) number = to.parts++;
    to.cells[col] = number;
  }
  to.col = (from.col + 1) % width;
  to.residue = (from.residue + 1) % size;
  if (to.col > 0 && !finishes) {
    const u8 above = after(from.cells[to.col]);
    to.apart = above != kFinished && above != added && (corner == above || corner == added);
  }
  return move;
}

// The moves that some areas may allow.
inline std::vector<Move> moves_from(const Pattern& from, int width, int size) {
  const u8 above = from.cells[from.col], beside = from.col ? from.cells[from.col - 1] : kFinished;
  const bool last_chance =
      above != kFinished && std::count(from.cells.begin(), from.cells.begin() + width, above) == 1;
  std::vector<Move> moves;
  for (const bool up : {false, true})
    for (const bool left : {false, true}) {
      if ((up && above == kFinished) || (left && beside == kFinished) || (last_chance && !up)) continue;
      if ((above == beside && up != left) || (up && left && from.apart)) continue;
      const u8 first = up ? above : left ? beside : kFinished;
      const u8 second = up && left && above != beside ? beside : kFinished;
      moves.push_back(make_move(from, width, size, first, second, false));
      if (up || left) moves.push_back(make_move(from, width, size, first, second, true));
    }
  return moves;
}

}  // namespace tilery
