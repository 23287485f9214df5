// What the solver, the grader and the generator share: the board, the sizes they name, and the clock.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

namespace tilery::fillomino {

// One entry per cell in reading order: a region size, kBlank or kHole.
using Numbers = std::vector<int>;
constexpr int kBlank = 0;
constexpr int kHole = -1;

// A neighbouring cell and the edge that leads to it.
struct Side {
  int cell, edge;
};

class Grid {
 public:
  Grid(int cols, const Numbers& numbers) : cols_(cols), sides_(4 * numbers.size()), degree_(numbers.size()) {
    for (int cell = 0; cell < size(); ++cell) {
      if (numbers[cell] == kHole) continue;
      cells_.push_back(cell);
      if ((cell + 1) % cols != 0 && numbers[cell + 1] != kHole) connect(cell, cell + 1);
      if (cell + cols < size() && numbers[cell + cols] != kHole) connect(cell, cell + cols);
    }
  }

  int cols() const { return cols_; }
  int size() const { return static_cast<int>(degree_.size()); }  // holes included
  int area() const { return static_cast<int>(cells_.size()); }
  int edges() const { return static_cast<int>(ends_.size()); }
  const std::vector<int>& cells() const { return cells_; }
  std::span<const Side> sides(int cell) const { return {&sides_[4 * cell], degree_[cell]}; }
  std::pair<int, int> ends(int edge) const { return ends_[edge]; }
  int distance(int a, int b) const {
    return std::abs(a / cols_ - b / cols_) + std::abs(a % cols_ - b % cols_);
  }

 private:
  void connect(int a, int b) {
    sides_[4 * a + degree_[a]++] = {b, edges()};
    sides_[4 * b + degree_[b]++] = {a, edges()};
    ends_.emplace_back(a, b);
  }

  int cols_;
  std::vector<Side> sides_;
  std::vector<std::uint8_t> degree_;
  std::vector<int> cells_;
  std::vector<std::pair<int, int>> ends_;
};

// A region without a clue may have any size, but a candidate per cell and size would be far too many. So the
// small sizes and those of the clues each get a slot, and one last slot, `other`, stands for all the rest.
class Slots {
 public:
  static constexpr int kSmall = 12;

  Slots(const Numbers& clues, int area, int small = kSmall) : slot_of_(area + 2, -1) {
    std::vector<bool> named(area + 2);
    for (int clue : clues)
      if (clue > 0 && clue <= area) named[clue] = true;
    int least_other = area + 1;
    for (int size = 1; size <= area; ++size) {
      if (size <= small || named[size]) {
        slot_of_[size] = count();
        sizes_.push_back(size);
      } else {
        least_other = std::min(least_other, size);
      }
    }
    std::replace(slot_of_.begin(), slot_of_.end(), -1, count());
    sizes_.push_back(least_other);
  }

  int count() const { return static_cast<int>(sizes_.size()); }
  int other() const { return count() - 1; }
  int of(int size) const { return slot_of_[size]; }
  int size(int slot) const { return sizes_[slot]; }  // for `other`, the least that it stands for

 private:
  std::vector<int> slot_of_, sizes_;
};

// Different numbers need different regions. Checking this first also bounds the number of slots.
inline bool clues_fit(Numbers clues, int area) {
  std::sort(clues.begin(), clues.end());
  clues.erase(std::unique(clues.begin(), clues.end()), clues.end());
  std::int64_t needed = 0;
  for (int clue : clues) needed += std::max(clue, 0);
  return needed <= area;
}

// A list of cells with a membership test, emptied in constant time: the queue of every flood fill.
class CellSet {
 public:
  explicit CellSet(int cells) : stamps_(cells), cells_(cells) {}

  void clear() {
    ++stamp_;
    size_ = 0;
  }
  void restart(int cell) {
    clear();
    add(cell);
  }
  void add(int cell) {
    if (has(cell)) return;
    stamps_[cell] = stamp_;
    cells_[size_++] = cell;
  }
  bool has(int cell) const { return stamps_[cell] == stamp_; }
  int size() const { return size_; }
  int operator[](int index) const { return cells_[index]; }
  const int* begin() const { return cells_.data(); }
  const int* end() const { return cells_.data() + size_; }

  // Adds the cells reached through sides that `passable` accepts, nearest first, until there are `enough`.
  template <class Passable>
  bool flood(const Grid& grid, int enough, Passable&& passable) {
    for (int next = 0; next < size_ && size_ < enough; ++next)
      for (Side side : grid.sides(cells_[next]))
        if (!has(side.cell) && passable(side)) add(side.cell);
    return size_ >= enough;
  }

 private:
  std::vector<std::uint64_t> stamps_;
  std::vector<int> cells_;
  std::uint64_t stamp_ = 1;
  int size_ = 0;
};

struct OutOfTime {};

// Long loops call `tick`, which throws OutOfTime after the deadline or on Ctrl-C.
class Clock {
 public:
  Clock(double seconds, const std::atomic<bool>& stop) : seconds_(seconds), stop_(stop) {}

  // A measure of the work done that is the same on every machine.
  std::int64_t ticks() const { return ticks_; }
  void tick() {
    if (++ticks_ % 256 != 0) return;
    if (stop_ || std::chrono::duration<double>(Steady::now() - start_).count() > seconds_) throw OutOfTime{};
  }

 private:
  using Steady = std::chrono::steady_clock;
  Steady::time_point start_ = Steady::now();
  double seconds_;
  const std::atomic<bool>& stop_;
  std::int64_t ticks_ = 0;
};

}  // namespace tilery::fillomino
