// The chain on the domino tilings of a board with no enclosed hole.
//
// Two dominoes that fill a 2x2 square can be turned to lie the other way. Colour the squares like a
// chessboard, by their top left cell, and call it raising to set the dominoes upright in an even square or to
// lay them level in an odd one. That raises Thurston's height function at the square's centre, and nowhere
// else. Heights order the tilings, and turns lead from any tiling to the lowest and to the highest.
//
// A sweep gives each square a fair coin, and raises or lowers it accordingly if it can: first all even
// squares, then all odd ones. That keeps both the uniform distribution and the order. Squares of one colour
// never compete for a domino, so a word of 64 of them is done at once.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "matching.hpp"
#include "src/tilery/system/native/platform.hpp"
#include "src/tilery/system/native/random.hpp"

namespace tilery::coupling {

// The lowest and the highest tiling of a board, and what the same sweeps make of them.
class Dominoes {
 public:
  Dominoes(int rows, int cols, const bool* mask, const std::atomic<bool>& stop)
      : rows(rows), cols(cols), row_words_(cols / 64 + 1), words_(rows * row_words_ + 1) {
    const int stride = cols + 1;
    const auto place = [&](int row, int col) { return (row + 1) * stride + col + 1; };
    std::vector<char> inside((rows + 2) * stride + 1, false);
    for (int cell = 0; cell < rows * cols; ++cell) inside[place(cell / cols, cell % cols)] = mask[cell];
    const std::vector<int> mate = match_cells(inside, stride, stop, [](int) { return true; });
    if (mate.empty()) return;
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        const int cell = place(row, col), word = word_of(row, col);
        if (mate[cell] == cell + 1) words_[word].level |= bit_of(col);
        if (mate[cell] == cell + stride) words_[word].upright |= bit_of(col);
        const bool square =
            inside[cell] && inside[cell + 1] && inside[cell + stride] && inside[cell + stride + 1];
        if (square && (groups_.empty() || groups_.back().word != word))
          groups_.push_back({word, row % 2 ? ~kEvenBits : kEvenBits, 0});
      }
    }
    while (extremes_ != words_ && !stop) {
      extremes_ = words_;
      turn_squares([](const Group&) { return Both{0, ~std::uint64_t{0}}; });
    }
  }

  bool tileable() const { return !extremes_.empty(); }
  void reset() { words_ = extremes_; }

  void sweep(Random random) {
    for (Group& group : groups_) group.coins = random.next();
    turn_squares([](const Group& group) { return Both{group.coins, group.coins}; });
  }

  bool met() const {
    return std::ranges::all_of(words_, [](const Word& word) { return word.upright[0] == word.upright[1]; });
  }

  // Numbers the dominoes of the lower tiling, or of the `upper` one, by first appearance.
  void write(std::int32_t* labels, bool upper = false) const {
    std::fill_n(labels, rows * cols, -1);
    int count = 0;
    for (int cell = 0; cell < rows * cols; ++cell) {
      const Word& word = words_[word_of(cell / cols, cell % cols)];
      if (word.level[int{upper}] & bit_of(cell % cols)) labels[cell] = labels[cell + 1] = count++;
      if (word.upright[int{upper}] & bit_of(cell % cols)) labels[cell] = labels[cell + cols] = count++;
    }
  }

  const int rows, cols;

 private:
  static constexpr std::uint64_t kEvenBits = 0x5555555555555555;

  // The same word of the lower and of the upper tiling, which the processor works on together.
  using Both = u64x2;

  // For 64 cells of a row, whether a level or an upright domino starts there.
  struct Word {
    Both level{}, upright{};

    bool operator==(const Word& other) const {
      const Both differing = (level ^ other.level) | (upright ^ other.upright);
      return !(differing[0] | differing[1]);
    }
  };

  // The squares whose top left cells are in one word. There is a group only if one of them is on the board.
  struct Group {
    int word;
    std::uint64_t even, coins;
  };

  int word_of(int row, int col) const { return row * row_words_ + col / 64; }
  static std::uint64_t bit_of(int col) { return std::uint64_t{1} << col % 64; }

  // Raises each square whose bit in `raising(group)` is set and lowers each other one, where that can be
  // done.
  template <class Raising>
  void turn_squares(Raising&& raising) {
    Word* const words = words_.data();
    const int down = row_words_;
    for (const std::uint64_t odd : {std::uint64_t{0}, ~std::uint64_t{0}}) {
      for (const Group& group : groups_) {
        Word &here = words[group.word], &right = words[group.word + 1], &below = words[group.word + down];
        const Both to_upright = raising(group) ^ odd;
        const Both level = here.level & below.level;
        const Both upright = here.upright & (here.upright >> 1 | right.upright << 63);
        const Both turned = ((level & to_upright) | (upright & ~to_upright)) & (group.even ^ odd);
        here.level ^= turned;
        below.level ^= turned;
        here.upright ^= turned | turned << 1;
        right.upright ^= turned >> 63;
      }
    }
  }

  const int row_words_;
  std::vector<Word> words_, extremes_;
  std::vector<Group> groups_;
};

}  // namespace tilery::coupling
