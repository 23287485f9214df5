// A record of the grader's steps, each with the earlier steps that it rests on. words.py puts them in words.
#pragma once

#include <tuple>
#include <utility>

#include "grader.hpp"

namespace tilery::jigsaw {

using Entries = std::vector<std::pair<int, int>>;  // cells with digits, which count from 1 as in a Grid

struct Step {
  int technique;  // the grader's kGuess for a digit that no technique gave
  Entries placed, removed, chain;
  std::vector<std::pair<int, Entries>> options;  // each with its house, or -1 for those of one cell
  std::vector<int> houses, numbers, rests_on;
};

// What a rating needs: the number of uses of each technique, the length of each chain, and the length of the
// longest run of steps in which each rests on the one before.
using Effort = std::tuple<std::vector<int>, std::vector<int>, int>;

template <class AnyGrader>
class Path {
 public:
  std::vector<Step> steps;

  Path(const Layout& layout, const Grid& clues, AnyGrader grader)
      : layout_(layout),
        marks_(layout),
        before_(layout),
        grader_(std::move(grader)),
        causes_(layout.cells * layout.size, kOpen) {
    marks_.reset(clues);
    for (int cell = 0; cell < layout.cells; ++cell)
      if (clues[cell]) rule_out_rivals({cell, clues[cell] - 1}, kClue);
  }

  const Marks& marks() const { return marks_; }

  bool deduce_one() {
    before_ = marks_;
    if (!grader_.step(marks_)) return false;
    record(grader_.technique, grader_.reason());
    return true;
  }

  // Takes one digit from the known `solution`, in a cell with the fewest marks.
  bool reveal_one(const Grid& solution) {
    int best = -1;
    for (int cell = 0; cell < layout_.cells; ++cell)
      if (marks_.candidates(cell) &&
          (best < 0 || count(marks_.candidates(cell)) < count(marks_.candidates(best))))
        best = cell;
    if (best < 0) return false;
    require(solution[best] && (marks_.candidates(best) & bit(solution[best] - 1)), "this is no solution");
    before_ = marks_;
    marks_.place(best, solution[best] - 1);
    record(AnyGrader::kGuess, {{Options::of_cell(best)}, {}, {}, {}, {}});
    return true;
  }

  // Keeps only the steps that lead somewhere: those that place a digit, and all that these depend on. After
  // this, the path cannot go on.
  Effort finish() {
    std::vector<char> needed(steps.size());
    for (std::size_t index = steps.size(); index-- > 0;)
      if ((needed[index] |= !steps[index].placed.empty()))
        for (int earlier : steps[index].rests_on) needed[earlier] = true;
    std::vector<int> new_index(steps.size()), depths, uses(AnyGrader::kGuess + 1), chains;
    for (std::size_t index = 0; index < needed.size(); ++index) {
      if (!needed[index]) continue;
      Step& step = steps[new_index[index] = static_cast<int>(depths.size())];
      if (&step != &steps[index]) step = std::move(steps[index]);
      int depth = 0;
      for (int& earlier : step.rests_on) depth = std::max(depth, depths[earlier = new_index[earlier]] + 1);
      depths.push_back(depth);
      ++uses[step.technique];
      if (!step.chain.empty()) chains.push_back(static_cast<int>(step.chain.size()));
    }
    steps.resize(depths.size());
    return {uses, chains, depths.empty() ? 0 : std::ranges::max(depths)};
  }

 private:
  static constexpr int kOpen = -2, kClue = -1;

  const Layout& layout_;
  Marks marks_, before_;
  AnyGrader grader_;
  std::vector<int> causes_;  // for each mark, the step that rules it out, or kClue or kOpen

  int& cause(Mark mark) { return causes_[mark.cell * layout_.size + mark.digit]; }

  template <class Visit>
  void for_each_mark(Options options, Visit&& visit) const {
    for (int item = 0; item < layout_.size; ++item)
      visit(options.house < 0 ? Mark{options.cell, item}
                              : Mark{layout_.cell(options.house, item), options.digit});
  }

  // A placed digit takes over from a step that only struck the mark, which may then turn out to be needless.
  void rule_out_rivals(Mark placed, int step) {
    auto rule_out = [&](Mark mark) {
      int& old = cause(mark);
      if (old == kOpen || (old >= 0 && steps[old].placed.empty())) old = step;
    };
    for_each_mark(Options::of_cell(placed.cell), rule_out);
    for (const Seat& seat : layout_.seats(placed.cell))
      for_each_mark(Options::of_house(seat.house, placed.digit), rule_out);
    layout_.for_each_mate(placed.cell, [&](int mate) { rule_out({mate, placed.digit}); });
  }

  void record(int technique, const Reason& reason) {
    const int index = static_cast<int>(steps.size());
    Step& step = steps.emplace_back();
    step.technique = technique;
    step.houses = reason.houses;
    step.numbers = reason.numbers;
    for (const Mark& mark : reason.chain) step.chain.emplace_back(mark.cell, mark.digit + 1);
    record_grounds(step, reason);
    for (int cell = 0; cell < layout_.cells; ++cell)
      if (const int digit = marks_.digits()[cell]; digit != before_.digits()[cell]) {
        step.placed.emplace_back(cell, digit);
        return rule_out_rivals({cell, digit - 1}, index);
      }
    for (int cell = 0; cell < layout_.cells; ++cell)
      for_each_bit(before_.candidates(cell) & ~marks_.candidates(cell), [&](int digit) {
        step.removed.emplace_back(cell, digit + 1);
        cause({cell, digit}) = index;
      });
  }

  void record_grounds(Step& step, const Reason& reason) {
    auto needs_gone = [&](Mark mark) {
      if (cause(mark) >= 0) step.rests_on.push_back(cause(mark));
    };
    for (const Options& options : reason.options) {
      Entries& open = step.options.emplace_back(options.house, Entries{}).second;
      for_each_mark(options, [&](Mark mark) {
        if (cause(mark) == kOpen) open.emplace_back(mark.cell, mark.digit + 1);
        needs_gone(mark);
      });
    }
    for (const Mark& mark : reason.absent) needs_gone(mark);
  }
};

}  // namespace tilery::jigsaw
