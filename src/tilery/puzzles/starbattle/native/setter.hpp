// Makes a Star Battle: plants the stars, grows regions around them, and then moves cells across walls until
// the grader can find the stars. No star moves, so the planted solution stays one.
#pragma once

#include <cstdlib>

#include "search.hpp"

namespace tilery::starbattle {

// The class of the same name in maker.py explains the fields.
struct Setting {
  int size, stars;
  Maps maps;
  std::vector<int> misfits;
  int walls, least, limit, most_chains, longest_chain, tries;
};

template <class Cells>
class Setter {
 public:
  Layout<Cells> layout;
  Cells stars;
  bool impossible = false;  // whether the stars were shown to have no places, whatever the regions

  Setter(const Setting& setting, std::uint64_t seed, std::function<bool()> halted)
      : layout(setting.size, setting.stars),
        setting_(setting),
        halted_(std::move(halted)),
        random_(seed),
        smallest_(2 * setting.stars + random_.chance(3, 4)),
        walls_(setting.walls + random_.below(setting.size + 1) - setting.size / 2) {}

  // Whether it left a puzzle in `layout`.
  bool run() { return plant() && grow_regions() && shape_regions() && climb() && renumber(); }

 private:
  static constexpr int kRounds = 200, kShapingMoves = 300, kMendingMoves = 10;  // the moves are for each row
  static constexpr int kPlantingGuesses = 50;                                   // for each row

  struct Rule {
    std::uint64_t stars;
    bool fits(Tally tally) const { return tally.weight <= stars; }
    bool is_complete(Tally tally) const { return tally.weight == stars; }
    bool wants(Tally, Tally, int pass) const { return pass == 0; }
  };

  const Setting& setting_;
  std::function<bool()> halted_;
  Random random_;
  int smallest_, walls_;  // what this puzzle aims for, so that puzzles vary as published ones do
  std::vector<std::pair<int, int>> moved_;  // the cells of the last moves, each with its old region

  bool plant() {
    Search<Cells> search(setting_.maps, kOfOneHouse, random_);
    int guesses = kPlantingGuesses * layout.size;
    const bool complete = search.run(Marks<Cells>(layout), 1, [&] { return guesses-- == 0; });
    impossible = complete && search.solutions.empty();
    return !search.solutions.empty() && (stars = search.solutions[0], true);
  }

  bool grow_regions() {
    std::vector<std::uint64_t> weights(layout.regions.size());
    stars.for_each([&](int cell) { weights[cell] = 1; });
    Partition partition(layout.size, setting_.maps, weights);
    if (!partition.grow(Rule{static_cast<std::uint64_t>(layout.stars)}, kRounds, random_)) return false;
    int cell = 0;
    for (int region : partition.numbered()) layout.set_region(cell++, region);
    return true;
  }

  const Cells& region(int number) const { return layout.houses[2 * layout.size + number]; }

  bool is_connected(Cells cells) const {
    for (Cells reached = Cells::of(cells.first()); reached;) {
      const int cell = reached.first();
      cells -= Cells::of(cell), reached -= Cells::of(cell);
      for_each_beside(cell, layout.size, [&](int other) { reached |= cells & Cells::of(other); });
    }
    return !cells;
  }

  // Takes back all but the first `kept` entries of `moved_`.
  void undo(std::size_t kept = 0) {
    for (; moved_.size() > kept; moved_.pop_back())
      layout.set_region(moved_.back().first, moved_.back().second);
  }

  // Gives this cell to the region of a random neighbour, and does the same to its images, if that is allowed.
  bool move(int cell) {
    const std::size_t kept = moved_.size();
    int across = -1, seen = 0;
    for_each_beside(cell, layout.size, [&](int other) {
      if (layout.regions[other] != layout.regions[cell] && random_.below(++seen) == 0) across = other;
    });
    if (across < 0 || stars.has(cell)) return false;
    std::vector<int> homes;
    for (const auto& images : setting_.maps) homes.push_back(layout.regions[images[across]]);
    for (std::size_t index = 0; index < homes.size(); ++index) {
      const int image = setting_.maps[index][cell];
      moved_.emplace_back(image, layout.regions[image]);
      layout.set_region(image, homes[index]);
    }
    for (std::size_t index = 0; index < homes.size(); ++index) {
      const auto [image, old] = moved_[kept + index];
      if (layout.regions[image] != homes[index] || !is_connected(region(old)) ||
          !is_connected(region(homes[index])))
        return undo(kept), false;
    }
    return true;
  }

