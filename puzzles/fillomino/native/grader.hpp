// A solver that reasons as people do, always by the easiest technique that makes progress.
//
// Every step is sound under the real rules, so finishing a puzzle also proves that it has one solution.
#pragma once

#include <array>
#include <bitset>

#include "grid.hpp"

namespace tilery::fillomino {

enum Grade { kEasy, kMedium, kHard, kExpert };

struct Technique {
  const char* name;
  Grade grade;
};

// In the order in which they are tried. The last is not a technique: it means that the others stall.
enum Step { kOnlyExit, kLoneCell, kBottleneck, kOnlyNumber, kReach, kCrowding, kWhatIf, kSearch, kSteps };
constexpr std::array<Technique, kSteps> kTechniques{{{"only exit", kEasy},
                                                     {"lone cell", kEasy},
                                                     {"bottleneck", kMedium},
                                                     {"only number", kMedium},
                                                     {"reach", kMedium},
                                                     {"crowding", kHard},
                                                     {"what if", kExpert},
                                                     {"search", kExpert}}};
using Steps = std::bitset<kSteps>;

Grade grade_of(Steps steps);

class Grader {
 public:
  // `solution` is one that the clues allow. It only saves trying assumptions that cannot be refuted.
  Grader(const Grid& grid, const Slots& slots, const Numbers& solution, Clock& clock);

  // The steps that fill in the cells of `goal`, using none above `limit` and looking only at `focus`.
  Steps deduce(const Numbers& clues, Grade limit, std::span<const int> focus, std::span<const int> goal);

 private:
  static constexpr int kEmpty = -1;
  struct Change {
    int cell, barred;  // the slot that was barred from the cell, or kEmpty if the cell was filled
  };

  bool empty(int cell) const { return slot_[cell] == kEmpty; }
  bool allows(int cell, int slot) const { return empty(cell) && !barred_[cell * slots_.count() + slot]; }
  bool touches(int cell, int slot) const;
  void fill(int cell, int slot);
  void bar(int cell, int slot);
  void undo(std::size_t changes);

  void gather(int cell, CellSet& region) const;
  bool survey(int cell);
  bool has_room(int cell, int without);
  bool can_hide(int cell, int slot);
  bool can_reach(int cell, int slot);
  int count_numbers(int cell, int enough, int& last);
  bool refutes(int cell, int slot, int moves);
  bool follow(int cell, int& moves);

  void apply(Step step, std::span<const int> focus);
  void only_exit(int cell);
  void lone_cell(int cell);
  void bottleneck(int cell);
  void only_number(int cell);
  void reach(int cell);
  void assume(int cell, int moves);

  const Grid& grid_;
  const Slots& slots_;
  const Numbers& solution_;
  Clock& clock_;
  std::vector<int> slot_, depth_;
  std::vector<std::uint8_t> barred_;
  std::vector<Change> changes_;
  CellSet region_, exits_, room_, joined_;
  CellSet visited_, finished_;  // cells whose regions this sweep has seen, and those that need no more looks
};

}  // namespace tilery::fillomino
