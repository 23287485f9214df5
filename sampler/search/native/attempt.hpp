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

// The line that the covered cells make as they advance on the last corner.
enum class Front { row, diagonal, arc, square };

struct Style {
  Front front;
  std::int64_t patience;  // the steps that backtracking may take without getting further
  Taste taste;
};

// Attempts take these styles in turn. Impatient ones find most tilings, and the patient one makes proofs.
constexpr Style kStyles[] = {
    {Front::diagonal, 64, {0}}, {Front::arc, 64, {8}},      {Front::row, 512, {8}},
    {Front::diagonal, 16, {0}}, {Front::arc, 64, {0}},      {Front::square, 4096, {8}},
    {Front::diagonal, 64, {8}}, {Front::row, 1 << 30, {8}},
};

constexpr std::int64_t kFirstBudget = 20'000;  // steps; it doubles with each round of the styles
constexpr int kWhim = 64;

template <class Moves>
class Attempt {
 public:
  Attempt(Partial& partial, Effort& effort, std::uint64_t seed, Style style, std::int64_t budget)
      : partial_(partial),
        problem_(partial.problem),
        effort_(effort),
        random_(seed),
        style_(style),
        moves_(partial, effort, &random_, style_.taste),
        backtracker_(partial, moves_, effort),
        flood_(problem_),
        budget_(budget),
        order_(problem_.cells),
        positions_(problem_.places) {
    order_cells();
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
      const Ending ending =
          backtracker_.run(order_, first, std::min(style_.patience * scale, budget_), accept);
      if (ending == Ending::found) return Outcome::found;
      if (ending == Ending::exhausted && from_nothing) return Outcome::none;
      if (partial_.free() < record) record = partial_.free(), limit = effort_.steps() + budget_, tries = 0;
      if (effort_.stopped() || effort_.steps() > limit) return Outcome::unknown;
      freed.clear();
      if (ending != Ending::deep) {
        const int spot = backtracker_.trouble != kNowhere ? backtracker_.trouble : order_[first];
        release_around(spot, luby(tries + 1) * (2 + random_.below(6)), freed);
      }
      for (int cell : freed) first = std::min(first, positions_[cell]);
      partial_.trail.keep();
      effort_.spend();
    }
  }

 private:
  // The last cells are the hardest to cover, so most fronts leave a compact patch for the end.
  void order_cells() {
    const int corner = random_.below(4), rows = problem_.rows, cols = problem_.cols;
    std::vector<std::pair<std::int64_t, std::int64_t>> keys(problem_.places);
    for (int cell : order_) {
      const std::int64_t row = corner & 1 ? problem_.row_of(cell) : rows - 1 - problem_.row_of(cell);
      const std::int64_t col = corner & 2 ? problem_.col_of(cell) : cols - 1 - problem_.col_of(cell);
      const auto [along, across] = rows >= cols ? std::pair(row, col) : std::pair(col, row);
      const std::int64_t distances[] = {along, along + across, along * along + across * across,
                                        std::max(along, across)};
      keys[cell] = {-distances[static_cast<int>(style_.front)], -along - across};
    }
    if (problem_.is_graph()) {  // There, the front closes in on a random node.
      const auto& nearest =
          flood_.from(random_.pick(order_), problem_.area(), [](const auto& side) { return side.place; });
      for (std::size_t rank = 0; rank < nearest.size(); ++rank)
        keys[nearest[rank]] = {1, nearest.size() - rank};
    }
    std::ranges::stable_sort(order_, {}, [&](int cell) { return keys[cell]; });
    for (int position = 0; position < problem_.area(); ++position) positions_[order_[position]] = position;
  }

  // Frees this `number` of the regions nearest to `spot`, in steps that may cross holes.
  void release_around(int spot, std::int64_t number, std::vector<int>& freed) {
    for (int reach = 64; number > 0 && partial_.regions() > 0; reach *= 4) {
      const auto& near = flood_.from(spot, reach, [](const auto& side) { return side.place; });
      // The last round also reaches the other islands of a graph.
      for (int place : reach > 4 * problem_.places ? problem_.cells : near) {
        if (partial_[place] >= 0 && number-- > 0) partial_.release(place, freed);
      }
    }
  }

  Partial& partial_;
  const Problem& problem_;
  Effort& effort_;
  Random random_;
  const Style style_;
  Moves moves_;
  Backtracker<Moves> backtracker_;
  Flood flood_;
  std::int64_t budget_;
  std::vector<int> order_, positions_;  // the cells in the order in which they are covered, and its inverse
};

// Makes one attempt, with the moves that suit the problem.
Outcome search(Partial& partial, Effort& effort, std::uint64_t seed, Style style, std::int64_t budget,
               auto&& accept) {
  return partial.problem.pieces.empty() ? Attempt<Grower>(partial, effort, seed, style, budget).run(accept)
                                        : Attempt<Placer>(partial, effort, seed, style, budget).run(accept);
}

}  // namespace tilery::search
