// Draws cages on a filled grid, so that the puzzle has one solution and a grade.
//
// The first cages are random. Wherever the grader gets stuck they are drawn again, and a change stays unless
// it leaves more marks. A puzzle that is too easy is changed anywhere, with a bias towards larger cages,
// and a change stays unless it makes the path easier.
#pragma once

#include <functional>

#include "grader.hpp"
#include "src/tilery/puzzles/native/partition.hpp"

namespace tilery::killer {

// The class of the same name in maker.py explains the fields.
struct Setting {
  Maps maps;
  Mask sizes;
  std::vector<std::vector<int>> orbits;
  std::vector<int> counts;
  int least, limit, most_chains, longest_chain, tries;
};

class Setter {
 public:
  Grid clues;
  std::vector<int> labels, sums;

  Setter(Layout& layout, const Grid& filling, const Setting& setting, std::uint64_t seed,
         std::function<bool()> halted)
      : setting_(setting),
        filling_(filling),
        halted_(std::move(halted)),
        random_(seed),
        cages_(layout),
        marks_(layout),
        grader_(cages_, setting.limit, setting.longest_chain) {
    // Each digit is counted in four bits of its own, so that a sum of weights shows a repeat.
    for (int digit : filling) weights_.push_back(std::uint64_t{1} << 4 * (digit - 1));
  }

  const Cages& cages() const { return cages_; }

  // Whether it left a puzzle in `clues`, `labels` and `sums`.
  bool run() {
    if (!choose_clues()) return false;
    Partition now(cages_.layout().size, setting_.maps, weights_);
    if (!now.grow(Rule{*this, kUsualJoins}, kFirstRounds, random_)) return false;
    Result best = grade(now);
    for (int tries = setting_.tries; best.distance != kFits; --tries) {
      if (tries == 0 || halted_()) return false;
      const bool too_easy = best.empty.empty();
      Partition changed = now;
      changed.dissolve_around(too_easy ? random_.below(cages_.layout().cells) : random_.pick(best.empty),
                              random_);
      if (!changed.grow(Rule{*this, too_easy ? kEagerJoins : kUsualJoins}, kRounds, random_)) continue;
      if (changed.numbered() == now.numbered()) continue;
      if (Result result = grade(changed); result.distance <= best.distance) {
        best = std::move(result);
        now = std::move(changed);
      }
    }
    return true;
  }

 private:
  static constexpr int kFits = INT_MIN;  // the least distance
  static constexpr int kFirstRounds = 2000, kRounds = 20;
  // The chance in a thousand that two complete cages join across an edge.
  static constexpr int kUsualJoins = 8, kEagerJoins = 40;

  // Pairs come first, and cells that are left over then join them. Published cages have about these sizes.
  struct Rule {
    Setter& setter;
    int joins;

    bool fits(Tally tally) const {
      return !(tally.weight & 0xeeeeeeeeeeeeeeee) && setter.setting_.sizes >> tally.size;
    }
    bool is_complete(Tally tally) const { return setter.setting_.sizes & bit(tally.size); }
    bool wants(Tally one, Tally other, int pass) const {
      if (pass == 2) return setter.random_.chance(joins, 1000);
      auto grows = [&](Tally tally) {
        return !is_complete(tally) || (tally.size == 1 && setter.random_.chance(2, 3));
      };
      return pass == 0 ? grows(one) && grows(other) : grows(one) || grows(other);
    }
  };

  struct Result {
    // If the grader is stuck, this counts the marks that are left. If the puzzle is too easy, it is below 0,
    // and lower for a path with more hard steps.
    int distance;
    std::vector<int> empty;  // the cells that have marks
  };

  const Setting& setting_;
  const Grid& filling_;
  std::function<bool()> halted_;
  Random random_;
  Cages cages_;
  Marks marks_;
  CageGrader grader_;
  std::vector<std::uint64_t> weights_;

  bool choose_clues() {
    auto orbits = setting_.orbits;
    random_.shuffle(orbits);
    int wanted = random_.pick(setting_.counts);
    clues.assign(filling_.size(), 0);
    for (const auto& orbit : orbits) {
      if (std::ssize(orbit) > wanted) continue;
      for (int cell : orbit) clues[cell] = filling_[cell], --wanted;
    }
    return wanted == 0;
  }

  Result grade(const Partition& partition) {
    labels = partition.numbered();
    sums.assign(std::ranges::max(labels) + 1, 0);
    for (std::size_t cell = 0; cell < labels.size(); ++cell) sums[labels[cell]] += filling_[cell];
    cages_.set(labels, sums);
    grader_.forget();
    marks_.reset(clues);
    int hardest = 0, chains = 0, effort = 0;
    while (chains <= setting_.most_chains && grader_.step(marks_)) {
      hardest = std::max(hardest, grader_.technique);
      effort += std::max(grader_.technique - rank_of(kRuleOf45), 0);
      chains += kOrder[grader_.technique] == kChain;
    }
    if (marks_.solved()) return {hardest >= setting_.least ? kFits : -effort, {}};
    Result result{0, {}};
    for (int cell = 0; cell < cages_.layout().cells; ++cell)
      if (marks_.candidates(cell))
        result.distance += count(marks_.candidates(cell)), result.empty.push_back(cell);
    return result;
  }
};

}  // namespace tilery::killer
