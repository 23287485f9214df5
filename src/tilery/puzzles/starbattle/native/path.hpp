// A record of the grader's steps. words.py puts them in words.
#pragma once

#include "search.hpp"

namespace tilery::starbattle {

// _starbattle.pyi explains the fields.
struct Step : Reason {
  int technique, need = 0;
  std::vector<int> cells, stars, crosses;
  std::vector<Step> chain;
};

template <class Cells>
Step step_between(const Marks<Cells>& before, const Marks<Cells>& after, int technique,
                  const Reason& reason) {
  Step step{reason,
            technique,
            0,
            {},
            (after.stars - before.stars).list(),
            (before.open - after.open - after.stars).list(),
            {}};
  Cells cells;
  for (int house : reason.houses) {
    cells |= before.open_in(house), step.need += before.needs[house];
    if (technique < kOfOneHouse) break;
  }
  step.cells = cells.list();
  return step;
}

// The steps of a chain: the supposed star, and then one for each link.
template <class Cells>
std::vector<Step> chain_steps(Marks<Cells> marks, Grader<Cells>& grader) {
  Marks<Cells> before = marks;
  marks.place(grader.supposed);
  std::vector<Step> steps{step_between(before, marks, kWhatIf, {})};
  for (const auto& [technique, house] : grader.chain) {
    before = marks;
    grader.techniques.in_house(technique, house, marks);
    steps.push_back(step_between(before, marks, technique, grader.techniques.reason));
  }
  return steps;
}

// Wherever the grader is stuck, a star of the `solution` is placed.
template <class Cells>
std::vector<Step> solving_path(Marks<Cells>& marks, const Cells& solution,
                               const std::function<bool()>& halted) {
  Grader<Cells> grader(kTechniques);
  std::vector<Step> steps;
  for (Marks<Cells> before = marks; !halted(); before = marks) {
    if (grader.step(marks)) {
      const bool by_chain = grader.technique == kWhatIf;
      steps.push_back(
          step_between(before, marks, grader.technique, by_chain ? Reason{} : grader.techniques.reason));
      if (by_chain) steps.back().chain = chain_steps(before, grader);
    } else if (!marks.broken && (marks.open & solution)) {
      const int house = tightest_house(marks);
      require(bool(marks.open_in(house) & solution), "this is no solution");
      marks.place((marks.open_in(house) & solution).first());
      steps.push_back(step_between(before, marks, kTechniques, {{house}, {}}));
    } else {
      break;
    }
  }
  return steps;
}

}  // namespace tilery::starbattle
