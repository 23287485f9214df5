// The chain behind the T-tetromino tilings of a rectangle, after Korn and Pak (2004).
//
// Cut the rectangle into 4x4 squares, and let each side between two squares be a bond or not. The 2x2 blocks
// then form loops: a block is linked to its neighbour along each side of its square that is no bond, and
// across each side that is one. Here are two squares without a bond, and with one:
//
//     o--o  o--o        o--o--o--o
//     |  |  |  |        |        |
//     o--o  o--o        o--o--o--o
//
// Give each loop a direction. Each block then holds a T, which has three of its cells and one of the next
// block. Every tiling arises once in this way, so a set of bonds stands for 2^loops tilings. By Euler's
// formula that is in proportion to 2^bonds * 4^clusters, where a cluster is a set of squares that bonds
// connect: the random-cluster model with q = 4 and p = 2/3.
//
// So given all the others, a bond is there with chance 2/3 if its squares are connected without it, and 1/3
// if not. More bonds elsewhere never make it less likely, which is the order that coupling needs.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "src/tilery/system/native/random.hpp"

namespace tilery::coupling {

// No bonds and all bonds, and what the same sweeps make of them.
class TTetrominoes {
 public:
  // `rows` and `cols` are multiples of 4.
  TTetrominoes(int rows, int cols)
      : rows(rows),
        cols(cols),
        across_(cols / 4),
        steps_{1, across_, -1, -across_},
        seen_(rows / 4 * across_, 0) {}

  void reset() {
    lower_.assign(seen_.size(), 0);
    upper_ = lower_;
    for_each_side([&](int square, int side) { set(upper_, square, side, true); });
  }

  void sweep(Random random) {
    for_each_side([&](int square, int side) {
      const int die = random.below(3);
      set(lower_, square, side, false);
      set(upper_, square, side, false);
      const bool low = die == 0 || (die == 1 && connected(lower_, square, square + steps_[side]));
      const bool high = low || (die == 1 && connected(upper_, square, square + steps_[side]));
      set(lower_, square, side, low);
      set(upper_, square, side, high);
    });
  }

  bool met() const { return lower_ == upper_; }

  // Gives each loop a direction by a coin, in the order of their first blocks, and numbers the T's by first
  // appearance.
  void write(std::int32_t* labels, Random coins) const {
    std::vector<int> owner(rows * cols, -1);
    int count = 0;
    for (int row = 0; row < rows; row += 2) {
      for (int col = 0; col < cols; col += 2) {
        // A block has one cell in a corner of its square and one in the middle. The other two lie on its
        // sides: the loop comes in through one of them, and leaves through the other.
        const Cell corner{row + row / 2 % 2, col + col / 2 % 2};
        if (owner[corner.row * cols + corner.col] >= 0) continue;
        Cell in = coins.below(2) ? Cell{corner.row, corner.col ^ 1} : Cell{corner.row ^ 1, corner.col};
        while (owner[in.row * cols + (in.col ^ 1)] < 0) {
          const Cell out{in.row ^ 1, in.col ^ 1}, next = linked_to(out);
          for (Cell cell : {Cell{in.row, out.col}, Cell{out.row, in.col}, out, next})
            owner[cell.row * cols + cell.col] = count;
          ++count;
          in = next;
        }
      }
    }
    std::vector<int> number(count, -1);
    count = 0;
    for (int cell = 0; cell < rows * cols; ++cell) {
      if (number[owner[cell]] < 0) number[owner[cell]] = count++;
      labels[cell] = number[owner[cell]];
    }
  }

  const int rows, cols;

 private:
  enum Side { kRight, kBelow, kLeft, kAbove };
  using Bonds = std::vector<std::uint8_t>;  // for each square, a bit for each side

  struct Cell {
    int row, col;
  };

  // The sides between two squares: for each square in reading order, its right side and then its lower one.
  template <class Visit>
  void for_each_side(Visit&& visit) {
    for (int row = 0; row < rows / 4; ++row) {
      for (int col = 0; col < across_; ++col) {
        if (col + 1 < across_) visit(row * across_ + col, kRight);
        if (row + 1 < rows / 4) visit(row * across_ + col, kBelow);
      }
    }
  }

  void set(Bonds& bonds, int square, int side, bool bond) const {
    std::uint8_t &here = bonds[square], &there = bonds[square + steps_[side]];
    here = (here & ~(1 << side)) | bond << side;
    there = (there & ~(4 << side)) | bond << (side + 2);
  }

  // Searches from both squares by turns, so that the cost is that of the smaller cluster or the shortest
  // path.
  bool connected(const Bonds& bonds, int one, int other) {
    search_ += 2;
    found_[0].assign(1, one), found_[1].assign(1, other);
    seen_[one] = search_, seen_[other] = search_ + 1;
    for (std::size_t next = 0;; ++next) {
      for (int end : {0, 1}) {
        if (next == found_[end].size()) return false;
        const int square = found_[end][next];
        for (unsigned sides = bonds[square]; sides; sides &= sides - 1) {
          const int neighbour = square + steps_[std::countr_zero(sides)];
          if (seen_[neighbour] == search_ + 1 - end) return true;
          if (seen_[neighbour] == search_ + end) continue;
          seen_[neighbour] = search_ + end;
          found_[end].push_back(neighbour);
        }
      }
    }
  }

  // The cell of the next block that a loop comes to from a cell on the side of a square.
  Cell linked_to(Cell cell) const {
    const auto [row, col] = cell;
    const auto bond = [&](Side side) { return lower_[cell.row / 4 * across_ + cell.col / 4] >> side & 1; };
    if (row % 4 == 0) return bond(kAbove) ? Cell{row - 1, col} : Cell{row, col ^ 3};
    if (row % 4 == 3) return bond(kBelow) ? Cell{row + 1, col} : Cell{row, col ^ 3};
    if (col % 4 == 0) return bond(kLeft) ? Cell{row, col - 1} : Cell{row ^ 3, col};
    return bond(kRight) ? Cell{row, col + 1} : Cell{row ^ 3, col};
  }

  const int across_;                // squares in a row
  const std::array<int, 4> steps_;  // from a square to its neighbour on each side
  Bonds lower_, upper_;
  std::vector<std::uint64_t>
      seen_;  // by square: the last search that found it, plus 1 if from the second end
  std::uint64_t search_ = 0;
  std::array<std::vector<int>, 2> found_;
};

}  // namespace tilery::coupling
