// The chain on the lozenge tilings of a board of triangles with no enclosed hole.
//
// Three lozenges that fill a small hexagon can be turned to lie the other way. In a picture that adds a cube
// to a pile, or takes one away. The piles order the tilings, and turns lead from any to the lowest and the
// highest.
//
// Each triangle that points up shares a lozenge with the one to its left, to its right or below it. Such
// triangles are numbered along their rows, so that the hexagon at a place has three of them: that one, the
// next one, and the next one of the row below. A sweep gives each hexagon a fair coin, and raises or lowers
// it accordingly if it can. The even hexagons of a row do not compete, nor do the odd ones, so a word of them
// is done at once.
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
class Lozenges {
 public:
  Lozenges(int rows, int cols, const bool* mask, const std::atomic<bool>& stop)
      : rows(rows), cols(cols), row_words_((rows + cols) / 128 + 2), words_((rows + 1) * row_words_ + 1) {
    const int stride =
        cols + 1 + cols % 2;  // It is odd, so that the triangles that point up have even places.
    const auto place = [&](int row, int col) { return (row + 1) * stride + col + 1; };
    std::vector<char> inside((rows + 2) * stride + 1, false);
    for (int cell = 0; cell < rows * cols; ++cell) inside[place(cell / cols, cell % cols)] = mask[cell];
    const std::vector<int> mate = match_cells(inside, stride, stop, [](int cell) { return cell % 2 == 0; });
    if (mate.empty()) return;
    for (int row = 0; row < rows; ++row) {
      for (int col = row % 2; col < cols; col += 2) {
        const int cell = place(row, col), word = word_of(row, col);
        if (mate[cell] < 0) continue;
        Word& here = words_[word];
        (mate[cell] < cell ? here.left : mate[cell] == cell + 1 ? here.right : here.down) |= bit_of(row, col);
        if (used_.empty() || used_.back() != word) used_.push_back(word);
      }
    }
    while (extremes_ != words_ && !stop) {
      extremes_ = words_;
      turn_hexagons([] { return Both{0, ~std::uint64_t{0}}; });
    }
  }

  bool tileable() const { return !extremes_.empty(); }
  void reset() { words_ = extremes_; }

  void sweep(Random random) {
    turn_hexagons([&] {
      const std::uint64_t coins = random.next();
      return Both{coins, coins};
    });
  }

  bool met() const {
    return std::ranges::all_of(words_, [](const Word& word) { return word.down[0] == word.down[1]; });
  }

  // Numbers the lozenges of the lower tiling, or of the `upper` one, by first appearance.
  void write(std::int32_t* labels, bool upper = false) const {
    std::fill_n(labels, rows * cols, -1);
    int count = 0;
    for (int row = 0; row < rows; ++row) {
      for (int col = row % 2; col < cols; col += 2) {
        const Word& word = words_[word_of(row, col)];
        const int cell = row * cols + col, side = upper;
        const std::uint64_t bit = bit_of(row, col);
        const int step = word.left[side] & bit    ? -1
                         : word.right[side] & bit ? 1
                         : word.down[side] & bit  ? cols
                                                  : 0;
        if (step) labels[cell] = labels[cell + step] = count++;
      }
    }
  }

  const int rows, cols;

 private:
  // The same word of the lower and of the upper tiling, which the processor works on together.
  using Both = u64x2;

  // For 64 triangles of a row that point up, the side on which each has its partner.
  struct Word {
    Both left{}, right{}, down{};

    bool operator==(const Word& other) const {
      const Both differing = (left ^ other.left) | (down ^ other.down);
      return !(differing[0] | differing[1]);
    }
  };

  int word_of(int row, int col) const { return row * row_words_ + (row + col) / 128; }
  static std::uint64_t bit_of(int row, int col) { return std::uint64_t{1} << (row + col) / 2 % 64; }

  // Raises each hexagon whose bit in `raising()` is set and lowers each other one, where that can be done.
  template <class Raising>
  void turn_hexagons(Raising&& raising) {
    for (const int index : used_) {
      Word *const row = &words_[index], *const below = row + row_words_;
      const Both raised = raising();
      for (const std::uint64_t half : {0x5555555555555555ULL, 0xAAAAAAAAAAAAAAAAULL}) {
        const auto next = [](const Word* words, Both Word::* side) {
          return words[0].*side >> 1 | words[1].*side << 63;
        };
        const Both low = row->right & next(row, &Word::down) & next(below, &Word::left);
        const Both high = row->down & next(row, &Word::left) & next(below, &Word::right);
        const Both turned = ((low & raised) | (high & ~raised)) & half;
        row[0].right ^= turned, row[0].down ^= turned;
        for (const int word : {0, 1}) {
          const Both moved = word ? turned >> 63 : turned << 1;
          row[word].down ^= moved, row[word].left ^= moved;
          below[word].left ^= moved, below[word].right ^= moved;
        }
      }
    }
  }

  const int row_words_;
  std::vector<Word> words_, extremes_;
  std::vector<int> used_;  // the words that have a triangle of the board
};

}  // namespace tilery::coupling
