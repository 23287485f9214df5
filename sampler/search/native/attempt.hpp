// One attempt to find a tiling.
//
// Backtracking alone undoes its latest steps first, though the mistake may be an old one. So where it gets
// stuck, the attempt frees the regions around that spot, keeps the others, and searches again. How many it
// frees, and how long it searches, follow the sequence of Luby, Sinclair and Zuckerman (1993): mostly little,
// but now and then more than ever before. In the end it frees them all and tries every way, which is a proof.
#pragma once

#include <cmath>

#include "grower.hpp"
#include "placer.hpp"

namespace tilery::search {

enum class Outcome { found, none, unknown };

// 1, 1, 2, 1, 1, 2, 4, 1, 1, 2 and so on, for the `index` 1 and up.
inline std::int64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return static_cast<std::int64_t>((index + 1) / 2);
}

template <class Moves>
class Attempt {
 public:
  // Attempts differ in their style and have more time as their `number` rises, so that none is relied on.
  Attempt(Partial& partial, Effort& effort, std::uint64_t seed, int number)
      : partial_(partial),
        problem_(partial.problem),
        effort_(effort),
        random_(seed + number),
        moves_(partial, effort, &random_),
        backtracker_(partial, moves_, effort),
        flood_(problem_),
        budget_(std::int64_t{knob(6, 20000)} << std::min(number / 8, 40)),
        patience_(knob(7, number % 4 == 3 ? 0 : 64 << 3 * (number % 4))),
        order_(problem_.cells),
        positions_(problem_.places) {
    if (patience_ == 0) patience_ = budget_;
    order_cells(knob(8, number % 3));
  }

  // Gives up once the budget is spent without getting further than ever before.
  template <class Accept>
  Outcome run(Accept&& accept) {
    std::vector<int> freed = problem_.cells;
    std::int64_t limit = budget_, scale = 1;
    int first = 0, record = problem_.area();
    for (std::uint64_t tries = 1;; scale = luby(++tries)) {
      const bool from_nothing = partial_.regions() == 0;
      moves_.begin(freed);
      const Ending ending = backtracker_.run(order_, first, std::min(patience_ * scale, budget_), accept);
      if (ending == Ending::found) return Outcome::found;
      if (ending == Ending::exhausted && from_nothing) return Outcome::none;
      if (partial_.free() < record) record = partial_.free(), limit = effort_.steps() + budget_, tries = 0;
      if (effort_.stopped() || effort_.steps() > limit) return Outcome::unknown;
      freed.clear();
      if (ending != Ending::deep) {
        const int spot = backtracker_.trouble != kNowhere ? backtracker_.trouble : order_[first];
        release_around(spot, luby(tries + 1) * (knob(9, 2) + random_.below(knob(10, 6))), freed);
      }
      for (int cell : freed) first = std::min(first, positions_[cell]);
      partial_.trail.keep();
      effort_.spend();
    }
  }

 private:
  // The last cells are the hardest to cover, so most styles leave a compact patch for the end.
  void order_cells(int style) {
    const int corner = random_.below(4), rows = problem_.rows, cols = problem_.cols;
    std::vector<std::int64_t> keys(problem_.places);
    for (int cell : order_) {
      const std::int64_t row = corner & 1 ? problem_.row_of(cell) : rows - 1 - problem_.row_of(cell);
      const std::int64_t col = corner & 2 ? problem_.col_of(cell) : cols - 1 - problem_.col_of(cell);
      const auto [along, across] = rows >= cols ? std::pair(row, col) : std::pair(col, row);
      const std::int64_t down = std::abs(2 * row - rows + 1), right = std::abs(2 * col - cols + 1);
      const std::int64_t distance = style == 0   ? along
                                    : style == 1 ? std::max(along, across)
                                    : style == 2 ? std::max(down, right)
                                    : style == 3 ? along + across
                                    : style == 4 ? along * along + across * across
                                                 : down * down + right * right;
      keys[cell] = -(distance * 2'000'000 + along + across);
    }
    std::ranges::stable_sort(order_, {}, [&](int cell) { return keys[cell]; });
    for (int position = 0; position < problem_.area(); ++position) positions_[order_[position]] = position;
  }

  // Frees this `number` of the regions nearest to `spot`, in steps that may cross holes.
  void release_around(int spot, std::int64_t number, std::vector<int>& freed) {
    for (int reach = 64; number > 0 && partial_.regions() > 0; reach *= 4) {
      for (int place : flood_.from(spot, reach, [&](int from, int side) { return problem_.next[from][side]; })) {
        if (partial_[place] >= 0 && number-- > 0) partial_.release(place, freed);
      }
    }
  }

  Partial& partial_;
  const Problem& problem_;
  Effort& effort_;
  Random random_;
  Moves moves_;
  Backtracker<Moves> backtracker_;
  Flood flood_;
  std::int64_t budget_, patience_;
  std::vector<int> order_, positions_;  // the cells in the order in which they are covered, and its inverse
};

}  // namespace tilery::search
