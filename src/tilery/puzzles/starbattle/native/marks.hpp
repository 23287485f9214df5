// The geometry of a Star Battle, and the stars and crosses of someone who solves it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace tilery::starbattle {

constexpr int kMaxSize = 25;

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// A set of cells, with one bit for each in reading order.
template <int kWords>
class CellSet {
 public:
  static constexpr int kRoom = 64 * kWords;

  static CellSet of(int cell) {
    CellSet set;
    set.words_[cell / 64] = std::uint64_t{1} << cell % 64;
    return set;
  }

  bool operator==(const CellSet&) const = default;
  CellSet operator|(const CellSet& other) const {
    return with(other, [](auto a, auto b) { return a | b; });
  }
  CellSet operator&(const CellSet& other) const {
    return with(other, [](auto a, auto b) { return a & b; });
  }
  CellSet operator-(const CellSet& other) const {
    return with(other, [](auto a, auto b) { return a & ~b; });
  }
  void operator|=(const CellSet& other) { *this = *this | other; }
  void operator-=(const CellSet& other) { *this = *this - other; }
  bool has(int cell) const { return words_[cell / 64] >> cell % 64 & 1; }

  explicit operator bool() const {
    std::uint64_t any = 0;
    for (auto word : words_) any |= word;
    return any != 0;
  }

  int count() const {
    int total = 0;
    for (auto word : words_) total += std::popcount(word);
    return total;
  }

  // The set must not be empty.
  int first() const {
    int index = 0;
    while (index < kWords - 1 && !words_[index]) ++index;
    return 64 * index + std::countr_zero(words_[index]);
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int index = 0; index < kWords; ++index)
      for (auto word = words_[index]; word; word &= word - 1) visit(64 * index + std::countr_zero(word));
  }

  std::vector<int> list() const {
    std::vector<int> cells;
    for_each([&](int cell) { cells.push_back(cell); });
    return cells;
  }

 private:
  std::array<std::uint64_t, kWords> words_{};

  template <class Operation>
  CellSet with(const CellSet& other, Operation operation) const {
    CellSet result;
    for (int index = 0; index < kWords; ++index)
      result.words_[index] = operation(words_[index], other.words_[index]);
    return result;
  }
};

// A house is a row, a column or a region, and they are numbered in that order. Each holds `stars` stars.
template <class Cells>
struct Layout {
  int size, stars;
  Cells all;
  std::vector<Cells> houses;
  std::vector<Cells> around;  // for each cell, itself and those that it touches
  std::vector<int> regions;

  // At first the regions are the rows.
  Layout(int side, int stars) : size(side), stars(stars) {
    require(1 <= side && side <= kMaxSize && side * side <= Cells::kRoom, "the size is out of range");
    require(1 <= stars && stars <= side, "the number of stars is out of range");
    houses.resize(3 * side), around.resize(side * side);
    for (int cell = 0; cell < side * side; ++cell) {
      const int row = cell / side, col = cell % side;
      regions.push_back(row);
      for (int house : houses_of(cell)) houses[house] |= Cells::of(cell);
      for (int r = std::max(row - 1, 0); r < std::min(row + 2, side); ++r)
        for (int c = std::max(col - 1, 0); c < std::min(col + 2, side); ++c)
          around[cell] |= Cells::of(r * side + c);
      all |= Cells::of(cell);
    }
  }

  std::array<int, 3> houses_of(int cell) const {
    return {cell / size, size + cell % size, 2 * size + regions[cell]};
  }

  void set_region(int cell, int region) {
    require(0 <= region && region < size, "a region is out of range");
    houses[2 * size + regions[cell]] -= Cells::of(cell);
    houses[2 * size + (regions[cell] = region)] |= Cells::of(cell);
  }

  // Whether so many stars fit into these cells without touching.
  bool has_room(Cells cells, int wanted) const {
    if (wanted <= 1) return wanted < 1 || bool(cells);
    if (!cells) return false;
    // Some largest arrangement has the first cell, or a cell that touches it.
    for (Cells near = cells & around[cells.first()]; near;) {
      const int cell = near.first();
      if (has_room(cells - around[cell], wanted - 1)) return true;
      near -= Cells::of(cell);
    }
    return false;
  }

  int room(const Cells& cells, int most) const {
    while (!has_room(cells, most)) --most;
    return most;
  }
};

// A cell that is neither open nor a star has a cross.
template <class Cells>
struct Marks {
  const Layout<Cells>* layout;
  Cells open, stars;
  std::array<std::int8_t, 3 * kMaxSize> needs;  // the stars that each house still lacks
  // For each house, a bit for each technique that has found nothing there since the house last changed.
  std::array<std::uint8_t, 3 * kMaxSize> tried{};
  bool broken = false;  // the marks allow no solution

  explicit Marks(const Layout<Cells>& layout) : layout(&layout), open(layout.all) {
    needs.fill(static_cast<std::int8_t>(layout.stars));
  }

  Cells open_in(int house) const { return open & layout->houses[house]; }
  bool solved() const { return !broken && !open && stars.count() == layout->size * layout->stars; }

  // The cells that a star in this one would close: those around it, and the houses that it would fill.
  Cells closed_by(int cell) const {
    Cells closed = layout->around[cell];
    for (int house : layout->houses_of(cell))
      if (needs[house] == 1) closed |= layout->houses[house];
    return closed;
  }

  void place(int cell) {
    if (!open.has(cell)) return void(broken = true);
    open -= closed_by(cell);
    stars |= Cells::of(cell);
    for (int house : layout->houses_of(cell)) --needs[house];
    tried.fill(0);
  }

  // Says whether any of the cells was open.
  bool cross(Cells cells) {
    if (!(cells = cells & open)) return false;
    open -= cells;
    cells.for_each([&](int cell) {
      for (int house : layout->houses_of(cell)) tried[house] = 0;
    });
    return true;
  }
};

}  // namespace tilery::starbattle
