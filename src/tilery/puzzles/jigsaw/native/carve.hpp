// Turns a filled grid into a puzzle that has a grade and a number of clues.
//
// Clues are taken away until the puzzle is hard enough and has few enough. Then some come back, as long as it
// stays hard enough. Where taking away cannot get so far, or the places are fixed, the digits are varied.
#pragma once

#include <functional>

#include "search.hpp"

namespace tilery::jigsaw {

using Orbit = std::vector<int>;

// The class of the same name in carving.py explains the fields.
struct Carving {
  std::vector<Orbit> orbits;
  bool fixed;
  std::vector<int> values, counts;
  int aim, least, limit, most_chains, longest_chain, tries;
};

class Carver {
 public:
  Grid clues, filling;

  Carver(const Layout& layout, const Carving& carving, std::uint64_t seed, std::function<bool()> halted)
      : carving_(carving),
        halted_(std::move(halted)),
        orbits_(carving.orbits),
        random_(seed),
        search_(layout, random_),
        marks_(layout),
        grader_(carving.limit, carving.longest_chain),
        easier_(carving.least) {}

  // Whether some try left a puzzle in `clues`, and its solution in `filling`. Every try keeps the layout, so
  // that the grade does not bias the layouts.
  bool run(const Grid& first_filling) {
    filling = first_filling;
    for (int attempt = 0; attempt < carving_.tries && !halted_(); ++attempt) {
      if (const Grid* fresh = fill_again(attempt)) filling = *fresh;
      random_.shuffle(orbits_);
      clues.assign(filling.size(), 0);
      for (const Orbit& orbit : orbits_) give(orbit);
      if (carving_.fixed ? vary_digits() : carve()) return true;
    }
    return false;
  }

 private:
  static constexpr int kFits = 0, kTooEasy = 1;  // the two least values of `distance`
  static constexpr int kPatience = 300;          // changes of digits in a row that bring a puzzle no nearer
  static constexpr int kGuesses = 40;            // for the filling behind one such change

  const Carving& carving_;
  std::function<bool()> halted_;
  std::vector<Orbit> orbits_;
  Random random_;
  Search<> search_;
  Marks marks_;
  Grader grader_, easier_;

  // A first filling that has the prescribed values is not a random one, so even that one is replaced.
  const Grid* fill_again(int attempt) {
    if (carving_.values.empty()) return attempt > 0 ? search_.fill(2) : nullptr;
    search_.run(carving_.values, 1, marks_.layout().cells);
    return search_.solutions.empty() ? nullptr : &search_.solutions[0];
  }

  void give(const Orbit& orbit) {
    for (int cell : orbit) clues[cell] = filling[cell];
  }

  void take(const Orbit& orbit) {
    for (int cell : orbit) clues[cell] = 0;
  }

  int given() const { return static_cast<int>(clues.size() - std::ranges::count(clues, 0)); }
  bool count_will_do() const {
    return carving_.counts.empty() || std::ranges::binary_search(carving_.counts, given());
  }

  bool carve() {
    if (!thin_out()) return false;
    for (const Orbit& orbit : orbits_) {
      if (given() <= carving_.aim || count_will_do()) break;
      if (!clues[orbit[0]]) continue;
      take(orbit);
      if (!vary_digits()) return false;
    }
    give_back();
    return count_will_do() && distance() == kFits;
  }

  // Says whether the puzzle became hard enough. One pass is enough: a clue that is needed now is still needed
  // once others have gone.
  bool thin_out() {
    bool hard_enough = carving_.least == 0;
    for (const Orbit& orbit : orbits_) {
      if ((hard_enough && given() <= carving_.aim) || halted_()) break;
      take(orbit);
      const int hardest = win_back(orbit);
      const bool graded = hard_enough || hardest >= carving_.least;
      // Chains add up over the whole path, so one that has any must be followed to its end.
      if (hardest < 0 || (graded && carving_.limit > kChain && distance() > kTooEasy))
        give(orbit);
      else
        hard_enough = graded;
    }
    return hard_enough;
  }

  // The hardest technique that it takes to deduce the orbit's digits, or -1 if they cannot be. What remains
  // after that is the last puzzle, which is known to be solvable.
  int win_back(const Orbit& orbit) {
    marks_.reset(clues);
    int hardest = 0;
    for (int cell : orbit)
      while (!marks_.digits()[cell]) {
        if (!grader_.step(marks_)) return -1;
        hardest = std::max(hardest, grader_.technique);
      }
    return hardest;
  }

  void give_back() {
    random_.shuffle(orbits_);
    for (const Orbit& orbit : orbits_) {
      if (clues[orbit[0]] || given() + std::ssize(orbit) > carving_.aim) continue;
      give(orbit);
      if (carving_.least == 0) continue;
      marks_.reset(clues);
      easier_.deduce(marks_);
      if (marks_.solved()) take(orbit);
    }
  }

  // How far the clues are from a puzzle of the grade. Past kTooEasy, it counts the marks that are left.
  int distance() {
    marks_.reset(clues);
    int hardest = 0, chains = 0;
    while (chains <= carving_.most_chains && grader_.step(marks_)) {
      hardest = std::max(hardest, grader_.technique);
      chains += grader_.technique == kChain;
    }
    if (marks_.solved()) return hardest >= carving_.least ? kFits : kTooEasy;
    int left = kTooEasy + 1;
    for (int cell = 0; cell < marks_.layout().cells; ++cell) left += count(marks_.candidates(cell));
    return left;
  }

  // Climbs towards a puzzle of the grade with its clues in the same places. A change blanks a few clues and
  // takes new ones from some filling of the rest, so the clues always have a solution.
  bool vary_digits() {
    std::vector<int> places;
    for (int cell = 0; cell < std::ssize(clues); ++cell)
      if (clues[cell] && (carving_.values.empty() || !carving_.values[cell])) places.push_back(cell);
    int nearest = distance();
    if (places.empty()) return nearest == kFits;
    for (int idle = 0; nearest != kFits && idle < kPatience && !halted_(); ++idle) {
      const Grid before = clues;
      for (int blanks = 2 + random_.below(3); blanks > 0; --blanks) clues[random_.pick(places)] = 0;
      search_.run(clues, 1, kGuesses);
      const Grid& changed = search_.solutions.empty() ? filling : search_.solutions[0];
      for (int cell : places) clues[cell] = changed[cell];
      if (clues == before) continue;
      if (const int now = distance(); now <= nearest) {
        if (now < nearest) idle = 0;
        nearest = now;
        filling = changed;
      } else {
        clues = before;
      }
    }
    return nearest == kFits;
  }
};

}  // namespace tilery::jigsaw