  // How many cells the regions have too many or too few.
  int misfit() const {
    int total = 0;
    for (int number = 0; number < layout.size; ++number) total += setting_.misfits[region(number).count()];
    return total;
  }

  // How far the regions are from those of a published puzzle.
  int oddness() const {
    int walls = 0, odd = 0;
    const int n = layout.size;
    for (int cell = 0; cell < n * n; ++cell)
      walls += (cell % n && layout.regions[cell - 1] != layout.regions[cell]) +
               (cell >= n && layout.regions[cell - n] != layout.regions[cell]);
    for (int number = 0; number < n; ++number) {
      const int size = region(number).count();
      odd += std::max(size - std::max(2 * n, 2 * n * n / 11), 0) + std::max(smallest_ - size, 0);
    }
    return odd + std::max(std::abs(walls - walls_) - n / 4, 0);
  }

  // Makes up to so many random moves, and keeps those that do not raise the `flaws`.
  template <class Flaws>
  void mend(int moves, Flaws&& flaws) {
    for (int now = flaws(); moves > 0 && now > 0; --moves) {
      const std::size_t kept = moved_.size();
      if (!move(random_.below(layout.size * layout.size))) continue;
      if (const int changed = flaws(); changed <= now)
        now = changed;
      else
        undo(kept);
    }
  }

  bool shape_regions() {
    mend(kShapingMoves * layout.size, [&] { return layout.size * layout.size * misfit() + oddness(); });
    return misfit() == 0;
  }

  struct Result {
    Cells open;  // where the grader got stuck
    int hardest = 0;
    int work = 0;  // an estimate of what is left to do
  };

  Result grade(Grader<Cells>& grader) const {
    Marks<Cells> marks(layout);
    Result result;
    for (int chains = 0; chains <= setting_.most_chains && grader.step(marks);) {
      result.hardest = std::max(result.hardest, grader.technique);
      chains += grader.technique == kWhatIf;
    }
    result.open = marks.open;
    result.work = marks.open.count();
    // Where no region may be small, the first steps come from narrow ones.
    for (int number = 0; number < layout.size && setting_.misfits[2 * layout.stars + 2]; ++number) {
      int lines[2] = {};
      for (int line = 0; line < 2 * layout.size; ++line)
        lines[line / layout.size] += bool(marks.open_in(line) & region(number));
      result.work += 2 * std::min(lines[0], lines[1]);
    }
    return result;
  }

  // While the grader is stuck, a move seldom stays if it leaves more to do. Once the puzzle can be solved,
  // any move stays that keeps it so, until it needs a technique that is hard enough.
  bool climb() {
    // Chains are slow to look for, so they are allowed only once the puzzle can be solved without them.
    Grader<Cells> quick(std::min<int>(setting_.limit, kWhatIf)), full(setting_.limit, setting_.longest_chain);
    Result best = grade(quick);
    int odd = oddness(), fewest = best.work;
    for (int tries = setting_.tries; best.open || best.hardest < setting_.least; --tries) {
      if (tries == 0 || halted_()) return false;
      moved_.clear();
      const bool anywhere = !best.open || random_.chance(1, 6);
      if (!move(anywhere ? random_.below(layout.size * layout.size) : random_.pick(best.open.list())))
        continue;
      // Where the sizes are narrow, one move needs others to make up for it.
      mend(kMendingMoves * layout.size, [&] { return misfit(); });
      const int changed = oddness();
      if (misfit() || changed > odd) {
        undo();
        continue;
      }
      const Result result = grade(best.open ? quick : full);
      const int gain = best.work - result.work;
      if (gain < 0 && !(best.open && random_.chance(2, 2 + gain * gain))) {
        undo();
        continue;
      }
      best = result, odd = changed;
      if (best.work < fewest) fewest = best.work, tries = setting_.tries;
    }
    return true;
  }

  // Numbers the regions by first appearance, as a puzzle has them. That changes the order of the steps, so
  // this says whether the puzzle still fits.
  bool renumber() {
    std::vector<int> order, regions = layout.regions;
    for (int cell = 0; cell < std::ssize(regions); ++cell) {
      if (std::ranges::find(order, regions[cell]) == order.end()) order.push_back(regions[cell]);
      layout.set_region(cell, static_cast<int>(std::ranges::find(order, regions[cell]) - order.begin()));
    }
    Grader<Cells> grader(setting_.limit, setting_.longest_chain);
    const Result result = grade(grader);
    return !result.open && result.hardest >= setting_.least;
  }
};

}  // namespace tilery::starbattle
